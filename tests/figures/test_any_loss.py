"""Losses that a student writes, against their minima worked out by other means."""

import itertools

import numpy as np
import pytest
import sympy
from scipy.optimize import least_squares
from sympy import Abs, IndexedBase, Max, Piecewise, Sum, exp, log, sqrt

import linreg_helpers as lh
from linreg_helpers.symbols import E, X, Y, b, c, i, j, lam, m, w, w_hat, x, x_bar, y
from linreg_helpers.symbols import residual as e

XS, YS = np.array([1.0, 2, 3, 5, 6, 8, 9]), np.array([1.2, 2.6, 2.9, 5.5, 5.7, 19, 9.4])
WEIGHTS = np.array([1, 2, 0, 1, 3, 0.1, 1])
r, n = IndexedBase("r"), sympy.Symbol("n")
a, t, k = sympy.symbols("a t k")


def over_points(term):
    return Sum(term, (i, 1, m))


def best(figure):
    """Press Best fit."""
    values = figure.scene.values(figure.scene.start)
    figure.restore({name: values[f"best_{name}"] for name in "wh" if name in values})
    return figure


def remark(figure):
    values = figure.scene.values(figure.memento())
    remarks = [each for each in figure.scene.readouts if each.kind != "readout"]
    return next(each.text for each in remarks if each.when.scalar(values))


def solved(first, second, ys, penalty=0):
    A = np.column_stack([first, second])
    return np.linalg.solve(A.T @ A + np.diag([penalty, 0]), A.T @ ys)


LINE = np.polyfit(XS, YS, 1)
QUADRATIC = {
    "E": (E, {}, "wb", LINE),
    "a mean over n": (Sum((y[j] - w * x[j] - b) ** 2, (j, 1, n)) / (2 * n), {}, "wb", LINE),
    "multiplied out": (over_points(sympy.expand(e**2)), {}, "wb", LINE),
    "b as the slope": (over_points((a + b * x[i] - y[i]) ** 2), {}, "ba", LINE),
    "the scene's letters": (over_points((y[i] - k * x[i] - t) ** 2), {}, "kt", LINE),
    "ridge": (E + lam * w**2, {lam: 30}, "wb", solved(XS, XS**0, YS, 30)),
    "weights": (
        over_points(r[i] * e**2),
        {r: WEIGHTS},
        "wb",
        np.polyfit(XS, YS, 1, w=WEIGHTS**0.5),
    ),
    "relative": (over_points((e / y[i]) ** 2), {}, "wb", np.polyfit(XS, YS, 1, w=1 / YS)),
    "log y": (
        over_points((log(y[i]) - w * x[i] - b) ** 2),
        {},
        "wb",
        np.polyfit(XS, np.log(YS), 1),
    ),
    "root x": (over_points((y[i] - w * sqrt(x[i]) - b) ** 2), {}, "wb", np.polyfit(XS**0.5, YS, 1)),
    "centred": (E.xreplace({x[i]: x[i] - x_bar}), {}, "wb", [LINE[0], YS.mean()]),
    "no intercept": (
        over_points((y[i] - w * x[i] ** 2 - b * x[i]) ** 2),
        {},
        "wb",
        solved(XS**2, XS, YS),
    ),
    "a given letter": (over_points((e - c) ** 2), {"c": 2}, "wb", LINE - [0, 2]),
}


@pytest.mark.parametrize("kind", QUADRATIC)
def test_the_best_fit_of_a_quadratic_loss_is_numpys(kind):
    loss, values, letters, expected = QUADRATIC[kind]
    figure = best(lh.explore(XS, YS, loss=loss, values=values))
    assert [getattr(figure, letter) for letter in letters] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("shift", [0, 2000, 1.7e9])
def test_absolute_and_pinball_losses_reach_the_best_line_through_two_points(shift):
    lines = [np.polyfit(XS[[*two]], YS[[*two]], 1) for two in itertools.combinations(range(7), 2)]
    misses = np.array([YS - np.polyval(line, XS) for line in lines])
    for term, costs in (
        (Abs(e), abs(misses)),
        (Max(0.8 * e, -0.2 * e), np.maximum(0.8 * misses, -0.2 * misses)),
    ):
        figure = lh.explore(XS + shift, YS, loss=over_points(term))
        assert figure.best_loss == pytest.approx(costs.sum(axis=1).min(), rel=1e-5)


