"""The result of a fit: its numbers, its predictions, and how it shows itself."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from ..data.arrays import attributes
from ..data.columns import Columns, default_names
from ..data.entries import check_rounding, floats_in, fractions_in
from ..errors import InputError
from ..language import tr
from . import display
from .problems import named_columns, out_of_range, quoted
from .solution import Solution

PREDICTION_ROUNDING = 1e-9  # how far a new x may be rounded, as a share of the fitted spread


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """The model f(x) = wᵀx + b. The numbers are floats, or Fractions with method="exact".

    `residuals` is y minus the prediction, `sse` is E, the sum of their squares, and `mse` is E/m.
    `r2` is 1 − E/Σ(yᵢ − ȳ)², or 1 − E/Σyᵢ² without an intercept, and NaN where that is 0/0.
    """

    w: np.ndarray
    b: Any
    sse: Any
    mse: Any
    r2: Any
    residuals: np.ndarray
    method: str
    intercept: bool
    x_names: tuple[str, ...]
    y_name: str
    notes: tuple[str, ...]
    _shown: display.Shown
    _solution: Solution | None  # None if the numbers are Fractions

    def predict(self, xs: Any) -> Any:
        """f(x) for each row of `xs`, or for one number. Named columns are matched by name."""
        table, solution = self._matched(attributes(xs)), self._solution
        if solution is None:
            values = fractions_in(table) @ self.w + self.b
        else:
            X = floats_in(table)
            check_rounding(table, X, PREDICTION_ROUNDING * solution.x_spreads)
            with np.errstate(over="ignore", invalid="ignore"):
                values = (X - solution.centre) @ self.w + solution.height
            if not np.isfinite(values).all():
                raise out_of_range()
        return values.item() if np.isscalar(xs) else values

    def _matched(self, table: Columns) -> Columns:
        d = len(self.w)
        labelled = d > 1 and table.index is not None and self.x_names[0] in table.index
        if d > 1 and table.flat and (table.rows == d or labelled):
            table = table.as_one_row()
        if table.named and table.names != self.x_names:
            unclear = [
                name
                for name in self.x_names
                if table.names.count(name) != 1 or self.x_names.count(name) > 1
            ]
            if not unclear:
                columns = [table.columns[table.names.index(name)] for name in self.x_names]
                return replace(table, columns=columns, names=self.x_names, block=None)
            if self.x_names != default_names("x", d):
                raise InputError(
                    tr(
                        "The fit needs exactly one column for each of {needed}, but the table has "
                        "{found}. Rename its columns, or pass an array with the columns in order.",
                        needed=quoted(unclear),
                        found=quoted(table.names),
                    )
                )
        if len(table.columns) != d:
            raise InputError(
                tr(
                    "The number of columns in x is {count}, but the fit needs {d}. Give one row "
                    "per sample, with the {columns}.",
                    d=d,
                    count=len(table.columns),
                    columns=named_columns(self.x_names),
                )
            )
        return replace(table, names=self.x_names)

    @property
    def equation(self) -> str:
        b = self._shown.b if self.intercept else None
        return display.equation(self.y_name, self.x_names, self._shown.w, b)

    def _r2_text(self) -> str:
        if self.r2 != self.r2:
            return tr("undefined")
        return display.number(self.r2 if isinstance(self.r2, Fraction) else round(self.r2, 12))

    def __repr__(self) -> str:
        w, b, mse = ", ".join(self._shown.w), self._shown.b, self._shown.mse
        return "\n".join([f"Fit(w=[{w}], b={b}, mse={mse}, r2={self._r2_text()})", *self.notes])

    def _repr_html_(self) -> str:
        rows = [
            (tr("w for {name}", name=name), weight)
            for name, weight in zip(self.x_names, self._shown.w, strict=True)
        ]
        if self.intercept:
            rows.append((tr("intercept b"), self._shown.b))
        rows += [
            (tr("MSE"), self._shown.mse),
            ("R²" if self.intercept else tr("R² (measured from zero)"), self._r2_text()),
            (tr("samples"), str(len(self.residuals))),
        ]
        return display.card(self.equation, rows, self.notes)
