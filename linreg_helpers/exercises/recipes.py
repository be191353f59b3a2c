"""An exercise as plain JSON, so that the same judge can run in a web page."""

from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from importlib import import_module
from types import FunctionType
from typing import Any

from .own_forms import cannot_travel, own_form

PACKAGE = __name__.partition(".")[0]
PLAIN: dict[str, Any] = {kind.__name__: kind for kind in (Fraction, dict, tuple, set, frozenset)}


def encoded(value: Any) -> Any:
    """An object is written as {the name of its class: the arguments that make it}."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if isinstance(value, list):
        return [encoded(part) for part in value]
    if isinstance(value, FunctionType):
        return encoded(own_form(value))
    kind = _name_of(type(value))
    if kind and is_dataclass(value):
        # A leaf's SymPy object plays no part in judging.
        given = [field.name for field in fields(value) if field.init and field.name != "source"]
        return {kind: {name: encoded(getattr(value, name)) for name in given}}
    if kind and isinstance(value, Enum | Fraction):
        return {kind: [str(value)]}
    if kind and hasattr(value, "_fields"):  # a named tuple
        return {kind: encoded(list(value))}
    if kind not in PLAIN:
        raise cannot_travel(f"“{getattr(value, '__name__', type(value).__name__)}”")
    if isinstance(value, set | frozenset):
        return {kind: [encoded(sorted(value, key=str))]}
    return {kind: [encoded(list(value.items() if isinstance(value, dict) else value))]}


def decoded(value: Any) -> Any:
    if isinstance(value, list):
        return [decoded(part) for part in value]
    if not isinstance(value, dict):
        return value
    [(kind, arguments)] = value.items()
    if isinstance(arguments, list):
        return _class_named(kind)(*decoded(arguments))
    return _class_named(kind)(**{name: decoded(part) for name, part in arguments.items()})


def _name_of(kind: type) -> str:
    """Such as "formula.tree.Node". A class that a page does not have gets no name."""
    if kind in PLAIN.values():
        return kind.__name__
    package, _, module = kind.__module__.partition(".")
    return f"{module}.{kind.__name__}" if package == PACKAGE else ""


def _class_named(name: str) -> Any:
    module, _, kind = name.rpartition(".")
    return getattr(import_module(f"{PACKAGE}.{module}"), kind) if module else PLAIN[kind]
