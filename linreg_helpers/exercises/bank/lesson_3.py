"""Set to zero and solve."""

from ...language import tr
from .. import forms
from ..base import Exercise
from ..choices import find_false_line, predict
from ..computing import compute
from ..derivations import derive
from ..next_lines import next_line


def the_other_equation_for_b() -> Exercise:
    return next_line(
        tr(
            r"We found $b$ from $\partial E / \partial b = 0$. The other equation, "
            r"$\partial E / \partial w = 0$, holds $b$ too. Here it is, divided by 2. Solve it "
            r"for $b$."
        ),
        "w sum(x_i^2) - sum((y_i - b) x_i) = 0",
        "b = (sum(x_i y_i) - w sum(x_i^2)) / sum(x_i)",
        via=[
            "w sum(x_i^2) - sum(x_i y_i) + b sum(x_i) = 0",
            "b sum(x_i) = sum(x_i y_i) - w sum(x_i^2)",
        ],
        form=forms.solved_for("b"),
        hint=tr(
            r"Split the second sum, minding the two minus signs. $b$ can leave $\sum b x_i$, but "
            r"$x_i$ cannot."
        ),
        solution=tr(
            r"Split the sum, take $b$ out, and divide by $\sum x_i$, which must not be zero. In "
            r"the plane of $w$ and $b$ this is a straight line, and (9) is another. The best fit "
            r"is where they cross."
        ),
    )


def false_numerator() -> Exercise:
    return find_false_line(
        tr("A classmate simplifies the top of the formula for the slope."),
        [
            "sum((x_i - xbar)(y_i - ybar))",
            "sum((x_i - xbar) y_i) - ybar sum(x_i - xbar)",
            "sum((x_i - xbar) y_i)",
            "sum(x_i y_i) - xbar sum(y_i)",
            "sum(x_i) sum(y_i) - xbar sum(y_i)",
            "(m - 1) xbar sum(y_i)",
        ],
        hint=tr(
            "A line may look suspicious and still be true. Work each one out for $x = (1, 3)$, "
            "$y = (1, 2)$, and see where the value changes."
        ),
        solution=tr(
            r"Line 3 looks bold, but it is true, because $\sum (x_i - \bar{x}) = 0$. The sum "
            r"$\sum x_i y_i$ cannot be simplified: it alone records which $y$ goes with which $x$."
        ),
    )


def slope_of_new_data() -> Exercise:
    return compute(
        tr("What is the slope $w$ of the best line for $x = (0, 1, 5)$, $y = (1, 4, 4)$?"),
        "w",
        {"x": [0, 1, 5], "y": [1, 4, 4]},
        names={
            "w": "sum((x_i - xbar)(y_i - ybar)) / sum((x_i - xbar)^2)",
            "b": "ybar - w xbar",
            "beta_0": "b",
        },
        hint=tr(
            r"Both means are whole numbers. List the $x_i - \bar{x}$ and the $y_i - \bar{y}$. "
            r"Then divide $\sum (x_i - \bar{x})(y_i - \bar{y})$ by $\sum (x_i - \bar{x})^2$."
        ),
        solution=tr(
            r"The means are $\bar{x} = 2$ and $\bar{y} = 3$. Measured from them, the $x_i$ are "
            r"$(-2, -1, 3)$ and the $y_i$ are $(-2, 1, 1)$. The products add up to "
            r"$4 - 1 + 3 = 6$, and the squares to $4 + 1 + 9 = 14$. So $w = 6/14$."
        ),
    )


def every_y_raised() -> Exercise:
    return predict(
        tr("Add 10 to every $y_i$, and leave the $x_i$ alone. What happens to the best line?"),
        {
            tr("$w$ stays the same, and $b$ grows by 10."): tr(
                "The pivot moves up by 10, and takes the line with it."
            ),
            tr("$w$ grows, and $b$ stays the same."): tr(
                r"The slope depends on the $y_i - \bar{y}$. Do they change?"
            ),
            tr("$w$ stays the same, and $b$ grows by $10/m$."): tr(
                r"All $m$ values grow by 10. By how much does $\bar{y}$ grow?"
            ),
            tr("Both $w$ and $b$ grow."): tr(
                "Picture all the points moving up together. Does the cloud tilt?"
            ),
        },
        1,
        hint=tr(r"See what happens to $\bar{y}$, then to $y_i - \bar{y}$, and then use (9)."),
        solution=tr(
            r"$\bar{y}$ grows by 10 too, so no $y_i - \bar{y}$ changes, and neither does $w$. "
            r"Then $b = \bar{y} - w \bar{x}$ grows by 10."
        ),
    )


def turning_on_the_pin() -> Exercise:
    return derive(
        tr(
            r"Here is a shorter way to the slope. By (9) the best line is pinned at "
            r"$(\bar{x}, \bar{y})$, so its error is "
            r"$E = \sum ((y_i - \bar{y}) - w (x_i - \bar{x}))^2$, with only one unknown. Find the "
            r"best $w$. Type one equation at a time, until $w$ stands alone."
        ),
        "diff(E, w) = 0",
        "w",
        names={"E": "sum(((y_i - ybar) - w (x_i - xbar))^2)"},
        via=[
            "-2 sum(((y_i - ybar) - w (x_i - xbar))(x_i - xbar)) = 0",
            "sum((x_i - xbar)(y_i - ybar)) - w sum((x_i - xbar)^2) = 0",
            "w = sum((x_i - xbar)(y_i - ybar)) / sum((x_i - xbar)^2)",
        ],
        hint=tr(
            r"Keep the brackets $(x_i - \bar{x})$ and $(y_i - \bar{y})$ closed, as if each were "
            r"one letter. Use the chain rule, split the sum, and take $w$ out."
        ),
        solution=tr(
            r"Three lines give the slope in the form that statistics books print. Putting in (9) "
            r"before differentiating saves all the work of turning (13) into (14)."
        ),
    )


EXERCISES = {
    "3.1": the_other_equation_for_b,
    "3.2": false_numerator,
    "3.3": slope_of_new_data,
    "3.4": every_y_raised,
    "3.5": turning_on_the_pin,
}
