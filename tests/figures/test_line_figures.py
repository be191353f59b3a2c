"""The numbers that figures show, against exact fractions, NumPy and the lessons' own formulas."""

import io
import logging
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import linreg_helpers as lh
from linreg_helpers.symbols import E, lam, w

OF_ONE_FEATURE = [
    lh.explore, lh.fit_by_eye, lh.slices, lh.zero_lines, lh.pivot, lh.squeeze, lh.ridge, lh.descent,
    lh.residual_plot, lh.turn_and_lift,
]  # fmt: skip
AWKWARD = {
    "timestamps": (1_700_000_000_000 + 3_600_000 * np.arange(5), [20, 22, 23, 27, 28]),
    "equal x": ([0.1, 0.1, 0.1], [1, 2, 4]),
    "perfect fit": ([0.1, 0.2, 0.3], [0.3, 0.6, 0.9]),
    "flat y": ([1, 2, 4], [0.1, 0.1, 0.1]),
    "one point": ([0], [0]),
}


def exact_mse(xs, ys, w, b):
    pairs = zip(map(Fraction, map(float, xs)), map(Fraction, map(float, ys)), strict=True)
    return float(sum((y - Fraction(w) * x - Fraction(b)) ** 2 for x, y in pairs) / len(ys))


def press(figure, label):
    """What a button would set, computed by the NumPy side of the same formulas."""
    [button] = [button for button in figure.scene.buttons if button.label == label]
    values = figure.scene.values(figure.scene.start)
    figure.set(**{name: change.scalar(values) for name, change in button.changes.items()})


@settings(derandomize=True, deadline=None, max_examples=15)
@given(
    st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=1, max_size=6),
    st.sampled_from([0, 2000, 10**9]),
    st.integers(-3, 3),
    st.integers(-3, 3),
)
def test_the_mse_is_exact_for_any_line(points, shift, w, b):
    xs, ys = np.array(points).T + [[shift], [0]]
    figure = lh.explore(xs, ys)
    figure.b, figure.w = b - w * shift, w
    assert (figure.w, figure.b) == (w, b - w * shift)
    assert figure.mse == pytest.approx(exact_mse(xs, ys, figure.w, figure.b), rel=1e-6, abs=1e-12)
    assert 0 <= figure.best_mse <= figure.mse * (1 + 1e-12)


@pytest.mark.parametrize("draw", OF_ONE_FEATURE)
@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_data_give_finite_pictures(draw, kind):
    figure = draw(*AWKWARD[kind])
    values = figure.scene.values(figure.scene.start)
    assert all(np.isfinite(values[name]).all() for name in figure.scene.definitions)
    assert values["mse"] >= 0
    for mark in figure.scene.marks:
        table = mark.formula(values)
        assert np.isfinite(table[table[..., 0] != 0]).all()


def test_a_perfect_fit_has_an_mse_of_zero():
    figure = lh.explore(*AWKWARD["perfect fit"])
    press(figure, "Best fit")
    assert figure.mse == figure.best_mse == 0


def test_rows_that_are_not_drawn_still_count():
    data = lh.noisy_line(5000)
    figure = lh.explore(data, w=1.5, b=-2)
    assert len(figure.points[0]) == 500
    assert figure.mse == pytest.approx(exact_mse(data.X[:, 0], data.y, 1.5, -2), rel=1e-13)
    press(figure, "Best fit")
    assert [figure.w, figure.b] == pytest.approx(np.polyfit(data.X[:, 0], data.y, 1), rel=1e-11)


def test_a_sample_keeps_the_outlier():
    data = lh.noisy_line(5000)
    data.y[6] += 9  # not an extreme y, but the largest residual
    assert data.y[6] in lh.explore(data).points[1]


def test_w_and_b_can_be_set_together():
    figure = lh.explore(lh.penguins())
    figure.set(w=50, b=-5800.1)
    assert (figure.w, figure.b) == (50, -5800.1)


