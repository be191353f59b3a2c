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
            r"Leave $\sigma$ and the number of points alone, and spread the $x_i$ twice as far "
            r"from their mean. What happens to the range of slopes in the fan?"
        ),
        {
            tr("Nothing, because the noise is the same."): tr(
                "The same nudge tilts a long ruler less than a short one."
            ),
            tr("It halves."): tr("Four times as many points would do no better."),
            tr("It shrinks to a quarter."): tr(
                "That is what happens to the square of the range. A slope is a rise over a run."
            ),
            tr("It doubles, because the line reaches farther."): tr(
                "Each point is still off by as much as before, but over a longer run."
            ),
        },
        2,
        hint=tr(
            "Take just two points, 1 apart, and push one up by 1. How much does the slope change? "
            "And if they are 2 apart?"
        ),
        solution=tr(
            r"The noise changes the rise by as much as before, but the run is twice as long. So "
            r"every error in the slope halves. Choosing the $x_i$ well is often cheaper than "
            r"measuring more of them."
        ),
    )


def estimated_variance() -> Exercise:
    return compute(
        tr(
            r"The best line for $x = (0, 1, 2, 3)$, $y = (2, 2, 4, 8)$ has $w = 2$ and $b = 1$. "
            r"Estimate $\sigma^2$ from its residuals. What is then the variance of the slope?"
        ),
        "sigma^2 / sum((x_i - xbar)^2)",
        {"x": [0, 1, 2, 3], "y": [2, 2, 4, 8]},
        names={"E": "sum((y_i - 2 x_i - 1)^2)", "sigma": "sqrt(E / (m - 2))"},
        hint=tr(
            r"Estimate $\sigma^2$ by $E / (m - 2)$, and not by the MSE. Then divide by "
            r"$\sum (x_i - \bar{x})^2$."
        ),
        solution=tr(
            r"The residuals are 1, $-1$, $-1$ and 1, so $E = 4$, and $\sigma^2$ is estimated as "
            r"$4 / 2$. The squared distances from $\bar{x}$ add up to 5. The standard error is "
            r"the square root of the answer, about 0.63."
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
            r"A constant leaves a variance squared, so the line should have $m^2$, and the result "
            r"is $\sigma^2 / m$. Line 3 is true, because the noise is uncorrelated. Averaging does "
            r"help: four times the samples halve the standard deviation."
        ),
    )


def variance_through_the_origin() -> Exercise:
    return show_that(
        tr(
            r"Suppose that $y_i = w x_i + \varepsilon_i$, with the same noise as before. The best "
            r"line through the origin has the slope $\sum x_i y_i / \sum x_i^2$, as in exercise "
            r"8.4. How sure is that slope?"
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
            "Split the sum on top. An added constant changes no variance, and a constant factor "
            "leaves it squared. Type `Var(…)`, `epsilon_i` and `sigma`."
        ),
        solution=tr(
            r"The slope is the true $w$ plus a weighted sum of the noise, and uncorrelated "
            r"variances add. Since $\sum x_i^2 \geq \sum (x_i - \bar{x})^2$, knowing that $b = 0$ "
            r"never makes the slope less sure."
        ),
    )


EXERCISES = {
    "10.1": twice_the_spread,
    "10.2": estimated_variance,
    "10.3": false_variance,
    "10.4": variance_through_the_origin,
}
