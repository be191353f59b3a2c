"""How a writer uses each letter: in the texts that are read together, and in the lines before."""

from collections.abc import Sequence
from dataclasses import replace

from sympy import MatrixSymbol

from ..meanings import NOISE, has_moments, runs_over_features
from ..operation_table import Op
from ..shapes import SCALAR
from ..tree import Node, parts_in
from ..variables import INDICES
from .functions import SUMS
from .names import COUNT, SYMBOLS, WEIGHT_LETTERS, Definition, Names
from .scanner import PRIMED_INDICES, Token

MATRICES = ("X", "Phi", "A", "B")
PER_FEATURE = ("A", "B", "I", "Phi", "v", "w_vec", "x_vec", "x_hat", "w_hat_star")
INPUTS = ("x", "X", "x_bar", "X_bar")
TIMES = ("*", "·")
MOMENT_WORDS = ("E", "Expect", "Var", "var", "Cov", "cov")


class Usage:
    def __init__(
        self, texts: Sequence[list[Token]], names: Names, context: Sequence[Node], answers: bool
    ) -> None:
        """`answers` is whether the texts answer an exercise, whose lines are the context."""
        self.names, self.answers = names, answers
        bodies = [meaning.body for meaning in names.values() if isinstance(meaning, Definition)]
        parts = parts_in([*bodies, *context])
        leaves = [part for part in parts if part.op in (Op.SYMBOL, Op.SIZE)]
        leaves.sort(key=lambda leaf: leaf.op == Op.SYMBOL)  # a slope m hides the m inside x̄
        self.seen = {leaf.label or leaf.value: leaf for leaf in leaves}  # by how it was written
        self.symbols = {leaf.value: leaf for leaf in leaves if leaf.op == Op.SYMBOL}
        self.rows = {part.label for part in parts if part.op == Op.ROW}  # such as x̂ᵢ or φₙ
        self.subscripted = {part.args[0].value for part in parts if part.op == Op.ENTRY}
        self.old_indices = {part.value for part in parts if part.op == Op.INDEX}

        self.texts = [{token.text for token in tokens} for tokens in texts]
        self.written: set[str] = set().union(*self.texts)
        self.indices = {*INDICES, *PRIMED_INDICES}
        self.bare: set[str] = set()  # with no subscript
        self.indexed: set[str] = set()  # with a letter as subscript
        self.numbered: set[str] = set()  # such as `beta_0`
        self.scripts: set[str] = set()  # in a subscript, a limit or an exponent
        self.columns: set[str] = set()  # used as only a column can be
        self.bracketed: set[str] = set()  # straight after a bracket, as a column often is
        self.slopes: set[str] = set()  # straight before x, x̄ or Σx
        self.varied: set[str] = set()  # straight after a d or a ∂
        self.averaged: set[str] = set()  # alone in a mean or variance, as in E(u)
        self.called: set[str] = set()  # straight before (x
        for tokens in texts:
            for place, token in enumerate(tokens):
                if token.kind == "name":
                    self._note(tokens, place)
        self.indices |= self.old_indices - self.bare
        if "N" in self.written and "n" in self.scripts - self.bare and self.indexed:
            self.indices.add("n")  # as in Bishop

        is_data = self.written & {*SUMS, "X_bar", "Var", "Cov"} and "X" not in self.indexed  # ΣXY
        is_matrix = bool(self.written & {"ᵀ", "'"}) or not is_data
        is_row = "phi" in self.indexed and (self.has("Phi", "ᵀ") or "phi" in self.rows)
        self.has_basis = "phi" not in names and (is_row or "phi" in self.called)  # φ(xₙ) or φₙ
        self.has_design = "X" in self.symbols or "Phi" in self.written or self.has_basis
        self.has_design |= "X" in self.bare and is_matrix
        self.has_features = (
            self.has_design
            or bool(self.written.intersection(PER_FEATURE) - names.keys())
            or bool(self.columns - {"x", "y", "Y", "ones", "x_col"})
            or ("d" in self.written and ("d" in self.scripts or not self.varied))
            or (self.has("h", "f") and bool(self.indexed.intersection(WEIGHT_LETTERS)))
            or any(map(runs_over_features, leaves))
        )
        self.has_vectors = (
            self.has_features
            or bool(self.written & {"ᵀ", "'", "‖", "norm", "ones", "dot"})
            or any(token.font for tokens in texts for token in tokens)
        )
        self.moments = {*MOMENT_WORDS} - ({"E"} & names.keys())
        is_known = self.has(NOISE, "epsilon_col") or NOISE in self.symbols or has_moments(context)
        self.is_random = is_known or bool(self.written & self.moments and not answers)
        letters = self.indexed | self.averaged | (self.bare if self.has_design else set())
        self.has_noise = is_known or (self.is_random and bool(letters & {"u", "e"}))

    def course(self, name: str) -> Node:
        """One of the course's symbols, unless it has been given another meaning."""
        meaning = self.names.get(name) or self.recounted(SYMBOLS[name])
        return meaning.use(name) if isinstance(meaning, Definition) else meaning

    def recounted(self, node: Node) -> Node:
        """For SymPy, Y has as many rows as a lecturer's count says, unless that is X's width."""
        count = self.names.get(COUNT)
        if not (isinstance(count, Node) and isinstance(node.source, MatrixSymbol)):
            return node
        if count.label == "n" and "X" not in self.names:
            return node
        return replace(node, source=node.source.xreplace({SYMBOLS["m"].source: count.source}))

    def is_column(self, name: str) -> bool:
        seen = self.seen.get(name)
        return name in self.columns or (seen is not None and seen.shape != SCALAR)

    def meaning(self, letter: str) -> Node | None:
        """The letter's meaning in the lines before, where it may stand bold or with subscripts."""
        names = [letter, f"{letter}_col", f"{letter}_table"]
        names += [f"{letter}_vec"] if f"{letter}_vec" in self.subscripted else []
        return next((self.seen[name] for name in names if name in self.seen), None)

    def is_noise(self, letter: str) -> bool:
        """Of ε, u and e, the first that is used is the noise."""
        if not self.is_random or letter not in ("u", "e"):
            return False
        if letter in self.seen:
            return self.seen[letter].value == NOISE
        if letter == "u":
            return self.answers or not self.has(NOISE)
        return not (self.has(NOISE, "epsilon_col") or NOISE in self.symbols or "u" in self.written)

    def has(self, *names: str) -> bool:
        return any(n in self.written or n in self.numbered or n in self.seen for n in names)

    def meet(self, first: str, second: str) -> bool:
        """Whether one text holds both, so that they are not two names of one thing."""
        return any({first, second} <= text for text in self.texts)

    def _note(self, tokens: list[Token], place: int) -> None:
        def near(offset: int) -> str:
            return tokens[place + offset].text if 0 <= place + offset < len(tokens) else ""

        name, before, after = near(0), near(-1), near(1)
        opened = 1 + (before == "{")  # how far back the _ or ^ of a script would be
        if near(-opened) == "_" and near(-opened - 1) in SUMS:
            self.indices.add(name)
        is_script = near(-opened) in ("_", "^") or (before in (",", "[") and after in ("}", "]"))
        if is_script and near(-opened - 1) not in ("∇", "∂"):
            self.scripts.add(name)
            return
        below = near(3) if near(2) == "{" else near(2)
        if after == "_" and below.isdigit():
            self.numbered.add(f"{name}_{below}")
        elif after.isdigit() and tokens[place + 1].joined:
            self.numbered.add(f"{name}_{after}")
        elif after == "_" or (after in ("i", "j") and tokens[place + 1].joined):
            self.indexed.add(name)
        else:
            self.bare.add(name)
            left = near(-2) if before in TIMES else before
            if (
                before == after == "‖"
                or (near(-2), before, after) == ("norm", "(", ")")
                or after == "ᵀ"
                or (after == "'" and tokens[place + 2].kind == "name")
                or left == "ᵀ"
                or (left in MATRICES and not (left == "X" and self.written & {*SUMS}))
            ):
                self.columns.add(name)
            if left in (")", "}", "'"):
                self.bracketed.add(name)
            right = next(t for k in range(1, 5) if (t := near(k)) not in (*TIMES, *SUMS) or k == 4)
            if before != "/" and (right in INPUTS or (after in SUMS and near(3) in INPUTS)):
                self.slopes.add(name)
        if near(-2) in MOMENT_WORDS and before + after in ("()", "[]"):
            self.averaged.add(name)
        if after == "(" and near(2) == "x":
            self.called.add(name)
        is_last_argument = (before, after) == (",", ")") and "diff" in self.written
        if before in ("d", "∂") or is_last_argument:
            self.varied.add(name)
