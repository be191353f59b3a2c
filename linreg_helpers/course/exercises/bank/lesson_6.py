"""The normal equations."""

from ....language import tr
from ....proof import forms
from ..base import Exercise
from ..choices import find_false_line, predict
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
        form=forms.expanded,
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


def right_angle() -> Exercise:
    return predict(
        tr("When you press Best fit, a right angle appears. Between which two things?"),
        {
            tr("Each residual on the scatter plot, and the fitted line."): tr(
                "Those residuals are always vertical, however the line tilts."
            ),
            tr(r"The vector $\mathbf{Y}$, and the plane of all predictions."): tr(
                r"Neither $\mathbf{Y}$ nor the plane moves when the weights change."
            ),
            tr("The vector of all residuals, and the plane of all predictions."): tr(
                "The shortest way from a point to a plane meets it at a right angle."
            ),
        },
        3,
        hint=tr(
            r"The normal equations say that $\mathbf{X}^{\mathsf{T}}(\mathbf{Y} - "
            r"\mathbf{X}\hat{\boldsymbol{w}}) = \mathbf{0}$. Each entry is an inner product: of what?"
        ),
        solution=tr(
            r"The vector $\mathbf{Y} - \mathbf{X}\hat{\boldsymbol{w}}$ has inner product zero with "
            r"each column of $\mathbf{X}$, and those columns span the plane. This right angle lies "
            r"in a space with one axis for each sample, so the scatter plot cannot show it."
        ),
    )


EXERCISES = (transposed_bracket, false_shortcut, gradient, right_angle)
