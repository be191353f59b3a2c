"""Why there may be many best fits: (27) has one zero only if X has independent columns."""

from collections.abc import Sequence

from ..data.complaints import named_columns, quoted
from ..errors import InputError
from ..language import tr


class NoUniqueFit(InputError):
    """Many fits are equally good: a column is constant or dependent, or rows are too few."""


def check_row_count(rows: int, unknowns: int) -> None:
    if rows < unknowns:
        raise NoUniqueFit(
            tr(
                "There are too few rows: {unknowns} unknowns need at least as many samples, and "
                "with only {rows} there are many best fits. Add samples or drop columns, or let "
                "method='pseudoinverse' pick one of those fits.",
                rows=rows,
                unknowns=unknowns,
            )
        )


def constant_columns(names: Sequence[str], intercept: bool) -> NoUniqueFit:
    if not intercept:
        return NoUniqueFit(
            tr(
                "The values in {columns} are constant at zero, so any weight will do and there "
                "are many best fits. Drop every such column, or let method='pseudoinverse' pick "
                "one of those fits.",
                columns=named_columns(names),
            )
        )
    return NoUniqueFit(
        tr(
            "The values in {columns} are constant: all equal, to within rounding. The weight of "
            "such a column cannot be told apart from the intercept b, so there are many best "
            "fits. Give values that vary or drop the column, or let method='pseudoinverse' pick "
            "one of those fits.",
            columns=named_columns(names),
        )
    )


def dependent_columns(names: Sequence[str], with_ones: bool) -> NoUniqueFit:
    """`with_ones` says whether the dependence needs the intercept's column of ones."""
    if not with_ones:
        return NoUniqueFit(
            tr(
                "The columns {names} are linearly dependent (collinear): to within rounding, one "
                "is a combination of the others. So there are many best fits. Drop one of these "
                "columns, or let method='pseudoinverse' pick one of those fits.",
                names=quoted(names),
            )
        )
    return NoUniqueFit(
        tr(
            "The columns {names} are linearly dependent (collinear): to within rounding, one is a "
            "combination of the others and the intercept's column of ones. So there are many best "
            "fits. Drop one of these columns, or let method='pseudoinverse' pick one of those "
            "fits.",
            names=quoted(names),
        )
    )
