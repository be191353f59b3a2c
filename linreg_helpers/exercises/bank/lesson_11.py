"""Curves, weights and other losses."""

import sympy

from ...language import tr
from ...symbols import b, i, m, r, residual, w
from ..base import Exercise
from ..choices import choose, predict
from ..computing import compute
from ..derivations import derive
from ..workbench import workbench


def rising_degree() -> Exercise:
    return predict(
        tr(
            "We fit polynomials of higher and higher degree to a few noisy points on a wave. What "
            "happens to the training error, and to the test error?"
        ),
        {
            tr("Both keep falling."): tr("The curve is fitted only to the training points."),
            tr("Both fall at first, and then rise."): tr(
                "A higher degree can always copy the curve before, with a weight of 0."
            ),
            tr("The training error never rises. The test error falls, and then rises."): tr(
                "Past some degree, the curve follows the noise."
            ),
            tr("The training error never rises. The test error stays the same."): tr(
                "A straight line cannot follow the wave, on test points either."
            ),
        },
        3,
        solution=tr(
            "One more feature never raises the training error, so that error cannot tell us when "
            "to stop. The test points have different noise."
        ),
    )


def not_linear() -> Exercise:
    return choose(
        tr(
            "For which model can the normal equations **not** find $w$ and $b$, even with new "
            "columns or the logarithm of $y$?"
        ),
        {
            r"$y = w \sin x + b x^2$": tr(
                r"Take $\sin x$ and $x^2$ as the two columns. The weights only multiply them."
            ),
            r"$y = \exp(w x + b)$": tr(r"Then $\ln y = w x + b$, which is log-linear regression."),
            r"$y = \sin(w x) + b$": tr("No column can be worked out before $w$ is known."),
            r"$y = w / x + b$": tr("The graph is curved, but $1/x$ is just another column."),
        },
        3,
        hint=tr(
            "Try to write each model as weights times columns that you can fill in from the data "
            "alone."
        ),
        solution=tr(
            "Here $w$ is inside the sine, so the model is not linear in the weights. Its error has "
            "many local minima, and a computer must search for the best."
        ),
    )


def absolute_loss_of_the_mean() -> Exercise:
    return compute(
        tr(
            r"Fit a horizontal line to $y = (1, 2, 3, 4, 20)$. Least squares chooses the mean. By "
            r"how much is the absolute loss $\sum |y_i - b|$ larger there than at the middle "
            r"value, $b = 3$?"
        ),
        "sum(abs(y_i - ybar)) - sum(abs(y_i - 3))",
        {"y": [1, 2, 3, 4, 20]},
        hint=tr(
            "The mean is 6. Add up the five distances from 6, and then the five distances from 3."
        ),
        solution=tr(
            r"The losses are $5 + 4 + 3 + 2 + 14 = 28$ and $2 + 1 + 0 + 1 + 17 = 21$. The absolute "
            r"loss chooses the middle value, the median. Make the outlier 2000: the mean follows "
            r"it, and the median stays at 3."
        ),
    )


def noise_that_grows() -> Exercise:
    return derive(
        tr(
            "If the noise grows in proportion to $x_i$, the right sample weights are $1 / x_i^2$. "
            "Find the best $w$ for a line through the origin, one equation at a time."
        ),
        "diff(E, w) = 0",
        "w",
        names={"E": "sum((y_i - w x_i)^2 / x_i^2)"},
        via=[
            "sum(2 (y_i - w x_i)(-x_i) / x_i^2) = 0",
            "sum(w - y_i / x_i) = 0",
            "m w = sum(y_i / x_i)",
            "w = 1/m sum(y_i / x_i)",
        ],
        hint=tr(
            r"The weight does not depend on $w$. After the chain rule, cancel within each single "
            r"term, which is allowed. What is $\sum w$?"
        ),
        solution=tr(
            r"Each point has a slope of its own, $y_i / x_i$, and the best $w$ is their plain "
            r"mean. Equal weights gave $\sum x_i y_i / \sum x_i^2$, where distant points count "
            r"most."
        ),
    )


def relative_errors() -> Exercise:
    return predict(
        tr(
            "One prediction is 4.4 million for a true 4 million. Another is 33 million for a true "
            "30 million. Which adds more to this loss?"
        ),
        {
            tr("The second, by far."): tr("That would be so for least squares on $y$ itself."),
            tr("They add the same."): tr("Both are 10% too high."),
        },
        2,
        solution=tr(
            r"We minimise the error in $\ln y$, and not in $y$. A difference of logarithms depends "
            r"only on the ratio, which is 1.1 in both cases."
        ),
    )


def steered_weights() -> Exercise:
    return workbench(
        sympy.Sum(r[i] * residual**2, (i, 1, m)),
        w,
        b,
        question=tr(
            "Find the best $w$ and $b$ with sample weights. Begin with $b$, as in lesson 3."
        ),
        solution=tr(
            r"Every sum gains the factor $r_i$, and $\sum r_i$ takes the place of $m$. The best "
            r"line passes through the **weighted means**, $\sum r_i x_i / \sum r_i$ and "
            r"$\sum r_i y_i / \sum r_i$."
        ),
    )


def moving_outlier() -> Exercise:
    return predict(
        tr(
            "We move one point up, farther and farther. Which of the three best lines keep "
            "following it?"
        ),
        {
            tr("All three."): tr("All three losses grow, but only one grows ever faster."),
            tr("Only the least-squares line."): tr("The other two stop moving."),
            tr("Only the line of the absolute loss."): tr(
                "That loss treats all large residuals alike."
            ),
        },
        2,
        solution=tr(
            "A point's influence is the derivative of its loss. For a square, that grows with the "
            "residual. For the other two it has a limit, so they are called **robust**."
        ),
    )


EXERCISES = {
    "11.1": rising_degree,
    "11.2": not_linear,
    "11.3": absolute_loss_of_the_mean,
    "11.4": noise_that_grows,
    "11.5": relative_errors,
    "11.6": steered_weights,
    "11.7": moving_outlier,
}
