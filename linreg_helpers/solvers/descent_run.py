"""A run of gradient descent, and the errors of runs that do not arrive."""

from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError
from ..language import tr
from . import display
from .problems import Array
from .solution import Solution

LOSS_NAMES = {"mse": "E/m", "half_mse": "E/(2m)", "sse": "E"}


@dataclass(frozen=True, eq=False, repr=False)
class Descent:
    """Row k of `path` is ŵ = (w₁, …, w_d, b) after k steps, and `losses[k]` is its loss.

    Both are in the data's own units. If `standardised`, the two rates are those of the
    standardised data on which the steps were taken.
    """

    path: Array
    losses: Array
    converged: bool
    rate: float
    largest_stable_rate: float
    loss: str
    standardised: bool
    intercept: bool
    _best: Solution

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def w(self) -> Array:
        return self._solution()[: len(self._best.w)].copy()

    @property
    def b(self) -> float:
        w_hat = self._solution()
        return float(w_hat[-1]) if self.intercept else 0.0

    def _solution(self) -> Array:
        if not self.converged:
            raise NotConverged(self)
        return self.path[-1]

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.standardised:
            return ()
        note = tr(
            "Gradient descent ran on standardised data, and its rate applies to that data. The "
            "coefficients are in the original units."
        )
        return (note,)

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
                rate=display.number(self.rate),
                formula=LOSS_NAMES[self.loss],
                largest=display.number(self.largest_stable_rate),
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
        rows, loss = [], display.number(self.losses[-1])
        if self.converged:
            end = replace(self._best, w=self.w, b=self.b)
            shown = display.shown(end, self.losses[-1], precision=1e-8)
            rows, loss = [("w", ", ".join(shown.w)), ("b", shown.b)], shown.mse
        return [
            *rows,
            (tr("loss {formula}", formula=LOSS_NAMES[self.loss]), loss),
            (tr("rate"), display.number(self.rate)),
            (tr("largest stable rate"), display.number(self.largest_stable_rate)),
        ]

    def __repr__(self) -> str:
        rows = [f"  {label} = {value}" for label, value in self._rows()]
        return "\n".join([self.verdict, *rows, *self.notes])

    def _repr_html_(self) -> str:
        return display.card(self.verdict, self._rows(), self.notes)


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
