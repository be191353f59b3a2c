"""How a writer uses each letter: in the texts that are read together, and in the lines before."""

from collections.abc import Iterable, Sequence

from ..expression.operations import RANGES, Op
from ..expression.shapes import ONE, SCALAR
from ..expression.tree import Node
from ..expression.variables import INDICES
from .functions import SUMS
from .notation import Definition, Names
from .scanner import Token

MATRICES = ("X", "Phi", "A", "B")
COLUMNS = ("w_vec", "x_vec", "x_hat", "v")


class Usage:
    def __init__(
        self, texts: Sequence[list[Token]], names: Names, context: Sequence[Node], answers: bool
    ) -> None:
        """`answers` is whether the texts answer an exercise, whose lines are the context."""
        self.answers = answers
        bodies = [meaning.body for meaning in names.values() if isinstance(meaning, Definition)]
        leaves = [leaf for tree in (*bodies, *context) for leaf in _leaves(tree)]
        self.seen = {leaf.label or leaf.value: leaf for leaf in leaves}  # by how it was written
        self.symbols = {leaf.value: leaf for leaf in leaves if leaf.op == Op.SYMBOL}
        self.indices = {*INDICES} | {leaf.value for leaf in leaves if leaf.op == Op.INDEX}
        self.texts = [{token.text for token in tokens} for tokens in texts]
        self.written: set[str] = set().union(*self.texts)
        self.bare: set[str] = set()  # with no subscript
        self.indexed: set[str] = set()  # with a letter as subscript
        self.numbered: set[str] = set()  # such as `beta_0`
        self.scripts: set[str] = set()  # letters in a subscript or a limit
        self.columns: set[str] = set()  # used as only a column can be
        self.bracketed: set[str] = set()  # straight after a bracket, as a column often is
        self.slopes: set[str] = set()  # straight before x, or differentiated by
        for tokens in texts:
            self._survey(tokens)
        if "N" in self.written and "n" in self.scripts and self.indexed and "n" not in self.bare:
            self.indices.add("n")
        self.has_design = bool({"X", "Phi"} & self.bare) or "X" in self.symbols
        self.is_wide = (  # whether there is more than one attribute
            any(token.text in ("ᵀ", "'", "‖", "norm") or token.font for t in texts for token in t)
            or bool(self.columns or self.written & {"A", "B", "I", "d", "w_hat_star", *COLUMNS})
            or any({"n", "d"} & {*leaf.shape[0], *leaf.shape[1]} for leaf in leaves)
            or ("X" in self.bare and not self.written & {*SUMS, "X_bar"})
        )

    def has(self, *names: str) -> bool:
        return any(name in self.written | self.numbered or name in self.seen for name in names)

    def _survey(self, tokens: list[Token]) -> None:
        texts = ["", "", *(token.text for token in tokens), "", ""]
        is_summed = any(text in SUMS for text in texts)
        for place, token in enumerate(tokens):
            earlier, before, name, after, later = texts[place : place + 5]
            if token.kind != "name":
                continue
            script = earlier if before == "{" else before
            below = texts[place + 5] if later == "{" else later
            if script == "_" and texts[place - (before == "{")] in SUMS:
                self.indices.add(name)
            if script in ("_", "^") or (before in (",", "[") and after in ("}", "]")):
                self.scripts.add(name)
                if script != "_" or earlier not in ("∇", "∂"):
                    continue
            if after == "_" and below.isdigit():
                self.numbered.add(f"{name}_{below}")
            elif after.isdigit() and tokens[place + 1].joined:
                self.numbered.add(f"{name}_{after}")
            elif after == "_" or (after in ("i", "j") and tokens[place + 1].joined):
                self.indexed.add(name)
            else:
                self.bare.add(name)
                factor = earlier if before in ("*", "·") else before
                is_normed = before == after == "‖" or (earlier, before, after) == ("norm", "(", ")")
                is_transposed = after == "ᵀ" or (after == "'" and tokens[place + 2].kind == "name")
                follows_matrix = factor in MATRICES and not (is_summed and factor == "X")
                if is_normed or is_transposed or follows_matrix or factor == "ᵀ":
                    self.columns.add(name)
                if factor in (")", "}", "'"):
                    self.bracketed.add(name)
            if before in ("d", "∂") or (later if after in ("*", "·") else after) in ("x", "X"):
                self.slopes.add(name)


def _leaves(node: Node) -> Iterable[Node]:
    if node.op in (Op.SYMBOL, Op.SIZE, Op.INDEX):
        yield node
    for arg in node.args:
        yield from _leaves(arg)


def misfits(node: Node, reach: dict[str, tuple[str, ...]]) -> int:
    """How often an index runs over things of different lengths, as in Σ xᵢ wᵢ with d weights."""
    if node.op in RANGES:
        outer, last = reach.pop(node.value, None), node.args[2].bare
        reach |= {node.value: (last.value,)} if last.op == Op.SIZE else {}
        count = misfits(node.args[0], reach)
        reach.pop(node.value, None)
        reach |= {node.value: outer} if outer else {}
        return count
    count = sum(misfits(arg, reach) for arg in node.args)
    for name, side in ranges(node):
        count += reach.setdefault(name, side) != side
    return count


def ranges(node: Node) -> list[tuple[str, tuple[str, ...]]]:
    """The side that each index of an entry or a row runs over."""
    if node.op not in (Op.ENTRY, Op.ROW):
        return []
    shape = node.args[0].shape
    sides = shape if shape[0] != ONE or len(node.args) == 3 else shape[1:]
    places = zip(node.args[1:], sides, strict=False)
    return [(name, side) for place, side in places for name in sorted(place.free)]


def has_lone_slope(node: Node) -> bool:
    """Whether w stands alone beside a product with b, as when a + b x is taken the wrong way."""
    for part in node.walk():
        if part.op in (Op.ADD, Op.EQUATION):
            terms = [term.args[0] if term.op == Op.NEG else term for term in part.args]
            if any(term.value == "w" and term.shape == SCALAR and term.label for term in terms):
                if any(leaf.value == "b" for term in terms if term.args for leaf in term.walk()):
                    return True
    return False
