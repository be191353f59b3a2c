"""The normal equations."""

from ...language import tr
from .. import forms
from ..base import Exercise
from ..choices import find_false_line, predict
from ..derivations import derive, show_that
from ..next_lines import next_line
from ..workbench import workbench
from .shared import MATRIX_ERROR


def transposed_bracket() -> Exercise:
    return next_line(
        tr(
            r"Here $\boldsymbol{v}$ is a column as long as $\hat{\boldsymbol{w}}$. Multiply out, "
            r"so that no bracket is left and each transpose applies to a single letter."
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
            r"samples than features, and $\mathbf{X}^{\mathsf{T}}\mathbf{X}$ is invertible."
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
            r"Write each term in the form of a rule. $\boldsymbol{a}^{\mathsf{T}}\mathbf{A}$ is "
            r"the transpose of which column? And "
            r"$\boldsymbol{z}^{\mathsf{T}}\boldsymbol{z} = "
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
            "Suppose that the three points lie exactly on a line. What will the picture of the "
            "vectors show?"
        ),
        {
            tr(r"$\mathbf{Y}$ is perpendicular to the plane."): tr(
                "Then the best predictions would all be zero."
            ),
            tr(r"$\mathbf{Y}$ lies in the plane."): tr("Its distance from the plane is zero."),
            tr("The plane shrinks to a line."): tr(
                r"The plane depends only on $\mathbf{X}$. It becomes a line when all the $x_i$ are "
                r"equal."
            ),
        },
        2,
        solution=tr(
            r"If every $y_i$ equals $w x_i + b$, then $\mathbf{Y}$ is a linear combination of the "
            r"columns. So it lies in the column space, and the smallest $E$ is 0."
        ),
    )


def pythagoras() -> Exercise:
    return show_that(
        tr(
            r"Let $\hat{\boldsymbol{w}}$ solve the normal equations. The vectors $\mathbf{Y}$, "
            r"$\mathbf{X}\hat{\boldsymbol{w}}$ and the residual vector then form a right triangle, "
            r"so Pythagoras' theorem gives the smallest error."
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
            r"The squared length of the residual is that of $\mathbf{Y}$, minus that of its "
            r"projection. So the vector of predictions is never longer than $\mathbf{Y}$ itself."
        ),
    )


def right_angle() -> Exercise:
    return predict(
        tr(
            r"The residual vector goes from $\mathbf{X}\hat{\boldsymbol{w}}$ to $\mathbf{Y}$. When "
            r"it is shortest, what is its angle to the plane?"
        ),
        {
            tr("0°, along the plane."): tr("Then a move along the plane would shorten it."),
            tr("90°."): tr("At any other angle, a nearer point exists."),
            tr("It depends on the data."): tr("Its length does, but its angle does not."),
        },
        2,
        solution=tr(
            "The shortest way from a point to a plane is perpendicular to the plane. Move the "
            "sliders below until the angle is 90°, and look at the line."
        ),
    )


def smallest_quadratic() -> Exercise:
    return predict(
        tr(
            r"With two variables, "
            r"$\boldsymbol{z}^{\mathsf{T}}\mathbf{A}\boldsymbol{z} = A_{11} z_1^2 + "
            r"A_{12} z_1 z_2 + A_{21} z_2 z_1 + A_{22} z_2^2$. "
            r"What is its derivative with respect to $z_1$?"
        ),
        {
            r"$2 A_{11} z_1 + A_{12} z_2$": tr("The third term contains $z_1$ too."),
            r"$2 A_{11} z_1 + 2 A_{12} z_2$": tr("That holds only if $A_{12} = A_{21}$."),
            r"$2 A_{11} z_1 + (A_{12} + A_{21}) z_2$": tr("Three of the four terms contain $z_1$."),
        },
        3,
        solution=tr(
            r"The result uses both the first row and the first column of $\mathbf{A}$. The next "
            r"board shows the same for any size."
        ),
    )


def steered_solution() -> Exercise:
    return derive(
        tr(r"This is (27), set to zero. Solve it for $\hat{\boldsymbol{w}}$."),
        "2 X^T (X what - Y) = 0",
        "what",
        moves=True,
        solution=tr(
            r"Divide by 2, and move $\mathbf{X}^{\mathsf{T}}\mathbf{Y}$ to the right side. Then "
            r"multiply both sides on the left by the inverse of "
            r"$\mathbf{X}^{\mathsf{T}}\mathbf{X}$."
        ),
    )


def blank_sheet() -> Exercise:
    return workbench(
        MATRIX_ERROR,
        "what",
        moves=False,
        question=tr(
            r"Derive the best $\hat{\boldsymbol{w}}$ from $E$, without looking back. Work on "
            r"paper, and type your main lines here."
        ),
        hint=tr("Multiply out, use the two rules for gradients, and set the result to zero."),
        solution=tr(
            r"The gradient is "
            r"$2 \mathbf{X}^{\mathsf{T}}\mathbf{X}\hat{\boldsymbol{w}} - "
            r"2 \mathbf{X}^{\mathsf{T}}\mathbf{Y}$. "
            r"Setting it to zero gives the normal equations. Multiply them on the left by "
            r"$(\mathbf{X}^{\mathsf{T}}\mathbf{X})^{-1}$, which exists if the columns are "
            r"independent."
        ),
    )


EXERCISES = {
    "6.1": transposed_bracket,
    "6.2": false_shortcut,
    "6.3": gradient,
    "6.4": points_on_a_line,
    "6.5": pythagoras,
    "6.6": right_angle,
    "6.7": smallest_quadratic,
    "6.8": steered_solution,
    "6.9": blank_sheet,
}
