"""What the browser draws for each figure, against the same geometry worked out in NumPy."""

import itertools

import numpy as np
import pytest
import sympy
from playwright.sync_api import expect

import linreg_helpers as lh
from linreg_helpers.figures.colours import ALONG_B, ALONG_W, BEST, DATA, LINE, LOSS, RESIDUAL
from linreg_helpers.live import LiveFigure, Scene, k
from linreg_helpers.symbols import i, lam, m, residual, w
from tests.browser.lab import drag, readout
from tests.figures.drawn import panels
from tests.figures.page import show, value

XS, YS = np.array([-1.0, 0, 1, 4, 5]), np.array([1.0, 0, 3, 4, 2.5])
INK, PAPER = "#222222", "#ffffff"


def mse(w, b, xs=XS, ys=YS):
    return np.mean((ys - w * xs - b) ** 2)


def drawn(page, figure, **values):
    """The figure's panels after the browser has moved it to `values`."""
    element = show(page, figure)
    figure.set(**values)
    for name, new in figure.memento().items():
        page.evaluate("([name, value]) => model.set(`value_${name}`, value)", [name, new])
    return panels(element)


def check_data(panel, w, b, xs=XS, ys=YS):
    panel.calibrate().shows(panel.dots(DATA), np.column_stack([xs, ys]))
    panel.shows_graph(panel.lines(LINE)[0], lambda x: w * x + b)
    sticks = [line for line in panel.lines(RESIDUAL) if len(line) == 2]
    panel.shows(sticks, np.column_stack([xs, ys, xs, w * xs + b]))


def check_rings(panel, height, best=None):
    rings = panel.calibrate().lines(LOSS)[:9]
    levels = [panel.shows_level(ring, height) for ring in rings]
    assert len(levels) == 9 and (np.diff(levels) > 0).all()
    if best is not None:
        panel.shows(panel.dots(BEST), best)


def view(points, azimuth, elevation):
    """An orthographic view, up to the scale and offset of each axis of the screen."""
    turn, tilt = np.radians([azimuth, elevation])
    x, y, z = np.transpose(points)
    away = x * np.sin(turn) + y * np.cos(turn)
    return np.column_stack(
        [x * np.cos(turn) - y * np.sin(turn), z * np.cos(tilt) + away * np.sin(tilt)]
    )


def check_surface(panel, height, w_span, b_span, z_span=None, cells=22, azimuth=-22):
    """Returns the function that puts (w, b, height) on the screen."""
    nodes = [
        (w, b, height(w, b))
        for w, b in itertools.product(*(np.linspace(*s, cells + 1) for s in (w_span, b_span)))
    ]
    z_span = z_span or (0, max(z for *_, z in nodes))
    low, high = np.transpose([w_span, b_span, z_span])

    def seen(points):
        box = (2 * (np.reshape(points, (-1, 3)) - low) / (high - low) - 1) * [1, 1, 0.8]
        return view(box, azimuth, 30) * [1, -1]

    corners, expected = np.concatenate(panel.ribbons()), seen(nodes)
    zoom = np.ptp(corners[:, 0]) / np.ptp(expected[:, 0])
    shift = corners.min(axis=0) - zoom * expected.min(axis=0)
    gaps = np.linalg.norm(corners[:, None] - (zoom * expected + shift), axis=-1)
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 0.05
    return lambda points: zoom * seen(points) + shift


def limits(figure, panel):
    axes = figure.scene.figure.axes[panel]
    return axes.get_xlim(), axes.get_ylim()


def affine_image(panel, drawn, points):
    """Assert that one parallel projection takes the `points` of a space to the `drawn` places."""
    source = np.column_stack([points, np.ones(len(points))])
    assert len(points) > source.shape[1]
    panel.shows(drawn, source @ np.linalg.lstsq(source, drawn)[0])


