"""The partial derivatives."""

import sympy

from ...language import tr
from ...symbols import E, b
from .. import forms
from ..base import Exercise
from ..choices import find_false_line, predict
from ..computing import compute
from ..derivations import show_that
from ..next_lines import next_line
from .shared import BLACKBOARD


def derivative_for_a_parabola() -> Exercise:
    return next_line(
        tr(
            "A stone falls $f(x) = w x^2$ metres in $x$ seconds. Differentiate this model's error "
            "with respect to $w$, and take $w$ out of every sum."
        ),
        "diff(sum((y_i - w x_i^2)^2), w)",
        "2 (w sum(x_i^4) - sum(x_i^2 y_i))",
        via=["sum(2 (y_i - w x_i^2)(-x_i^2))", "2 sum(w x_i^4 - x_i^2 y_i)"],
        form=forms.outside_sums("w"),
        hint=tr(
            "Chain rule: twice the inside, times the derivative of the inside. Only $w$ varies, so "
            "$x_i^2$ is just a constant that multiplies it."
        ),
        solution=tr(
            "The inside, $y_i - w x_i^2$, has the derivative $-x_i^2$. Multiply by that, split the "
            "sum, and take out $w$, which does not depend on $i$."
        ),
    )


def false_derivative() -> Exercise:
    return find_false_line(
        tr(r"A classmate takes another route to $\partial E / \partial b$."),
        [
            sympy.Derivative(E, b),
            "-2 sum(y_i - w x_i - b)",
            "2 sum(w x_i + b - y_i)",
            "2 (w sum(x_i) + b - sum(y_i))",
            "2 b - 2 sum(y_i - w x_i)",
        ],
        hint=tr("Write each sum out in full for $m = 2$, and count how often each letter appears."),
        solution=tr(
            r"The line should be $2 (w \sum x_i + mb - \sum y_i)$. The last line would then be (6)."
        ),
    )


def slope_at_a_point() -> Exercise:
    return compute(
        tr(
            r"On the blackboard data $x = (1, 2, 3)$, $y = (1, 2, 2)$, what is "
            r"$\partial E / \partial w$ at $w = 1$, $b = 1$?"
        ),
        "2 sum((y_i - w x_i - b)(-x_i))",
        BLACKBOARD | {"w": 1, "b": 1},
        names={"E(w, b)": E},
        hint=tr(
            r"Use (5) in the form $2 \sum (y_i - w x_i - b)(-x_i)$. Find the three residuals first."
        ),
        solution=tr(
            r"The predictions are 2, 3 and 4, so the residuals are $-1$, $-1$ and $-2$. Multiply "
            r"each by $-x_i$, add, and double: $2 (1 + 2 + 6)$. The result is positive, so a "
            r"slightly smaller $w$ would lower $E$."
        ),
    )


def raised_intercept() -> Exercise:
    return predict(
        tr(
            r"In the figure of the two slices, where $x = (1, 2, 3)$, leave $w$ alone and raise "
            r"$b$ by 1. What happens to $\partial E / \partial w$, the slope of the left tangent?"
        ),
        {
            tr("Nothing, because $w$ has not moved."): tr(
                r"Look at (5): does $\partial E / \partial w$ depend on $w$ alone?"
            ),
            tr("It grows by 6."): tr("That is how the right tangent changes: by $2m$."),
            tr("It grows by 12."): tr("So the best $w$ depends on which $b$ you have chosen."),
            tr("It falls by 12."): tr("In (5), two minus signs stand in front of $b$."),
        },
        3,
        hint=tr("Multiply out (5), and collect the terms that hold $b$. What multiplies it?"),
        solution=tr(
            r"In (5), $b$ appears only in $2b \sum x_i$, which is $12b$ here. So flattening one "
            r"tangent tilts the other. To make both flat at once, lesson 3 solves the two "
            r"equations together."
        ),
    )


def slices_that_do_not_interfere() -> Exercise:
    return show_that(
        tr(
            r"Moving $w$ tilts the tangent along $b$, but that can be cured. Measure each $x_i$ "
            r"from the mean $\bar{x} = \frac{1}{m} \sum x_i$, so that the model is "
            r"$w (x_i - \bar{x}) + b$. Then the slope along $b$ has no $w$ in it."
        ),
        "diff(sum((y_i - w (x_i - xbar) - b)^2), b)",
        "2 (m b - sum(y_i))",
        via=[
            "sum(2 (y_i - w (x_i - xbar) - b)(-1))",
            "2 (m b - sum(y_i) + w sum(x_i - xbar))",
            "2 (m b - sum(y_i) + w (sum(x_i) - m xbar))",
        ],
        hint=tr(
            r"Begin with the chain rule, as for (6), and split the sum. Neither $b$ nor $\bar{x}$ "
            r"has an index, so each is added $m$ times."
        ),
        solution=tr(
            r"The factor of $w$ is $\sum x_i - m \bar{x}$, which is zero: distances from a mean "
            r"cancel. So the best $b$ can be found without knowing $w$. This is why data are so "
            r"often centred before they are fitted."
        ),
    )


EXERCISES = {
    "2.1": derivative_for_a_parabola,
    "2.2": false_derivative,
    "2.3": slope_at_a_point,
    "2.4": raised_intercept,
    "2.5": slices_that_do_not_interfere,
}
