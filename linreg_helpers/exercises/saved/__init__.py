"""A student's answers: their record, their file, and what they show."""

from .attempts import Answers, Attempt, replay
from .file import FILE_NAME, AnswersFile
from .sheet import Sheet

__all__ = ["FILE_NAME", "Answers", "AnswersFile", "Attempt", "Sheet", "replay"]
