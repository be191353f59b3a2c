"""The order in which a teacher writes the terms and factors that SymPy holds in its own."""

from .operation_table import Op
from .shapes import SCALAR
from .tree import Node, constant
from .variables import DATA

# A term comes later for holding a later letter. Any other letter counts as one more weight.
LETTERS = (
    *("y_bar", "x_bar", "w_star", "w_hat_star", "b_star", "w", "w_hat", "w_vec", "b"),
    *("eta", "lambda", "mu", "sigma", "t", "u", "v"),
)
LEADING_FACTORS = ("eta", "lambda", "mu", "t")


def ordered_terms(terms: list[Node]) -> list[Node]:
    """Data, weights, b, constants, numbers; but no lone minus in front."""

    def key(term: Node) -> tuple[object, ...]:
        leaves = [(part.value != "y", str(part.value)) for part in term.walk() if not part.args]
        is_noisy = any(part.value == "epsilon" for part in term.walk())
        letters = sorted(_letters(term), reverse=True)
        is_number, is_negative = constant(term) is not None, term.op == Op.NEG
        return is_number, is_noisy, letters, not shows_sum(term), is_negative, leaves

    first, *rest = sorted(terms, key=key)
    if first.op == Op.NEG and rest and rest[0].op != Op.NEG:
        return [*rest, first]
    return [first, *rest]


def _letters(node: Node) -> list[tuple[int, str]]:
    """The letters outside any bracket, once for each power."""
    if node.op in (Op.SYMBOL, Op.NAMED):
        name = node.value if node.op == Op.SYMBOL else node.value[0]
        place = LETTERS.index(name if name in LETTERS else "w_vec")
        return [] if name in (*DATA, "r") or name[0].isupper() else [(place, name)]
    is_data = node.op == Op.ENTRY and node.args[0].value not in LETTERS
    if is_data or (node.op == Op.ADD and node.shape == SCALAR):
        return []
    if node.op == Op.POW:
        return _letters(node.args[0]) * int(constant(node.args[1]) or 1)
    return [letter for part in node.args for letter in _letters(part)]


def ordered_factors(factors: list[Node]) -> list[Node]:
    """Numbers, letters and means; then what has an index, y before x; then sums and derivatives."""

    def key(node: Node) -> tuple[object, ...]:
        base = node.args[0] if node.op == Op.POW else node
        names = {part.value for part in base.walk() if part.op == Op.SYMBOL}
        column = 3 if "epsilon" in names else 1 if "y" in names else 2 if names & {*DATA} else 0
        if base.op in (Op.NUMBER, Op.PI, Op.SIZE):
            return 0, base.op != Op.NUMBER, base.op == Op.SIZE
        if base.op == Op.SYMBOL:
            return 1, base.value not in LEADING_FACTORS, base.value[0].isupper(), _letters(base)
        if base.op in (Op.GROUP, Op.DIFF):
            return (5,)
        if not (node.free or base.op == Op.ENTRY or shows_sum(base)):
            return 2, base.op == Op.ADD, column
        return 3 if node.free or base.op == Op.ENTRY else 4, column, base.op == Op.ADD

    return sorted(factors, key=key)


def shows_sum(node: Node) -> bool:
    return any(part.op == Op.SUM for part in node.shown())
