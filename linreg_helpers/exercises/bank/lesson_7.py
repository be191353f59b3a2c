"""Many best fits, the pseudoinverse and ridge."""

import sympy

from ...formula import latex, read
from ...language import tr
from .. import forms
from ..base import Exercise
from ..choices import choose, predict
from ..derivations import show_that
from ..next_lines import next_line
from ..workbench import workbench
from .shared import MATRIX_ERROR

TABLES = (
    [[1, 1], [1, 1], [2, 1]],
    [[1, 2, 1], [2, 3, 1], [5, 6, 1], [7, 8, 1]],
    [[0, 0, 1], [1, 1, 1], [2, 4, 1], [3, 9, 1]],
)


def no_unique_fit() -> Exercise:
    tables = [sympy.Matrix(table) for table in TABLES]
    replies = (
        tr("Two rows are equal, but that is only a repeated measurement. Look at the columns."),
        tr("The second column is the sum of the other two."),
        tr("The second column is the square of the first, which is not a linear combination."),
    )
    return choose(
        tr(r"For which $\mathbf{X}$ is there more than one best $\hat{\boldsymbol{w}}$?"),
        {
            rf"$\mathbf{{X}} = {latex(read(table))}$": reply
            for table, reply in zip(tables, replies, strict=True)
        },
        next(number for number, table in enumerate(tables, 1) if table.rank() < table.cols),
        hint=tr(
            "It is the columns that must be independent, and the column of ones counts too. Can "
            "you make one column by adding multiples of the others?"
        ),
        solution=tr(
            r"Here $\mathbf{X}\boldsymbol{v} = \mathbf{0}$ for $\boldsymbol{v} = (1, -1, 1)$, so "
            r"adding $\boldsymbol{v}$ to the weights changes no prediction. The rows do not matter."
        ),
    )


def ridge_towards_a_guess() -> Exercise:
    return next_line(
        tr(
            r"Ridge can pull the weights towards a guess $\boldsymbol{a}$ instead of zero, with "
            r"the penalty $\lambda \|\hat{\boldsymbol{w}} - \boldsymbol{a}\|^2$. Setting the "
            r"gradient to zero gives this equation. Solve it for $\hat{\boldsymbol{w}}$."
        ),
        "2 X^T (X what - Y) + 2 lambda (what - a) = 0",
        "what = (X^T X + lambda I)^-1 (X^T Y + lambda a)",
        via=[
            "X^T X what + lambda what = X^T Y + lambda a",
            "(X^T X + lambda I) what = X^T Y + lambda a",
        ],
        form=forms.solved_for("what"),
        hint=tr(
            r"Collect the terms with $\hat{\boldsymbol{w}}$ on the left. A number cannot be added "
            r"to a matrix, so write $\lambda \hat{\boldsymbol{w}}$ as "
            r"$\lambda \mathbf{I} \hat{\boldsymbol{w}}$ before you take out the common factor."
        ),
        solution=tr(
            r"Divide by 2, take out $\hat{\boldsymbol{w}}$, and multiply on the left by the "
            r"inverse, which exists for every $\lambda > 0$. With $\boldsymbol{a} = \mathbf{0}$ "
            r"this is ordinary ridge."
        ),
    )


def growing_penalty() -> Exercise:
    return predict(
        tr(
            r"Raise $\lambda$ from very small to very large. What happens to the norm of "
            r"$\hat{\boldsymbol{w}}$, and to the MSE on these data?"
        ),
        {
            tr("Both fall."): tr(
                "Without a penalty the MSE is already as low as it can be on these data."
            ),
            tr("The norm falls towards zero, and the MSE rises to a limit."): tr(
                "Ridge accepts a worse fit in return for smaller weights."
            ),
            tr("The norm falls towards zero, and the MSE rises without limit."): tr(
                "Even the line $f(x) = 0$ has a finite MSE."
            ),
            tr("The norm falls, and the MSE stays the same."): tr(
                "That happens only among equally good fits."
            ),
        },
        2,
        solution=tr(
            r"A large $\lambda$ forces $\hat{\boldsymbol{w}}$ towards zero. The line tends to "
            r"$f(x) = 0$, whose MSE is the mean of the $y_i^2$."
        ),
    )


