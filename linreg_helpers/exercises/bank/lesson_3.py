"""Set to zero and solve."""

from ...language import tr
from ...steps import given
from .. import forms
from ..base import Exercise
from ..choices import find_false_line, predict
from ..computing import compute
from ..derivations import derive
from ..next_lines import next_line
from ..workbench import workbench
from .shared import ERROR

DEVIATIONS = {"s_i": "x_i - xbar", "t_i": "y_i - ybar"}  # as the lesson calls them


def the_other_equation_for_b() -> Exercise:
    return next_line(
        tr("We found $b$ from (8). Equation (11) contains $b$ too. Solve that one for $b$."),
        "w sum(x_i^2) - sum((y_i - b) x_i) = 0",
        "b = (sum(x_i y_i) - w sum(x_i^2)) / sum(x_i)",
        via=[
            "w sum(x_i^2) - sum(x_i y_i) + b sum(x_i) = 0",
            "b sum(x_i) = sum(x_i y_i) - w sum(x_i^2)",
        ],
        form=forms.solved_for("b"),
        hint=tr(
            r"Split the second sum, and take care with the two minus signs. $b$ can leave "
            r"$\sum b x_i$, but $x_i$ cannot."
        ),
        solution=tr(
            r"Split the sum, take $b$ out, and divide by $\sum x_i$, which must not be zero. In "
            r"the plane of $w$ and $b$ this is a straight line, and (9) is another. The best fit "
            r"is where they cross."
        ),
    )


def false_numerator() -> Exercise:
    return find_false_line(
        tr("A classmate simplifies the numerator of a formula for the slope."),
        [
            "sum((x_i - xbar)(y_i - ybar))",
            "sum((x_i - xbar) y_i) - ybar sum(x_i - xbar)",
            "sum((x_i - xbar) y_i)",
            "sum(x_i y_i) - xbar sum(y_i)",
            "sum(x_i) sum(y_i) - xbar sum(y_i)",
            "(m - 1) xbar sum(y_i)",
        ],
        hint=tr(
            "Work each line out for $x = (1, 3)$, $y = (1, 2)$, and see where the value changes."
        ),
        solution=tr(
            r"Line 3 is true, because $\sum (x_i - \bar{x}) = 0$. But $\sum x_i y_i$ is not "
            r"$\sum x_i \sum y_i$. For the same reason, $\sum x_i^2$ is not $(\sum x_i)^2$."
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
        },
        show_names=False,
        hint=tr(
            r"Both means are whole numbers. List the $x_i - \bar{x}$ and the $y_i - \bar{y}$, and "
            r"use (C)."
        ),
        solution=tr(
            r"The means are $\bar{x} = 2$ and $\bar{y} = 3$. The deviations are $(-2, -1, 3)$ and "
            r"$(-2, 1, 1)$. Their products add up to $4 - 1 + 3 = 6$, and the squares to "
            r"$4 + 1 + 9 = 14$. So $w = 6/14$."
        ),
    )


def every_y_raised() -> Exercise:
    return predict(
        tr("Add 10 to every $y_i$, and leave the $x_i$ alone. What happens to the best line?"),
        {
            tr("$w$ stays the same, and $b$ grows by 10."): tr(
                "The whole line moves up with the points."
            ),
            tr("$w$ grows, and $b$ stays the same."): tr(
                "The slope depends only on the deviations."
            ),
            tr("$w$ stays the same, and $b$ grows by $10/m$."): tr(
                "All $m$ values grow by 10, so their mean does too."
            ),
            tr("Both $w$ and $b$ grow."): tr("The points move up together, and do not tilt."),
        },
        1,
        solution=tr(
            r"The mean grows by 10 too, so no $y_i - \bar{y}$ changes, and neither does $w$. Then "
            r"$b = \bar{y} - w \bar{x}$ grows by 10."
        ),
    )


def short_route() -> Exercise:
    return derive(
        tr(
            "Find the best $w$ by the short route. Type one equation at a time, until $w$ stands "
            "alone."
        ),
        "diff(E, w) = 0",
        "w",
        names={"E": "sum(((y_i - ybar) - w (x_i - xbar))^2)"} | DEVIATIONS,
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
            "Differentiate, split the sum, and divide. This form of the slope is the easiest to "
            "remember, and statistics books print it."
        ),
    )


def through_the_means() -> Exercise:
    return predict(
        tr("Many lines satisfy (9), one for each slope $w$. What do they all have in common?"),
        {
            tr("They have the same intercept."): tr(
                "By (9), the intercept changes with the slope."
            ),
            tr("They have the same error."): tr(
                "Their residuals sum to zero, but their errors differ."
            ),
            tr("They pass through the same point."): tr("It is the point of the two means."),
        },
        3,
        solution=tr(
            r"Rearranged, (9) reads $\bar{y} = w \bar{x} + b$. So each of these lines passes "
            r"through $(\bar{x}, \bar{y})$, and the best line does too."
        ),
    )


def steered_slope() -> Exercise:
    return derive(
        tr("This is (5), set to zero. Solve it for $w$."),
        "2 (w sum(x_i^2) - sum((y_i - b) x_i)) = 0",
        "w",
        using=given("b = ybar - w xbar", number=9),
        moves=True,
        solution=tr(
            "Substitute (9), split the sum, and take $w$ out. Bring both terms with $w$ to the "
            "left, and divide. The next board shows every line."
        ),
    )


def tempting_line() -> Exercise:
    return predict(
        tr(
            r"Some study notes write $\sum \bar{y} x_i = \frac{1}{m} \sum y_i x_i$. Is that true? "
            r"Try $x = (1, 2, 3)$ and $y = (1, 2, 2)$."
        ),
        {
            tr("It is true for all data."): tr(
                r"It is tempting, but $\bar{y}$ is a whole sum, and not one $y_i$."
            ),
            tr("It is false."): tr("One example is enough to show that."),
        },
        2,
        solution=tr(
            r"The left side is 10, and the right side is $\frac{11}{3}$. A product of sums is not "
            r"a sum of products: $(y_1 + y_2)(x_1 + x_2)$ has four terms, and $y_1 x_1 + y_2 x_2$ "
            r"has only two."
        ),
    )


def blank_sheet() -> Exercise:
    return workbench(
        ERROR,
        "w",
        "b",
        names=DEVIATIONS,
        moves=False,
        question=tr(
            "Derive the best $w$ and $b$ from $E$, without looking back. Work on paper, and type "
            "your main lines here. You may take either route."
        ),
        hint=tr(
            r"Begin with $\partial E / \partial b = 0$, and solve it for $b$. Substitute the "
            r"result into $\partial E / \partial w = 0$."
        ),
        solution=tr(
            r"From $-2 \sum (y_i - w x_i - b) = 0$ we get $b = \bar{y} - w \bar{x}$. Substituted "
            r"into $-2 \sum (y_i - w x_i - b) x_i = 0$, this gives "
            r"$\sum (y_i - \bar{y}) x_i = w \sum (x_i - \bar{x}) x_i$. Divide by the last sum, "
            r"which is positive unless all the $x_i$ are equal."
        ),
    )


EXERCISES = {
    "3.1": the_other_equation_for_b,
    "3.2": false_numerator,
    "3.3": slope_of_new_data,
    "3.4": every_y_raised,
    "3.5": short_route,
    "3.6": through_the_means,
    "3.7": steered_slope,
    "3.8": tempting_line,
    "3.9": blank_sheet,
}
