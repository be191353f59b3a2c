"""The lessons' exercises. Each is built when it is asked for, in the language of that moment."""

from collections.abc import Callable

from ...errors import InputError
from ...language import tr
from ..base import Exercise
from . import (
    lesson_1,
    lesson_2,
    lesson_3,
    lesson_4,
    lesson_5,
    lesson_6,
    lesson_7,
    lesson_8,
    lesson_9,
    lesson_10,
    lesson_11,
)

LESSONS = (
    lesson_1,
    lesson_2,
    lesson_3,
    lesson_4,
    lesson_5,
    lesson_6,
    lesson_7,
    lesson_8,
    lesson_9,
    lesson_10,
    lesson_11,
)
BANK: dict[str, Callable[[], Exercise]] = {
    number: build for lesson in LESSONS for number, build in lesson.EXERCISES.items()
}


def exercise(number: str) -> Exercise:
    """One of the lessons' exercises, such as "2.1"."""
    if str(number) not in BANK:
        raise InputError(
            tr(
                "There is no exercise {number}. Choose one of {numbers}.",
                number=repr(number),
                numbers=", ".join(BANK),
            )
        )
    built = BANK[str(number)]()
    built.number = str(number)
    built.is_from_bank = True
    return built
