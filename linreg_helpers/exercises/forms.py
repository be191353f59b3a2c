"""Forms that a line may be asked to have. A form says what a line still lacks, or nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..formula import SCALAR, Formula, Node, Op, constant, latex, read
from ..language import tr
from .rewriting import is_mean, terms

Form = Callable[[Node], str | None]


@dataclass(frozen=True)
class CourseForm:
    """A form as data, so that it can go into a recipe and be read in an exercise's notation."""

    rule: str
    argument: Formula = None

    def __call__(self, line: Node) -> str | None:
        arguments = [] if self.argument is None else [self.argument]
        return RULES[self.rule](line, *arguments)

    def read_by(self, reader: Callable[[Formula], Node]) -> "CourseForm":
        if self.argument is None or isinstance(self.argument, int):
            return self
        return CourseForm(self.rule, reader(self.argument))


def in_notation(form: Form | Sequence[Form], reader: Callable[[Formula], Node]) -> list[Form]:
    """One form or several, with their letters read as the exercise reads them."""
    listed = [form] if callable(form) else form
    return [each.read_by(reader) if isinstance(each, CourseForm) else each for each in listed]


def solved_for(name: Formula) -> CourseForm:
    """The unknown alone on one side of an equation, and nowhere on the other."""
    return CourseForm("solved_for", name)


def outside_sums(name: Formula) -> CourseForm:
    return CourseForm("outside_sums", name)


def sums_at_most(count: int) -> CourseForm:
    """x̄ and ȳ do not count as sums."""
    return CourseForm("sums_at_most", count)


expanded = CourseForm("expanded")
matrices_only = CourseForm("matrices_only")
differentiated = CourseForm("differentiated")
numbers_only = CourseForm("numbers_only")


def _parts(node: Node) -> Iterator[Node]:
    """Every part, with names replaced by what they stand for. A mean counts as one symbol."""
    yield node
    if not is_mean(node):
        for arg in node.args[:1] if node.op in (Op.NAMED, Op.SUM, Op.ENTRY, Op.ROW) else node.args:
            yield from _parts(arg)


def _solved_for(line: Node, name: Formula) -> str | None:
    unknown = read(name)
    sides = line.args if line.op == Op.EQUATION else ()
    for alone, other in zip(sides, sides[::-1], strict=True):
        if alone.bare == unknown and unknown not in _parts(other):
            return None
    return tr(
        "Get {unknown} alone on one side, with none left on the other.",
        unknown=f"${latex(unknown)}$",
    )


def _outside_sums(line: Node, name: Formula) -> str | None:
    symbol = read(name)
    if any(part.op == Op.SUM and symbol in _parts(part) for part in _parts(line)):
        return tr("{symbol} is still inside a sum. Take it out.", symbol=f"${latex(symbol)}$")
    return None


def _sums_at_most(line: Node, count: int) -> str | None:
    if sum(part.op == Op.SUM for part in _parts(line)) <= count:
        return None
    if count == 0:
        return tr("Now write it with no sum sign.")
    return tr("Now write it with fewer sum signs: {count} at most.", count=count)


def _is_bracket(node: Node) -> bool:
    node = node.meaning if node.op == Op.GROUP else node
    if node.op == Op.DIV or (node.op, node.value) == (Op.FUNCTION, "abs"):
        return _is_bracket(node.args[0])
    return len(terms(node)) > 1


def _expanded(line: Node) -> str | None:
    """No product, power, transpose or entry of a bracket with several terms, and no (AB)ᵀ."""
    for part in _parts(line):
        is_power = part.op == Op.POW and (constant(part.args[1]) or 0) >= 1
        is_product = part.op in (Op.MUL, Op.TRANSPOSE, Op.NORM)
        inside = part.args if is_product else part.args[:1]
        if (is_power or is_product or part.op == Op.ENTRY) and any(map(_is_bracket, inside)):
            return tr("There is still a bracket to multiply out.")
        if part.op == Op.TRANSPOSE and inside[0].op == Op.GROUP:
            inside = (inside[0].meaning,)
        if part.op == Op.TRANSPOSE and inside[0].op == Op.MUL and inside[0].shape != SCALAR:
            return tr("A product is still transposed as a whole. Transpose its factors.")
    return None


def _matrices_only(line: Node) -> str | None:
    if any(part.op in (Op.SUM, Op.ENTRY, Op.ROW) for part in _parts(line)):
        return tr("Now write it with whole matrices and vectors: no sum sign and no index.")
    return None


def _numbers_only(line: Node) -> str | None:
    """A norm or a product of vectors is a sum in disguise."""
    if any(
        arg.shape != SCALAR
        for part in _parts(line)
        for arg in part.args
        if part.op not in (Op.ENTRY, Op.NAMED)
    ):
        return tr("A norm or a product of vectors is still a sum. Write it without vectors.")
    return None


def _differentiated(line: Node) -> str | None:
    if any(part.op == Op.DIFF for part in _parts(line)):
        return tr("There is still a derivative to work out.")
    return None


RULES: dict[str, Callable[..., str | None]] = {
    "solved_for": _solved_for,
    "outside_sums": _outside_sums,
    "sums_at_most": _sums_at_most,
    "expanded": _expanded,
    "matrices_only": _matrices_only,
    "numbers_only": _numbers_only,
    "differentiated": _differentiated,
}
