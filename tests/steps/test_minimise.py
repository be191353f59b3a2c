"""`minimise`, against exact minimisation of the same loss on numbers."""

from random import Random

import pytest
import sympy as sp

import linreg_helpers as lh
from linreg_helpers.symbols import (
    A,
    E,
    PositiveDiagonal,
    X,
    Y,
    a,
    b,
    c,
    i,
    lam,
    m,
    r,
    residual,
    v,
    w,
    w_hat,
    x,
    x_bar,
    y,
    z,
)

q = sp.IndexedBase("q", real=True)
RESIDUALS, W = Y - X * w_hat, PositiveDiagonal("W", m, m)


def total(term):
    return sp.Sum(term, (i, 1, m))


def random_loss(random):
    unknowns = [w, b, c][: random.choice([1, 2, 2, 2, 3])]
    columns = random.sample([x[i], sp.S.One, q[i], x[i] ** 2, 1 / x[i], x[i] - 1], len(unknowns))
    if {x[i], 1, x[i] - 1} <= set(columns):
        return random_loss(random)
    target = random.choice([y[i], y[i] - 2, y[i] / x[i], y[i] ** 2])
    residuals = target - sum(
        unknown * column for unknown, column in zip(unknowns, columns, strict=True)
    )
    loss = total(random.choice([1, r[i], q[i] ** 2]) * residuals**2) * random.choice(
        [1, 1 / (2 * m), 3]
    )
    return loss + random.choice([0, 0, lam * w**2, (w - 1) ** 2 / 2, 2 * w]), unknowns


def on_numbers(expr, values):
    """Every sum written out by SymPy, which shares nothing with the moves."""
    written = expr.subs(m, len(values[x])).doit()
    entries = {base[k + 1]: v for base, column in values.items() for k, v in enumerate(column)}
    return written.xreplace(entries | {lam: sp.Rational(3, 7)})


@pytest.mark.parametrize("seed", range(24))
def test_the_solution_is_the_exact_minimiser_of_a_random_loss(seed):
    random = Random(seed)
    loss, unknowns = random_loss(random)
    found = lh.minimise(loss, *unknowns)
    values = {base: list(map(sp.Integer, random.sample(range(2, 30), 5))) for base in (x, y, q, r)}
    numeric = on_numbers(loss, values)
    [best] = sp.solve([numeric.diff(unknown) for unknown in unknowns], unknowns, dict=True)
    assert sp.hessian(numeric, unknowns).is_positive_definite
    assert {u: on_numbers(value, values) for u, value in found.solution.items()} == best
    assert {step.kind for step in found.steps} <= {"definition", "given", "proved", "rule"}
    assert "convex" in found.conclusion


@pytest.mark.parametrize(
    "term",
    [
        (y[i] - w * sp.sin(x[i]) - b) ** 2,
        (y[i] - w * sp.atan(x[i]) - b * sp.Max(x[i] - 2, 0)) ** 2,
        (sp.floor(y[i] / 2) - w * sp.gamma(3 + c) * x[i] - b) ** 2,
        sp.Piecewise((3, x[i] > 2), (1, True)) * residual**2,
        sp.Piecewise((residual**2, y[i] < 5), (0, True)),
        (y[i] - w * sp.Piecewise((x[i] - 2, x[i] > 2), (0, True)) - b) ** 2,
        residual**2 + 0.1 * w**2 + 0.3 * b**2,
    ],
    ids=str,
)
def test_any_function_of_the_data_is_one_more_column(term):
    found = lh.minimise(total(term), w, b)
    values = {x: sp.S([1, 2, 3, 5, 6]), y: sp.S([1, 4, 2, 9, 3])}
    numeric = on_numbers(total(term), values).subs(c, 1).n(30)
    [best] = sp.solve([numeric.diff(w), numeric.diff(b)], [w, b], dict=True)
    for unknown, value in found.solution.items():
        assert abs(on_numbers(value, values).subs(c, 1).n(30) - best[unknown]) < 1e-12
    assert found.solution and "convex" in found.conclusion
    assert not any(value.has(sp.Float) for value in found.solution.values())


def test_the_courses_own_loss():
    found = lh.minimise(E, w, b)
    assert found.conditions == ("the xᵢ are not all equal",)
    blackboard = [lh.evaluate(found.solution[u], x=[1, 2, 3], y=[1, 2, 2]) for u in (w, b)]
    assert blackboard == [sp.Rational(1, 2), sp.Rational(2, 3)]


def test_a_transformed_target_and_a_centred_feature():
    logs = lh.minimise(total((sp.log(y[i]) - w * x[i] - b) ** 2), w, b)
    assert sp.simplify(on_numbers(logs.solution[w], {x: [0, 1, 2], y: [3, 6, 12]}) - sp.log(2)) == 0
    centred = lh.minimise(total((y[i] - w * (x[i] - x_bar) - b) ** 2), w, b)
    assert lh.check(centred.solution[b], "ybar")


