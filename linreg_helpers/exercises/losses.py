"""A workbench's problem: the loss, its unknowns, and what else is defined or assumed."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, Self

import sympy as sp

from ..errors import InputError
from ..formula import (
    SCALAR,
    Definition,
    Formula,
    FormulaError,
    Names,
    Node,
    Op,
    notation,
    read,
    read_names,
    substitute,
    symbols_in,
)
from ..formula.operation_table import FUNCTIONS
from ..formula.reading.formulas import require_summed, together
from ..language import tr
from ..steps import show
from ..steps.minimum.columns import with_columns
from ..steps.minimum.losses import MOST_UNKNOWNS
from .steering.offers import mention
from .steering.translation import Translation

_NAMED = re.compile(r"\s*([A-Za-z]+)\s*(?:\([^()=]*\))?\s*=(.*)", re.DOTALL)


@dataclass(frozen=True)
class Boxes:
    """What a student has typed to state a problem of their own."""

    loss: str = "sum((y_i - w x_i - b)^2)"
    unknowns: str = "w, b"
    names: str = ""  # one definition to a line
    using: str = ""  # one equation to a line

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Text that is damaged gives empty boxes."""
        try:
            return cls(**{name: value.strip() for name, value in json.loads(text).items()})
        except (ValueError, TypeError, AttributeError):
            return cls("", "")

    def as_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    def definitions(self) -> dict[str, str]:
        pairs = [line.partition("=") for line in _lines(self.names)]
        if not all(sign for _, sign, _ in pairs):
            raise InputError(tr("A definition is a name, an equals sign and a formula."))
        return {head.strip(): meaning for head, _, meaning in pairs}

    def hypotheses(self) -> list[str]:
        return _lines(self.using)

    def listed_unknowns(self) -> list[str]:
        return [part.strip() for part in re.split("[,，、;]", self.unknowns) if part.strip()]


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


class Loss(NamedTuple):
    formula: Node
    unknowns: list[Node]
    names: Names
    legend: str  # what any new letters stand for, in Markdown


def read_loss(loss: Formula, unknowns: Sequence[Formula], names: Any) -> Loss:
    """The loss, its unknowns, and names in which E is that loss. So is J, after "J(θ) = …"."""
    if not unknowns:
        raise InputError(tr("Name the unknowns of the loss, such as w, b."))
    named = _NAMED.fullmatch(loss) if isinstance(loss, str) else None
    title, loss = named.groups() if named else ("E", loss)
    if any(str(unknown) == "m" for unknown in unknowns):  # so it is not the number of samples
        names = [notation(count="n", unknowns="m"), names]
    names = [*(notation(unknowns=each) for each in unknowns if _is_new_letter(each)), names]
    known = read_names(names, beside=[loss])
    columns: dict[sp.Expr, sp.Expr] = {}
    if isinstance(loss, sp.Expr) and all(isinstance(each, sp.Expr) for each in unknowns):
        loss, columns = with_columns(loss, unknowns)
    first, *others = together([loss, *unknowns], known, (), list)
    tree, *letters = first.result
    tree = tree.args[1] if tree.op == Op.EQUATION and tree.args[0].op == Op.NAMED else tree
    plausible = (way for way in others if way.likely or _only_regroups(way.result, first.result))
    if rivals := [way.result[0] for way in plausible if way.result[0] != first.result[0]]:
        message = tr(
            "The loss can be read as {one} or as {other}. Add brackets.",
            one=mention(tree),
            other=mention(rivals[0]),
        )
        raise InputError(message)
    _require_a_loss(tree, letters)
    if any(part.op == Op.FUNCTION and part.value not in FUNCTIONS for part in tree.walk()):
        translation = Translation([tree])
        plain, more = with_columns(translation.sympy(tree), [*map(translation.sympy, letters)])
        tree, columns = translation.tree(plain, tree), columns | more
    legend = [
        tr("Here {definition}.", definition=f"${show(pair).latex}$") for pair in columns.items()
    ]
    if any(part.op == Op.ONES for part in tree.walk()):
        apart = _apart_from_the_course(tree)
        known |= {own.label: own for own in apart.values()}
        tree, *letters = (substitute(each, apart) for each in (tree, *letters))
    meaning = Definition(tree, tuple(letters))
    known |= _at_the_minimum(tree, letters, known) | {"E": meaning, title: meaning}
    return Loss(tree, letters, known, " ".join(legend))


def _is_new_letter(unknown: Formula) -> bool:
    """Whether it is a letter such as s, which means nothing until it is declared."""
    if not (isinstance(unknown, str) and re.fullmatch("[a-z]", unknown)):
        return False
    try:
        read(unknown)
    except FormulaError:
        return True
    return False


def _only_regroups(rival: list[Node], first: list[Node]) -> bool:
    """Whether a reading has the same letters, and divides by no unknown, as 1/(2m) for 1/2m."""
    divisors = [part.args[1] for part in rival[0].walk() if part.op == Op.DIV]
    is_divided = any(unknown in symbols_in(divisors) for unknown in rival[1:])
    return {*symbols_in(rival)} == {*symbols_in(first)} and not is_divided


def _require_a_loss(tree: Node, unknowns: list[Node]) -> None:
    if tree.op == Op.EQUATION or tree.shape != SCALAR:
        raise InputError(tr("A loss is one number, such as sum((y_i - w x_i - b)^2)."))
    require_summed(tree, "")
    if len(unknowns) > MOST_UNKNOWNS:
        raise InputError(
            tr("That is more than {most} unknowns. Stack them into one column.", most=MOST_UNKNOWNS)
        )
    for unknown in unknowns:
        if unknown.op != Op.SYMBOL or unknowns.count(unknown) > 1:
            raise InputError(tr("Name each unknown once, by its letter, with commas between them."))
        if unknown not in tree.walk():
            raise InputError(tr("The loss does not contain {unknown}.", unknown=mention(unknown)))


def _apart_from_the_course(loss: Node) -> dict[Node, Node]:
    """Beside a column of ones of its own, X has no such column, and b is no entry of ŵ."""
    shared = [part for part in loss.walk() if part.op == Op.SYMBOL and part.value in ("X", "b")]
    return {
        p: replace(p, value=f"{p.value}_own", label=p.label or p.value, source=None) for p in shared
    }


def _at_the_minimum(loss: Node, unknowns: list[Node], known: Names) -> Names:
    """w* and ŵ are other names for the unknown w, unless they already mean something."""
    taken = {*known, *(part.label or part.value for part in loss.walk() if part.op == Op.SYMBOL)}
    spelled = {f"{u.label or u.value}_{mark}": u for u in unknowns for mark in ("star", "hat")}
    return {name: replace(u, label=name) for name, u in spelled.items() if name not in taken}
