"""An exercise as plain JSON, so that the same judge can run in a web page."""

from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from types import FunctionType
from typing import Any

from .. import formula, proof
from .bank import BANK, exercise
from .base import Exercise, ListedOption
from .choices import Choice
from .computing import Compute
from .derivations import ShowThat, Solve
from .feedback import Feedback
from .forms import CourseForm
from .next_lines import NextLine
from .own_forms import FunctionText, Helper, Imported, OwnForm, cannot_travel, own_form
from .own_lines.chains import Scratch
from .premises import Premises
from .slips import Slip

EXPORTED = [getattr(face, name) for face in (formula, proof) for name in face.__all__]
RECORDS = [Choice, Compute, NextLine, Scratch, ShowThat, Solve, Premises, CourseForm, Feedback]
RECORDS += [OwnForm, FunctionText, Helper, Imported]
RECORDS += filter(is_dataclass, EXPORTED)
KINDS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (*RECORDS, ListedOption, Fraction, formula.Op, Slip, dict, tuple, set, frozenset)
}


def recipe_of(made: Exercise) -> dict[str, Any]:
    return {"bank": made.number} if made.number in BANK else _encoded(made)


def rebuild(recipe: dict[str, Any]) -> Exercise:
    """The exercise whose `recipe()` this is. One of the lessons' is in the current language.

    A recipe may hold a form function's code, so it deserves the same trust as its notebook.
    """
    return exercise(recipe["bank"]) if "bank" in recipe else _decoded(recipe)


def _encoded(value: Any) -> Any:
    """An object is written as {the name of its class: the arguments that make it}."""
    kind = type(value).__name__
    if value is None or type(value) in (str, int, float, bool):
        return value
    if isinstance(value, list):
        return [_encoded(part) for part in value]
    if isinstance(value, FunctionType):
        return _encoded(own_form(value))
    if KINDS.get(kind) is not type(value):
        raise cannot_travel(f"“{getattr(value, '__name__', kind)}”")
    if is_dataclass(value):
        # A leaf's SymPy object plays no part in judging.
        given = [field.name for field in fields(value) if field.init and field.name != "source"]
        return {kind: {name: _encoded(getattr(value, name)) for name in given}}
    if isinstance(value, Enum | Fraction):
        return {kind: [str(value)]}
    if isinstance(value, ListedOption):
        return {kind: _encoded(list(value))}
    if isinstance(value, set | frozenset):
        return {kind: [_encoded(sorted(value, key=str))]}
    return {kind: [_encoded(list(value.items() if isinstance(value, dict) else value))]}


def _decoded(value: Any) -> Any:
    if isinstance(value, list):
        return [_decoded(part) for part in value]
    if not isinstance(value, dict):
        return value
    [(kind, arguments)] = value.items()
    if isinstance(arguments, list):
        return KINDS[kind](*_decoded(arguments))
    return KINDS[kind](**{name: _decoded(part) for name, part in arguments.items()})
