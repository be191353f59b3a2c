"""Expands one entry of a formula into a polynomial that is the same for every m and d.

Matrices and sums meet here: a product of matrices is a sum over an index. Whatever must hold for
the formula to be defined is recorded, so that it can be stated as a condition.
"""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple, assert_never

from ...formula.faults import beyond
from ...formula.meanings import has_moments, random_symbols
from ...formula.operation_table import FUNCTIONS, Op
from ...formula.shapes import ONE, SCALAR, in_rows
from ...formula.tree import Node, build, constant, inverse_of
from ...formula.variables import MAX_SIDE, symbols_in
from . import as_written, matrices
from .as_written import signs_as_written, squared_length, zero_with
from .calculus import derivative, varies_with
from .clusters import Factor, Kind, new_index
from .expectation import Noise
from .indices import Indices, Scope
from .laws import exp, function_of, log, lowered, root, sum_over, take_as_nonnegative
from .matrices import NO_INDEX, ONLY, Matrix, Place, identity
from .polynomials import Poly, atom, of_size, product, scalar, total
from .quotients import reciprocal
from .signs import NONNEGATIVE, PI, PLACE, POSITIVE, signs
from .stand_ins import workspace
from .work import spend


class Need(NamedTuple):
    kind: Literal["nonzero", "positive", "nonnegative", "invertible"]
    poly: Poly  # of a matrix, a general entry of its first block
    written: Node


