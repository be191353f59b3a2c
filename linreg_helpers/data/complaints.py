"""What floating point cannot hold, and how a message points at rows and columns."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..errors import InputError
from ..language import tr


class PrecisionError(InputError):
    """Floating-point numbers cannot hold the data or the answer well enough."""


def out_of_range() -> PrecisionError:
    return PrecisionError(
        tr(
            "The answer needs numbers outside the range of floating point, about 1e-308 to 1e308. "
            "Measure x and y in units that bring their values closer to 1."
        )
    )


def quoted(names: Iterable[object]) -> str:
    return listed([f"“{name}”" for name in names], most=12)


def named_columns(names: Sequence[str]) -> str:
    if len(names) == 1:
        return tr("column {name}", name=quoted(names))
    return tr("columns {names}", names=quoted(names))


def numbered_rows(rows: Sequence[int] | np.ndarray) -> str:
    """Row positions as people count them, from 1."""
    numbers = listed([row + 1 for row in rows[:9]], most=8)
    if len(rows) == 1:
        return tr("row {number}", number=numbers)
    return tr("rows {numbers}", numbers=numbers)


def listed(items: Sequence[object], most: int) -> str:
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")