@pytest.mark.parametrize("azimuth", [-22, 45, 70, 135, 200, 290])
def test_a_surface_is_painted_from_far_to_near(page, azimuth):
    figure = lh.explore(XS, YS)
    surface = drawn(page, figure, azimuth_2=azimuth)[2]
    spans = limits(figure, 1)
    on_screen = check_surface(surface, mse, *spans, azimuth=azimuth)
    grid = np.array(list(itertools.product(*(np.linspace(*span, 23) for span in spans))))
    places = on_screen([(w, b, mse(w, b)) for w, b in grid])
    on_floor = on_screen([(w, b, 0) for w, b in grid])[:, 1]  # lower on the screen is nearer
    nearness = [
        on_floor[np.linalg.norm(ribbon[:, None] - places, axis=-1).argmin(axis=1)].mean()
        for ribbon in surface.ribbons()
    ]
    assert len(nearness) == 22 and (np.diff(nearness) > 0).all()


def test_explore(page):
    figure = lh.explore(XS, YS)
    data, rings, surface = drawn(page, figure, w=0.8, b=-0.4)
    check_data(data, 0.8, -0.4)
    best = np.polyfit(XS, YS, 1)
    check_rings(rings, mse, best)
    rings.shows(rings.dots(LINE), [0.8, -0.4])
    on_screen = check_surface(surface, mse, *limits(figure, 1))
    surface.shows(surface.dots(LINE), on_screen([0.8, -0.4, mse(0.8, -0.4)]))
    surface.shows(surface.dots(BEST), on_screen([*best, mse(*best)]))


def test_explore_far_from_zero_after_a_point_is_dragged(page):
    element = show(page, lh.explore(XS + 2000, YS, w=0, b=2))
    drag(element.get_by_label("Data points"), 25, -40)
    data, rings, _ = panels(element)
    xs, ys = np.array(value(page, "xs")), np.array(value(page, "ys"))
    assert ys[0] > 1.5
    check_data(data, 0, 2, xs + XS.mean() + 2000, ys)
    check_rings(rings, lambda w, h: mse(w, h, xs, ys), np.polyfit(xs, ys, 1))


def test_fit_by_eye_draws_true_squares(page):
    [data] = drawn(page, lh.fit_by_eye(XS, YS), w=0.3, b=1.1)
    check_data(data, 0.3, 1.1)
    squares = [line for line in data.lines(RESIDUAL) if len(line) == 4]
    sides = np.ptp(squares, axis=1) / np.abs(data.scale)
    assert (
        pytest.approx(np.tile(abs((YS - 0.3 * XS - 1.1) / data.scale[1]), (2, 1)), abs=0.05)
        == sides.T
    )


def test_slices(page):
    by_w, by_b, rings = drawn(page, lh.slices(XS, YS), w=0.7, b=2)
    misses, here = YS - 0.7 * XS - 2, 5 * mse(0.7, 2)
    gradient = -2 * misses @ XS, -2 * misses.sum()
    for panel, along, colour, at, slope in (
        (by_w, lambda w: 5 * mse(w, 2), ALONG_W, 0.7, gradient[0]),
        (by_b, lambda b: 5 * mse(0.7, b), ALONG_B, 2, gradient[1]),
    ):
        panel.calibrate().shows_graph(panel.lines(LOSS)[0], np.vectorize(along))
        panel.shows_graph(panel.lines(colour)[0], np.poly1d([slope, here - slope * at]))
    check_rings(rings, mse, np.polyfit(XS, YS, 1))
    tail, tip = rings.lines(INK)[0]
    assert np.arctan2(*(tip - tail)) == pytest.approx(np.arctan2(*gradient), abs=0.01)


def test_zero_lines(page):
    data, rings = drawn(page, lh.zero_lines(XS, YS), w=0.2, b=1)
    check_data(data, 0.2, 1)
    data.shows(data.dots(BEST), [XS.mean(), YS.mean()])
    check_rings(rings, mse, np.polyfit(XS, YS, 1))
    rings.shows_graph(rings.lines(ALONG_W)[0], lambda w: (XS @ YS - w * (XS @ XS)) / XS.sum())
    rings.shows_graph(rings.lines(ALONG_B)[0], lambda w: YS.mean() - w * XS.mean())


def test_pivot(page):
    data, curve = drawn(page, lh.pivot(XS, YS), w=-0.5)
    check_data(data, -0.5, YS.mean() + 0.5 * XS.mean())
    pinned = np.vectorize(lambda w: mse(w, YS.mean() - w * XS.mean()))
    curve.calibrate().shows_graph(curve.lines(LOSS)[0], pinned)
    curve.shows(curve.dots(LINE), [-0.5, pinned(-0.5)])


