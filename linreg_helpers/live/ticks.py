"""The numbers along an axis, written as they are in the readouts."""

import re

from matplotlib.ticker import ScalarFormatter

from ..markup import grouped, power_of_ten, readable_number


def tick_number(value: float) -> str:
    """2 × 10⁶ in place of 2 000 000, but 1 250 000 in full."""
    if abs(value) < 1e6 or float(f"{value:.2g}") != value:
        return readable_number(value, 13)
    lead, power = f"{value:.1e}".split("e")
    return power_of_ten(readable_number(float(lead)), int(power))


class ReadableTicks(ScalarFormatter):
    """200 000 for 200000, and × 10⁶ for the 1e6 at the end of an axis."""

    def __call__(self, value: float, place: int | None = None) -> str:
        return grouped(super().__call__(value, place))

    def get_offset(self) -> str:
        text = re.sub(
            r"([\d.]+)e(−?\d+)",
            lambda found: power_of_ten(found[1], int(found[2].replace("−", "-"))),
            super().get_offset(),
        )
        return re.sub("^(?=10)", "× ", re.sub("([+−])", r" \1 ", text))
