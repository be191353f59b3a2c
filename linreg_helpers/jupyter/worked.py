"""The lessons' formulas, written out with a data set's own numbers."""

from typing import Any

import numpy as np
from IPython.display import Markdown

from ..figures.colours import LINE
from ..figures.frame import mean, with_attributes
from ..language import tr
from ..live.controls import format_number
from ..markup import as_markdown
from ..solvers import fit, prepare

ROWS = 6  # shown in full; longer data keep their first rows and their last


def _number(value: float, digits: int = 6) -> str:
    lead, _, power = format_number(float(value), digits).replace("−", "-").partition("e")
    return rf"{lead} \times 10^{{{power}}}" if power else lead


def _rows(count: int) -> list[int | None]:
    return list(range(count)) if count <= ROWS else [0, 1, 2, None, count - 1]


def written_out(xs: Any, ys: Any = None) -> Markdown:
    """X, ŵ and Y with their entries and shapes, and the column of ones marked."""
    data = prepare(xs, ys)
    (m, d), one = data.X.shape, rf"\textcolor{{{LINE}}}{{\mathbf{{1}}}}"

    def matrix(rows: list[list[str]], name: str, shape: str) -> str:
        body = r" \\ ".join(" & ".join(row) for row in rows)
        return rf"\underset{{{shape}}}{{{name}}} = \begin{{pmatrix}} {body} \end{{pmatrix}}"

    dots = [r"\vdots"]
    X = [dots * (d + 1) if i is None else [*map(_number, data.X[i]), one] for i in _rows(m)]
    w = [*([f"w_{{{k + 1}}}"] for k in range(d)), [rf"\textcolor{{{LINE}}}{{b}}"]]
    Y = [dots if i is None else [_number(data.y[i])] for i in _rows(m)]
    parts = [
        matrix(X, r"\mathbf{X}", rf"{m} \times {d + 1}"),
        matrix(w, r"\hat{\boldsymbol{w}}", rf"{d + 1} \times 1"),
        matrix(Y, r"\mathbf{Y}", rf"{m} \times 1"),
    ]
    caption = tr(
        "The columns of $\\mathbf{X}$: {names}, and last the column of ones, which multiplies $b$.",
        names=", ".join(map(as_markdown, data.x_names)),
    )
    return Markdown("$$" + r" \qquad ".join(parts) + f"$$\n\n{caption}")


def worked(xs: Any, ys: Any = None) -> Markdown:
    """Equations (14) and (9) for one attribute, with every sum as a student would tabulate it."""
    data = with_attributes(1, xs, ys)
    result, x, y = fit(data), data.X[:, 0], data.y
    mean_x, mean_y = mean(x), mean(y)
    dx, dy = x - mean_x, y - mean_y
    digits = min(15, 6 + int(np.log10(1 + abs(mean_x) / dx.std() / 10)))  # for b's cancellation
    columns = [x, y, dx, dy, dx * dy, dx * dx]
    heads = [
        "x_i",
        "y_i",
        r"x_i - \bar{x}",
        r"y_i - \bar{y}",
        r"(x_i - \bar{x})(y_i - \bar{y})",
        r"(x_i - \bar{x})^2",
    ]
    above, below = (_number(column.sum(), digits) for column in columns[4:])
    table = [["i", *heads]]
    for i in _rows(len(y)):
        table.append(
            [r"\vdots"] * 7
            if i is None
            else [f"{i + 1}", *(_number(column[i], digits) for column in columns)]
        )
    table.append(
        [r"\Sigma", _number(x.sum(), digits), _number(y.sum(), digits), "0", "0", above, below]
    )
    lines = ["| " + " | ".join(f"${cell}$" for cell in row) + " |" for row in table]
    lines.insert(1, "|--:" * 7 + "|")
    w, b, x_bar, y_bar = (
        _number(value, digits) for value in (result.w[0], result.b, mean_x, mean_y)
    )
    product = r" \cdot ".join(
        f"({factor})" if factor[0] == "-" else factor for factor in (w, x_bar)
    )
    return Markdown(
        "\n\n".join(
            [
                tr(
                    "Here $x$ is {x} and $y$ is {y}.",
                    x=as_markdown(data.x_names[0]),
                    y=as_markdown(data.y_name),
                ),
                rf"$$m = {len(y)}, \qquad \bar{{x}} = {x_bar}, \qquad \bar{{y}} = {y_bar}$$",
                "\n".join(lines),
                rf"$$(14) \quad w = \frac{{\sum {heads[4]}}}{{\sum {heads[5]}}}"
                rf" = \frac{{{above}}}{{{below}}} = {w}$$",
                rf"$$(9) \quad b = \bar{{y}} - w \bar{{x}} = {y_bar} - {product} = {b}$$",
            ]
        )
    )