def test_chord(page):
    above, bowl, saddle = drawn(page, lh.chord(), w_P=-1, b_P=-1.5, w_Q=1.5, b_Q=1)
    above.calibrate().shows(above.dots(LINE), [[-1, -1.5], [1.5, 1]])
    ws, bs = np.linspace(-1, 1.5, 25), np.linspace(-1.5, 1, 25)
    for panel, height, span, colour in (
        (bowl, lambda w, b: 2 * w**2 + 2 * b**2, (0, 16), BEST),
        (saddle, lambda w, b: w**2 + b**2 - 4 * w * b, (-8, 24), LINE),
    ):
        on_screen = check_surface(panel, height, (-2, 2), (-2, 2), span, cells=18)
        panel.shows(panel.lines(colour)[0], on_screen(np.column_stack([ws, bs, height(ws, bs)])))


def test_squeeze(page):
    figure, (w, b) = lh.squeeze(XS, YS), np.polyfit(XS, YS, 1)
    data, rings, surface = drawn(page, figure, spread=0.4)
    xs = XS.mean() + 0.4 * (XS - XS.mean())
    ys = YS + w * (xs - XS)
    check_data(data, w, b, xs, ys)
    check_rings(rings, lambda w, b: mse(w, b, xs, ys), [w, b])
    top = max(itertools.starmap(mse, itertools.product(*limits(figure, 1))))
    check_surface(surface, lambda w, b: mse(w, b, xs, ys), *limits(figure, 1), (0, top))


def test_turn_and_lift(page):
    data, bars = drawn(page, lh.turn_and_lift(XS, YS), p=0.3, q=-0.5)
    best = np.polyfit(XS, YS, 1)
    turned = best[0] + 0.3, YS.mean() - (best[0] + 0.3) * XS.mean()
    check_data(data, turned[0], turned[1] - 0.5)
    data.shows_graph(data.lines(BEST)[0], np.poly1d(best))
    data.shows_graph(data.lines(ALONG_W)[0], np.poly1d(turned))
    errors = [5 * mse(*line) for line in (best, turned, (turned[0], turned[1] - 0.5))]
    terms = [readout(page, name) for name in ("best_sse", "turning", "lifting")]
    assert np.cumsum(terms) == pytest.approx(errors)
    tops = [bars.lines(colour)[1][2, 1] for colour in (BEST, ALONG_W, ALONG_B)]
    heights = bars.lines(BEST)[1][0, 1] - np.array(tops)
    assert heights / heights[-1] == pytest.approx(np.divide(errors, errors[-1]), abs=1e-3)


def test_plane(page):
    X = np.column_stack([XS, [2, -1, 0, 1, -3]])
    space, flat = drawn(page, lh.plane(X, YS), w1=0.5, w2=-0.3, h=1)
    guesses = X @ [0.5, -0.3] + 1
    flat.calibrate().shows(flat.dots(DATA), np.column_stack([guesses, YS]))
    ends = np.column_stack([X, YS, X, guesses]).reshape(-1, 3)
    affine_image(space, np.concatenate(space.lines(RESIDUAL)), ends)
    space.shows(space.dots(DATA), np.array(space.lines(RESIDUAL))[:, 0])


def test_projection(page):
    xs, ys = np.array([1, 2, 3]), np.array([1, 3, 2])
    data, space = drawn(page, lh.projection(xs, ys), w=0.2, b=1)
    check_data(data, 0.2, 1, xs, ys)
    column_x, ones = [line for line in space.lines(LOSS) if len(line) == 2]
    tips = [*column_x, ones[1], *space.lines(RESIDUAL)[0], *space.dots(BEST)]
    best = np.polyval(np.polyfit(xs, ys, 1), xs)
    affine_image(space, np.array(tips), [0 * xs, xs, xs**0, 0.2 * xs + 1, ys, best])


def test_many_best_fits(page):
    data, rings = drawn(page, lh.many_best_fits(), w=0.3)
    check_data(data, 0.3, 1.4, np.array([2, 2, 2]), np.array([1, 2, 3]))
    rings.calibrate().shows_graph(rings.lines(BEST)[0], lambda w: 2 - 2 * w)
    assert rings.shows_level(rings.lines(INK)[0], np.hypot) == pytest.approx(
        np.hypot(0.3, 1.4), 1e-3
    )


