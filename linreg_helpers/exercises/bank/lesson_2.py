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
from .shared import BLACKBOARD, ERROR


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
        tr(r"A classmate works out $\partial E / \partial b$."),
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
        show_names=False,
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
            r"On the blackboard data, where $x = (1, 2, 3)$, keep $w$ fixed and raise $b$ by 1. "
            r"What happens to $\partial E / \partial w$?"
        ),
        {
            tr("Nothing, because $w$ has not moved."): tr(
                "Equation (5) contains $b$ as well as $w$."
            ),
            tr("It grows by 6."): tr(r"That is how $\partial E / \partial b$ changes: by $2m$."),
            tr("It grows by 12."): tr("So the best $w$ depends on which $b$ you have chosen."),
            tr("It falls by 12."): tr("In (5), two minus signs stand in front of $b$."),
        },
        3,
        solution=tr(r"In (5), $b$ appears only in $2b \sum x_i$, which is $12b$ here."),
    )


def slices_that_do_not_interfere() -> Exercise:
    return show_that(
        tr(
            r"Measure each $x_i$ from the mean $\bar{x} = \frac{1}{m} \sum x_i$, so that the model "
            r"is $w (x_i - \bar{x}) + b$. Then the derivative with respect to $b$ no longer "
            r"contains $w$."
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
            r"The factor of $w$ is $\sum x_i - m \bar{x}$, which is zero. So the best $b$ can be "
            r"found without knowing $w$."
        ),
    )


def one_at_a_time() -> Exercise:
    return predict(
        tr(
            r"You change $w$ until $\partial E / \partial w = 0$. Then you change $b$ until "
            r"$\partial E / \partial b = 0$. Is $\partial E / \partial w$ still zero?"
        ),
        {
            tr("Yes, because $w$ has not changed."): tr("The best slope depends on the intercept."),
            tr("Usually not."): tr("Each derivative depends on both unknowns."),
        },
        2,
        solution=tr(
            "A new $b$ changes every residual, and so changes both derivatives. That is why lesson "
            "3 solves two equations together."
        ),
    )


def inner_derivative() -> Exercise:
    return predict(
        tr("Here $u = y_i - w x_i - b$. What is its derivative with respect to $w$?"),
        {
            r"$x_i$": tr("The term is subtracted, and keeps its sign."),
            r"$-w$": tr("We vary $w$. The measurement $x_i$ is a constant."),
            r"$-x_i$": tr("Only one term contains $w$."),
            r"$y_i - x_i - b$": tr("A constant term has the derivative 0."),
        },
        3,
        solution=tr(
            "The terms $y_i$ and $-b$ do not change with $w$. Only $-w x_i$ does. This is where "
            "the minus sign in the derivative comes from."
        ),
    )


def sum_of_a_constant() -> Exercise:
    return predict(
        tr(r"What is $\sum_{i=1}^{m} b$?"),
        {
            r"$b$": tr("A sum sign cannot simply be dropped."),
            r"$mb$": tr("There is one term for each sample."),
            r"$0$": tr("That is the derivative of a constant, not its sum."),
        },
        2,
        solution=tr(
            r"The sum has $m$ terms, and each is $b$. For three samples, $\sum b = b + b + b = 3b$."
        ),
    )


def steered_derivative() -> Exercise:
    return show_that(
        tr("Differentiate the error with respect to $b$, and take $b$ out of the sum."),
        "diff(E, b)",
        "2 (m b - sum(y_i - w x_i))",
        names={"E": ERROR},
        moves=True,
        solution=tr(
            "The moves are the same as for $w$. This time the inner derivative is $-1$, and the "
            "$m$ copies of $b$ add up to $mb$."
        ),
    )


EXERCISES = {
    "2.1": derivative_for_a_parabola,
    "2.2": false_derivative,
    "2.3": slope_at_a_point,
    "2.4": raised_intercept,
    "2.5": slices_that_do_not_interfere,
    "2.6": one_at_a_time,
    "2.7": inner_derivative,
    "2.8": sum_of_a_constant,
    "2.9": steered_derivative,
}
