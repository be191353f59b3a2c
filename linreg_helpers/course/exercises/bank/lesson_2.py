"""The partial derivatives."""

from ....language import tr
from ....proof import forms
from ..base import Exercise
from ..choices import find_false_line, predict
from ..computing import compute
from ..next_lines import next_line
from .shared import BLACKBOARD, ERROR


def derivative_for_a_parabola() -> Exercise:
    return next_line(
        tr(
            "A falling stone calls for the model $f(x) = w x^2$. Differentiate its error with "
            "respect to $w$, and take $w$ out of every sum."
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
            f"diff({ERROR}, b)",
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
        hint=tr(
            r"Use (5) in the form $2 \sum (y_i - w x_i - b)(-x_i)$. Find the three residuals first."
        ),
        solution=tr(
            r"The predictions are 2, 3 and 4, so the residuals are $-1$, $-1$ and $-2$. Multiply "
            r"each by $-x_i$, add, and double: $2 (1 + 2 + 6)$. The result is positive, so a "
            r"slightly smaller $w$ would lower $E$."
        ),
    )


def one_slice_after_the_other() -> Exercise:
    return predict(
        tr(
            "On the blackboard data, start well away from the best fit. Move only $w$ until its "
            "tangent is flat. Then move only $b$ until its tangent is flat too. What has become "
            "of the first tangent, the one along $w$?"
        ),
        {
            tr("It is still flat, so this is the best fit."): tr(
                r"Look at (5): does $\partial E / \partial w$ depend on $w$ alone?"
            ),
            tr("It tilts again, and $E$ has gone up."): tr(
                "Each move goes to the lowest point of a slice, so it cannot raise $E$."
            ),
            tr("It tilts again, although $E$ has gone down."): tr(
                "The best $w$ depends on $b$, and the best $b$ on $w$."
            ),
        },
        3,
        hint=tr("Does $b$ appear in (5)? If so, what does moving $b$ do to the slope along $w$?"),
        solution=tr(
            r"By (5), $\partial E / \partial w$ holds the term $2b \sum x_i$, which is $12b$ here. "
            r"Moving $b$ lowers $E$, but changes that slope. To make both slopes zero at once, "
            r"lesson 3 solves the two equations together."
        ),
    )


EXERCISES = (
    derivative_for_a_parabola,
    false_derivative,
    slope_at_a_point,
    one_slice_after_the_other,
)