def test_ridge_and_its_dot_stays_in_the_panel(page):
    figure, X = lh.ridge(XS, YS), np.column_stack([XS, XS**0])
    data, rings = drawn(page, figure, log_lambda=0.5)
    solution = np.linalg.solve(X.T @ X + 10**0.5 * np.eye(2), X.T @ YS)
    check_data(data, *solution)
    check_rings(rings, mse, np.polyfit(XS, YS, 1))
    rings.shows(rings.dots(LINE), solution)
    page.evaluate("model.set('value_ys', [9, 7, 6, -3, -8])")
    (dot,), (low, high) = (
        panels(page.locator("main"))[1].calibrate().dots(LINE),
        np.transpose(limits(figure, 1)),
    )
    assert (low < dot).all() and (dot < high).all()
    expect(page.get_by_text("beyond the edge")).to_be_visible()


def test_digits_kept(page):
    [panel] = drawn(page, lh.digits_kept(), power=6)
    xs, ys = np.array([1.0, 2, 4, 7, 8, 11, 13]), np.array([2.0, 3, 7, 10, 15, 17, 23])
    X = np.column_stack([xs + 1e6, xs**0])
    error = (np.linalg.inv(X.T @ X) @ X.T @ ys)[0] / np.polyfit(xs, ys, 1)[0] - 1
    panel.calibrate().shows(panel.dots(LINE), [6, round(-np.log10(abs(error)), 1)])
    panel.shows(panel.lines(LINE)[0][6:7], panel.dots(LINE))


def test_descent(page):
    rings, data, losses = drawn(
        page, lh.descent(XS, YS), rate=0.09, step=12, start_w=-0.5, start_h=3
    )
    path, best = [np.array([-0.5, 3])], np.polyfit(XS, YS, 1)
    for _ in range(12):
        misses = np.polyval(path[-1], XS) - YS
        path.append(path[-1] - 0.09 * 2 * np.array([np.mean(misses * XS), misses.mean()]))
    check_data(data, *path[-1])
    check_rings(rings, mse, best)
    rings.shows(rings.lines(LINE)[0], path)
    levels = [(n, np.log10(mse(*point) - mse(*best))) for n, point in enumerate(path)]
    losses.calibrate(lambda text: np.log10(float(text))).shows(losses.lines(LOSS)[0][:13], levels)


def test_residual_plot_and_quartet(page):
    element = show(page, lh.quartet())
    element.get_by_role("button", name="Set 3").click()
    third = lh.anscombe(3)
    (data, left), xs, ys = panels(element), third.X[:, 0], third.y
    line = np.polyfit(xs, ys, 1)
    check_data(data, *line, xs, ys)
    left.calibrate().shows(left.dots(DATA), np.column_stack([xs, ys - np.polyval(line, xs)]))
    [panel] = drawn(page, lh.residual_plot(np.column_stack([XS, XS**2]), YS))
    guesses = np.polyval(np.polyfit(XS, YS, 2), XS)
    panel.calibrate().shows(panel.dots(DATA), np.column_stack([guesses, YS - guesses]))


def test_the_axis_of_the_residuals_grows_with_a_dragged_point(page):
    element = show(page, lh.residual_plot(XS, 2 * XS + [0, 0.01, 0, -0.01, 0]))
    drag(element.get_by_label("Data points"), 0, -150)
    xs, ys = np.array(value(page, "xs")), np.array(value(page, "ys"))
    residuals = ys - np.polyval(np.polyfit(xs, ys, 1), xs)
    panel, labels = panels(element)[1], element.locator("[data-name^=mark-] text")
    tick = float(labels.first.text_content())
    zero, (dash, _), dots = panel.lines(LINE)[0][0, 1], panel.lines(INK), panel.dots(DATA)[:, 1]
    assert (zero - dots) / (zero - dash[0, 1]) * tick == pytest.approx(residuals, abs=0.03)
    assert residuals.max() > 1 and np.abs(dots - zero).max() < 93  # half the axes' height


