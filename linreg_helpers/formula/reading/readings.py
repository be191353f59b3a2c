"""The plausible readings of typed text. A verdict needs those that are likely to agree."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ...language import tr
from ..as_latex import latex
from ..operation_table import Op
from ..shapes import describe
from ..tree import Node, parts_in
from .formulas import Formula, names_in, read, require_summed, ways_to_read
from .names import Names
from .parser import Parser
from .scalars import unmarked
from .statements import Statement, read_statements

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Reading:
    statements: tuple[Statement, ...]
    notes: tuple[str, ...] = ()  # what each letter was taken for, in Markdown
    likely: bool = True

    @property
    def trees(self) -> list[Node]:
        return [side for statement in self.statements for side in statement.sides]

    @property
    def latex(self) -> str:
        text = self.statements[0].latex
        for statement in self.statements[1:]:
            link = r" \quad\Longrightarrow\quad " if statement.follows else r", \quad "
            text += link + statement.latex
        return text


def readings(
    answer: Formula,
    names: Names | None = None,
    context: Sequence[Node] = (),
    free: Collection[str] = "",
    new_letters: bool = False,
) -> list[Reading]:
    """What an answer may mean, the likeliest first. `context` holds the exercise's own lines.

    A letter that they lack is another name for one of theirs, unless there may be `new_letters`.
    """
    if not isinstance(answer, str):
        tree = read(answer, names, context)
        is_equation = tree.op == Op.EQUATION
        return [Reading((Statement(tree.args, ("=",)) if is_equation else Statement((tree,)),))]

    def read_all(parsers: list[Parser]) -> tuple[tuple[Statement, ...], list[Node]]:
        statements = read_statements(parsers[0])
        return statements, [require_summed(side, free) for s in statements for side in s.sides]

    known = _estimates_in(context) | (names or {})
    ways = ways_to_read(
        [answer], known, context, read_all, answers=bool(context) and not new_letters
    )
    return [Reading(*way) for way in ways]


def _estimates_in(context: Sequence[Node]) -> Names:
    """A β̂ or ŷ that the exercise's lines took for a formula stands for the same in an answer."""
    return {name: meaning for name, meaning in names_in(context).items() if name != unmarked(name)}


def settle(
    found: Sequence[Any], judge: Callable[[Any], Outcome], good: Callable[[Outcome], bool]
) -> list[tuple[Any, Outcome]]:
    """One reading with its outcome, or two whose outcomes differ in `status`.

    An unlikely reading counts only if it is good and the likely ones are not.
    """
    first: Any = judge(found[0])
    for reading in found[1:]:
        if reading.likely or not good(first):
            other: Any = judge(reading)
            if other.status != first.status and (reading.likely or good(other)):
                return [
                    (_told_from(found[0], reading), first),
                    (_told_from(reading, found[0]), other),
                ]
    return [(found[0], first)]


def _told_from(reading: Any, rival: Any) -> Any:
    """Readings that are typeset alike differ in the shape of a letter, so that shape is said."""
    if (reading.latex, {*reading.notes}) != (rival.latex, {*rival.notes}):
        return reading
    others = parts_in(rival.trees)
    own = dict.fromkeys(part for part in parts_in(reading.trees) if not part.args)
    shapes = [
        tr("{letter} is {shape}.", letter=f"${latex(leaf)}$", shape=describe(leaf.shape))
        for leaf in own
        if leaf not in others
    ]
    return replace(reading, notes=(*reading.notes, *shapes))


def which_one(rivals: Sequence[Any]) -> str:
    """Asks which reading was meant. Each has its `latex` and `notes`."""
    shared = set.intersection(*({*reading.notes} for reading in rivals))
    lines = [
        " ".join([rf"- $\displaystyle {r.latex}$", *(n for n in r.notes if n not in shared)])
        for r in rivals
    ]
    opening = tr("This can be read in two ways, and their verdicts differ. Which did you mean?")
    advice = tr("Add brackets, or use the course's letters, and check it again.")
    return "\n\n".join([opening, *lines, advice])


def sketch(text: str, names: Names, context: Sequence[Node] = ()) -> str:
    """Typeset a line whose shapes do not fit, so that a lesson can show what is wrong with it."""

    def read_all(parsers: list[Parser]) -> tuple[tuple[Statement, ...], list[Node]]:
        return read_statements(parsers[0]), []

    ways = ways_to_read([text], names, context, read_all, answers=bool(context), manner="sketch")
    return Reading(*ways[0]).latex
