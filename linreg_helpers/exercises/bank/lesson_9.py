"""Your own data."""

from ...language import tr
from ..base import Exercise
from ..choices import choose, predict


def same_line() -> Exercise:
    return predict(
        tr(
            "Two data sets have the same best line and the same MSE. Does the line suit both "
            "equally well?"
        ),
        {
            tr("Yes, because the MSE measures the fit."): tr(
                "The MSE gives the size of the residuals, but not their pattern."
            ),
            tr("Not necessarily."): tr("Only a picture can tell."),
        },
        2,
        solution=tr(
            "The same numbers can come from a noisy line, a curve, or a line with one bad "
            "measurement."
        ),
    )


def arch() -> Exercise:
    return choose(
        tr(
            "From left to right, your residuals are negative, then positive, then negative again. "
            "What should you try?"
        ),
        {
            tr("A steeper line."): tr("The best line already has the best slope."),
            tr("A curve."): tr("The data bend, and a line cannot follow them."),
            tr("Nothing, because the residuals sum to zero."): tr(
                "They do so for every best line, even a poor one."
            ),
        },
        2,
        hint=tr("Sketch a line, and draw points with these residuals around it."),
        solution=tr(
            "A pattern in the residuals is something that the model has left out. Here the data "
            "lie above the line in the middle, so a parabola may suit them."
        ),
    )


EXERCISES = {
    "9.1": same_line,
    "9.2": arch,
}
