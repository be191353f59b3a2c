"""Gradient descent, and two derivations of the student's own."""

from fractions import Fraction

import sympy

from ...language import tr
from ...symbols import E, b, eta, m
from .. import forms
from ..base import Exercise
from ..choices import predict
from ..computing import compute
from ..derivations import derive
from ..next_lines import next_line
from .shared import BLACKBOARD


def one_step() -> Exercise:
    return compute(
        tr(
            r"On the blackboard data $x = (1, 2, 3)$, $y = (1, 2, 2)$, start at $w = 1$, $b = 0$. "
            r"Take one step of gradient descent on the MSE, which is $E/m$, at the rate "
            r"$\eta = 1/10$. What is the new $w$?"
        ),
        "w - eta (2/m) sum((y_i - w x_i - b)(-x_i))",
        BLACKBOARD | {"w": 1, "b": 0, "eta": Fraction(1, 10)},
        hint=tr(
            r"Find $\partial E / \partial w$ from (5), and divide it by $m = 3$. Then take $\eta$ "
            r"times that away from $w$."
        ),
        solution=tr(
            r"The residuals are 0, 0 and $-1$, so $\partial E / \partial w = 2(-1)(-3) = 6$, and "
            r"the slope of the MSE is $6/3 = 2$. The step goes against it, to "
            r"$1 - \frac{1}{10} \cdot 2$."
        ),
    )


def update_from_the_means() -> Exercise:
    return next_line(
        tr(
            r"This is the new $b$ after one step. Work out the derivative, and write the result "
            r"with $\bar{x}$ and $\bar{y}$, so that no sum sign is left."
        ),
        b - eta * sympy.Derivative(E / m, b),
        "b - 2 eta (w xbar + b - ybar)",
        via=["b - eta (2/m) (m b - sum(y_i) + w sum(x_i))"],
        form=forms.sums_at_most(0),
        hint=tr(r"Start from (6), and split its sum. Then use $\frac{1}{m} \sum y_i = \bar{y}$."),
        solution=tr(
            r"Put in (6), and divide each term by $m$. The last bracket is how far the line passes "
            r"above the point $(\bar{x}, \bar{y})$: if it is too high there, the step lowers $b$."
        ),
    )


def just_too_fast() -> Exercise:
    return predict(
        tr(
            r"In the round bowl of the standardised data, $\mu = 2$, so the bound on the rate is "
            r"1. Set $\eta = 1.1$, just above it. Where does each step land, seen from the "
            r"lowest point?"
        ),
        {
            tr("On the opposite side, but nearer than before."): tr(
                "That is what happens a little below the bound."
            ),
            tr("On the same side, and 1.2 times as far away."): tr(
                r"Look at the sign of $1 - \eta \mu$."
            ),
            tr("On the opposite side, and 1.1 times as far away."): tr(
                r"The gap is multiplied by $1 - \eta \mu$, and not by $-\eta$."
            ),
            tr("On the opposite side, and 1.2 times as far away."): tr(
                "Each step overshoots by more than the gap that it set out to correct."
            ),
        },
        4,
        hint=tr(
            r"Each step multiplies the gap by $1 - \eta \mu$. Work that number out, and read "
            r"its sign and its size."
        ),
        solution=tr(
            r"$1 - 1.1 \cdot 2 = -1.2$. The minus sign sends each step to the opposite side, and "
            r"the 1.2 makes the gap grow: it doubles about every four steps."
        ),
    )


def through_the_origin() -> Exercise:
    return derive(
        tr(
            r"A line through the origin, $f(x) = wx$, has the error $E = \sum (y_i - w x_i)^2$. "
            r"Find the best $w$. Type one equation at a time, in steps as small as you like, "
            r"until $w$ stands alone."
        ),
        "diff(E, w) = 0",
        "w",
        names={"E": "sum((y_i - w x_i)^2)"},
        via=[
            "sum(2 (y_i - w x_i)(-x_i)) = 0",
            "w sum(x_i^2) - sum(x_i y_i) = 0",
            "w sum(x_i^2) = sum(x_i y_i)",
            "w = sum(x_i y_i) / sum(x_i^2)",
        ],
        hint=tr(
            "Begin with the chain rule, as for (5), and keep the right side 0. Then split the "
            "sum, take $w$ out of it, and divide."
        ),
        solution=tr(
            r"Differentiate, divide by 2, split the sum, and solve. The last step needs the $x_i$ "
            r"not to be all zero. It is a minimum, because the second derivative $2 \sum x_i^2$ "
            r"is then positive."
        ),
    )


def ridge_in_one_variable() -> Exercise:
    return derive(
        tr(
            r"Now add ridge's penalty, with $\lambda > 0$: "
            r"$E = \sum (y_i - w x_i)^2 + \lambda w^2$. Find the best $w$, one equation at a time."
        ),
        "diff(E, w) = 0",
        "w",
        names={"E": "sum((y_i - w x_i)^2) + lambda w^2"},
        via=[
            "sum(2 (y_i - w x_i)(-x_i)) + 2 lambda w = 0",
            "w sum(x_i^2) - sum(x_i y_i) + lambda w = 0",
            "w (sum(x_i^2) + lambda) = sum(x_i y_i)",
            "w = sum(x_i y_i) / (sum(x_i^2) + lambda)",
        ],
        hint=tr(
            "The penalty stands outside the sum, so it is differentiated once, and not $m$ times. "
            "Two terms will hold $w$: take it out as their common factor."
        ),
        solution=tr(
            r"The penalty adds $2 \lambda w$ to the derivative, and so adds $\lambda$ to the "
            r"divisor. That shrinks $w$ towards zero. With $\lambda > 0$ the divisor is never "
            r"zero, whatever the data."
        ),
    )


EXERCISES = {
    "8.1": one_step,
    "8.2": update_from_the_means,
    "8.3": just_too_fast,
    "8.4": through_the_origin,
    "8.5": ridge_in_one_variable,
}
