"""A derivation as one block: aligned lines, with their reasons and conditions in the margin."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..errors import InputError
from ..formula import Op, latex
from ..language import FORMULA, tr
from ..proof import condition_text, proved_text
from .step import Step, citation, in_the_book

MARGIN = 34  # letters in a line of the static form's margin


@dataclass(frozen=True)
class Row:
    """`left` and `right` are LaTeX, and the texts are Markdown with `$…$`."""

    step: Step
    left: str
    right: str  # with its equals sign
    reason: str
    notes: tuple[str, ...]
    conditions: tuple[str, ...]  # those that arise in this line


@dataclass(frozen=True, repr=False, eq=False)
class Board:
    steps: tuple[Step, ...]
    line_by_line: bool = False
    conclusion: str = ""
    since: Step | None = None  # a line that the reader has seen on an earlier board

    @cached_property
    def rows(self) -> list[Row]:
        rows: list[Row] = []
        for step in self.steps:
            above = rows[-1].step.latex if rows else None
            if not step.previous and step.latex == above:
                continue  # one chain starts where another has ended
            follows = bool(step.previous and step.previous.latex == above)
            left, right = _sides(step, follows)
            if follows and step.continues and _is_bare_start(rows[-1]):
                left = rows.pop().left
            said = {need for row in rows for need in row.step.needs}
            conditions = tuple(condition_text(need) for need in step.needs if need not in said)
            rows.append(Row(step, left, right, *self._margin(step, follows), conditions))
        return rows

    def _margin(self, step: Step, follows: bool) -> tuple[str, tuple[str, ...]]:
        if step is self.since:
            return tr("So far."), ()
        is_marked = step.kind == "proved" or step.status_text == self.mark
        status = [] if is_marked else [step.status_text]
        used = step.using if follows else step.assumptions
        return step.reason, (*status, *citation(used), *in_the_book(step.book))

    @cached_property
    def mark(self) -> str:
        """One sentence on all that the checker has proved here."""
        proved = [
            s.line for step in self.steps if step.kind == "proved" for s in (step, *step.using)
        ]
        if not proved:
            return next((step.status_text for step in self.steps if step.kind == "checked"), "")
        if {step.kind for step in self.steps} & {"rule", "checked", "refuted"}:
            return tr("✓ {proved}, except where marked", proved=proved_text(proved))
        return f"✓ {proved_text(proved)}"

    @property
    def latex(self) -> str:
        """For a document that uses amsmath and amssymb."""
        lines = [
            f"{row.left} &{row.right} && {_as_latex(' '.join([row.reason, *row.conditions]))}"
            + (rf" \tag{{{row.step.number}}}" if row.step.number else "")
            for row in self.rows
        ]
        return "\\begin{align*}\n" + " \\\\\n".join(lines) + "\n\\end{align*}"

    def _repr_markdown_(self) -> str:
        lines = []
        for row in self.rows:
            texts = [row.reason, " · ".join(row.notes), *row.conditions]
            margin = r" \\ ".join(_as_latex(line) for text in texts for line in _wrapped(text))
            label = rf"\text{{({row.step.number})}}" if row.step.number else ""
            aside = rf"{{\small \begin{{array}}{{l}} {margin} \end{{array}}}}" if margin else ""
            lines.append(f"{row.left} &{row.right} && {label} && {aside}")
        block = "$$\\begin{aligned}\n" + " \\\\[0.5em]\n".join(lines) + "\n\\end{aligned}$$"
        return "\n\n".join(filter(None, [block, self.conclusion, self.mark]))

    def _repr_mimebundle_(self, **_: object) -> Any:
        from ..jupyter.board_view import BoardView

        return BoardView(self)._repr_mimebundle_()

    def __repr__(self) -> str:
        return "\n".join(repr(row.step) for row in self.rows)


def _sides(step: Step, follows: bool) -> tuple[str, str]:
    line = step.tree
    if line is None:
        return "", step.latex
    if line.op != Op.EQUATION:
        return step.latex, ""
    return "" if follows and step.continues else latex(line.args[0]), f"= {latex(line.args[1])}"


def _is_bare_start(row: Row) -> bool:
    """An expression to be worked on, with nothing to say of it, shares the next line's row."""
    return not (row.right or row.step.reason or row.step.number)


def _wrapped(text: str) -> list[str]:
    """Lines that fit the margin. A formula is never cut, and a Chinese letter counts double."""
    formulas = iter(FORMULA.findall(text))
    width = MARGIN if max(text, default="") < "\u2e80" else MARGIN // 2
    lines = textwrap.wrap(FORMULA.sub("\ue000", text), width)
    return [re.sub("\ue000", lambda _: next(formulas), line) for line in lines]


def _as_latex(text: str) -> str:
    """Markdown with `$…$`, for use inside a formula."""

    def words(part: str) -> str:
        plain = re.sub(r"[*`]", "", part)
        pieces = re.split(r"([\\{}$%&#_^~])", plain)
        names = {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim "}
        return "".join(
            names.get(piece, "\\" + piece) if place % 2 else rf"\text{{{piece}}}"
            for place, piece in enumerate(pieces)
            if piece
        )

    formulas = [rf"{{\textstyle {found.strip('$')}}}" for found in FORMULA.findall(text)]
    return "".join(
        words(part) + formula
        for part, formula in zip(FORMULA.split(text), [*formulas, ""], strict=True)
    )


def _lines_to(steps: Sequence[Step], since: Step | None) -> tuple[Step, ...]:
    if not steps or not all(isinstance(step, Step) for step in [*steps, since or steps[0]]):
        raise InputError(tr("A board needs one or more steps of a derivation."))
    earlier = since.chain[:-1] if since else ()
    lines = (line for step in steps for line in step.chain if line not in earlier)
    return tuple(dict.fromkeys(lines))


def board(*steps: Step, since: Step | None = None) -> Board:
    """The lines that lead to each of `steps`, from the start of its chain or from `since`."""
    return Board(_lines_to(steps, since), since=since)


def step_through(*steps: Step, since: Step | None = None) -> Board:
    """The same board, opening at its first line, for a lecture."""
    return Board(_lines_to(steps, since), line_by_line=True, since=since)
