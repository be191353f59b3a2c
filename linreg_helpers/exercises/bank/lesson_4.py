"""Why that point is the minimum."""

from ...language import tr
from .. import forms
from ..base import Exercise
from ..choices import predict
from ..computing import compute
from ..derivations import show_that
from ..next_lines import next_line


def determinant() -> Exercise:
    return compute(
        tr(
            r"Three samples have $x = (0, 1, 3)$. What is the determinant of the Hessian "
            r"$\mathbf{H}$ of $E$? You do not need the $y_i$."
        ),
        "4 (m sum(x_i^2) - sum(x_i)^2)",
        {"x": [0, 1, 3]},
        names={"H": "[2 sum(x_i^2), 2 sum(x_i); 2 sum(x_i), 2 m]"},
        hint=tr(
            r"$\mathbf{H}$ has $2 \sum x_i^2$ and $2m$ on its diagonal, and $2 \sum x_i$ in the "
            r"other two places."
        ),
        solution=tr(
            r"Here $m = 3$, $\sum x_i = 4$ and $\sum x_i^2 = 10$. So "
            r"$\mathbf{H} = \begin{pmatrix} 20 & 8 \\ 8 & 6 \end{pmatrix}$, with determinant "
            r"$20 \cdot 6 - 8 \cdot 8$. It is positive, so there is exactly one best line, "
            r"whatever the $y_i$ are."
        ),
    )


def fine_for_the_wrong_height() -> Exercise:
    return next_line(
        tr(
            r"This is the error of the flat line at height $b$, less that of the flat line at "
            r"$\bar{y}$. Simplify it until no sum is left, and see which flat line is the best."
        ),
        "sum((y_i - b)^2) - sum((y_i - ybar)^2)",
        "m (b - ybar)^2",
        via=[
            "-2 b sum(y_i) + m b^2 + 2 ybar sum(y_i) - m ybar^2",
            "m b^2 - 2 m b ybar + m ybar^2",
        ],
        form=forms.sums_at_most(0),
        hint=tr(
            r"Multiply out both squares, and $\sum y_i^2$ cancels. Then replace $\sum y_i$ by "
            r"$m \bar{y}$."
        ),
        solution=tr(
            r"Multiply out, use $\sum y_i = m \bar{y}$, and spot the perfect square. It is never "
            r"negative, so the best flat line is the one at the mean."
        ),
    )


def half_the_spread() -> Exercise:
    return predict(
        tr(
            r"Move the spread slider from 1 to 0.5, so that every $x_i$ is half as far from "
            r"$\bar{x}$. What happens to the determinant of the Hessian?"
        ),
        {
            tr("It stays the same."): tr(
                "The best line stays the same, but the bowl round it changes shape."
            ),
            tr("It halves."): tr("The distances halve, but the determinant holds their squares."),
            tr("It falls to a quarter."): tr("The data now pin down the slope less firmly."),
            tr("It falls to zero."): tr("That needs all the $x_i$ to be equal."),
        },
        3,
        hint=tr(r"The determinant is $2 \sum_i \sum_j (x_i - x_j)^2$. What happens to one term?"),
        solution=tr(
            "Each difference $x_i - x_j$ halves, so each square falls to a quarter, and so does "
            "their sum. The bowl gets flatter in one direction, but still has one lowest point."
        ),
    )


def depth_of_the_bowl() -> Exercise:
    return show_that(
        tr(
            r"How low is the bottom of the bowl? Let $w$ be the best slope. The error of the best "
            r"line is that of the flat line at $\bar{y}$, less a part that the slope explains."
        ),
        "sum(((y_i - ybar) - w (x_i - xbar))^2)",
        "sum((y_i - ybar)^2) - w^2 sum((x_i - xbar)^2)",
        using="sum((x_i - xbar)(y_i - ybar)) = w sum((x_i - xbar)^2)",
        via=[
            "sum((y_i - ybar)^2) - 2 w sum((x_i - xbar)(y_i - ybar)) + w^2 sum((x_i - xbar)^2)",
            "sum((y_i - ybar)^2) - 2 w^2 sum((x_i - xbar)^2) + w^2 sum((x_i - xbar)^2)",
        ],
        hint=tr(
            r"Use $(p - q)^2 = p^2 - 2pq + q^2$ with $p = y_i - \bar{y}$, and split the sum. The "
            r"middle sum is the one that you may replace."
        ),
        solution=tr(
            r"The cross term is $-2$ times the last one, so one copy is taken away. That part, as "
            r"a share of $\sum (y_i - \bar{y})^2$, is the $R^2$ that `lh.fit` reports."
        ),
    )


EXERCISES = {
    "4.1": determinant,
    "4.2": fine_for_the_wrong_height,
    "4.3": half_the_spread,
    "4.4": depth_of_the_bowl,
}
