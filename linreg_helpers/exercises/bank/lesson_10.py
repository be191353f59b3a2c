"""How sure is the slope?"""

from sympy import KroneckerDelta

from ...language import tr
from ...symbols import Cov, Expect, epsilon, i, j, sigma
from ..base import Exercise
from ..choices import find_false_line, predict
from ..computing import compute
from ..derivations import show_that

NOISE = [(Expect(epsilon[i]), 0), (Cov(epsilon[i], epsilon[j]), sigma**2 * KroneckerDelta(i, j))]


def twice_the_spread() -> Exercise:
    return predict(
        tr(
            r"Keep $\sigma$ and the number of points, and spread the $x_i$ twice as far from their "
            r"mean. What happens to the range of the fitted slopes?"
        ),
        {
            tr("Nothing, because the noise is the same."): tr(
                "The same noise tilts a line less if the points are far apart."
            ),
            tr("It halves."): tr("Four times as many points would do no better."),
            tr("It shrinks to a quarter."): tr("That is what happens to the square of the range."),
            tr("It doubles, because the line reaches farther."): tr(
                "The noise stays the same, but acts over a longer distance."
            ),
        },
        2,
        solution=tr(
            "A slope is a change in $y$ divided by a change in $x$. The noise in $y$ stays the "
            "same, and the change in $x$ doubles."
        ),
    )


def estimated_variance() -> Exercise:
    return compute(
        tr(
            r"The best line for $x = (0, 1, 2, 3)$, $y = (2, 2, 4, 8)$ has $w = 2$ and $b = 1$. "
            r"Estimate $\sigma^2$ from its residuals. What is then the variance of the slope?"
        ),
        "Var(w) = sigma^2 / sum((x_i - xbar)^2)",
        {"x": [0, 1, 2, 3], "y": [2, 2, 4, 8]},
        names={"E": "sum((y_i - 2 x_i - 1)^2)", "sigma": "sqrt(E / (m - 2))"},
        show_names=False,
        hint=tr(
            r"Estimate $\sigma^2$ by $E / (m - 2)$, and not by the MSE. Then divide by "
            r"$\sum (x_i - \bar{x})^2$."
        ),
        solution=tr(
            r"The residuals are 1, $-1$, $-1$ and 1, so $E = 4$, and $\sigma^2$ is estimated as "
            r"$4 / 2$. The squared deviations add up to 5. The standard error is the square root "
            r"of the answer, about 0.63."
        ),
    )


def false_variance() -> Exercise:
    return find_false_line(
        tr(
            r"A classmate works out the variance of the mean of the noise. Each $\varepsilon_i$ "
            r"has mean 0 and variance $\sigma^2$, and they are uncorrelated."
        ),
        [
            "Var(1/m sum(epsilon_i))",
            "Var(sum(epsilon_i / m))",
            "sum(Var(epsilon_i / m))",
            "sum(Var(epsilon_i) / m)",
            "sigma^2",
        ],
        using=NOISE,
        hint=tr("A variance is the mean of a square. What does halving a number do to its square?"),
        solution=tr(
            r"A constant factor comes out squared, so the line should have $m^2$, and the result "
            r"is $\sigma^2 / m$. Line 3 is true, because the noise is uncorrelated."
        ),
    )


def variance_through_the_origin() -> Exercise:
    return show_that(
        tr(
            r"Suppose that $y_i = w x_i + \varepsilon_i$, with the same noise as before. The best "
            r"line through the origin has the slope $\sum x_i y_i / \sum x_i^2$, as in exercise "
            r"8.4. What is its variance?"
        ),
        "Var(sum(x_i (w x_i + epsilon_i)) / sum(x_i^2))",
        "sigma^2 / sum(x_i^2)",
        using=NOISE,
        via=[
            "Var(w + sum(x_i epsilon_i) / sum(x_i^2))",
            "Var(sum(x_i epsilon_i)) / sum(x_i^2)^2",
            "sum(x_i^2 Var(epsilon_i)) / sum(x_i^2)^2",
        ],
        hint=tr(
            "Split the sum in the numerator. An added constant changes no variance, and a constant "
            "factor comes out squared. Type `Var(…)`, `epsilon_i` and `sigma`."
        ),
        solution=tr(
            r"The slope is the true $w$ plus a weighted sum of the noise, and uncorrelated "
            r"variances add. Since $\sum x_i^2 \geq \sum (x_i - \bar{x})^2$, knowing that $b = 0$ "
            r"never makes the slope less precise."
        ),
    )


def unbiased() -> Exercise:
    return predict(
        tr("We repeat the whole study many times. What is the average of our estimates $w^*$?"),
        {
            tr("The true slope $w$."): tr("The noise averages to zero."),
            tr("Less than $w$, because noise hides the trend."): tr(
                "Noise in $y$ can raise the slope as well as lower it."
            ),
            tr(r"It depends on $\sigma$."): tr(
                "That decides how much the estimates vary, but not their average."
            ),
        },
        1,
        solution=tr(
            "By (M1), each term of the sum in (T) has the expectation 0. An estimate that is right "
            "on average is called **unbiased**."
        ),
    )


def mse_is_too_small() -> Exercise:
    return predict(
        tr(r"Is the MSE of our line, on average, equal to $\sigma^2$?"),
        {
            tr("Yes."): tr("That holds for the true line, which we do not know."),
            tr("No, it is larger."): tr(
                "No line has a smaller MSE than ours, not even the true one."
            ),
            tr("No, it is smaller."): tr("Our line follows the noise a little."),
        },
        3,
        solution=tr(
            "We chose our line to make the residuals small. With only two points it passes through "
            "both, and the MSE is 0 however large the noise is."
        ),
    )


def two_intervals() -> Exercise:
    return predict(
        tr(
            "A **prediction interval** should contain the mass of one new penguin with a given "
            "flipper length. We measure a million penguins. What happens to its width?"
        ),
        {
            tr("It shrinks almost to zero."): tr(
                "That happens to the confidence interval for the mean mass."
            ),
            tr("It hardly changes."): tr("Penguins with equal flippers still differ."),
        },
        2,
        solution=tr(
            r"More data determine the line more precisely. But a new penguin has its own noise, of "
            r"about $\hat{\sigma} = 394$ g."
        ),
    )


EXERCISES = {
    "10.1": twice_the_spread,
    "10.2": estimated_variance,
    "10.3": false_variance,
    "10.4": variance_through_the_origin,
    "10.5": unbiased,
    "10.6": mse_is_too_small,
    "10.7": two_intervals,
}
