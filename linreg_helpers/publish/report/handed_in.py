"""Reads the files that students hand in."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...errors import InputError
from ...exercises.saved import FILE_NAME, Answers, Attempt
from ...language import tr
from .students import by_student, legible

MAX_MEGABYTES = 10


def read_files(given: Sequence[Path]) -> tuple[dict[str, list[list[Attempt]]], list[str]]:
    """The attempts in each file, by student, and sentences on what the lecturer should know."""
    files, notices = {}, []
    for path in dict.fromkeys(file for each in given for file in _files_in(each)):
        try:
            answers = _answers_in(path)
        except (InputError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            notices.append(tr("Skipped {file}: {reason}", file=legible(path), reason=reason))
            continue
        files[Path(os.path.abspath(path))] = answers.attempts
        if answers.skipped:
            notices.append(
                tr(
                    "{file}: damaged lines were skipped ({count}, the first is line {line}).",
                    file=legible(path),
                    count=len(answers.skipped),
                    line=answers.skipped[0],
                )
            )
    folders = [os.path.abspath(path if path.is_dir() else path.parent) for path in given]
    students, decisions = by_student(files, Path(os.path.commonpath(folders or ["."])))
    work = {name: _distinct([files[path] for path in paths]) for name, paths in students.items()}
    return work, [*notices, *decisions]


def _distinct(files: list[list[Attempt]]) -> list[list[Attempt]]:
    """The oldest first, without any that is only an earlier copy of another."""
    kept: list[list[Attempt]] = []
    for attempts in sorted(files, key=len, reverse=True):
        if not any(set(attempts) <= set(other) for other in kept):
            kept.append(attempts)
    return sorted(kept, key=lambda attempts: attempts[-1].time)


def _answers_in(path: Path) -> Answers:
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise InputError(tr("it is larger than {limit} MB.", limit=MAX_MEGABYTES))
    answers = Answers(path.read_text("utf-8", "replace"))
    if not answers.attempts:
        raise InputError(tr("it is empty, damaged, or no file like {name}.", name=FILE_NAME))
    return answers


def _files_in(given: Path) -> list[Path]:
    """Of a folder, all but hidden ones, so that a student who sent the wrong file is named too."""
    if not given.is_dir():
        return [given]
    return [
        path
        for path in sorted(given.rglob("*"))
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(given).parts)
    ]
