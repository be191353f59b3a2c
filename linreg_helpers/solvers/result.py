"""The result of a fit: its numbers, its predictions, and how it shows itself."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..data.arrays import as_floats
from ..data.columns import Columns
from ..data.complaints import out_of_range
from ..data.dataset import EPSILON, Array, DataSet
from ..data.entries import check_rounding, floats_in
from ..data.matching import matching
from ..errors import InputError
from ..language import tr
from ..markup import Units, card, format_number, readable_number, with_unit
from .accurate.blocks import dot, root_mean_square
from .accurate.centred import Centred
from .accurate.inverse import inverse_root
from .settings import check_interval
from .students_t import critical_t
from .summary import Summary, number_or_undefined
from .teaching import design_matrix

Writer = Callable[[Any, int], str]  # of a number, to so many digits
PREDICTION_ROUNDING = 1e-9  # how far a new x may be rounded, as a share of the fitted spread


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """The model f(x) = wᵀx + b. The numbers are floats, or Fractions with method="exact".

    It is also wᵀ(x − centre) + height, which keeps its digits far from zero. `spreads` has the
    standard deviation of each feature and then of y, measured from 0 without an intercept.
    """

    data: DataSet
    intercept: bool
    w: np.ndarray
    b: Any
    residuals: np.ndarray  # y minus the prediction
    centre: np.ndarray
    height: Any
    spreads: Array
    notes: tuple[str, ...] = ()
    method: str = "auto"
    weights: np.ndarray | None = None
    ridge: Any = 0
    unique: bool = True  # whether no other fit is as good

    @property
    def x_names(self) -> tuple[str, ...]:
        return self.data.x_names

    @property
    def y_name(self) -> str:
        return self.data.y_name

    @cached_property
    def sse(self) -> Any:
        """E, the weighted sum of the squared residuals. It leaves out ridge's penalty."""
        with np.errstate(over="ignore"):
            r = self.residuals
            return dot(r, r if self.weights is None else self.weights * r)

    @property
    def _total_weight(self) -> Any:
        return len(self.residuals) if self.weights is None else self.weights.sum()

    @property
    def mse(self) -> Any:
        return self.sse / self._total_weight

    @cached_property
    def rmse(self) -> float:
        """√MSE, even where the MSE itself overflows."""
        if 1e-250 < self.sse < math.inf:
            return math.sqrt(self.sse) / math.sqrt(self._total_weight)
        scale = 1 if self.weights is None else np.sqrt(self.weights / self.weights.mean())
        return root_mean_square(scale * self.residuals)

    @property
    def r2(self) -> Any:
        """1 − E/Σ(yᵢ − ȳ)², or 1 − E/Σyᵢ² without an intercept, and NaN for a flat y."""
        if not self.spreads[-1]:
            return math.nan
        share = self.rmse / float(self.spreads[-1])
        r2 = 1 - share * share
        return 0.0 if -1e-12 < r2 < 0 else r2

    def predict(self, xs: Any) -> Any:
        """f(x) for each row of `xs`, or for one number. Labelled columns are matched by label."""
        values = self._predictions(matching(xs, self.data))
        return values.item() if np.isscalar(xs) else values

    def _predictions(self, table: Columns) -> np.ndarray:
        X = floats_in(table)
        check_rounding(table, X, PREDICTION_ROUNDING * self.spreads)
        with np.errstate(over="ignore", invalid="ignore"):
            values = (X - self.centre) @ self.w + self.height
        if not np.isfinite(values).all():
            raise out_of_range()
        return values

    @property
    def degrees_of_freedom(self) -> int:
        """Samples less unknowns. A sample of weight 0 does not count."""
        m = len(self.residuals) if self.weights is None else np.count_nonzero(self.weights)
        return int(m) - len(self.w) - self.intercept

    @property
    def sigma(self) -> float:
        """The noise's standard deviation at weight 1, estimated as √(E / degrees of freedom).

        It is NaN where that formula does not hold, and so are the standard errors.
        """
        if self._why_no_sigma():
            return math.nan
        return self.rmse * math.sqrt(self._total_weight / self.degrees_of_freedom)

    def _why_no_sigma(self) -> str | None:
        if self.ridge:
            return tr("Under ridge, the formulas for σ and the standard errors do not hold.")
        if not self.unique:
            return tr("With many best fits, σ and the standard errors are undefined.")
        if self.degrees_of_freedom < 1:
            return tr("There are no more samples than unknowns, so none is left to estimate σ.")
        return None

    @property
    def se_w(self) -> Array:
        """The standard error of each entry of w: the root of its entry in σ²(XᵀX)⁻¹."""
        return self._errors[: len(self.w)].copy()

    @property
    def se_b(self) -> float:
        return float(self._errors[-1]) if self.intercept else math.nan

    @cached_property
    def _errors(self) -> Array:
        if math.isnan(self.sigma):
            return np.full(len(self.w) + self.intercept, math.nan)
        return self._error_of_mean * self._coefficient_spreads()

    @property
    def _error_of_mean(self) -> float:
        """σ̂/√m. Every other standard error is a multiple of it."""
        return self.rmse / math.sqrt(self.degrees_of_freedom)

    def _coefficient_spreads(self) -> Array:
        """The roots of the diagonal of (XᵀX/m)⁻¹."""
        return np.hypot.reduce(abs(inverse_root(self._centred, np.zeros(len(self.w)))), axis=1)

    def _prediction_spreads(self, table: Columns) -> Array:
        """The root of x̂ᵀ(XᵀX/m)⁻¹x̂ for each new x."""
        X = floats_in(table) - self.centre
        rows = design_matrix(X) if self.intercept else X
        return np.hypot.reduce(abs(rows @ inverse_root(self._centred, self.centre)), axis=1)

    @property
    def _centred(self) -> Centred:
        X, y, weights = self.data.X, self.data.y, self.weights
        sizes = abs(X - self.centre) @ abs(self.w) + abs(y) + abs(self.residuals)
        if (abs(y - self.predict(X) - self.residuals) > 1e-9 * sizes.max()).any():
            raise InputError(tr("The data has been changed since this fit. Fit it again."))
        if weights is not None:
            X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0]
        return Centred(replace(self.data, X=X, y=y), self.intercept, weights)

    def interval(
        self, xs: Any, kind: str = "confidence", level: float = 0.95, *, weights: Any = None
    ) -> tuple[Any, Any]:
        """The low and high ends of an interval around `predict(xs)`, for Gaussian noise.

        A "confidence" interval is for the true line's height at x. A "prediction" interval is for
        the y of one new sample, so it is wider. After a weighted fit, it needs the new samples'
        `weights`, or one weight for them all.
        """
        check_interval(kind, level)
        if reason := self._why_no_sigma():
            raise InputError(tr("This fit has no intervals. {reason}", reason=reason))
        table = matching(xs, self.data)
        middles = self._predictions(table).astype(float)
        errors = self._error_of_mean * self._prediction_spreads(table)
        if kind == "prediction":
            errors = np.hypot(errors, self.sigma / np.sqrt(self._new_weights(weights, table.rows)))
        margins = critical_t(float(level), self.degrees_of_freedom) * errors
        low, high = middles - margins, middles + margins
        return (low.item(), high.item()) if np.isscalar(xs) else (low, high)

    def _new_weights(self, weights: Any, count: int) -> Array:
        if weights is None and not self._weighted:
            return np.ones(count)
        given = np.empty(0) if weights is None else as_floats(weights, "weights").ravel()
        if len(given) not in (1, count) or (given <= 0).any():
            raise InputError(
                tr(
                    "A new sample's noise depends on its weight. Give weights= with a positive "
                    "number for each new x, or with one number for them all."
                )
            )
        return given

    @property
    def _weighted(self) -> bool:
        return self.weights is not None and bool((self.weights != 1).any())

    def summary(self) -> Summary:
        """Each coefficient with its standard error, t, p and 95% confidence interval."""
        d, freedom = len(self.w), self.degrees_of_freedom
        n, f = d + self.intercept, math.nan
        if not math.isnan(self.sigma):
            with np.errstate(all="ignore"):
                f = float(self.r2 * freedom / d * (self.spreads[-1] / self.rmse) ** 2)
        return Summary(
            names=(*self.x_names, tr("intercept b"))[:n],
            estimates=np.array([*self.w, self.b][:n], float),
            se=self._errors.copy(),
            degrees_of_freedom=freedom,
            f=f,
            equation=self._equation(readable_number),
            shown_estimates=self.rounded()[:n],
            notes=(" = ".join(self._r2_row()), self._about_the_noise(), *self.notes),
        )

    def _about_the_noise(self) -> str:
        if reason := self._why_no_sigma():
            return reason
        if self.shown()[-1] == "0":
            return tr("The fit is exact to within rounding. With no noise, t and p mean nothing.")
        unit = Units.of("", self.y_name).y
        return tr(
            "The noise's standard deviation σ is estimated as σ̂ = {sigma}, with {freedom} degrees "
            "of freedom. The p-values and intervals assume independent Gaussian noise.",
            sigma=readable_number(self.sigma, unit="" if self._weighted else unit),
            freedom=readable_number(self.degrees_of_freedom),
        )

    def shown(self, digits: int = 6, write: Writer = format_number) -> list[str]:
        """w, b and the MSE as text. w and b get more digits where large terms cancel.

        What is both rounding noise and invisible beside the spread of y is shown as 0.
        """
        spreads, y_spread = self.spreads[:-1], self.spreads[-1]
        with np.errstate(all="ignore"):
            sizes = np.hypot(self.centre, spreads)
            largest = max(abs(self.height), *(abs(self.w) * sizes))
            spread = y_spread or largest
            invisible = 1e-8 * spread
            noise = 16 * EPSILON * max(largest, spread) if self.method == "auto" else invisible
            reach = 1 + np.nansum(abs(self.centre) / spreads)  # from the data back to x = 0
            effects = abs(self.w) * np.where(spreads, spreads, sizes)
            w, b = self.w, self.b
            if not self.ridge:  # which makes coefficients small on purpose
                w = np.where(effects <= min(noise, invisible), 0, w)
                b = 0 if abs(b) <= min(noise * reach, invisible) else b
            mse = 0 if self.rmse <= min(noise, invisible) else self.mse
            # Enough for most of the digits of y's spread or, if y is flat, for its whole part.
            needed = np.log10(largest / spread) + digits - 2 if y_spread else np.log10(largest)
        enough = int(np.clip(np.ceil(needed), digits, 17))
        return [*(write(value, enough) for value in [*w, b]), write(mse, digits)]

    def rounded(self) -> list[str]:
        """The same for a reader: four digits, grouped, and with units where the names give them."""
        units = [Units.of(name, self.y_name) for name in self.x_names]
        symbols = [*(unit.slope for unit in units), units[0].y, units[0].loss]
        return list(map(with_unit, self.shown(4, readable_number), symbols))

    @property
    def equation(self) -> str:
        return self._equation(format_number)

    def _equation(self, write: Writer) -> str:
        *w, b, _ = self.shown(write=write)
        terms = [f"{weight} · {name}" for weight, name in zip(w, self.x_names, strict=True)]
        first, *rest = [*terms, b] if self.intercept else terms
        signed = [f" − {term[1:]}" if term[0] == "−" else f" + {term}" for term in rest]
        return f"{self.y_name} = {first}{''.join(signed)}"

    def __repr__(self) -> str:
        *w, b, mse = self.shown()
        r2 = tr("undefined") if self._r2 != self._r2 else format_number(self._r2)
        line = f"Fit(w=[{', '.join(w)}], b={b}, mse={mse}, r2={r2})"
        return "\n".join([line.replace("−", "-"), *self.notes])

    @property
    def _r2(self) -> Any:
        """Without rounding noise."""
        return round(self.r2, 12) if isinstance(self.r2, float) else self.r2

    def _r2_row(self) -> tuple[str, str]:
        label = "R²" if self.intercept else tr("R² (measured from zero)")
        r2 = float(self._r2)
        nines = -math.log10(1 - r2) if 0 < r2 < 1 else 0  # 0.99997 must not show as 1.
        return label, number_or_undefined(self._r2, max(4, int(nines) + 2))

    def _repr_html_(self) -> str:
        *w, b, mse = self.rounded()
        labels = [tr("w for {name}", name=name) for name in self.x_names]
        rows = list(zip(labels, w, strict=True))
        if self.intercept:
            rows.append((tr("intercept b"), b))
        if self.ridge:
            rows.append(("λ", readable_number(self.ridge)))
        rows += [(tr("weighted MSE") if self._weighted else tr("MSE"), mse), self._r2_row()]
        rows.append((tr("samples"), readable_number(len(self.residuals))))
        return card(self._equation(readable_number), rows, self.notes)
