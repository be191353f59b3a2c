"""The lessons' formulas, written out with a data set's own numbers.

Sums are taken with each column divided by a power of two, which is multiplied back in on writing.
So no square overflows or underflows.
"""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np
from IPython.display import Markdown

from ..figures.colours import LINE
from ..language import tr
from ..markup import escaped, format_number
from ..solvers import Fit, fit, prepare, teaching

ROWS = 6  # shown in full; longer data keep their first rows and their last
X_, Y_, W_ = r"\mathbf{X}", r"\mathbf{Y}", r"\hat{\boldsymbol{w}}"
XT = X_ + r"^{\mathrm{T}}"


def _latex_of(value: float, digits: int = 6, twos: int = 0) -> str:
    """value · 2^twos, in LaTeX."""
    whole = Decimal(float(value)) * Decimal(2) ** int(twos)
    if whole and abs(tens := whole.adjusted()) > 300:
        lead, power = format_number(float(whole.scaleb(-tens)), digits), str(tens)
    else:
        lead, _, power = format_number(float(whole), digits).partition("e")
    return lead.replace("−", "-") + (rf" \times 10^{{{power}}}" if power else "")


def _some(count: int) -> list[int | None]:
    return list(range(count)) if count <= ROWS else [0, 1, 2, None, count - 1]


def _matrix(rows: int, columns: int, entry: Callable[[int, int], str]) -> str:
    lines = [
        [
            r"\vdots" if i is None else r"\cdots" if j is None else entry(i, j)
            for j in _some(columns)
        ]
        for i in _some(rows)
    ]
    return r"\begin{pmatrix} " + r" \\ ".join(map(" & ".join, lines)) + r" \end{pmatrix}"


def _unknowns(d: int) -> str:
    return _matrix(
        d + 1, 1, lambda k, _: f"w_{{{k + 1}}}" if k < d else rf"\textcolor{{{LINE}}}{{b}}"
    )


def written_out(xs: Any, ys: Any = None) -> Markdown:
    """X, ŵ and Y with their entries and shapes, and the column of ones marked."""
    data = prepare(xs, ys)
    (m, d), one = data.X.shape, rf"\textcolor{{{LINE}}}{{\mathbf{{1}}}}"
    parts = [
        (X_, m, d + 1, _matrix(m, d + 1, lambda i, j: _latex_of(data.X[i, j]) if j < d else one)),
        (W_, d + 1, 1, _unknowns(d)),
        (Y_, m, 1, _matrix(m, 1, lambda i, _: _latex_of(data.y[i]))),
    ]
    line = r" \qquad ".join(
        rf"\underset{{{rows} \times {columns}}}{{{name}}} = {matrix}"
        for name, rows, columns, matrix in parts
    )
    caption = tr(
        "The columns of $\\mathbf{X}$: {names}, and last the column of ones, which multiplies $b$.",
        names=", ".join(map(escaped, data.x_names)),
    )
    return Markdown(f"$${line}$$\n\n{caption}")


def worked(xs: Any, ys: Any = None) -> Markdown:
    """For one feature, (C) and (9) with every sum tabulated. For more, the normal equations."""
    result = fit(xs, ys)
    parts = _line(result) if len(result.w) == 1 else _normal_equations(result)
    return Markdown("\n\n".join(parts))


def _scaled(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    twos = np.frexp(abs(table).max(axis=0))[1]
    return np.ldexp(table, -twos), twos


def _line(result: Fit) -> list[str]:
    data, m = result.data, len(result.residuals)
    table, (p, q) = _scaled(np.column_stack([data.X, data.y]))
    means = table[0] + np.mean(table - table[0], axis=0)
    (x, y), (dx, dy) = table.T, (table - means).T
    digits = min(15, 6 + int(np.log10(1 + abs(means[0]) / dx.std() / 10)))  # for b's cancellation
    columns = {
        "x_i": (x, p),
        "y_i": (y, q),
        r"x_i - \bar{x}": (dx, p),
        r"y_i - \bar{y}": (dy, q),
        r"(x_i - \bar{x})(y_i - \bar{y})": (dx * dy, p + q),
        r"(x_i - \bar{x})^2": (dx * dx, 2 * p),
    }
    sums = [_latex_of(column.sum(), digits, twos) for column, twos in columns.values()]
    sums[2:4] = "0", "0"
    rows = [["i", *columns]]
    for i in _some(m):
        if i is None:
            rows.append([r"\vdots"] * 7)
        else:
            cells = [_latex_of(column[i], digits, twos) for column, twos in columns.values()]
            rows.append([str(i + 1), *cells])
    lines = [
        "| " + " | ".join(f"${cell}$" for cell in row) + " |" for row in [*rows, [r"\Sigma", *sums]]
    ]
    lines.insert(1, "|--:" * 7 + "|")
    w, b = _latex_of(result.w[0], digits), _latex_of(result.b, digits)
    x_bar, y_bar = _latex_of(means[0], digits, p), _latex_of(means[1], digits, q)
    product = r" \cdot ".join(f"({part})" if part[0] == "-" else part for part in (w, x_bar))
    *_, above, below = columns
    return [
        tr("Here $x$ is {x} and $y$ is {y}.", x=escaped(data.x_names[0]), y=escaped(data.y_name)),
        rf"$$m = {m}, \qquad \bar{{x}} = {x_bar}, \qquad \bar{{y}} = {y_bar}$$",
        "\n".join(lines),
        rf"$$(\mathrm{{C}}) \quad w = \frac{{\sum {above}}}{{\sum {below}}}"
        rf" = \frac{{{sums[4]}}}{{{sums[5]}}} = {w}$$",
        rf"$$(9) \quad b = \bar{{y}} - w \bar{{x}} = {y_bar} - {product} = {b}$$",
    ]


def _normal_equations(result: Fit) -> list[str]:
    data, n = result.data, len(result.w) + 1
    table, twos = _scaled(np.column_stack([teaching.design_matrix(data.X), data.y]))
    sums, w_hat = table.T @ table, [*result.w, result.b]
    # Enough digits for a calculator to solve the system as it is printed.
    digits = int(np.clip(6 + np.log10(np.linalg.cond(sums[:n, :n])), 6, 15))
    XtX = _matrix(n, n, lambda i, j: _latex_of(sums[i, j], digits, twos[i] + twos[j]))
    XtY = _matrix(n, 1, lambda i, _: _latex_of(sums[i, n], digits, twos[i] + twos[n]))
    solution = _matrix(n, 1, lambda k, _: _latex_of(w_hat[k], digits if digits > 12 else 6))
    return [
        written_out(data).data,
        tr("Multiply two columns entry by entry, and add up. Each pair gives one number here:"),
        rf"$${XT}{X_} = {XtX}, \qquad {XT}{Y_} = {XtY}$$",
        tr("The gradient (27) is zero where the normal equations hold:"),
        rf"$${XtX} {_unknowns(n - 1)} = {XtY}$$",
        tr("The columns are independent, so there is exactly one solution:"),
        rf"$${_unknowns(n - 1)} = ({XT}{X_})^{{-1}} {XT}{Y_} = {solution}$$",
        escaped(result.equation),
    ]