@pytest.mark.parametrize(
    ("loss", "solution"),
    [
        (RESIDUALS.T * RESIDUALS / (2 * m), "(X^T X)^-1 X^T Y"),
        (RESIDUALS.T * W * RESIDUALS, ((X.T * W * X).I * X.T * W * Y)),
        (RESIDUALS.T * RESIDUALS + lam * w_hat.T * w_hat, "(X^T X + lambda I)^-1 X^T Y"),
        (RESIDUALS.T * RESIDUALS + (w_hat - a).T * (w_hat - a), "(X^T X + I)^-1 (X^T Y + a)"),
    ],
)
def test_losses_in_matrices(loss, solution):
    found = lh.minimise(loss, w_hat)
    assert lh.check(found.solution[w_hat], solution) and "convex" in found.conclusion


def test_two_columns_that_are_joined_by_cross_terms():
    tied = lh.minimise(RESIDUALS.T * RESIDUALS + (w_hat - v).T * (w_hat - v), w_hat, v)
    assert all(lh.check(value, "(X^T X)^-1 X^T Y") for value in tied.solution.values())
    mild = lh.minimise(z.T * z + v.T * v + z.T * v - 3 * a.T * z, z, v)
    assert lh.check(mild.solution[z], "2 a") and lh.check(mild.solution[v], "-a")
    assert tied.solution and not mild.conditions


def test_a_loss_that_no_data_make_convex_gets_no_minimum():
    with pytest.raises(lh.InputError, match="cannot be decided"):
        lh.minimise(z.T * A * z - v.T * A * v, z, v)


def test_a_column_of_weights_with_its_own_intercept():
    residuals = Y - X * w_hat - b * sp.OneMatrix(m, 1)
    found = lh.minimise(residuals.T * residuals, w_hat, b)
    data = {"X": [[1, 0], [2, 1], [3, 0], [4, 4]], "Y": [6, 11, 10, 24]}  # 2 x₁ + 3 x₂ + 4
    assert list(lh.evaluate(found.solution[w_hat], **data)) == [2, 3]
    assert lh.evaluate(found.solution[b], **data) == 4


@pytest.mark.parametrize(
    ("loss", "unknowns", "status"),
    [
        (-E, (w, b), "none"),
        (w**2 + b**2 - 4 * w * b, (w, b), "none"),
        (total((y[i] - w * x[i]) ** 2) + b, (w, b), "none"),
        (total((y[i] - w * x[i]) ** 2) + w * b, (w, b), "none"),
        (-RESIDUALS.T * RESIDUALS, (w_hat,), "none"),
        (a.T * z, (z,), "none"),
        (total((y[i] - (w + b) * x[i]) ** 2), (w, b), "many"),
        (total((residual - c * (x[i] + 1)) ** 2), (w, b, c), "many"),
        (z.T * a * a.T * z, (z,), "many"),
        (z.T * a * a.T * z + a.T * z, (z,), "many"),
        (z.T * a * a.T * z + v.T * z, (z,), "none"),
        ((w_hat - v).T * (w_hat - v), (w_hat, v), "many"),
        ((w_hat - v).T * (w_hat - v) + a.T * v, (w_hat, v), "none"),
        ((RESIDUALS - X * v).T * (RESIDUALS - X * v), (w_hat, v), "many"),
        (z.T * z + v.T * v - 4 * z.T * v, (z, v), "none"),
        (z.T * z + z.T * A * v, (z, v), "none"),
        (RESIDUALS.T * RESIDUALS - v.T * v, (w_hat, v), "none"),
        ((z - b * a).T * (z - b * a), (z, b), "many"),
        (total(abs(residual)), (w, b), "no closed form"),
        (total(residual**4), (w, b), "no closed form"),
        (total(sp.log(1 + sp.exp(-y[i] * w * x[i]))), (w,), "no closed form"),
    ],
)
def test_a_loss_without_one_closed_form_minimum_is_told_so(loss, unknowns, status):
    found = lh.minimise(loss, *unknowns)
    assert (found.status, found.solution, tuple(found.gradient)) == (status, {}, unknowns)
    assert found.conclusion in found._repr_markdown_()


def test_the_gradient_of_another_loss():
    gradient = lh.minimise(total(residual**4), w, b).gradient
    assert lh.check(gradient[b], "-4 sum((y_i - w x_i - b)^3)")


def test_curvature_of_unknown_sign_becomes_a_condition():
    signed = lh.minimise(total(q[i] * (y[i] - b) ** 2), b)
    assert any("> 0" in condition for condition in signed.conditions)
    assert "convex" not in signed.conclusion
    assert "positive definite" in lh.minimise(z.T * A * z - a.T * z, z).conditions[-1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((E,), "Name each unknown"),
        ((E, w, w), "Name each unknown"),
        ((E, sp.Symbol("w")), "very symbol"),
        ((residual**2, w), "outside its sum"),
        ((RESIDUALS, w_hat), "one number"),
        ((E, *sp.symbols("p:6")), "more than 5"),
    ],
)
def test_bad_input_names_its_cause(arguments, words):
    with pytest.raises(lh.InputError, match=words):
        lh.minimise(*arguments)
