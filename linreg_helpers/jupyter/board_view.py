"""The board as the browser draws it, in a notebook, a page or a slide."""

from pathlib import Path
from typing import Any

from IPython.display import display

from ..language import tr
from ..proof import Verdict
from ..steps.blackboard import with_numbers
from ..steps.board import Board, Row
from ..typeset.mathml import formula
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

    def model(self) -> dict[str, Any]:
        rows = self.board.rows
        return {
            "lines": [_line(row, above) for row, above in zip(rows, [None, *rows], strict=False)],
            "shown": 1 if self.board.line_by_line else len(rows),
            "line_by_line": self.board.line_by_line,
            "mark": self.board.mark,
            "conclusion": prose(self.board.conclusion),
            "latex": self.board.latex,
            "words": {
                "back": tr("Back"),
                "next": tr("Next line"),
                "reveal": tr("Line by line"),
                "all": tr("Show all"),
                "copy": tr("Copy as LaTeX"),
                "numbers": tr("With the blackboard numbers: x = (1, 2, 3), y = (1, 2, 2)"),
            },
        }


def _large(latex: str, earlier: str = "") -> str:
    return formula(rf"\displaystyle {latex}", changed_from=earlier or None) if latex else ""


def _line(row: Row, above: Row | None) -> dict[str, Any]:
    step = row.step
    before = above if above and step.previous and above.step.latex == step.previous.latex else None

    numbers = with_numbers(step.line) if step.written and step.kind != "refuted" else []
    return {
        "left": _large(row.left, before.left if before and before.left else ""),
        "right": _large(row.right, (before.right or f"= {before.left}") if before else ""),
        "number": f"({step.number})" if step.number else "",
        "reason": prose(row.reason),
        "notes": prose(" · ".join(row.notes)),
        "conditions": [prose(condition) for condition in row.conditions],
        "numbers": [] if step.sizes else [_large(part) for part in numbers],
    }


def show_verdict(verdict: Verdict) -> None:
    display(verdict)
