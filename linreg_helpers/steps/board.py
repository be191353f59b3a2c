"""A derivation as one block: aligned lines, with their reasons and conditions in the margin."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..errors import InputError
from ..formula import Op, latex
from ..language import tr
from ..proof import Condition, condition_text, proved_text
from .rows import Row, as_latex, as_markdown
from .step import Step, citation, in_the_book


@dataclass(frozen=True, repr=False, eq=False)
class Board:
    steps: tuple[Step, ...]
    results: tuple[Step, ...] = ()  # those of the steps that stand out
    line_by_line: bool = False
    conclusion: str = ""
    since: Step | None = None  # a line that the reader has seen on an earlier board

    @cached_property
    def rows(self) -> list[Row]:
        rows: list[Row] = []
        said = set(self._earlier_needs)
        for above, step in zip([None, *self.steps], self.steps, strict=False):
            if above and not step.previous and step.latex == above.latex:
                continue  # one chain starts where another has ended
            follows = bool(above and step.previous and step.previous.latex == above.latex)
            row = replace(
                self._row(step, follows),
                conditions=tuple(condition_text(need) for need in step.needs if need not in said),
            )
            said |= set(step.needs)
            if row.continues and _is_bare_start(rows[-1]):
                row = replace(row, continues=False, follows=False)
                rows.pop()
            rows.append(row)
        return rows

    def _row(self, step: Step, follows: bool) -> Row:
        row = _whole_row(step)
        if step is self.since:
            return replace(row, reason=tr("So far."))
        is_marked = step.kind == "proved" or step.status_text == self._proved
        status = [] if is_marked else [step.status_text]
        supposed = step.using if follows else step.assumptions
        used = [line for line in supposed if f"({line.number})" not in step.reason]
        return replace(
            row,
            reason=step.reason,
            notes=(*status, *citation(used), *in_the_book(step.book)),
            is_result=step in self.results,
            continues=follows and step.continues,
            follows=follows,
        )

    @cached_property
    def _earlier_needs(self) -> list[Condition]:
        """The conditions that come from lines on other boards, where they have been stated."""
        earlier = {need for step in self.steps for need in step.cited_needs}
        for step in self.steps:
            if step is not self.since:
                earlier -= set(step.needs) - set(step.cited_needs)
        earlier |= set(self.since.needs if self.since else ())
        needs = dict.fromkeys(need for step in self.steps for need in step.needs)
        return [need for need in needs if need in earlier]

    @property
    def earlier_conditions(self) -> list[str]:
        return [condition_text(need) for need in self._earlier_needs]

    @cached_property
    def _proved(self) -> str:
        proved = [
            s.line for step in self.steps if step.kind == "proved" for s in (step, *step.using)
        ]
        if not proved:
            return next((step.status_text for step in self.steps if step.kind == "checked"), "")
        if {step.kind for step in self.steps} & {"rule", "checked", "refuted"}:
            return tr("✓ {proved}, except where marked", proved=proved_text(proved))
        return f"✓ {proved_text(proved)}"

    @property
    def mark(self) -> str:
        """One sentence on all that the checker has proved here."""
        earlier = tr("Earlier conditions still apply") if self._earlier_needs else ""
        return " · ".join(filter(None, [self._proved, earlier]))

    @property
    def latex(self) -> str:
        """For a document that uses amsmath and amssymb. It states every condition."""
        *rows, last = self.rows
        conditions = (*last.conditions, *self.earlier_conditions)
        return as_latex([*rows, replace(last, conditions=conditions)])

    def _repr_markdown_(self) -> str:
        return "\n\n".join(filter(None, [as_markdown(self.rows), self.conclusion, self.mark]))

    def _repr_mimebundle_(self, **_: object) -> Any:
        from ..jupyter.board_view import BoardView

        return BoardView(self)._repr_mimebundle_()

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.steps))


class Results(Board):
    """Steps without their working, each with a caption as its reason."""

    _earlier_needs: list[Condition] = []  # a list of results is read without the lessons
    mark = ""

    def _row(self, step: Step, follows: bool) -> Row:
        is_vouched_for = step.kind in ("proved", "definition", "notation")
        status = [] if is_vouched_for else [step.status_text]
        notes = (*status, *citation(step.assumptions), *in_the_book(step.book))
        return replace(_whole_row(step), reason=step.reason, notes=notes, is_result=True)


def _whole_row(step: Step) -> Row:
    """The step's line alone."""
    line = step.tree
    if line is None:
        left, right = "", step.latex
    elif line.op == Op.EQUATION:
        left, right = latex(line.args[0]), f"= {latex(line.args[1])}"
    else:
        left, right = step.latex, ""
    has_numbers = step.kind != "refuted" and not step.sizes
    return Row(left, right, number=step.number, follows=False, tree=line if has_numbers else None)


def _is_bare_start(row: Row) -> bool:
    """An expression to be worked on, with nothing to say of it, shares the next line's row."""
    return not (row.right or row.reason or row.number)


def _require_steps(steps: Sequence[Any]) -> None:
    if not steps or not all(isinstance(step, Step) for step in steps):
        raise InputError(tr("A board needs one or more steps of a derivation."))


def board(*steps: Step, since: Step | None = None) -> Board:
    """The lines that lead to each of `steps`, from the start of its chain or from `since`."""
    _require_steps(steps)
    if since is not None:
        _require_steps([since])
    earlier = since.chain[:-1] if since else ()
    lines = (line for step in steps for line in step.chain if line not in earlier)
    reached = (step for step in steps if step.kind == "proved" and (step.previous or step.number))
    return Board(tuple(dict.fromkeys(lines)), tuple(reached), since=since)


def step_through(*steps: Step, since: Step | None = None) -> Board:
    """The same board, opening at its first line, for a lecture."""
    return replace(board(*steps, since=since), line_by_line=True)


def results(*steps: Step | tuple[Step, str]) -> Board:
    """Each step as one whole equation, without its working. A pair is a step and its caption."""
    pairs = [step if isinstance(step, tuple) else (step, "") for step in steps]
    _require_steps([step for step, _ in pairs])
    return Results(tuple(replace(step, reason=caption) for step, caption in pairs))
