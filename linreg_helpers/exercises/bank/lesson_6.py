"""The normal equations."""

from ...language import tr
from .. import forms
from ..base import Exercise
from ..choices import find_false_line, predict
from ..derivations import show_that
from ..next_lines import next_line


def transposed_bracket() -> Exercise:
    return next_line(
        tr(
            r"Here $\boldsymbol{v}$ is a column as long as $\hat{\boldsymbol{w}}$. Multiply out, "
            r"so that no bracket is left and each transpose sits on a single letter."
        ),
        "(X what - Y)^T X v",
        "what^T X^T X v - Y^T X v",
        via=["((X what)^T - Y^T) X v", "(what^T X^T - Y^T) X v"],
        form=[forms.expanded, forms.matrices_only],
        hint=tr(
            "Transpose the bracket term by term. The transpose of a product reverses the order of "
            "its factors."
        ),
        solution=tr(
            r"Transpose each term, reverse the product, and multiply both terms on the right by "
            r"$\mathbf{X}\boldsymbol{v}$. As a check, each term of the result is $1 \times 1$."
        ),
    )


def false_shortcut() -> Exercise:
    return find_false_line(
        tr(
            r"A classmate finds a much shorter formula for the best weights. There are many more "
            r"samples than attributes, and $\mathbf{X}^{\mathsf{T}}\mathbf{X}$ is invertible."
        ),
        [
            "X^T (Y - X what) = 0",
            "X^T X what = X^T Y",
            "what = (X^T X)^-1 X^T Y",
            "what = X^-1 (X^T)^-1 X^T Y",
            "what = X^-1 Y",
        ],
        hint=tr("Write the shape under every matrix. Which matrices can have an inverse?"),
        solution=tr(
            r"The rule $(\mathbf{A}\mathbf{B})^{-1} = \mathbf{B}^{-1}\mathbf{A}^{-1}$ needs both "
            r"factors to be square. The last line would mean that "
            r"$\mathbf{X}\hat{\boldsymbol{w}} = \mathbf{Y}$: a fit through every single point."
        ),
    )


def gradient() -> Exercise:
    return next_line(
        tr(
            r"$\mathbf{A}$ is a square matrix, which need not be symmetric, and $\boldsymbol{a}$ "
            r"is a fixed column. Work out this gradient, as a column."
        ),
        "diff(a^T A z + z^T z, z)",
        "A^T a + 2 z",
        via=["diff((A^T a)^T z, z) + diff(z^T I z, z)", "A^T a + (I + I^T) z"],
        hint=tr(
            r"Bring each term into the shape of a rule. $\boldsymbol{a}^{\mathsf{T}}\mathbf{A}$ is "
            r"the transpose of which column? And $\boldsymbol{z}^{\mathsf{T}}\boldsymbol{z} = "
            r"\boldsymbol{z}^{\mathsf{T}}\mathbf{I}\boldsymbol{z}$."
        ),
        solution=tr(
            r"The first rule applies with the column $\mathbf{A}^{\mathsf{T}}\boldsymbol{a}$, and "
            r"the second with the matrix $\mathbf{I}$."
        ),
    )


def points_on_a_line() -> Exercise:
    return predict(
        tr(
            "Suppose that the three points lie exactly on a line, as they do in "
            "`lh.projection([1, 2, 3], [3, 5, 7])`. What will the picture of the vectors show?"
        ),
        {
            tr(r"$\mathbf{Y}$ stands at a right angle to the plane."): tr(
                "Then the nearest point of the plane would be zero, and the line would explain "
                "nothing."
            ),
            tr(r"$\mathbf{Y}$ lies in the plane."): tr(r"$\mathbf{Y}$ is its own projection."),
            tr("The plane shrinks to a line."): tr(
                r"The plane is made from the columns of $\mathbf{X}$, and the $y_i$ play no part "
                r"in it. It shrinks to a line when all the $x_i$ are equal."
            ),
        },
        2,
        hint=tr(
            r"What is $E$ for the best line? And $E$ is the squared distance from $\mathbf{Y}$ to "
            r"which vector?"
        ),
        solution=tr(
            r"Every $y_i$ is $2 x_i + 1$, so $\mathbf{Y}$ is twice the first column of "
            r"$\mathbf{X}$ plus the column of ones. Such mixtures of the columns are just what "
            r"the plane is made of. At the best fit, the residual arrow shrinks to nothing."
        ),
    )


def pythagoras() -> Exercise:
    return show_that(
        tr(
            r"Let $\hat{\boldsymbol{w}}$ solve the normal equations. The arrows $\mathbf{Y}$, "
            r"$\mathbf{X}\hat{\boldsymbol{w}}$ and the residual then form a right triangle, so "
            r"Pythagoras should give the smallest error."
        ),
        "(Y - X what)^T (Y - X what)",
        "Y^T Y - (X what)^T (X what)",
        using="X^T X what = X^T Y",
        via=[
            "Y^T Y - 2 what^T X^T Y + what^T X^T X what",
            "Y^T Y - 2 what^T X^T X what + what^T X^T X what",
            "Y^T Y - what^T X^T X what",
        ],
        hint=tr(
            r"Multiply out, as before (26), and merge the two middle terms. Then look for "
            r"$\mathbf{X}^{\mathsf{T}}\mathbf{Y}$, which the normal equations let you replace."
        ),
        solution=tr(
            r"The squared length of the residual is that of $\mathbf{Y}$, less that of its shadow. "
            r"So the predictions are never longer than $\mathbf{Y}$ itself."
        ),
    )


EXERCISES = {
    "6.1": transposed_bracket,
    "6.2": false_shortcut,
    "6.3": gradient,
    "6.4": points_on_a_line,
    "6.5": pythagoras,
}
