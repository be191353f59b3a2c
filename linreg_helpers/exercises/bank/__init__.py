"""The lessons' exercises. Each is built when it is asked for, in the language of that moment."""

from collections.abc import Callable
from importlib import import_module

from ...errors import InputError
from ...language import tr
from ..base import Exercise

LESSONS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 11)
BANK: dict[str, Callable[[], Exercise]] = {
    number: build
    for lesson in LESSONS
    for number, build in import_module(f".lesson_{lesson}", __name__).EXERCISES.items()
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
    return built
