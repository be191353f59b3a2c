"""Many best fits, the pseudoinverse and ridge."""

import sympy

from ...formula import latex, read
from ...language import tr
from .. import forms
from ..base import Exercise
from ..choices import choose, predict
from ..derivations import show_that
from ..next_lines import next_line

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
            r"adding $\boldsymbol{v}$ to the weights changes no prediction. The rows are no guide: "
            r"with more rows than columns they are always dependent."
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
            r"Gather the terms with $\hat{\boldsymbol{w}}$ on the left. A number cannot be added "
            r"to a matrix, so write $\lambda \hat{\boldsymbol{w}}$ as "
            r"$\lambda \mathbf{I} \hat{\boldsymbol{w}}$ before you take out the common factor."
        ),
        solution=tr(
            r"Divide by 2, gather $\hat{\boldsymbol{w}}$, and multiply on the left by the inverse, "
            r"which exists for every $\lambda > 0$. With $\boldsymbol{a} = \mathbf{0}$ this is "
            r"ordinary ridge."
        ),
    )


def growing_penalty() -> Exercise:
    return predict(
        tr(
            r"Slide $\lambda$ from very small to very large. What happens to the length of "
            r"$\hat{\boldsymbol{w}}$, and to the MSE on these data?"
        ),
        {
            tr("Both fall."): tr(
                "Without a penalty the MSE is already as low as it can be on these data."
            ),
            tr("The length falls towards zero, and the MSE rises but levels off."): tr(
                "Ridge gives up some fit in return for smaller weights."
            ),
            tr("The length falls towards zero, and the MSE rises without limit."): tr(
                "Even the line $f(x) = 0$ has a finite MSE."
            ),
            tr("The length falls, and the MSE stays the same."): tr(
                "That happens along a line of equally good fits. Ridge leaves the best fits behind."
            ),
        },
        2,
        hint=tr(r"If $\lambda$ is huge, which weights make the penalty small? Which line is that?"),
        solution=tr(
            r"The larger $\lambda$ is, the more length costs, so $\hat{\boldsymbol{w}}$ shrinks "
            r"towards zero. The line tends to $f(x) = 0$, and the MSE climbs towards that line's, "
            r"which is the mean of the $y_i^2$."
        ),
    )


def ridge_wastes_nothing() -> Exercise:
    return show_that(
        tr(
            r"With dependent columns, a step along $\boldsymbol{v}$ changes no prediction. Ridge "
            r"spends no weight on such a direction: its $\hat{\boldsymbol{w}}$ is at right angles "
            r"to $\boldsymbol{v}$, for every $\lambda > 0$."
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
            r"Two of the three terms hold $\mathbf{X}\boldsymbol{v}$, and vanish. The "
            r"pseudoinverse's fit is at right angles to every such $\boldsymbol{v}$ too, which is "
            r"why a tiny $\lambda$ leads to it."
        ),
    )


EXERCISES = {
    "7.1": no_unique_fit,
    "7.2": ridge_towards_a_guess,
    "7.3": growing_penalty,
    "7.4": ridge_wastes_nothing,
}