def test_noise_fan(page):
    figure = lh.noise_fan()
    data, rings = drawn(page, figure, sigma=0.9, m=11, spread=1.5, draws=20)
    xs = 2 + 1.5 * np.arange(-5, 6) / np.arange(11).std()
    samples = 0.5 * xs + 1 + 0.9 * np.reshape(figure.noise, (150, 40))[:20, :11]
    fits = np.polyfit(xs, samples.T, 1).T
    data.calibrate().shows(data.dots(DATA), np.column_stack([xs, samples[-1]]))
    for line, fit in zip(data.lines(LINE), [*fits, fits[-1]], strict=True):
        data.shows_graph(line, np.poly1d(fit))
    check_rings(rings, lambda w, b: mse(w, b, xs, 0.5 * xs + 1))
    rings.shows(rings.dots(LINE), [*fits, fits[-1]])
    assert readout(page, "sd_w") == pytest.approx(np.sqrt(np.mean((fits[:, 0] - 0.5) ** 2)))
    assert readout(page, "se_w") == pytest.approx(0.9 / np.linalg.norm(xs - 2))


@pytest.mark.parametrize(("power", "penalty"), [(-8, 0), (-2, 0.01)])
def test_polynomial(page, power, penalty):
    data, errors = drawn(page, lh.polynomial(), degree=9, log_lambda=power)
    training, held_out = data.calibrate().dots(DATA).T, data.dots(PAPER).T
    fits = []
    for count in range(1, 11):
        X = np.vander(training[0], count)
        fits.append(
            np.poly1d(np.linalg.solve(X.T @ X + penalty * np.eye(count), X.T @ training[1]))
        )
    curve = data.lines(LINE)[0]
    data.shows_graph(curve[abs(curve[:, 0]) < 1], fits[9])
    errors.calibrate(lambda text: np.log10(float(text)))
    for colour, (xs, ys) in ((DATA, training), (ALONG_W, held_out)):
        levels = [(n, np.log10(np.mean((ys - fit(xs)) ** 2))) for n, fit in enumerate(fits)]
        errors.shows(errors.lines(colour)[0][:10], levels, within=0.2)


def test_weighted(page):
    element = show(page, lh.weighted())
    drag(element.get_by_label("The weight:"), 0, -60)
    data, stems = panels(element)
    weights = np.where(np.arange(7) == 5, value(page, "r"), 1)
    xs, ys = np.array(value(page, "xs")), np.array(value(page, "ys"))
    assert weights[5] > 3
    check_data(data, *np.polyfit(xs, ys, 1, w=np.sqrt(weights)), xs, ys)
    data.shows_graph(data.lines(LOSS)[0], np.poly1d(np.polyfit(xs, ys, 1)))
    data.shows(data.dots(BEST), np.average([xs, ys], axis=1, weights=weights))
    stems.calibrate().shows(stems.dots(ALONG_W), [6, weights[5]])


def least_absolute(xs, ys):
    """Some best line passes through two of the points."""
    pairs = itertools.combinations(range(len(xs)), 2)
    lines = [np.polyfit(xs[[p, q]], ys[[p, q]], 1) for p, q in pairs if xs[p] != xs[q]]
    return min(lines, key=lambda line: np.abs(ys - np.polyval(line, xs)).sum())


def test_outlier(page):
    figure = lh.outlier()
    data, costs = drawn(page, figure, x=8.2, y=11, delta=0.8)
    xs, ys = np.append(figure.xs, 8.2), np.append(figure.ys, 11)
    huber = squared = np.polyfit(xs, ys, 1)
    for _ in range(200):  # reweighted least squares
        misses = np.abs(ys - np.polyval(huber, xs))
        huber = np.polyfit(xs, ys, 1, w=np.sqrt(0.8 / np.maximum(misses, 0.8)))
    data.calibrate().shows(data.dots(RESIDUAL), [8.2, 11])
    for colour, line, cost in (
        (LINE, squared, np.square),
        (BEST, least_absolute(xs, ys), np.abs),
        (ALONG_W, huber, lambda e: np.where(abs(e) < 0.8, e**2, 1.6 * abs(e) - 0.64)),
    ):
        data.shows_graph(data.lines(colour)[0], np.poly1d(line))
        costs.calibrate().shows_graph(costs.lines(colour)[0], cost)