def test_a_long_name_stays_inside_its_panel():
    name = "Household disposable income per capita, after tax (USD)"
    figure = lh.explore(pd.Series([1, 2, 4], name=name), pd.Series([1, 2, 2], name=name))
    drawing = figure.scene.figure
    drawing.draw_without_rendering()
    for axis in (drawing.axes[0].xaxis, drawing.axes[0].yaxis):
        box = axis.label.get_window_extent()
        assert axis.label.get_text().split() == name.split()
        assert box.x0 >= 0 and box.x1 <= 3.7 * 72 and box.y0 >= -2 and box.y1 <= 3.5 * 72


def test_the_tangents_have_the_slopes_5_and_6():
    figure, lesson = lh.slices(lh.blackboard()), lh.lesson(2)
    figure.w, figure.b = -0.25, 1.5
    point = {"x": [1, 2, 3], "y": [1, 2, 2], "w": Fraction(-1, 4), "b": Fraction(3, 2)}
    assert figure.dE_dw == pytest.approx(float(lh.evaluate(lesson.eq5, **point)))
    assert figure.dE_db == pytest.approx(float(lh.evaluate(lesson.eq6, **point)))


def test_the_path_of_descent_is_the_update_repeated():
    figure, xs, ys = lh.descent(lh.blackboard()), np.array([1, 2, 3]), np.array([1, 2, 2])
    for rate in (0.05, 0.2):  # the second diverges
        figure.set(rate=rate, step=40, start_w=-1, start_h=2)
        w, b = -1, 2
        for _ in range(40):
            miss = w * xs + b - ys
            w, b = w - rate * 2 * np.mean(miss * xs), b - rate * 2 * np.mean(miss)
        assert (figure.w, figure.b) == pytest.approx((w, b), rel=1e-9)
        assert figure.picture(dpi=30).startswith(b"\x89PNG")


def test_ridge_solves_its_normal_equations():
    figure, X = lh.ridge(lh.blackboard()), np.array([[1, 1], [2, 1], [3, 1]])
    figure.log_lambda = 0.5
    expected = np.linalg.solve(X.T @ X + 10**0.5 * np.eye(2), X.T @ [1, 2, 2])
    assert [figure.w, figure.b] == pytest.approx(expected)


def test_ridge_with_a_free_intercept_is_the_fit():
    figure = lh.ridge(lh.blackboard(), free_intercept=True)
    figure.log_lambda = 0
    assert [figure.w, figure.b] == pytest.approx([1 / 3, 1])


@pytest.mark.parametrize(
    ("draw", "refused"),
    [
        (lambda: lh.descent(lh.blackboard()), {"rate": [-0.1], "step": [-1, 2.5, 61]}),
        (lh.digits_kept, {"power": [-1, 2.5, 15]}),
        (lambda: lh.squeeze(lh.blackboard()), {"spread": [-1]}),
        (lambda: lh.explore(lh.blackboard(), loss=E + lam * w**2), {"lam": [-1]}),
    ],
)
def test_a_value_for_which_the_readouts_would_be_false_is_refused(draw, refused):
    figure = draw()
    for name, values in refused.items():
        for value in values:
            with pytest.raises(lh.InputError, match="This must be"):
                figure.set(**{name: value})
    assert figure.memento() == figure.scene.start


@pytest.mark.parametrize("draw", [lh.explore, lh.fit_by_eye, lh.slices, lh.zero_lines, lh.pivot])
def test_without_reveal_the_best_fit_waits_for_a_button(draw):
    def giveaways():
        scene = figure.scene
        values = scene.values(figure.memento())
        stars = [mark for mark in scene.marks if mark.kind == "dots"]
        stars = [mark for mark in stars if mark.artists[0].get_marker() == "*"]
        texts = [each for each in scene.readouts if "best_mse" in each.text]
        texts += [each for each in scene.buttons if each.label == "Best fit"]
        return [star.formula(values)[0, 0, 0] for star in stars] + [
            each.when.scalar(values) for each in texts
        ]

    figure = draw(lh.blackboard(), reveal=False)
    assert not any(giveaways())
    figure.revealed = 1
    assert all(giveaways()) and len(giveaways()) >= 2


