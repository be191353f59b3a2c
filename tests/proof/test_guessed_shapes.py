"""A guessed shape never makes a line wrong: 0, I, a list in brackets, and a value at a point."""

from fractions import Fraction
from random import Random

import pytest

from linreg_helpers.formula import ShapeError
from linreg_helpers.proof import check, evaluate

# Formulas by their shape, with X of m × n.
FORMULAS = {
    ("n", "1"): ["v", "X^T Y", "A v"],
    ("m", "1"): ["Y", "X v"],
    ("1", "n"): ["v^T", "Y^T X"],
    ("n", "n"): ["A", "X^T X"],
    ("m", "n"): ["X", "X A"],
    ("n", "m"): ["X^T"],
    ("1", "1"): ["c", "v^T v"],
}


def zero(random, shape, depth):
    """A way to write the zero of this shape."""
    if depth == 0:
        return "0"
    rows, columns = shape
    ways = [
        f"({zero(random, shape[::-1], depth - 1)})^T",
        f"2 * ({zero(random, shape, depth - 1)})",
        f"({zero(random, shape, depth - 1)} - 0)",
    ]
    for (down, across), texts in FORMULAS.items():
        if down == rows and across != "1":
            ways.append(f"{random.choice(texts)} * ({zero(random, (across, columns), depth - 1)})")
        if across == columns and down != "1":
            ways.append(f"({zero(random, (rows, down), depth - 1)}) * {random.choice(texts)}")
    return random.choice(ways)


@pytest.mark.parametrize("seed", range(4))
def test_zero_takes_the_shape_that_fits(seed):
    random = Random(seed)
    for shape, texts in FORMULAS.items():
        text, nothing = random.choice(texts), zero(random, shape, random.randint(1, 2))
        assert check(f"{text} + {nothing}", text), (text, nothing)
        assert check(f"{text} = {nothing}").status == "refuted", (text, nothing)


@pytest.mark.parametrize(
    "line",
    [
        "[X; sqrt(lambda) I]^T [y; 0] = X^T y",
        "[X, 0; 0, I]^T [X, 0; 0, I] = [X^T X, 0; 0, I]",
        "||[y; 0] - [X; sqrt(lambda) I] w||^2 = ||y - X w||^2 + lambda ||w||^2",
        "(X^T X + sqrt(lambda) sqrt(lambda) I)^-1 = (X^T X + lambda I_d)^-1",
        "v + X^T 0 = v",
    ],
)
def test_in_a_block_too(line):
    assert check(line)


@pytest.mark.parametrize("line", ["[1; 0] = [1; 0; 0]", "X + 0 = Y", "[1, 4] = [1; 4]"])
def test_a_shape_that_was_written_is_kept(line):
    with pytest.raises(ShapeError):
        check(line)


@pytest.mark.parametrize("names", ["E", "E(w, b)", "E_{(w,b)}"])
def test_a_list_may_be_a_column_or_a_point(names):
    random, names = Random(names), {names: "sum((y_i - w x_i - b)^2)"}
    xs, ys = [1, 2, 4], [3, 1, 7]
    w, b = (Fraction(random.randint(-9, 9), 2) for _ in range(2))
    residuals = [y - w * x - b for x, y in zip(xs, ys, strict=True)]
    slopes = [-2 * sum(map(Fraction.__mul__, residuals, xs)), -2 * sum(residuals)]

    def value(text):
        return evaluate(text.replace("P", f"({w}, {b})"), names=names, x=xs, y=ys)

    assert value("EP") == sum(r**2 for r in residuals)
    assert value("∂E/∂wP") == value("dEP/dw") == slopes[0]
    assert value(r"\frac{\partial E}{\partial b}P") == slopes[1]
    assert list(value("∇EP")) == slopes
    assert check(f"({w}, {b})", f"[{w}; {b}]") and check(f"({w}, {b})", f"[{w}, {b}]")
    assert check(f"({w}, {b})", f"[{w}; {b} + 1]").status == "refuted"
