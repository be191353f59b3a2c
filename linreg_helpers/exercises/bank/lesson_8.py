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
            r"Find $\partial E / \partial w$ from (5), and divide it by $m = 3$. Then subtract "
            r"$\eta$ times that from $w$."
        ),
        solution=tr(
            r"The residuals are 0, 0 and $-1$, so $\partial E / \partial w = 2(-1)(-3) = 6$, and "
            r"the derivative of the MSE is $6/3 = 2$. The step goes against it, to "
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
            r"Substitute (6), and divide each term by $m$. The update of $b$ contains $w \bar{x}$, "
            r"so it is independent of $w$ only if $\bar{x} = 0$."
        ),
    )


def just_too_fast() -> Exercise:
    return predict(
        tr(
            r"For standardised data $\mu = 2$, so the limit on the rate is 1. Take $\eta = 1.1$. "
            r"Where does each step land, seen from the minimum?"
        ),
        {
            tr("On the opposite side, but nearer than before."): tr(
                "That is what happens a little below the limit."
            ),
            tr("On the same side, and 1.2 times as far away."): tr(
                r"The factor $1 - \eta \mu$ is negative."
            ),
            tr("On the opposite side, and 1.1 times as far away."): tr(
                r"The gap is multiplied by $1 - \eta \mu$, and not by $-\eta$."
            ),
            tr("On the opposite side, and 1.2 times as far away."): tr("So the path diverges."),
        },
        4,
        solution=tr(
            r"The factor is $1 - 1.1 \cdot 2 = -1.2$. Its sign sends each step to the opposite "
            r"side, and its size makes the gap grow."
        ),
    )


def through_the_origin() -> Exercise:
    return derive(
        tr(
            "The model is a line through the origin, $f(x) = wx$. Find the best $w$. Type one "
            "equation at a time, until $w$ stands alone."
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
            r"Now add ridge's penalty, with $\lambda > 0$. Find the best $w$, one equation at a "
            r"time."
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
            "Two terms will contain $w$: take it out as their common factor."
        ),
        solution=tr(
            r"The penalty adds $2 \lambda w$ to the derivative, and so adds $\lambda$ to the "
            r"denominator. That shrinks $w$ towards zero. With $\lambda > 0$ the denominator is "
            r"never zero, whatever the data."
        ),
    )


def larger_rate() -> Exercise:
    return predict(
        tr(r"We keep raising the learning rate $\eta$. What happens?"),
        {
            tr("The minimum is reached sooner and sooner."): tr("That holds only up to a point."),
            tr("It helps at first, and then the error grows without limit."): tr(
                "There is a sharp limit on the rate."
            ),
            tr("The path ends at a different minimum."): tr("This surface has only one minimum."),
        },
        2,
        solution=tr(
            "A step that is too long passes the minimum, and lands higher than it started. The "
            "next step is then longer still. We say that the path **diverges**."
        ),
    )


def largest_rate() -> Exercise:
    return compute(
        tr(r"Let $\mu = 8$. Above which rate $\eta$ does the size of the gap grow in every step?"),
        "eta = 2 / mu",
        {"mu": 8},
        hint=tr(
            "Repeated multiplication shrinks a number only if the factor lies between $-1$ and 1."
        ),
        solution=tr(
            r"The factor $1 - 8 \eta$ reaches $-1$ at $\eta = 1/4$. In general, the gap shrinks "
            r"exactly when $0 < \eta < 2 / \mu$. We then say that the method **converges**."
        ),
    )


EXERCISES = {
    "8.1": one_step,
    "8.2": update_from_the_means,
    "8.3": just_too_fast,
    "8.4": through_the_origin,
    "8.5": ridge_in_one_variable,
    "8.6": larger_rate,
    "8.7": largest_rate,
}
