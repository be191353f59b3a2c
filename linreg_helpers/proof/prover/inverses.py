"""The inverse of a matrix of any size, as a new matrix that obeys M M⁻¹ = I."""

from itertools import product

from ..expression.shapes import Shape, Side
from ..faults import division_by_zero
from .factoring import divided
from .matrices import Matrix, Place, cell, identity, matrix_product, places
from .polynomials import Poly, atom, monomial
from .quotients import monic, reciprocal
from .signs import signs
from .stand_ins import INVERSE
from .summation import aligned
from .workspace import StandIn, workspace


class Inverses:
    """Multiples and transposes of one matrix share an inverse."""

    def __init__(self) -> None:
        self.known: list[tuple[Side, list[Poly], Matrix]] = []

    def of(self, matrix: Matrix, side: Side) -> tuple[Matrix, bool]:
        """The inverse, and whether it takes a new condition for it to exist."""
        general = places((side, side))
        straight = [aligned(matrix(row, column)) for row, column in general]
        if len(side) == 1 and _is_diagonal(straight[0], *general[0]):
            return lambda p, q: identity(p, q) * reciprocal(matrix(p, p)), True
        turned = [aligned(matrix(column, row)) for row, column in general]
        scale, scaled = _scaled(straight)
        is_scaled = bool(scale.clusters) and 0 in signs(reciprocal(scale))
        if known := self.find(side, scaled):
            return lambda p, q: scale * known(p, q), is_scaled
        other_scale, transposed = _scaled(turned)
        if other := self.find(side, transposed):
            return lambda p, q: other_scale * other(q, p), is_scaled
        new = new_matrix((side, side), scaled, symmetric=straight == turned)
        self.known.append((side, scaled, new))

        def inverse(row: Place, column: Place) -> Poly:
            return scale * new(row, column)

        for (left, right), at in product(((matrix, inverse), (inverse, matrix)), general):
            workspace().relations.append(matrix_product(left, side, right, *at) - identity(*at))
        return inverse, True

    def find(self, side: Side, blocks: list[Poly]) -> Matrix | None:
        return next((inverse for *key, inverse in self.known if key == [side, blocks]), None)


def new_matrix(shape: Shape, made_of: list[Poly], symmetric: bool = False) -> Matrix:
    """A matrix of stand-ins, which depend on all that is in the blocks `made_of`."""
    stand_ins = workspace().stand_ins
    name = f"{INVERSE} {len(stand_ins)}"
    for row, column in places(shape):
        stand_ins[cell(name, row, column, symmetric)[0]] = StandIn(INVERSE, _all_terms(made_of))
    return lambda row, column: atom(*cell(name, row, column, symmetric))


def _scaled(blocks: list[Poly]) -> tuple[Poly, list[Poly]]:
    """1/c, and the matrix divided by c, where c is the number that all its entries share."""
    if not (terms := _all_terms(blocks)):
        raise division_by_zero()
    shared = monomial(c for c in terms.common_clusters if not monomial([c]).free_indices)
    blocks = [divided(block, shared)[0] for block in blocks]
    unit = monic(next(filter(None, blocks)))[0]
    scaled = [block * reciprocal(unit) for block in blocks]
    return reciprocal(unit * shared), scaled


def _all_terms(blocks: list[Poly]) -> Poly:
    return Poly(pair for block in blocks for pair in block.items())


def _is_diagonal(entry: Poly, row: Place, column: Place) -> bool:
    [delta] = identity(row, column).clusters
    return all(delta in clusters for clusters, _ in entry)
