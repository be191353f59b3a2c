"""Typesets a line whose shapes do not fit, so that a lesson can show what is wrong with it."""

from collections.abc import Callable, Sequence
from typing import Any

from ..expression.tree import Node, build
from ..faults import ShapeError
from .notation import Names
from .parser import Parser
from .readings import Reading
from .scanner import Token
from .statements import read_statements
from .ways import ways_to_read


class ShapelessParser(Parser):
    def at(self, token: Token, make: Callable[..., Any], *args: Any, **options: Any) -> Any:
        try:
            return super().at(token, make, *args, **options)
        except ShapeError:
            if make is not build:
                raise
            return Node(args[0], args[1:], options.get("value"), args[1].shape)


def sketch(text: str, names: Names, context: Sequence[Node] = ()) -> str:
    ways = ways_to_read(
        [text],
        names,
        context,
        lambda parsers: (read_statements(parsers[0]), []),
        answers=bool(context),
        kind=ShapelessParser,
    )
    return Reading(*ways[0]).latex
