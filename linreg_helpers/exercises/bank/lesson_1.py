"""The model and its error."""

from ...language import tr
from ...symbols import E
from .. import forms
from ..base import Exercise
from ..choices import predict
from ..computing import compute
from ..next_lines import next_line
from .shared import BLACKBOARD


def error_of_a_line() -> Exercise:
    return compute(
        tr(
            "Take the blackboard data $x = (1, 2, 3)$, $y = (1, 2, 2)$ and the line with $w = 1$, "
            "$b = 0$. What is its error $E$?"
        ),
        E,
        BLACKBOARD | {"w": 1, "b": 0},
        names={"E(w, b)": E, "MSE": "E / m"},
        show_names=False,
        hint=tr(
            "Subtract each prediction $w x_i + b$ from its $y_i$, square, and add. Do not divide "
            "by 3."
        ),
        solution=tr(
            "The predictions are 1, 2 and 3, so the residuals are 0, 0 and $-1$, and "
            "$E = 0^2 + 0^2 + (-1)^2$. Two points lie on this line, but it is not the best one."
        ),
    )


def doubled_residual() -> Exercise:
    return predict(
        tr(
            "Keep the line fixed, and move one point up or down until its residual is twice as "
            "large. What happens to the area of its square?"
        ),
        {
            tr("It doubles."): tr("Both the width and the height double."),
            tr("It becomes four times as large."): tr(
                "So one distant point can count for more than many near ones."
            ),
            tr("It grows if the point is above the line, and shrinks if it is below."): tr(
                "A residual and its negative have the same square."
            ),
        },
        2,
        solution=tr(
            "A residual $r$ becomes $2r$, and $(2r)^2 = 4r^2$. Press **An outlier** in the figure "
            "above, and fit the line again."
        ),
    )


def flat_line() -> Exercise:
    return next_line(
        tr(
            "A horizontal line, with $w = 0$, has the error below. Multiply out the square and "
            "split the sum, so that no $b$ is left inside a sum."
        ),
        "sum((y_i - b)^2)",
        "sum(y_i^2) - 2 b sum(y_i) + m b^2",
        via=["sum(y_i^2 - 2 b y_i + b^2)", "sum(y_i^2) - sum(2 b y_i) + sum(b^2)"],
        form=[forms.expanded, forms.outside_sums("b")],
        hint=tr(
            "Use $(p - q)^2 = p^2 - 2pq + q^2$, and sum each of the three terms. $b$ is the same "
            "for all $m$ samples: what do $m$ copies of $b^2$ add up to?"
        ),
        solution=tr(
            "Multiply out, and split the sum. $2b$ is a common factor of the middle sum, and the "
            "last adds $m$ copies of $b^2$. As a function of $b$, the error is a parabola."
        ),
    )


def plain_sum() -> Exercise:
    return predict(
        tr(
            r"Take the horizontal line at $\bar{y}$, the mean of all the $y_i$. It ignores the "
            r"flippers, so it fits the penguins badly. What is the sum of its residuals?"
        ),
        {
            tr("A large number."): tr("Each residual may be large, but some are negative."),
            tr("Exactly zero."): tr("Yes, although the line is a poor one."),
            tr("It depends on the data."): tr("It is the same for any data."),
        },
        2,
        solution=tr(
            r"The sum is $\sum y_i - m \bar{y} = 0$, because positive and negative residuals "
            r"cancel. Squares cannot cancel. Unlike absolute values, they also have a derivative "
            r"everywhere."
        ),
    )


EXERCISES = {
    "1.1": error_of_a_line,
    "1.2": doubled_residual,
    "1.3": flat_line,
    "1.4": plain_sum,
}