def test_the_shortest_best_fit_is_the_pseudoinverses():
    figure = lh.many_best_fits()
    press(figure, "Pseudoinverse")
    assert [figure.w, figure.b] == pytest.approx(np.linalg.pinv([[2, 1]] * 3) @ [1, 2, 3])


def test_the_planes_mse_and_best_fit_are_numpys():
    data = lh.penguins(["flipper_length", "bill_length"])
    figure, X = lh.plane(data), np.column_stack([data.X, np.ones(342)])
    figure.set(w1=30, w2=-12)
    assert figure.mse == pytest.approx(np.mean((data.y - X @ [30, -12, figure.b]) ** 2))
    press(figure, "Best fit")
    assert [figure.w1, figure.w2, figure.b] == pytest.approx(np.linalg.lstsq(X, data.y)[0])


def test_the_angle_is_right_at_the_optimum_only():
    figure = lh.projection([1, 2, 3], [1, 3, 2])
    figure.w, figure.b = 1, 1  # the residual is (−1, 0, −2), and the normal is (1, −2, 1)
    assert figure.angle == pytest.approx(np.degrees(np.arcsin(3 / np.sqrt(5 * 6))))
    figure.w = 0.5
    assert figure.angle == 90


def test_the_chord_dips_below_the_saddle_on_the_diagonal():
    figure = lh.chord()
    figure.set(w_P=-1, b_P=-1, w_Q=1, b_Q=1)
    assert (figure.bowl, figure.saddle) == (4, -2)


def test_the_inverse_loses_the_digits_that_fit_keeps():
    figure = lh.digits_kept()
    figure.power = 9
    assert figure.as_written < 2 < 4 < figure.qr < 14 < figure.default


@pytest.mark.parametrize("name", ["<b>size</b>", "price ($) per m² ($)", "a_b^c {w}", "面积"])
def test_names_are_drawn_as_typed_with_no_glyph_missing(name, tmp_path, caplog, recwarn):
    figure = lh.explore(pd.Series([1, 2, 4], name=name), [1, 2, 2])
    svg = ElementTree.parse(io.StringIO(figure.model()["scene"]["svg"]))
    assert name in [text.text for text in svg.iterfind(".//{*}text")]
    with caplog.at_level(logging.WARNING):
        for ending, start in (("png", b"\x89PNG"), ("svg", b"<?xml"), ("PDF", b"%PDF")):
            figure.save(tmp_path / f"figure.{ending}")
            assert (tmp_path / f"figure.{ending}").read_bytes().startswith(start)
    assert not caplog.records and not recwarn.list


def test_bad_input_is_refused_by_name(tmp_path):
    figure = lh.explore(lh.blackboard(), w=1)
    with pytest.raises(ValueError, match="w must be a finite number"):
        figure.w = float("nan")
    with pytest.raises(AttributeError, match="'mse' cannot be set"):
        figure.mse = 0
    with pytest.raises(ValueError, match=r"\.png, \.svg or \.pdf"):
        figure.save(tmp_path / "figure.docx")
    with pytest.raises(ValueError, match="lh.plane"):
        lh.explore([[1, 2], [3, 5], [4, 4]], [1, 2, 3])
    assert figure.w == 1 and not list(tmp_path.iterdir())


def test_a_value_that_a_new_figure_cannot_show_is_refused_and_never_restored():
    figure = lh.polynomial()
    with pytest.raises(ValueError, match="degree: This must be a whole number from 0 to 11"):
        figure.degree = 2.5
    figure.restore({"degree": 40, "log_lambda": -2, "xs": [1], "ys": "text", "other": 1})
    assert figure.memento() == figure.scene.start | {"log_lambda": -2}