def test_hubers_gradient_is_zero_at_its_best_fit():
    delta = sympy.Symbol("delta", positive=True)
    term = Piecewise((e**2 / 2, Abs(e) <= delta), (delta * (Abs(e) - delta / 2), True))
    figure = best(lh.explore(XS, YS, loss=over_points(term)))
    pulls = np.clip(YS - figure.w * XS - figure.b, -1, 1)
    assert figure.delta == 1 and [pulls @ XS, pulls.sum()] == pytest.approx([0, 0], abs=1e-4)


def test_the_curve_is_the_one_that_the_loss_fits():
    figure = lh.explore(XS, YS, w=0.2, b=0.5, loss=QUADRATIC["log y"][0])
    assert figure.loss == pytest.approx(np.sum((np.log(YS) - 0.2 * XS - 0.5) ** 2))
    assert figure.mse == pytest.approx(np.mean((YS - np.exp(0.2 * XS + 0.5)) ** 2))
    assert figure.scene.figure.axes[0].get_title() == "f(x) = exp(w x + b)"


def test_a_model_that_is_not_linear_in_its_unknowns():
    xs = np.arange(0, 500, 50)
    figure = best(
        lh.explore(xs, 300 * np.exp(-0.01 * xs), loss=over_points((y[i] - a * exp(-k * x[i])) ** 2))
    )
    assert (figure.a, figure.k) == pytest.approx((300, 0.01), rel=1e-5)


def test_a_loss_with_no_residual_needs_its_curve():
    score = w * x[i] + b
    poisson = over_points(exp(score) - y[i] * score)
    with pytest.raises(lh.InputError, match="curve="):
        lh.explore(XS, YS, loss=poisson)
    figure = best(lh.explore(XS, YS, loss=poisson, curve=exp(score)))
    misses = YS - np.exp(figure.w * XS + figure.b)
    assert [misses @ XS, misses.sum()] == pytest.approx([0, 0], abs=1e-3)


@pytest.mark.parametrize(
    ("xs", "ys", "many"), [([2, 2, 2], [1, 2, 4], 1), ([0, 0, 1, 1], [0, 1, 0, 1], 1), (XS, YS, 0)]
)
def test_many_best_fits_are_told_from_one(xs, ys, many):
    assert ("one of many" in remark(lh.explore(xs, ys, loss=over_points(Abs(e))))) == many


def test_the_creases_of_the_absolute_loss_are_where_a_residual_is_zero():
    scene = lh.explore(XS, YS, loss=over_points(Abs(e))).scene
    [mark] = [m for m in scene.marks if m.axes is scene.figure.axes[1] and m.kind == "path"]
    _, ws, bs = np.moveaxis(mark.formula(scene.values(scene.start)), -1, 0)
    assert ws * XS[:, None] + bs == pytest.approx(YS[:, None] + 0 * ws) and np.ptp(ws, axis=1).all()
    assert scene.notes and not lh.explore(XS, YS, loss=over_points(Abs(e) ** 3)).scene.notes


@pytest.mark.parametrize(
    ("loss", "letter", "expected"),
    [
        (over_points((y[i] - w * x[i]) ** 2), "w", XS @ YS / (XS @ XS)),
        (over_points((y[i] - w * x[i]) ** 2) + lam * w**2, "w", XS @ YS / (XS @ XS + 1)),
        (over_points((y[i] - b) ** 2), "b", YS.mean()),
        (over_points(Abs(y[i] - c)), "c", np.median(YS)),
    ],
)
def test_a_loss_in_one_unknown(loss, letter, expected):
    figure = best(lh.explore(XS, YS, loss=loss))
    assert getattr(figure, letter) == pytest.approx(expected, abs=1e-5)
    assert "No fit in the picture" in remark(figure) and figure.picture(dpi=20)