def ridge_is_orthogonal() -> Exercise:
    return show_that(
        tr(
            r"With dependent columns, adding $\boldsymbol{v}$ changes no prediction. The ridge "
            r"solution is orthogonal to this $\boldsymbol{v}$, for every $\lambda > 0$."
        ),
        "(X^T X + lambda I) what = X^T Y",
        "v^T what = 0",
        using="X v = 0",
        via=[
            "v^T X^T X what + lambda v^T what = v^T X^T Y",
            "(X v)^T X what + lambda v^T what = (X v)^T Y",
            "lambda v^T what = 0",
        ],
        hint=tr(
            r"Multiply both sides on the left by $\boldsymbol{v}^{\mathsf{T}}$. What is "
            r"$\boldsymbol{v}^{\mathsf{T}}\mathbf{X}^{\mathsf{T}}$ the transpose of?"
        ),
        solution=tr(
            r"Two of the three terms contain $\mathbf{X}\boldsymbol{v}$, and are zero. The "
            r"pseudoinverse's solution is orthogonal to every such $\boldsymbol{v}$ too, and ridge "
            r"approaches it as $\lambda$ falls to 0."
        ),
    )


def same_column_twice() -> Exercise:
    return predict(
        tr(
            "With millimetres alone, the best slope is 49.7. Now the weight $w_1$ multiplies "
            "millimetres, and $w_2$ centimetres. Which weights fit best?"
        ),
        {
            tr("Only $w_1 = 49.7$, $w_2 = 0$."): tr("That is a best fit, but not the only one."),
            tr("Only $w_1 = 0$, $w_2 = 497$."): tr("That is a best fit, but not the only one."),
            tr("Infinitely many pairs are equally good."): tr(
                "The data cannot choose between them."
            ),
        },
        3,
        solution=tr(
            "Every pair with $w_1 + w_2 / 10 = 49.7$ makes the same predictions. A formula can "
            "give only one answer, so ours must fail here."
        ),
    )


def steered_ridge() -> Exercise:
    return workbench(
        f"{MATRIX_ERROR} + lambda what^T what",
        "what",
        question=tr(
            r"Here $E$ includes the penalty. Find the best $\hat{\boldsymbol{w}}$, with the moves "
            r"of lesson 6."
        ),
        solution=tr(
            r"By rule 2 with $\mathbf{A} = \mathbf{I}$, the penalty adds "
            r"$2 \lambda \hat{\boldsymbol{w}}$ to the gradient. So $\lambda \mathbf{I}$ is added "
            r"to the matrix that we invert."
        ),
    )


def digits_left() -> Exercise:
    return predict(
        tr(
            "The $x_i$ are near $10^9$, and differ by about 1. How many correct digits of the "
            "slope does our formula with the inverse give?"
        ),
        {
            tr("About 16."): tr("The formula is exact, but the arithmetic is not."),
            tr("About 7."): tr("That would be so if it did not square the data."),
            tr("None."): tr("It may even give a wrong slope with no warning."),
        },
        3,
        solution=tr(
            r"The matrix $\mathbf{X}^{\mathsf{T}}\mathbf{X}$ contains squares near $10^{18}$. The "
            r"differences that decide the slope lie beyond their 16th digit, and are lost."
        ),
    )


EXERCISES = {
    "7.1": no_unique_fit,
    "7.2": ridge_towards_a_guess,
    "7.3": growing_penalty,
    "7.4": ridge_is_orthogonal,
    "7.5": same_column_twice,
    "7.6": steered_ridge,
    "7.7": digits_left,
}
