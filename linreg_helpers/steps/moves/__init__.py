"""The moves that a teacher names aloud. SymPy carries out each, and the checker then proves it."""

from .differentiating import chain_rule, differentiate, matrix_rules, work_out_derivatives
from .equations import (
    divide_by,
    isolate,
    move_across,
    multiply_by_inverse,
    set_to_zero,
    substitute,
    transpose_both_sides,
)
from .multiplying import factorise, gather, multiply_out, take_out_left, transpose_products
from .noise import expectation_inside, variance_inside
from .summation import (
    centre,
    constants_out,
    drop_zero_sums,
    join_sums,
    means_as_sums,
    split_sums,
    take_out,
    with_means,
    write_out,
)

__all__ = [
    "centre",
    "chain_rule",
    "constants_out",
    "differentiate",
    "divide_by",
    "drop_zero_sums",
    "expectation_inside",
    "factorise",
    "gather",
    "isolate",
    "join_sums",
    "matrix_rules",
    "means_as_sums",
    "move_across",
    "multiply_by_inverse",
    "multiply_out",
    "set_to_zero",
    "split_sums",
    "substitute",
    "take_out",
    "take_out_left",
    "transpose_both_sides",
    "transpose_products",
    "variance_inside",
    "with_means",
    "work_out_derivatives",
    "write_out",
]