# Each curve, the unknowns from which its data are made, and the range of x.
CURVES = {
    "Michaelis and Menten's": (w * x[i] / (b + x[i]), (200, 0.06), (0.02, 1.1)),
    "a wide saturation": (w * x[i] / (b + x[i]), (0.003, 4000), (100, 20000)),
    "decay": (w * exp(-b * x[i]), (5000, 0.002), (0, 2000)),
    "growth by calendar year": (w * exp(b * x[i]), (1e-25, 0.03), (1950, 2020)),
    "a power law": (w * x[i] ** b, (0.2, 1.5), (50, 6000)),
    "a power law from zero": (w * x[i] ** b, (2, 1.5), (0, 5)),
    "charging": (w * (1 - exp(-x[i] / b)), (5, 0.004), (0.001, 0.02)),
    "a logistic": (1 / (1 + exp(-w * (x[i] - b))), (0.4, 170), (155, 185)),
    "a peak": (exp(-((x[i] - b) ** 2) / w**2), (6, 520), (500, 540)),
    "Hill's": (x[i] ** w / (b**w + x[i] ** w), (2.8, 26), (2, 90)),
    "Arrhenius's": (w * exp(-b / x[i]), (1e9, 6000), (290, 360)),
    "a hyperbola": (w / (x[i] + b), (30, -1.5), (2, 12)),
    "a logarithm": (w * log(x[i] + b), (3, -9), (10, 40)),
    "a wave": (w * sympy.sin(b * x[i]), (2, 3.7), (0, 6)),
    "a damped wave": (exp(-w * x[i]) * sympy.cos(b * x[i]), (0.3, 4), (0, 6)),
    "one rate": (exp(-w * x[i]), (0.02,), (0, 200)),
    "one frequency": (sympy.sin(w * x[i]), (5,), (0, 4)),
}


def check_against_scipy(curve, start, xs, ys):
    """SciPy starts from the truth, which the figure is not told."""
    function = sympy.lambdify([c, *(w, b)[: len(start)]], curve.xreplace({x[i]: c}))
    found = least_squares(lambda at: function(xs, *at) - ys, start, x_scale=np.abs(start))
    figure = best(lh.explore(xs, ys, loss=over_points((y[i] - curve) ** 2)))
    assert figure.best_loss == figure.loss == pytest.approx(2 * found.cost, rel=1e-5)
    assert "No fit in the picture" in remark(figure)


@pytest.mark.parametrize("kind", CURVES)
def test_the_least_loss_of_a_nonlinear_curve_is_scipys(kind):
    curve, truth, span = CURVES[kind]
    xs, chance = np.linspace(*span, 20), np.random.default_rng(len(kind))
    ys = sympy.lambdify([c, *(w, b)[: len(truth)]], curve.xreplace({x[i]: c}))(xs, *truth)
    check_against_scipy(curve, truth, xs, ys + chance.normal(0, 0.1 * ys.std(), len(xs)))


def test_a_saturation_curve_with_poles_near_its_data():
    ys = np.array([3, 5, 7, 8, 9, 10])
    check_against_scipy(w * x[i] / (b + x[i]), (18, 5), np.arange(1, 7), ys)


@pytest.mark.parametrize(
    ("loss", "options", "cause"),
    [
        ("sum((y_i - w x_i - b)^2)", {}, "SymPy expression"),
        (((Y - X * w_hat).T * (Y - X * w_hat)), {}, "matrices"),
        (e**2, {}, "sums over the points"),
        (over_points((y[i] - x[i]) ** 2), {}, "has 0"),
        (over_points((e - c * x[i] ** 2) ** 2), {}, "has 3: b, c, w"),
        (E + sympy.Symbol("w") ** 2, {}, "share a name"),
        (over_points(r[i] * e**2), {}, "each of the 7 points"),
        (over_points(r[i] * e**2), {"values": {r: [1, 2]}}, "each of the 7 points"),
        (E + lam * w**2, {"values": {lam: -1}}, "cannot be negative"),
        (E, {"values": {lam: 1}}, "no letter lambda"),
        (Sum(e**2, (i, 0, m - 1)), {}, "over all the points"),
        (E + x[i], {}, "outside its sum"),
        (-E, {}, "no minimum"),
        (over_points(e), {}, "which curve"),
        (over_points(log(1 + exp(-y[i] * (w * x[i] + b)))), {}, "which curve"),
        (over_points((log(y[i] - 2) - w * x[i] - b) ** 2), {}, "no real value"),
        (over_points(sympy.gamma(1 + e**2)), {}, "cannot draw gamma"),
        (E + over_points((y[i] - w * x[i]) ** 2), {}, "which curve"),
        (None, {"curve": w * x[i] + b}, "go with loss="),
    ],
)
def test_what_cannot_be_drawn_is_refused_by_its_cause(loss, options, cause):
    with pytest.raises(lh.InputError, match=cause):
        lh.explore(XS, YS, loss=loss, **options)


def test_too_many_rows_are_refused():
    with pytest.raises(lh.InputError, match="up to 2000 points"):
        lh.explore(lh.noisy_line(2001), loss=E)
