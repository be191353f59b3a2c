"""Typesets a line whose shapes do not fit, so that a lesson can show what is wrong with it."""

from collections.abc import Callable
from typing import Any

from ..errors import ShapeError
from ..expression.latex import latex
from ..expression.tree import Node, build
from .notation import COURSE, Names
from .parser import Parser
from .scanner import Token


class ShapelessParser(Parser):
    def at(self, token: Token, make: Callable[..., Node], *args: Any, **options: Any) -> Node:
        try:
            return super().at(token, make, *args, **options)
        except ShapeError:
            if make is not build:
                raise
            return Node(args[0], args[1:], options.get("value"), args[1].shape)


def sketch(text: str, names: Names) -> str:
    return latex(ShapelessParser(text, COURSE | names).line())
