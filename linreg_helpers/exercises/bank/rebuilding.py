"""Makes an exercise again from its recipe, which for one of the lessons' is only its number."""

from typing import Any

from ..base import Exercise
from ..recipes import decoded
from . import exercise


def rebuild(recipe: dict[str, Any]) -> Exercise:
    """The exercise whose `recipe()` this is. One of the lessons' is in the current language.

    A recipe may hold a form function's code, so it deserves the same trust as its notebook.
    """
    return exercise(recipe["bank"]) if "bank" in recipe else decoded(recipe)
