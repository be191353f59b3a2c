"""Forms that a line may be asked to have. A form says what a line still lacks, or nothing."""

from collections.abc import Callable, Iterator

from ..language import tr
from ..proof.expression.latex import latex
from ..proof.expression.rewriting import terms
from ..proof.expression.shapes import SCALAR
from ..proof.expression.tree import Node, constant
from ..proof.reading.parser import parse

Form = Callable[[Node], str | None]
MEANS = ("x_bar", "y_bar")


def _parts(node: Node) -> Iterator[Node]:
    """Every part, with names replaced by what they stand for. A mean counts as one symbol."""
    yield node
    if not (node.op == "named" and node.value[0] in MEANS):
        for arg in node.args[:1] if node.op in ("named", "sum", "entry", "row") else node.args:
            yield from _parts(arg)


def as_written(node: Node) -> Node:
    """The tree without its brackets and names, by which a copy of a line is known."""
    node = node.meaning
    return node.with_args(*map(as_written, node.args))


def solved_for(name: str) -> Form:
    """The unknown alone on one side of an equation, and nowhere on the other."""
    unknown = parse(name)

    def lack(line: Node) -> str | None:
        sides = line.args if line.op == "equation" else ()
        for alone, other in zip(sides, sides[::-1], strict=True):
            if alone.bare == unknown and unknown not in _parts(other):
                return None
        return tr(
            "Get {unknown} alone on one side, with none left on the other.",
            unknown=f"${latex(unknown)}$",
        )

    return lack


def outside_sums(name: str) -> Form:
    symbol = parse(name)

    def lack(line: Node) -> str | None:
        if any(part.op == "sum" and symbol in _parts(part) for part in _parts(line)):
            return tr("{symbol} is still inside a sum. Take it out.", symbol=f"${latex(symbol)}$")
        return None

    return lack


def sums_at_most(count: int) -> Form:
    """x̄ and ȳ do not count as sums."""

    def lack(line: Node) -> str | None:
        if sum(part.op == "sum" for part in _parts(line)) <= count:
            return None
        if count == 0:
            return tr("Now write it with no sum sign.")
        return tr("Now write it with fewer sum signs: {count} at most.", count=count)

    return lack


def expanded(line: Node) -> str | None:
    """No product, power or transpose of a bracket with several terms, and no (AB)ᵀ."""
    for part in _parts(line):
        inside = [arg.meaning if arg.op == "group" else arg for arg in part.args]
        is_power = part.op == "pow" and (constant(part.args[1]) or 0) > 1
        if (is_power or part.op in ("mul", "transpose", "norm")) and any(
            terms(arg)[1:] for arg in inside
        ):
            return tr("There is still a bracket to multiply out.")
        if part.op == "transpose" and inside[0].op == "mul" and inside[0].shape != SCALAR:
            return tr("A product is still transposed as a whole. Transpose its factors.")
    return None


def matrices_only(line: Node) -> str | None:
    if any(part.op in ("sum", "entry", "row") for part in _parts(line)):
        return tr("Now write it with whole matrices and vectors: no sum sign and no index.")
    return None


def differentiated(line: Node) -> str | None:
    if any(part.op == "diff" for part in _parts(line)):
        return tr("There is still a derivative to work out.")
    return None
