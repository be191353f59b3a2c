"""Many features, in matrix form."""

from ...language import tr
from .. import forms
from ..base import Exercise
from ..choices import choose, predict
from ..computing import compute
from ..derivations import show_that
from ..next_lines import next_line


def error_from_matrices() -> Exercise:
    return compute(
        tr(
            r"Three samples have two features each. Find $E$, the sum of the squared residuals, "
            r"for "
            r"$\mathbf{X} = \begin{pmatrix} 1 & 2 & 1 \\ 0 & 1 & 1 \\ 3 & 0 & 1 \end{pmatrix}$, "
            r"$\hat{\boldsymbol{w}} = \begin{pmatrix} 2 \\ -1 \\ 3 \end{pmatrix}$ and "
            r"$\mathbf{Y} = \begin{pmatrix} 4 \\ 2 \\ 7 \end{pmatrix}$."
        ),
        "(Y - X what)^T (Y - X what)",
        {"X": [[1, 2, 1], [0, 1, 1], [3, 0, 1]], "what": [2, -1, 3], "Y": [4, 2, 7]},
        names={"E": "norm(Y - X what)^2", "MSE": "E / m"},
        show_names=False,
        hint=tr(
            r"Each row of $\mathbf{X}$ times $\hat{\boldsymbol{w}}$ is one prediction. The first "
            r"is $1 \cdot 2 + 2 \cdot (-1) + 1 \cdot 3$."
        ),
        solution=tr(
            r"The predictions $\mathbf{X}\hat{\boldsymbol{w}}$ are 3, 2 and 9: the column of ones "
            r"adds $b = 3$ to each. The residuals are 1, 0 and $-2$. Their squares add up "
            r"to $1 + 0 + 4$."
        ),
    )


def squared_predictions() -> Exercise:
    return next_line(
        tr(
            r"This is the sum of the squared predictions. Write it with $\mathbf{X}$ and "
            r"$\hat{\boldsymbol{w}}$ alone, with no sum sign and no index."
        ),
        "sum((what^T xhat_i)^2)",
        "(X what)^T (X what)",
        via=["sum((xhat_i^T what)^2)", "sum((X what)_i^2)"],
        form=forms.matrices_only,
        hint=tr(
            "Which column holds all the predictions? A sum of squares is that column, turned into "
            "a row, times the column itself."
        ),
        solution=tr(
            r"Prediction $i$ is entry $i$ of the column $\mathbf{X}\hat{\boldsymbol{w}}$. The row "
            r"comes first: the other order gives an $m \times m$ matrix."
        ),
    )


def inner_and_outer() -> Exercise:
    return choose(
        tr(
            r"There are 100 samples with 3 features each, and "
            r"$\boldsymbol{r} = \mathbf{Y} - \mathbf{X}\hat{\boldsymbol{w}}$. What is the shape of "
            r"$\boldsymbol{r}\boldsymbol{r}^{\mathsf{T}}$, with the transpose on the right?"
        ),
        {
            tr(r"$1 \times 1$: it is the error $E$."): tr(
                r"That is $\boldsymbol{r}^{\mathsf{T}}\boldsymbol{r}$, with the row first."
            ),
            tr(r"$4 \times 4$"): tr(
                r"$\hat{\boldsymbol{w}}$ has 4 entries, but there is a residual for every sample."
            ),
            tr(r"$100 \times 1$"): tr(
                r"That is $\boldsymbol{r}$ itself. Matrices do not multiply entry by entry."
            ),
            tr(r"$100 \times 100$"): tr(
                "This is the **outer product**. It contains every $r_i r_j$, and not only the "
                "squares."
            ),
        },
        4,
        hint=tr(
            r"Find the shape of $\boldsymbol{r}$ first. A product has as many rows as its first "
            r"factor, and as many columns as its last."
        ),
        solution=tr(
            r"$\mathbf{X}$ is $100 \times 4$ and $\hat{\boldsymbol{w}}$ is $4 \times 1$, so "
            r"$\boldsymbol{r}$ is $100 \times 1$. A column times a row is $100 \times 100$. A row "
            r"times a column is the inner product, here the number $E$."
        ),
    )


def residuals_times_predictions() -> Exercise:
    return show_that(
        tr(
            "Multiply each residual by its own prediction, and add. Write this sum with matrices, "
            "as we did from (19) to (24)."
        ),
        "sum((y_i - what^T xhat_i) what^T xhat_i)",
        "(Y - X what)^T X what",
        via=["sum((y_i - xhat_i^T what) xhat_i^T what)", "sum((Y - X what)_i (X what)_i)"],
        hint=tr(
            r"Transpose each product, so that the row of $\mathbf{X}$ comes first. Entry $i$ of "
            r"the column $\mathbf{X}\hat{\boldsymbol{w}}$ is typed `(X what)_i`."
        ),
        solution=tr(
            "Both factors are entries of vectors, so the sum is their inner product. Lesson 6 "
            "shows that it is zero for the best weights."
        ),
    )


def second_feature() -> Exercise:
    return predict(
        tr(
            "Penguins with long flippers usually have long bills too. We add the bill length as a "
            "second feature. What happens to the smallest MSE?"
        ),
        {
            tr("It falls by about half."): tr("The bill mostly repeats what the flipper tells us."),
            tr("It falls a little."): tr("The bill brings little new information."),
            tr("It rises."): tr("It cannot rise, because we can always choose $w_2 = 0$."),
        },
        2,
        solution=tr(
            "A new feature helps only if it tells us something new. Here even the sign of its "
            "weight is unreliable: it is negative for the penguins below, and positive for all 342."
        ),
    )


def shape_of_x() -> Exercise:
    return predict(
        tr(r"We have 342 penguins, with 2 features each. What is the shape of $\mathbf{X}$?"),
        {
            r"$342 \times 2$": tr("Each row also ends in a 1."),
            r"$3 \times 342$": tr("Each sample is a row, and not a column."),
            r"$342 \times 3$": tr("The third column holds the ones."),
        },
        3,
        solution=tr(
            r"The design matrix is $m \times (d + 1)$. It has a row for each sample, and a column "
            r"for each unknown."
        ),
    )


def first_entry() -> Exercise:
    return predict(
        tr(
            r"Each entry of $\mathbf{X}\hat{\boldsymbol{w}}$ is a row of $\mathbf{X}$ times the "
            r"column $\hat{\boldsymbol{w}}$. What is the first entry?"
        ),
        {
            tr("The prediction for sample 1."): tr("The 1 in the row multiplies $b$."),
            tr("The residual of sample 1."): tr(
                "A residual needs $y_1$, which is not in this product."
            ),
            tr("The sum of the first feature."): tr("That would use a column, and not a row."),
        },
        1,
        solution=tr(
            "It is $w_1 x_{11} + w_2 x_{12} + b$. So one product makes all the predictions."
        ),
    )


EXERCISES = {
    "5.1": error_from_matrices,
    "5.2": squared_predictions,
    "5.3": inner_and_outer,
    "5.4": residuals_times_predictions,
    "5.5": second_feature,
    "5.6": shape_of_x,
    "5.7": first_entry,
}
