"""A run of gradient descent, and the errors of runs that do not arrive."""

from dataclasses import dataclass, replace
from typing import Any

from ..data.dataset import Array
from ..errors import InputError
from ..language import tr
from ..markup import card, format_number, readable_number
from .result import Fit

LOSS_NAMES = {"mse": "E/m", "half_mse": "E/(2m)", "sse": "E"}


@dataclass(frozen=True, eq=False, repr=False)
class Descent:
    """Row k of `path` is ŵ = (w₁, …, w_d, b) after k steps, and `losses[k]` is its loss.

    Both are in the data's own units. If `standardised`, the two rates are those of the
    standardised data on which the steps were taken.
    """

    path: Array
    losses: Array
    rate: float
    largest_stable_rate: float
    loss: str
    standardised: bool
    intercept: bool
    _end: Fit | None  # if it converged

    @property
    def converged(self) -> bool:
        return self._end is not None

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def w(self) -> Array:
        return self.fit.w.copy()

    @property
    def b(self) -> float:
        return self.fit.b

    @property
    def fit(self) -> Fit:
        if self._end is None:
            raise NotConverged(self)
        return replace(self._end, notes=self.notes)

    @property
    def notes(self) -> tuple[str, ...]:
        notes = []
        if self.standardised:
            notes.append(
                tr(
                    "Gradient descent ran on standardised data, and its rate applies to that data. "
                    "The coefficients are in the original units."
                )
            )
        if self._end and not self._end.unique:
            notes.append(tr("There are many best fits. Another start may end at another of them."))
        return tuple(notes)

    @property
    def verdict(self) -> str:
        steps = tr("1 step") if self.steps == 1 else tr("{count} steps", count=self.steps)
        if self.converged:
            return tr("Gradient descent converged in {steps}.", steps=steps)
        if self.rate >= self.largest_stable_rate:
            return tr(
                "Gradient descent diverged: at the rate {rate}, each step overshoots the minimum. "
                "The largest stable rate for this data and the loss {formula} is {largest}. "
                "Choose a rate below that, or leave it out to have one chosen.",
                rate=format_number(self.rate),
                formula=LOSS_NAMES[self.loss],
                largest=format_number(self.largest_stable_rate),
            )
        if self.standardised:
            return tr(
                "Gradient descent has not converged after {steps}, so the end of its path "
                "is not the best fit. Columns that are nearly dependent slow it down. Allow more "
                "steps, or use the default method of fit.",
                steps=steps,
            )
        return tr(
            "Gradient descent has not converged after {steps}, so the end of its path is "
            "not the best fit. Allow more steps, centre and scale x, or leave out the rate to "
            "have that done for you.",
            steps=steps,
        )

    def _rows(self) -> list[tuple[str, str]]:
        rows, loss = [], readable_number(self.losses[-1])
        if self._end:
            *w, b, mse = self._end.rounded()
            rows, loss = (
                [("w", ", ".join(w)), ("b", b)],
                mse if self._end.shown()[-1] == "0" else loss,
            )
        return [
            *rows,
            (tr("loss {formula}", formula=LOSS_NAMES[self.loss]), loss),
            (tr("rate"), readable_number(self.rate)),
            (tr("largest stable rate"), readable_number(self.largest_stable_rate)),
        ]

    def __repr__(self) -> str:
        rows = [f"  {label} = {value}" for label, value in self._rows()]
        return "\n".join([self.verdict, *rows, *self.notes])

    def _repr_html_(self) -> str:
        return card(self.verdict, self._rows(), self.notes)


class DescentError(InputError):
    """Carries the `run`, with its `path`, its `losses` and its `largest_stable_rate`."""

    def __init__(self, run: Descent) -> None:
        super().__init__(run.verdict)
        self.run, self.path, self.losses = run, run.path, run.losses
        self.largest_stable_rate = run.largest_stable_rate

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.run,)


class Diverged(DescentError):
    """The rate is too large. The path ends before its numbers overflow."""


class NotConverged(DescentError):
    """A run that stopped short was asked for its w or b."""