class Expander:
    def __init__(self, claim: Sequence[Node], hypotheses: Sequence[Node], sizes: dict[str, int]):
        symbols = symbols_in([*claim, *hypotheses])
        self.variables = {symbol: symbol for symbol in symbols}  # with all their facts
        self.noise = Noise(random_symbols(symbols, hypotheses))
        self.indices = Indices(sizes)
        self.inverted: dict[Node, Matrix] = {}
        self.pseudoinverses: dict[Node, Matrix] = {}
        self.most_cofactors = MAX_SIDE  # the largest written-out matrix that is inverted by them
        self.needs: list[Need] = []
        self.roots: list[Need] = []  # what their derivatives need

    def entries(self, node: Node) -> list[Poly]:
        return [self.entry(node, {}, row, column) for row, column in matrices.places(node.shape)]

    def only_entry(self, node: Node, scope: Scope) -> Poly:
        return self.entry(node, scope, ONLY, ONLY)

    def entry(self, node: Node, scope: Scope, row: Place, column: Place) -> Poly:
        spend(2)
        args = node.args
        match node.op:
            case Op.NUMBER:
                return scalar(node.value)
            case Op.PI:
                return atom(PI)
            case Op.SIZE:
                fixed = self.indices.sizes
                return scalar(fixed[node.value]) if node.value in fixed else of_size(node.value)
            case Op.INDEX:
                name, offset = self.indices.named(node.value, "m", 0, scope)
                start = scalar(name.place) if name.kind == Kind.WHOLE else atom(PLACE, (name,))
                return start + scalar(offset)
            case Op.SYMBOL if "diagonal" in self.variables.get(node, node).facts:
                return identity(row, column) * atom(*self.factor(node, row, ONLY))
            case Op.SYMBOL:
                return atom(*self.factor(node, row, column))
            case Op.ZERO | Op.ONES:
                return scalar(1 if node.op == Op.ONES else 0)
            case Op.IDENTITY:
                return identity(row, column)
            case Op.GROUP | Op.NAMED:
                return self.entry(args[0], scope, row, column)
            case Op.NEG:
                return -self.entry(args[0], scope, row, column)
            case Op.ADD | Op.EQUATION:
                if any(arg.shape != node.shape for arg in args):
                    raise beyond()
                terms = [self.entry(arg, scope, row, column) for arg in args]
                return total(terms) if node.op == Op.ADD else terms[0] - terms[1]
            case Op.MUL:
                return self.times(args[0], args[1], scope, row, column)
            case Op.DIV:
                below = self.one_over(args[1], scope)
                return self.entry(args[0], scope, row, column) * below
            case Op.POW if node.shape == SCALAR:
                return self.number_power(args[0], args[1], scope)
            case Op.POW:
                return self.matrix_power(args[0], args[1], scope, row, column)
            case Op.FUNCTION:
                return self.function(node.value, args[0], scope)
            case Op.TRANSPOSE:
                return self.entry(args[0], scope, column, row)
            case Op.PSEUDOINVERSE:
                return self.pseudoinverse(node)(row, column)
            case Op.DET:
                return matrices.determinant(self.table(args[0], scope))
            case Op.NORM:
                square = self.only_entry(squared_length(args[0]), scope)
                take_as_nonnegative(square)
                self.roots.append(Need("nonzero", square, node))
                return root(square)
            case Op.DIAG:
                return identity(row, column) * self.along(args[0], scope, row)
            case Op.SUM | Op.PRODUCT:
                return self.ranging(node, scope, row, column)
            case Op.ENTRY:
                return self.entry(args[0], scope, *self.indices.chosen(node, scope))
            case Op.ROW:
                place = self.indices.place(args[1], args[0].shape[0], scope)
                return self.entry(args[0], scope, place, row)
            case Op.MATRIX:
                blocks = in_rows(args, node.value)
                down, row = matrices.within([line[0].shape[0] for line in blocks], row)
                across, column = matrices.within([block.shape[1] for block in blocks[0]], column)
                return self.entry(blocks[down][across], scope, row, column)
            case Op.DIFF:
                return self.differentiated(args[0], args[1], scope, row, column)
            case Op.EXPECT:
                return self.noise.expectation(self.entry(args[0], scope, row, column))
            case Op.VAR | Op.COV:
                first = self.along(args[0], scope, row)
                return self.noise.covariance(first, self.along(args[-1], scope, column))
            case _:
                assert_never(node.op)

    def along(self, vector: Node, scope: Scope, place: Place) -> Poly:
        row, column = (place, ONLY) if vector.shape[1] == ONE else (ONLY, place)
        return self.entry(vector, scope, row, column)

    def factor(self, symbol: Node, row: Place, column: Place) -> Factor:
        """The name tells apart symbols of different shapes."""
        symbol = self.variables.get(symbol, symbol)
        is_symmetric = "symmetric" in symbol.facts and "diagonal" not in symbol.facts
        factor = matrices.cell(f"'{symbol.value} {symbol.shape}", row, column, is_symmetric)
        workspace().symbols[factor[0]] = symbol
        return factor

    def times(self, left: Node, right: Node, scope: Scope, row: Place, column: Place) -> Poly:
        if SCALAR in (left.shape, right.shape):
            factor, other = (left, right) if left.shape == SCALAR else (right, left)
            return self.only_entry(factor, scope) * self.entry(other, scope, row, column)
        if left.shape[1] != right.shape[0]:
            raise beyond()
        first, second = (partial(self.entry, factor, scope) for factor in (left, right))
        return matrices.matrix_product(first, left.shape[1], second, row, column)

    def one_over(self, node: Node, scope: Scope) -> Poly:
        bare = node.bare
        if bare.op == Op.POW and (times := constant(bare.args[1])) in (1, 2, 3, 4):
            return self.one_over(bare.args[0], scope) ** int(times or 0)
        poly = self.only_entry(node, scope)
        self.needs += self.nonzero(node, poly, scope)
        return reciprocal(poly)

    def nonzero(self, node: Node, poly: Poly, scope: Scope) -> list[Need]:
        parts = zero_with(node)
        return [Need("nonzero", poly if p is node else self.only_entry(p, scope), p) for p in parts]

    def function(self, name: str, operand: Node, scope: Scope) -> Poly:
        if name not in FUNCTIONS:
            raise beyond()
        poly = self.only_entry(operand, scope)
        if domain := FUNCTIONS[name].domain:
            self.needs.append(Need(domain, poly, operand))
        if domain or signs_as_written(operand) <= NONNEGATIVE:
            take_as_nonnegative(poly, strictly=domain == "positive")
        if name in ("sqrt", "abs"):
            self.roots += self.nonzero(operand, poly, scope)
        return function_of(name, poly)

    def number_power(self, base: Node, exponent: Node, scope: Scope) -> Poly:
        value = constant(exponent)
        if value is None or value.denominator > 2:
            poly = self.only_entry(base, scope)
            if value is None and signs(poly) != POSITIVE:
                raise beyond()  # (−1)ᵐ has a value, and no logarithm
            logarithm = self.function("log", base, scope)
            return exp(self.only_entry(exponent, scope) * logarithm)
        if value.denominator == 2:
            base, value = build(Op.FUNCTION, base, value="sqrt"), 2 * value
        elif base.meaning.op == Op.NORM and value % 2 == 0:
            base, value = squared_length(base.meaning.args[0]), value / 2
        once = self.one_over(base, scope) if value < 0 else self.only_entry(base, scope)
        return lowered(once ** abs(int(value)))

    def matrix_power(
        self, base: Node, exponent: Node, scope: Scope, row: Place, column: Place
    ) -> Poly:
        value = constant(exponent)
        if value is None or value.denominator != 1 or base.shape[0] != base.shape[1]:
            raise beyond()
        if value == 0:
            self.entry(base, scope, row, column)  # for its conditions
            return identity(row, column)
        if value == -1:
            return self.inverse(base, scope)(row, column)
        whole = once = inverse_of(base) if value < 0 else base
        for _ in range(abs(int(value)) - 1):
            whole = Node(Op.MUL, (whole, once), shape=base.shape)
        return self.entry(whole, scope, row, column)

    def inverse(self, matrix: Node, scope: Scope) -> Matrix:
        if matrix in self.inverted:
            return self.inverted[matrix]
        side, inner = matrix.shape[0], matrix.meaning
        if inner.op == Op.POW and constant(inner.args[1]) == -1:
            self.inverse(inner.args[0], scope)  # for its conditions
            return partial(self.entry, inner.args[0], scope)
        if matrix.free or (set(side) == {"1"} and len(side) <= self.most_cofactors):
            table = self.table(matrix, scope)
            below = self.one_over(build(Op.DET, matrix), scope)
            return lambda p, q: matrices.cofactor(table, q[0], p[0]) * below
        self.inverted[matrix], is_new = matrices.inverse(partial(self.entry, matrix, {}), side)
        if is_new:
            self.needs.append(Need("invertible", self.entries(matrix)[0], matrix))
        if equation := as_written.inverse_by_factors(matrix):
            workspace().relations += self.entries(equation)
        return self.inverted[matrix]

    def pseudoinverse(self, node: Node) -> Matrix:
        """A new matrix that obeys Penrose's four equations."""
        matrix = node.args[0]
        if matrix.free:
            raise beyond()
        if matrix not in self.pseudoinverses:
            self.pseudoinverses[matrix] = matrices.new_matrix(node.shape, self.entries(matrix))
            for equation in as_written.penrose_equations(matrix, node):
                workspace().relations += self.entries(equation)
        return self.pseudoinverses[matrix]

    def table(self, node: Node, scope: Scope) -> list[list[Poly]]:
        if set(node.shape[0] + node.shape[1]) != {"1"}:
            raise beyond()
        blocks = [(block, NO_INDEX) for block in range(len(node.shape[0]))]
        return [[self.entry(node, scope, row, column) for column in blocks] for row in blocks]

    def ranging(self, node: Node, scope: Scope, row: Place, column: Place) -> Poly:
        body, first, last = node.args
        (start, lower), (stop, upper) = self.indices.linear(first), self.indices.linear(last)
        if lower is None and upper is None and start <= stop:
            return (total if node.op == Op.SUM else product)(
                self.entry(body, scope | {node.value: (NO_INDEX, value)}, row, column)
                for value in range(start, stop + 1)
            )
        if lower or upper is None or upper.op != Op.SIZE:
            raise beyond()
        extra = stop - start + 1  # how many more terms there are than the size `upper`
        size, extra = ("n", 0) if (upper.value, extra) == ("d", 1) else (upper.value, extra)
        if extra:
            raise beyond()
        name = new_index(size)
        term = self.entry(body, scope | {node.value: (name, start - 1)}, row, column)
        if node.op == Op.SUM:
            return sum_over(name, term)
        if signs(term) != POSITIVE:
            raise beyond()
        return exp(sum_over(name, log(term)))

    def differentiated(
        self, function: Node, variable: Node, scope: Scope, row: Place, column: Place
    ) -> Poly:
        if has_moments([function]):
            raise beyond()
        if variable.op == Op.ENTRY:
            of, at = (row, column), self.indices.chosen(variable, scope)
            variable = variable.args[0]
        elif variable.shape == SCALAR:
            of, at = (row, column), (ONLY, ONLY)
        elif function.shape == SCALAR:
            of, at = (ONLY, ONLY), (row, column)
        else:
            of, at = (row, ONLY), (column, ONLY)
        by, earlier = self.factor(variable, *at), len(self.roots)
        poly = self.entry(function, scope, *of)
        self.needs += [need for need in self.roots[earlier:] if varies_with(need.poly, by)]
        return derivative(poly, by)
