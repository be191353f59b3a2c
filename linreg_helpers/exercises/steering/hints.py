"""Which move helps next. A fixed order solves any linear equation, so a hint needs no search.

Each function gives keys of offers. The hint is the first of them that changes the line.
"""

from collections.abc import Iterator, Mapping, Sequence

from ...formula import Node
from .offers import Offer, key_of, letters_in, sums_in

DIFFERENTIATING = (
    "write_out",
    "term_by_term",
    "chain_rule",
    "work_out",
    "transposes",
)
OF_GRADIENTS = ("multiply_out", "drop_constants", "matrix_rules")


def differentiating(offers: Mapping[str, Offer]) -> Iterator[str]:
    yield from DIFFERENTIATING
    if "matrix_rules" in offers:
        yield from OF_GRADIENTS


def towards_zero(offers: Mapping[str, Offer]) -> Iterator[str]:
    """For a derivative that is being worked out."""
    yield from differentiating(offers)
    yield from ("constants_out", "set_to_zero")


def unknowns_out_of_sums(line: Node) -> Iterator[str]:
    if any(map(letters_in, sums_in(line))):
        yield from ("constants_out", "gather_inside", "split_sums")


def tidying(line: Node, offers: Mapping[str, Offer]) -> Iterator[str]:
    """Towards an equation that has no derivative, no common factor and no unknown in a sum."""
    yield from differentiating(offers)
    yield from ("transpose_sides", "divide")
    yield from unknowns_out_of_sums(line)
    yield "drop_zero_sums"
    if (means := offers.get("with_means")) and means.result and not sums_in(means.result):
        yield means.key


def solving(unknown: Node) -> Iterator[str]:
    for action in ("isolate", "move_across", "gather"):
        yield key_of(action, unknown)


def simplifying(line: Node, offers: Mapping[str, Offer], using: Sequence[str]) -> Iterator[str]:
    """Towards the simplest form of an expression. `using` are the keys of substitutions."""
    yield from differentiating(offers)
    yield from unknowns_out_of_sums(line)
    yield from ("expectation_inside", "variance_inside", *using, "drop_zero_sums")
    yield from ("constants_out", "split_sums", "multiply_out")
