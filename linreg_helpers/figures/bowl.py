"""The course's model and its error, taken from `symbols` and put in the forms that are drawn."""

from dataclasses import dataclass

from ..live.formula import Expression
from ..symbols import E, b, i, residual, w, x, y
from .frame import Moments


def line_at(place: Expression, slope: Expression, height: Expression) -> Expression:
    """The prediction, which is what the residual takes away from y."""
    return (y[i] - residual).xreplace({x[i]: place, w: slope, b: height})


def squared_error(measured: Expression, predicted: Expression) -> Expression:
    """One term of E, for a prediction of any model."""
    return E.function.xreplace({y[i]: measured, w: 0, b: predicted})


@dataclass(frozen=True)
class Bowl:
    """A mean of squared residuals as a function of (w, h), in the form that lesson 4 proves."""

    mean_x: Expression
    mean_y: Expression
    variance: Expression
    best_w: Expression
    least: Expression

    @staticmethod
    def of(moments: Moments) -> "Bowl":
        return Bowl(moments.mean_x, moments.mean_y, moments.variance, moments.slope, moments.least)

    @property
    def best_h(self) -> Expression:
        return self.floor(self.best_w)

    def floor(self, slope: Expression) -> Expression:
        """The best height for a slope, by equation (9)."""
        return self.mean_y - slope * self.mean_x

    def excess(self, slope: Expression, height: Expression) -> Expression:
        return self.variance * (slope - self.best_w) ** 2 + (height - self.floor(slope)) ** 2

    def __call__(self, slope: Expression, height: Expression) -> Expression:
        return self.least + self.excess(slope, height)

    def gradient(self, slope: Expression, height: Expression) -> list[Expression]:
        return [self(w, b).diff(unknown).xreplace({w: slope, b: height}) for unknown in (w, b)]
