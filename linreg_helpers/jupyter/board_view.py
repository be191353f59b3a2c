"""The board as the browser draws it, in a notebook, a page or a slide."""

from pathlib import Path
from typing import Any

from ..language import tr
from ..steps.board import Board
from ..typeset.boards import line_html
from ..typeset.prose import math_style, prose
from ..widgets.display import Live


class BoardView(Live):
    module = Path(__file__).parent / "browser" / "board.js"
    offers_resume = False  # the still form says as much

    def __init__(self, board: Board) -> None:
        self.board = board

    def __repr__(self) -> str:
        return repr(self.board)

    def fallback(self) -> dict[str, Any]:
        return {"text/markdown": self.board._repr_markdown_()}

    def stylesheet(self) -> str:
        return super().stylesheet() + math_style()

    def exported(self) -> dict[str, Any]:
        """With each numbered line in LaTeX, for the previews of pages that cite it."""
        numbered = (row for row in self.board.rows if row.number)
        equations = {str(row.number): f"{row.left} {row.right}".strip() for row in numbered}
        return super().exported() | {"equations": equations}

    def model(self) -> dict[str, Any]:
        rows = self.board.rows
        return {
            "lines": list(map(line_html, rows, [None, *rows])),
            "line_by_line": self.board.line_by_line,
            "has_working": any(row.follows for row in rows),
            "mark": self.board.mark,
            "earlier_conditions": list(map(prose, self.board.earlier_conditions)),
            "conclusion": prose(self.board.conclusion),
            "latex": self.board.latex,
            "words": {
                "back": tr("Back"),
                "next": tr("Next line"),
                "reveal": tr("Line by line"),
                "all": tr("Show all"),
                "copy": tr("Copy as LaTeX"),
            },
        }
