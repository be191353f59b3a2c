"""Line numbers and cells as they appear in notes and errors."""

from collections.abc import Sequence

import numpy as np

from ...language import tr

SHOWN = 8


def listed(lines: Sequence[int] | np.ndarray) -> str:
    """Ascending line numbers as "2, 5–9", cut short when there are many."""
    numbers = np.asarray(lines)
    gaps = np.flatnonzero(np.diff(numbers) != 1)[: SHOWN + 1]
    starts, ends = numbers[np.r_[0, gaps + 1]], numbers[np.r_[gaps, -1]]
    runs = [f"{a}" if a == b else f"{a}–{b}" for a, b in zip(starts, ends, strict=True)]
    if len(runs) <= SHOWN:
        return ", ".join(runs)
    return tr("{lines}, … ({count} in all)", lines=", ".join(runs[:SHOWN]), count=len(numbers))


def short(cell: str) -> str:
    return cell if len(cell) <= 40 else cell[:39] + "…"
