"""Curves, weights and other losses."""

from ...language import tr
from ..base import Exercise
from ..choices import choose, predict
from ..computing import compute
from ..derivations import derive


def rising_degree() -> Exercise:
    return predict(
        tr(
            r"With $\lambda$ as small as it goes, raise the degree step by step, up to the "
            r"highest. What happens to the training error, and to the held-out error?"
        ),
        {
            tr("Both keep falling."): tr(
                "The curve is only fitted to the training points. What does it do between them?"
            ),
            tr("Both fall at first, and then rise."): tr(
                "A curve of a higher degree can always copy the one before, with a weight of 0."
            ),
            tr("The training error never rises. The held-out error falls, and then rises."): tr(
                "Past some degree, the curve follows the noise."
            ),
            tr("The training error never rises. The held-out error stays the same."): tr(
                "A straight line misses the bend, on held-out points too."
            ),
        },
        3,
        hint=tr(
            "Every parabola is also a cubic whose first weight is 0. So can the best cubic fit "
            "the training points worse?"
        ),
        solution=tr(
            "A column more never raises the training error, so that error cannot tell you when to "
            "stop. The held-out points have noise of their own, which the wiggles do not match."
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
            r"Linear means linear in the weights, and not in $x$. Here $w$ is inside the sine, so "
            r"the error is no bowl: it has many valleys, and must be searched step by step."
        ),
    )


def absolute_loss_of_the_mean() -> Exercise:
    return compute(
        tr(
            r"Fit a flat line to $y = (1, 2, 3, 4, 20)$. Squares choose the mean. By how much is "
            r"the absolute loss $\sum |y_i - b|$ larger there than at the middle value, $b = 3$?"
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
            r"If the noise grows in proportion to $x_i$, far points deserve less trust. Give each "
            r"the weight $1 / x_i^2$, so that a line through the origin has the error "
            r"$E = \sum (y_i - w x_i)^2 / x_i^2$. Find the best $w$, one equation at a time."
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
            r"mean. Equal weights gave $\sum x_i y_i / \sum x_i^2$, where far points count most."
        ),
    )


EXERCISES = {
    "11.1": rising_degree,
    "11.2": not_linear,
    "11.3": absolute_loss_of_the_mean,
    "11.4": noise_that_grows,
}
