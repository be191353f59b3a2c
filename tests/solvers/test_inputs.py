"""Input as people have it: a right answer, or an error that names the cause."""

import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy

from linreg_helpers.data.builtin import blackboard
from linreg_helpers.data.dataset import DataSet
from linreg_helpers.errors import InputError
from linreg_helpers.solvers import METHODS, PrecisionError, fit, prepare

X, Y = [1, 2, 3], [1, 2, 2]
NANOSECONDS = [1_700_000_000_000_000_001 + 100 * k for k in range(3)]


@pytest.mark.parametrize("method", ["auto", "exact"])
@pytest.mark.parametrize(
    "xs",
    [
        (1, 2, 3),
        range(1, 4),
        [[1], [2], [3]],
        [True, 2.0, Fraction(3)],
        [Decimal("1.0"), Decimal(2), np.int8(3)],
        [sympy.Integer(1), sympy.Rational(2), sympy.Float(3)],
        np.ma.array(X, mask=False),
        pd.Index(X),
        pd.DataFrame({"a": pd.array(X, "Int64")}),
        *(np.array(X, kind) for kind in ("i1", "u1", ">i4", "u8", "f2", "f4", "g", "O")),
        *(pd.Series(X, dtype=kind) for kind in ("Int8", "Float32", "object")),
    ],
)
def test_containers_and_number_types(xs, method):
    result = fit(xs, Y, method=method)
    assert result.w.shape == (1,) and (result.w[0], float(result.b)) == (0.5, 2 / 3)


def test_iterators_and_booleans():
    assert fit(iter([False, True, True]), (k for k in [1, 2, 4])).w == [2]


@pytest.mark.parametrize("method", ["auto", "exact"])
@pytest.mark.parametrize(
    ("xs", "ys", "message"),
    [
        ([1, np.nan, 3], Y, r"missing.*“x”, row 2 "),
        (X, [None, 2, None], r"missing.*“y”, rows 1, 3 "),
        ([[1, 1], [2, 5], [3, None]], Y, r"missing.*column “x₂”, row 3 "),
        (np.ma.array(X, mask=[0, 1, 0]), Y, r"missing.*row 2 "),
        (X, np.ma.array(Y, mask=[0, 0, 1]), r"missing.*“y”, row 3 "),
        (list(np.ma.array([[1], [2], [3]], mask=[1, 0, 0])), Y, r"missing.*row 1 "),
        ([1, np.ma.masked, 3], Y, r"missing.*row 2 "),
        (pd.Series([1, None, 3], dtype="Int64", name="age"), Y, r"missing.*“age”, row 2 "),
        (pd.Series([True, None, False], dtype="boolean"), Y, "missing"),
        ([1, Decimal("NaN"), 3], Y, "missing"),
        ([1, 2, -np.inf], Y, r"infinite.*row 3 "),
        ([1, "2", 3], Y, r"text, such as “2”.*row 2 "),
        (pd.DataFrame({"a": X, "kind": list("pqr")}), Y, r"text.*column “kind”"),
        ([1, 2, 3 + 1j], Y, r"complex.*row 3 "),
        (np.array(X, "datetime64[ns]"), Y, "dates"),
        (X, np.array(Y, "timedelta64[s]"), "durations"),
        (pd.Series(pd.date_range("2024", periods=3, tz="UTC")), Y, "dates"),
        ([[1, 2], [3], [4, 5]], Y, r"differ in length.*row 2"),
        (np.zeros((3, 1, 1)), Y, "shape"),
        ({1, 2, 3}, Y, "type set"),
        ("123", Y, "type str"),
        (None, Y, "type NoneType"),
        (X, None, "both"),
        (blackboard(), Y, "one data set alone"),
        ([], [], "empty"),
        (X, [1, 2], "lengths differ: x has length 3 .* y has 2"),
        ([X, Y], Y, "transpose"),
        (X, [[1, 2]] * 3, "y has 2 columns"),
        (pd.Series(X, list("abc")), pd.Series(Y, list("acb")), "indexes.*row 2.*“b”.*“c”"),
        (DataSet(np.array([[1], [np.nan]]), np.ones(2), ("t",), "u"), None, "missing.*“t”"),
    ],
)
def test_bad_input_names_its_cause(xs, ys, message, method):
    with pytest.raises(InputError, match=message):
        fit(xs, ys, method=method)


