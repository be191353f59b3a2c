"""`fit`: the least-squares line or plane."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from . import teaching
from .inputs import prepare
from .problems import Array


@dataclass(frozen=True)
class Fit:
    w: Array
    b: float
    sse: float
    mse: float
    r2: float
    residuals: Array

    def predict(self, xs: Any) -> Array:
        return np.reshape(xs, (-1, len(self.w))) @ self.w + self.b


def fit(xs: Any, ys: Any = None, intercept: bool = True, method: str = "auto") -> Fit:
    data = prepare(xs, ys)
    centre, level = data.X.mean(0) * intercept, data.y.mean() * intercept
    X, y = data.X - centre, data.y - level
    w = teaching.qr(X, y)
    r = y - X @ w
    sse = float(r @ r)
    return Fit(w, float(level - centre @ w), sse, sse / len(y), float(1 - sse / (y @ y)), r)
