"""Chooses, from the data, the ranges that a figure of one feature keeps during a drag."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.arrays import prepare
from ..data.dataset import Array, DataSet
from ..errors import InputError
from ..language import tr
from ..live.controls import round_step
from ..live.scene import Range, Scene
from ..markup import Units, labelled, readable_number
from ..solvers import NoUniqueFit, fit

MOST_POINTS = 500  # drawn; the loss always uses every row
FAR = 3  # x is far from zero when its mean is this many standard deviations away


@dataclass(frozen=True)
class Moments:
    """All that the loss of any line depends on: it is `least` plus a quadratic about the best."""

    count: int
    mean_x: float
    mean_y: float
    variance: float
    slope: float
    least: float

    @staticmethod
    def of(xs: Array, ys: Array) -> "Moments":
        mean_x, mean_y = mean(xs), mean(ys)
        try:
            best = fit(xs, ys)
        except NoUniqueFit:  # all x are equal, and a level line is as good as any
            return Moments(len(xs), mean_x, mean_y, 0, 0, float(np.mean((ys - mean_y) ** 2)))
        variance = float(np.mean((xs - mean_x) ** 2))
        return Moments(len(xs), mean_x, mean_y, variance, float(best.w[0]), float(best.mse))


@dataclass(frozen=True)
class Frame:
    """Lines are written w·(x − centre) + h. With a centre of 0, the height h is b itself.

    Where x lies far from zero the centre is x̄, which turns a needle of a valley into a bowl.
    """

    data: DataSet
    centre: float
    moments: Moments  # of x − centre, and y
    spread_x: float
    spread_y: float
    x: Range
    y: Range
    w: Range
    h: Range

    @property
    def best(self) -> tuple[float, float]:
        return self.moments.slope, self.moments.mean_y - self.moments.slope * self.moments.mean_x

    @property
    def h_name(self) -> str:
        return "h" if self.centre else "b"

    @property
    def h_label(self) -> str:
        return labelled(tr("height h at x̄") if self.centre else tr("intercept b"), self.units.y)

    @property
    def w_label(self) -> str:
        return labelled(tr("slope w"), self.units.slope)

    @property
    def units(self) -> Units:
        return Units.of(self.data.x_names[0], self.data.y_name)

    @property
    def digits(self) -> int:
        """Enough for w·x + b to keep its meaning when both terms are large."""
        offset = max(abs(self.centre) / self.spread_x, abs(self.moments.mean_y) / self.spread_y)
        return min(15, 4 + math.floor(math.log10(1 + offset / 10)))

    def explain_height(self, scene: Scene) -> None:
        note = tr(
            "The x values lie far from 0, so the line is set by its height h at x̄ = {mean}."
            " Then b = h − w x̄.",
            mean=readable_number(self.centre, self.digits),
        )
        if self.centre and note not in scene.notes:
            scene.notes.append(note)

    def explain_centring(self, scene: Scene) -> None:
        """For a figure whose numbers depend on where x is measured from."""
        if self.centre:
            scene.notes.append(tr("The numbers here are those for x − x̄ in place of x."))

    def showing(self, w: float, h: float, most: float = 4) -> "Frame":
        """Zoomed out to take in the line (w, h), unless that is more than `most` times."""
        zoom = 1.1 * max(
            abs(w - middle(self.w)) / half(self.w), abs(h - middle(self.h)) / half(self.h)
        )
        if not 1 < zoom <= most:
            return self
        return replace(self, w=scaled(self.w, zoom), h=scaled(self.h, zoom))

    def square(self) -> "Frame":
        """With one scale for w and h, so that right angles and circles look like themselves."""
        size = max(half(self.w), half(self.h))
        return replace(self, w=around(middle(self.w), size), h=around(middle(self.h), size))

    def off_best(self) -> tuple[float, float]:
        """A round line, plainly not the best, for a figure to start from."""
        w, h = middle(self.w) - 0.5 * half(self.w), middle(self.h) + 0.55 * half(self.h)
        return rounded(w, self.w), rounded(h, self.h)


def frame_for(xs: Any, ys: Any = None, reach: float = 2.5, centred: bool = True) -> Frame:
    """Ranges that reach `reach` standard deviations of y either side of the best line."""
    data = with_features(1, xs, ys)
    x, y = data.X[:, 0], data.y
    spread_x, spread_y = spread(x), spread(y)
    centre = mean(x) if centred and abs(mean(x)) > FAR * spread_x else 0.0
    moments = Moments.of(x - centre, y)
    half_w = reach * spread_y / spread_x
    half_h = math.hypot(reach * spread_y, 0.7 * half_w * moments.mean_x)
    left, right = padded(x, spread_x, 0.12)
    if 0 < left < 0.6 * (right - left):
        left = 0.0  # so that b can be read off the y axis
    return Frame(
        data,
        centre,
        moments,
        spread_x,
        spread_y,
        x=(left, right),
        y=padded(y, spread_y, 0.75 if len(y) < 8 else 0.22),
        w=around(moments.slope, half_w),
        h=around(moments.mean_y - moments.slope * moments.mean_x, half_h),
    )


def with_features(count: int, xs: Any, ys: Any) -> DataSet:
    data = prepare(xs, ys)
    if data.X.shape[1] != count:
        raise InputError(
            tr(
                "The number of x columns must be {count} here, and is {found}. Choose fewer"
                " or more columns, or another figure: lh.explore shows one, lh.plane two, and"
                " lh.residual_plot any number.",
                count=count,
                found=data.X.shape[1],
            )
        )
    return data


def drawn_rows(*columns: Array) -> tuple[NDArray[np.intp], list[str]]:
    """The rows to draw, and a note if they are a sample. It keeps each column's extremes."""
    count = len(columns[0])
    if count <= MOST_POINTS:
        return np.arange(count), []
    note = tr(
        "A sample of {drawn} of the {count} points is drawn, with the most extreme."
        " The MSE uses them all.",
        drawn=MOST_POINTS,
        count=readable_number(count),
    )
    ends = [np.argpartition(column, (3, -3))[[0, 1, 2, -3, -2, -1]] for column in columns]
    sample = np.random.default_rng(0).choice(count, MOST_POINTS, replace=False)
    rows = list(dict.fromkeys(np.concatenate([*ends, sample])))
    return np.sort(rows[:MOST_POINTS]), [note]


def mean(values: Array) -> float:
    """Exact for equal values, where a plain mean may be off by a rounding."""
    return float(values[0] + np.mean(values - values[0]))


def spread(values: Array) -> float:
    """The standard deviation, or a stand-in of a fitting size when all values are equal."""
    size, width = float(np.abs(values).max()), float(values.max()) - float(values.min())
    if size > 1e60 or 0 < (width or size) < 1e-60:
        raise InputError(
            tr("These numbers are too large or too small to draw. Express them in another unit.")
        )
    return float(np.std(values - values[0])) if width else size / 2 or 1.0


def padded(values: Array, spread: float, share: float) -> Range:
    low, high = float(values.min()), float(values.max())
    margin = share * (high - low) or 1.5 * spread
    return low - margin, high + margin


def middle(span: Range) -> float:
    return (span[0] + span[1]) / 2


def half(span: Range) -> float:
    return (span[1] - span[0]) / 2


def around(centre: float, size: float) -> Range:
    return centre - size, centre + size


def scaled(span: Range, zoom: float) -> Range:
    return around(middle(span), zoom * half(span))


def rounded(value: float, span: Range) -> float:
    step = round_step(half(span) / 5)
    return float(f"{round(value / step) * step:.15g}")
