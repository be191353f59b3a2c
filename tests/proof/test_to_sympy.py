"""Converting to SymPy gives the right value or a clear refusal, on every allowed SymPy."""

import pytest

import linreg_helpers as lh
from linreg_helpers.formula import FormulaError, LimitError, read, to_sympy


@pytest.mark.parametrize(
    "text",
    [
        "diff(v^T (A + B)^2 v, v)",
        "diff((A + B)^3 v, v)",
        "wvec^T xvec_i + b",
        "sum((y_i - xhat_i^T what)^2)",
        "[w, b; b, m]^-2",
    ],
)
def test_the_value_is_kept(text):
    assert lh.check(text, lh.given(text, "Start.").rhs)


def test_a_derivative_that_sympy_cannot_take_is_refused():
    with pytest.raises(FormulaError, match="no form"):
        to_sympy(read("diff((w A + B)^2, w)"))


@pytest.mark.parametrize("text", ["[w, b, c; b, m, u; c, t, u]^12", "(v^T (A + B)^11 v) v"])
def test_too_much_work_is_refused(text):
    with pytest.raises(LimitError, match="too large"):
        to_sympy(read(text))
