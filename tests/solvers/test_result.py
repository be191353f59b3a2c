"""Predictions, and how a result shows itself."""

import html
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from linreg_helpers.data.builtin import anscombe, blackboard, penguins
from linreg_helpers.errors import InputError
from linreg_helpers.solvers import METHODS, fit, prepare

TABLE = pd.DataFrame({"a": [1, 2, 3, 5], "c": [0, 1, 0, 4]})
PLANE = TABLE, 2 * TABLE.a - 3 * TABLE.c + 1


def text_runs(result):
    return [html.unescape(run) for run in re.split("<[^>]*>", result._repr_html_())]


def test_predictions_keep_their_digits_far_from_zero():
    x = 10**15 + np.array([1, 2, 3])
    assert fit(x, [1, 2, 2]).predict(x) == pytest.approx([7 / 6, 10 / 6, 13 / 6], rel=1e-15)


@pytest.mark.parametrize("method", ["auto", "exact"])
def test_predict_takes_numbers_rows_and_named_columns(method):
    assert fit([0, 1], [1, 3], method=method).predict(5) == 11
    plane = fit(*PLANE, method=method)
    shuffled = pd.DataFrame({"note": ["text"], "c": [1], "a": [10]})
    for xs in ([10, 1], [[10, 1]], shuffled, shuffled.iloc[0]):
        assert plane.predict(xs).tolist() == [18]
    assert plane.predict(TABLE[:0]).shape == (0,)


@pytest.mark.parametrize(
    ("xs", "message"),
    [
        ([1, 2, 3], "columns in x is 1, but the fit needs 2"),
        ([[1, np.nan]], "missing.*“c”"),
        (np.ma.array([1, 2], mask=[0, 1]), "missing"),
        (TABLE.rename(columns={"c": "d"}), "each of “c”"),
        ([[1e308, -1e308]], "range"),
        ([[2**60 + 1, 0]], "more digits"),
    ],
)
def test_predict_checks_its_input(xs, message):
    with pytest.raises(InputError, match=message):
        fit(*PLANE).predict(xs)


def test_six_digits():
    assert repr(fit(blackboard())) == "Fit(w=[0.5], b=0.666667, mse=0.0555556, r2=0.75)"
    assert fit(penguins()).equation == "body mass (g) = 49.6856 · flipper length (mm) − 5780.83"
    assert fit(*PLANE).equation == "y = 2 · a − 3 · c + 1"
    assert fit([1, 2], [1700000001] * 2).equation == "y = 0 · x + 1700000001"
    assert fit([1, 2], [-2, -4], intercept=False).equation == "y = −2 · x"


@pytest.mark.parametrize("method", METHODS)
def test_rounding_noise_is_not_shown(method):
    result = fit([0.1, 0.2, 0.3, 0.7], [0.3, 0.6, 0.9, 2.1], method=method)
    assert repr(result).startswith("Fit(w=[3], b=0, mse=0, r2=1)")
    result = fit([0.1, 0.2, 0.3], [1, 4, 1], method=method)
    assert repr(result).startswith("Fit(w=[0], b=2, mse=2, r2=0)")


def test_small_numbers_that_matter_are_shown():
    data = anscombe()
    assert fit(data.X, data.y * 1e-17).equation == "y = 5.00091e-18 · x + 3.00009e-17"


def test_the_equation_is_usable_with_timestamps():
    x = 1_700_000_000_000 + 7000 * np.arange(5)
    result = fit(x, [20, 22, 23, 27, 29])
    w, b = map(float, re.fullmatch(r"y = (\S+) · x − (\S+)", result.equation).groups())
    assert w * x - b == pytest.approx(result.predict(x), abs=0.01)


@pytest.mark.parametrize("name", ["price ($) per m² ($)", r"\(a\) <b>&amp;  {name}", "重量"])
def test_names_appear_as_typed_and_out_of_reach_of_mathjax(name):
    runs = text_runs(fit(replace(blackboard(), x_names=(name,), y_name=name)))
    assert "".join(runs).count(name) == 3
    assert all(len(run) == 1 for run in runs if "$" in run or "\\" in run)


def test_the_table_shows_notes_and_an_undefined_r2():
    data = replace(blackboard(), y=np.ones(3), notes=("Left out <2> rows.",))
    assert {"MSE", "R²", "undefined", "Left out <2> rows."} <= set(text_runs(fit(data)))


@pytest.mark.parametrize("method", ["auto", "exact"])
@pytest.mark.parametrize("labels", [[0, 1], [1, 0], [2020, 2021], [1, 2], [0, "c"]])
def test_predict_goes_by_whole_number_labels_too(labels, method):
    table, y = TABLE.set_axis(labels, axis=1), PLANE[1]
    turned = table[labels[::-1]]
    for result in (fit(table, y, method=method), fit(prepare(table, y), method=method)):
        for xs in (table, turned, prepare(turned, y), table.to_numpy()):
            assert result.predict(xs).tolist() == y.tolist()
        assert result.predict(turned.iloc[3]).tolist() == [y[3]]
        with pytest.raises(InputError, match="exactly one column"):
            result.predict(table.rename(columns={labels[1]: 7}))


def test_predict_goes_by_position_where_one_side_has_no_labels():
    y = PLANE[1].tolist()
    turned = pd.DataFrame(TABLE.to_numpy())[[1, 0]]
    assert fit(turned.to_numpy(), y).predict(turned).tolist() == y
    assert fit(*PLANE).predict(pd.DataFrame(TABLE.to_numpy())).tolist() == y
    assert fit(*PLANE).predict(pd.Series([10, 1])).tolist() == [18]