def test_a_loss_of_ones_own_after_its_penalty_has_moved(page):
    def loss(w, b):
        return np.sum(np.log(np.cosh(YS - w * XS - b))) + 3 * w**2

    written = sympy.Sum(sympy.log(sympy.cosh(residual)), (i, 1, m)) + lam * w**2
    figure = lh.explore(XS, YS, loss=written)
    data, rings, surface = drawn(page, figure, w=0.1, b=1.5, lam=3)
    check_data(data, 0.1, 1.5)
    assert readout(page, "loss") == pytest.approx(loss(0.1, 1.5))
    cuts = np.concatenate(rings.calibrate().lines(LOSS))
    heights = np.array([loss(*point) for point in cuts])
    order = np.argsort(heights)
    levels = np.split(cuts[order], 1 + np.flatnonzero(np.diff(heights[order]) > 0.1))
    assert len(levels) >= 8
    for level in levels:
        rings.shows_level(level, loss, within=0.3)
    page.get_by_role("button", name="Best fit").click()
    best = np.array([value(page, "w"), value(page, "h")])
    pulls = np.tanh(YS - np.polyval(best, XS))
    assert [6 * best[0] - pulls @ XS, pulls.sum()] == pytest.approx([0, 0], abs=1e-5)
    rings.shows(rings.dots(BEST), best)
    top = max(loss(w, b) - 2 * w**2 for w, b in itertools.product(*limits(figure, 1)))
    check_surface(surface, lambda w, b: min(loss(w, b), top), *limits(figure, 1), (0, top))


def test_still_and_live_forms_agree_with_sympy_on_every_operation(page):
    p, q = sympy.symbols("p q", real=True)
    plain = "Abs sign floor ceiling frac Heaviside exp log sqrt sin cos tan sec cot asin acos atan"
    plain += " sinh cosh tanh asinh acosh atanh coth sinc"
    formulas = [getattr(sympy, name)(p) for name in plain.split()]
    formulas += [
        sympy.Mod(p, q),
        sympy.Max(p, q, 1),
        sympy.Min(p, q),
        sympy.atan2(p, q),
        p**q,
        p / q,
    ]
    logic = [sympy.Or, sympy.And, sympy.Xor, sympy.Implies, sympy.Equivalent, sympy.Nand]
    formulas += [sympy.Piecewise((1, both(p < 0, sympy.Ne(q, 3))), (2, True)) for both in logic]
    formulas += [sympy.Piecewise((p, q > 0)), sympy.Sum(p * i, (i, 1, 3))]
    truths = [*formulas, sympy.real_root(p, 3), sympy.real_root(p, 3) ** 2]
    formulas += [sympy.cbrt(p), p ** sympy.Rational(2, 3)]
    pairs = [(-1, 3), (-8, -3), (0.5, -2), (2.5, 0.5), (-0.25, 0.5), (6, -3)]

    scene = Scene("Operations", [3])
    scene.panel((0, 1), (0, 1))
    ps, qs = map(scene.array, ("ps", "qs"), zip(*pairs, strict=True))
    formulas += [ps[k - 1], k**-1]  # an entry that is not there, and a whole number's reciprocal
    for n, formula in enumerate(formulas):
        table = scene.tabulate(f"f{n}", formula.xreplace({p: ps[k], q: qs[k]}), len(pairs))
        for row in range(len(pairs)):
            scene.readout(f"{{{scene.define(f'f{n}_{row}', table[row])}}}")
    figure = LiveFigure(scene)
    shown = show(page, figure).locator("[data-readout]")
    live = shown.evaluate_all("(all) => all.map((node) => Number(node.dataset.value))")
    still = np.array([getattr(figure, f"f{n}") for n in range(len(formulas))])
    assert live == pytest.approx(still.ravel(), rel=1e-14, nan_ok=True)
    for truth, row in zip(truths, still, strict=False):
        exact = [truth.subs({p: one, q: other}).doit().evalf() for one, other in pairs]
        real = [float(each) if each.is_extended_real else np.nan for each in exact]
        assert row == pytest.approx(real, rel=1e-12, nan_ok=True), truth
