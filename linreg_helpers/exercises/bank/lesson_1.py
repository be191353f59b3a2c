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
        hint=tr(
            "Work out the three predictions $w x_i + b$. Take each from its $y_i$, square, and "
            "add. $E$ is a sum, so do not divide by 3."
        ),
        solution=tr(
            "The predictions are 1, 2 and 3, so the residuals are 0, 0 and $-1$, and "
            "$E = 0^2 + 0^2 + (-1)^2$. This line hits two points exactly, yet the best line, which "
            "hits none, has an error of only $1/6$."
        ),
    )


def doubled_residual() -> Exercise:
    return predict(
        tr(
            "Hold the line still, and drag one point straight up or down until its residual is "
            "twice as long. What happens to the area of that point's square?"
        ),
        {
            tr("It doubles."): tr("The side doubles. The square grows in width as well as height."),
            tr("It becomes four times as large."): tr(
                "So one far point can outweigh many near ones."
            ),
            tr("It grows if the point is above the line, and shrinks if it is below."): tr(
                "A residual and its negative have the same square."
            ),
        },
        2,
        hint=tr("Try a residual of 3 that becomes 6, and one of $-3$ that becomes $-6$."),
        solution=tr(
            "A residual $r$ becomes $2r$, and $(2r)^2 = 4r^2$. One miss of 2 costs as much as four "
            "misses of 1, which is why a single outlier pulls the best line towards itself."
        ),
    )


def flat_line() -> Exercise:
    return next_line(
        tr(
            "A flat line, with $w = 0$, has the error below. Multiply out the square and split "
            "the sum, so that no $b$ is left inside a sum."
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


EXERCISES = {
    "1.1": error_of_a_line,
    "1.2": doubled_residual,
    "1.3": flat_line,
}
