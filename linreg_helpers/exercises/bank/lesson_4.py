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
            r"Take $x = (0, 1, 3)$. What is the determinant of the Hessian $\mathbf{H}$ of $E$? "
            r"You do not need the $y_i$."
        ),
        "4 (m sum(x_i^2) - sum(x_i)^2)",
        {"x": [0, 1, 3]},
        names={"H": "[2 sum(x_i^2), 2 sum(x_i); 2 sum(x_i), 2 m]"},
        show_names=False,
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


def best_horizontal_line() -> Exercise:
    return next_line(
        tr(
            r"This is the error of the horizontal line at height $b$, minus that of the one at "
            r"$\bar{y}$. Simplify it until no sum is left."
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
            r"Multiply out, use $\sum y_i = m \bar{y}$, and write the result as a square. It is "
            r"never negative, so the best horizontal line is the one at the mean."
        ),
    )


def half_the_spread() -> Exercise:
    return predict(
        tr(
            r"Move every $x_i$ half of the way to $\bar{x}$. What happens to the determinant of "
            r"the Hessian?"
        ),
        {
            tr("It stays the same."): tr("The determinant depends on the deviations."),
            tr("It halves."): tr("The deviations halve, but they are squared."),
            tr("It falls to a quarter."): tr("The data now determine the slope less precisely."),
            tr("It falls to zero."): tr("That needs all the $x_i$ to be equal."),
        },
        3,
        solution=tr(
            "Each deviation halves, so each square falls to a quarter. The surface curves less in "
            "one direction. To measure a slope well, spread out the values of $x$."
        ),
    )


def smallest_error() -> Exercise:
    return show_that(
        tr(
            r"How small is $E^*$? Let $w$ be the best slope. Then the error is that of the "
            r"horizontal line at $\bar{y}$, minus a part that the slope explains."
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
            r"The cross term is $-2$ times the last term, so one copy is subtracted. As a share of "
            r"$\sum (y_i - \bar{y})^2$, that part is called $R^2$. For the penguins it is 0.76."
        ),
    )


def two_directions() -> Exercise:
    return predict(
        tr("A surface curves upwards along $w$ and along $b$, everywhere. Must it be convex?"),
        {
            tr("Yes, because there are only two unknowns."): tr(
                "There are two axes, but infinitely many directions."
            ),
            tr("No."): tr("It can curve downwards in a direction between them."),
        },
        2,
        solution=tr(
            "The function $w^2 + b^2 - 4wb$ curves upwards along both axes. But on the diagonal "
            "$w = b = t$ it equals $-2t^2$. It has a saddle point."
        ),
    )


def constant_curvature() -> Exercise:
    return predict(
        tr(
            "Differentiate once more with respect to $t$. Besides $u$ and $v$, what will the "
            "curvature contain?"
        ),
        {
            tr("Only the $x_i$."): tr("So the curvature is the same at every point."),
            tr("The $x_i$ and the $y_i$."): tr("The $y_i$ are added constants, so they drop out."),
            tr("The $x_i$, $w$ and $b$."): tr(
                "Where $w$ and $b$ appear, they are not multiplied by $t$."
            ),
        },
        1,
        solution=tr(
            "Only the first bracket contains $t$. Its derivative is $-(u x_i + v)$, and everything "
            "else in it drops out."
        ),
    )


def cross_term() -> Exercise:
    return show_that(
        tr(
            "We chose our line so that (8) and (11) hold. Written with the residuals $e_i$, they "
            "are the two equations below."
        ),
        "sum(e_i (x_i - xbar))",
        "0",
        using=["sum(e_i) = 0", "sum(e_i x_i) = 0"],
        via=["sum(e_i x_i) - xbar sum(e_i)"],
        hint=tr(
            r"Multiply out, and split the sum. The mean $\bar{x}$ has no index, so it can leave "
            r"its sum."
        ),
        solution=tr(
            "The sum splits into two sums, and each is zero by one of the equations. So the "
            "residuals of the best line have no trend."
        ),
    )


EXERCISES = {
    "4.1": determinant,
    "4.2": best_horizontal_line,
    "4.3": half_the_spread,
    "4.4": smallest_error,
    "4.5": two_directions,
    "4.6": constant_curvature,
    "4.7": cross_term,
}
