"""The data sets that come with the course."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..language import tr
from .dataset import DataSet

# Anscombe, "Graphs in Statistical Analysis", The American Statistician 27 (1973).
_ANSCOMBE_X = (10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5)
_ANSCOMBE = {
    1: (_ANSCOMBE_X, (8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68)),
    2: (_ANSCOMBE_X, (9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74)),
    3: (_ANSCOMBE_X, (7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73)),
    4: (
        (8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8),
        (6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89),
    ),
}
# The United States' population at each census from 1790 to 1900, by the US Census Bureau.
_CENSUS = (
    *(3_929_214, 5_308_483, 7_239_881, 9_638_453, 12_860_702, 17_063_353),
    *(23_191_876, 31_443_321, 38_558_371, 50_189_209, 62_979_766, 76_212_168),
)


def _points(xs: Sequence[float] | np.ndarray, ys: Sequence[float] | np.ndarray) -> DataSet:
    return DataSet(np.array(xs, float).reshape(-1, 1), np.array(ys, float), ("x",), "y")


def blackboard() -> DataSet:
    """Three points, few enough to work by hand: x = (1, 2, 3), y = (1, 2, 2)."""
    return _points([1, 2, 3], [1, 2, 2])


def anscombe(number: int = 1) -> DataSet:
    """One of Anscombe's four sets, which look nothing alike and have the same best line."""
    if number not in _ANSCOMBE:
        raise InputError(tr("Anscombe's quartet has the sets 1, 2, 3 and 4. Choose one of those."))
    return _points(*_ANSCOMBE[number])


def penguins(
    x: str | Sequence[str] = "flipper_length", y: str = "body_mass", every: int = 1
) -> DataSet:
    """The 342 measured Palmer penguins (Gorman, Horst and Hill; CC0), or each `every`-th one.

    The columns are bill_length, bill_depth, flipper_length and body_mass.
    """
    labels = {
        "bill_length": tr("bill length (mm)"),
        "bill_depth": tr("bill depth (mm)"),
        "flipper_length": tr("flipper length (mm)"),
        "body_mass": tr("body mass (g)"),
    }
    features = [x] if isinstance(x, str) else list(x)
    for name in [*features, y]:
        if name not in labels:
            raise InputError(
                tr(
                    "The penguins have no column {name}. Choose from {names}.",
                    name=repr(name),
                    names=", ".join(labels),
                )
            )
    table = np.genfromtxt(Path(__file__).with_name("penguins.csv"), delimiter=",", names=True)
    table = table[::every]
    X = np.column_stack([table[name] for name in features])
    return DataSet(X, table[y].copy(), tuple(labels[name] for name in features), labels[y])


def noisy_line(
    m: int = 30, w: float = 2.0, b: float = 1.0, noise: float = 1.0, seed: int = 0
) -> DataSet:
    """`m` points near the line w·x + b, with x between 0 and 5. One seed gives one data set."""
    random = np.random.default_rng(seed)
    xs = random.uniform(0, 5, m)
    return _points(xs, w * xs + b + random.normal(0, noise, m))


def census(until: int = 1860) -> DataSet:
    """The population of the United States in millions, every ten years from 1790."""
    if until not in range(1810, 1901, 10):
        raise InputError(tr("Choose a census year from 1810 to 1900, such as 1860."))
    years = np.arange(0.0, until - 1789, 10)
    people = np.array(_CENSUS[: len(years)]) / 1e6
    return DataSet(years[:, None], people, (tr("years since 1790"),), tr("population (millions)"))