@pytest.mark.parametrize(
    "xs",
    [
        NANOSECONDS,
        np.array(NANOSECONDS, np.uint64),
        pd.Series(NANOSECONDS, dtype="Int64"),
        pd.DataFrame({"t": NANOSECONDS, "u": [0.5, 0.25, 1.0]}),
        [[t, u] for t, u in zip(NANOSECONDS, [0.5, 0.25, 1.0], strict=True)],
        [Decimal(t) / 10**9 for t in NANOSECONDS],
    ],
)
def test_digits_that_float64_would_lose_are_refused_but_work_in_fractions(xs):
    with pytest.raises(PrecisionError, match="more digits.*Subtract"):
        fit(xs, X)
    assert fit(xs, X, method="exact").sse == 0


@pytest.mark.parametrize("step", [10**9, 10**15 + 1])
def test_long_integers_are_fitted_where_rounding_does_no_harm(step):
    xs = 1_700_000_000 * 10**9 + step * np.arange(3)
    assert fit(xs, X).w[0] == pytest.approx(1 / step, rel=1e-12, abs=0)


@pytest.mark.parametrize("extreme", [10**400, Decimal("1e400"), Decimal("1e-999999999")])
def test_numbers_beyond_float64(extreme):
    with pytest.raises(PrecisionError):
        prepare([0, extreme], [1, 2])


def test_names():
    assert prepare(X, Y).x_names == ("x",)
    assert prepare(pd.DataFrame([[1, 2]]), [3]).x_names == ("x₁", "x₂")
    table = pd.DataFrame({"a": X, 2020: Y, "c": X})
    data = prepare(table[["a", 2020]], table["c"])
    assert (data.x_names, data.y_name) == (("a", "2020"), "c")


@pytest.mark.parametrize("method", METHODS)
def test_the_callers_arrays_are_only_read(method):
    xs = np.linspace(100, 101, 9 if method == "exact" else 30_000)
    ys = np.sqrt(xs)
    xs.flags.writeable = ys.flags.writeable = False
    assert not np.shares_memory(fit(xs, ys, method=method).residuals, ys)
    assert not np.shares_memory(prepare(xs, ys).X, xs)


def test_settings_are_checked():
    with pytest.raises(InputError, match="no method 'svd'.*'qr'"):
        fit(X, Y, method="svd")
    with pytest.raises(InputError, match="intercept must be True"):
        fit(X, Y, "qr")


@pytest.mark.parametrize("method", ["auto", "exact"])
def test_categories_are_refused_and_the_line_that_is_offered_works(method):
    table = pd.DataFrame({"size": [1, 2, 3, 4, 5], "site": pd.Categorical([1, 2, 3, 1, 2])})
    y = [2, 14, 11, 8, 20]
    for x in table, table.site, table.site.array:
        with pytest.raises(InputError, match="categories in column") as refused:
            fit(x, y, method=method)
    line, names = re.search(r"x = .*?\)", str(refused.value))[0], {"pd": pd, "x": table}
    exec(line, names)
    assert fit(names["x"], y, method=method).w.tolist() == [2, 10, 5]
    assert len(fit(table[["size"]], y, method=method).predict(table)) == 5


def test_a_refusal_in_a_cell_shows_its_message_and_no_traceback():
    code = "import linreg_helpers as lh; lh.fit([1, 2], [3])"
    command = [sys.executable, "-m", "IPython", "--quick", "--HistoryManager.enabled=0", "-c", code]
    shown = subprocess.run(command, capture_output=True, text=True).stdout
    assert "The lengths differ" in shown and "Traceback" not in shown and ".py" not in shown
