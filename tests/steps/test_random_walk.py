"""Every move, in any order and on any line, gives a proved line or says that it does not apply."""

from random import Random

import pytest
import sympy as sp

import linreg_helpers as lh
from linreg_helpers import moves
from linreg_helpers.formula import ShapeError, StepError
from linreg_helpers.steps.unproved import UnprovedStep
from linreg_helpers.symbols import (
    A,
    E,
    Expect,
    Var,
    X,
    Y,
    a,
    b,
    epsilon,
    i,
    j,
    lam,
    m,
    r,
    residual,
    w,
    w_hat,
    x,
    x_bar,
    y,
    y_bar,
)


def total(term, index=i):
    return sp.Sum(term, (index, 1, m))


RESIDUALS = Y - X * w_hat
NOISE = lh.given("Cov(epsilon_i, epsilon_j) = sigma^2 delta_ij")
STARTS = [
    E,
    E / (2 * m) + lam * w**2,
    total(r[i] * residual**2),
    total((y[i] - w * (x[i] - x_bar)) ** 2) + m * (b - y_bar) ** 2,
    total(x[i] * total(x[i]) + x[i] * total(y[i])) - w * total(y[i] * (x[i] - x_bar)),
    total((total(x[i]) + w * total(y[i])) * (x[i] - b)),
    total(total((x[i] - w * x[j]) ** 2, j)),
    total(y[j] * total(w * x[i] + x[j]) + m * y[j], j),
    total(residual * x[i]) / total(x[i] ** 2) - w,
    total(sp.log(1 + sp.exp(-w * x[i]))),
    Expect(total(x[i] * (w + epsilon[i]))) + Var(b + total(x[i] * epsilon[i])),
    RESIDUALS.T * RESIDUALS + lam * w_hat.T * w_hat,
    (w_hat - a).T * A * (w_hat - a),
    A * w_hat - a,
    X.T * RESIDUALS - lam * w_hat,
    "sum((y_i - what^T xhat_i)^2)",
    "2 xhat_i (y_i - xhat_i^T what)",
]


def every_move(random):
    """Each move, with arguments where it takes them."""
    unknown = random.choice([w, w, b, w_hat])
    arguments = {
        "differentiate": [unknown],
        "divide_by": [random.choice([2, m, -1])],
        "gather": [unknown],
        "isolate": [unknown],
        "move_across": [unknown],
        "substitute": [lh.given(random.choice([(b, y_bar - w * x_bar), (b, total(y[i]) / m)]))],
        "take_out": [unknown],
        "take_out_left": [X.T],
        "with_means": random.sample([x, y], random.choice([1, 2])),
    }
    for name in sorted(set(moves.__all__) - {"write_out"}):  # which is true at one size only
        move = getattr(moves, name)
        yield move(*arguments[name]) if move.is_waiting else move


@pytest.mark.parametrize("seed", range(len(STARTS)))
def test_a_random_walk_meets_no_false_line_and_no_crash(seed):
    random, step = Random(seed), lh.given(STARTS[seed % len(STARTS)])
    for _ in range(6):
        onward = []
        for move in every_move(random):
            try:
                moved = step.apply(move, using=[NOISE] if move is moves.variance_inside else [])
            except UnprovedStep as refusal:
                assert refusal.verdict.status == "undecided", f"{move} on {step.latex}"
            except (StepError, ShapeError):
                pass  # it says in words why it does not fit this line
            else:
                onward += [moved] if moved.kind == "proved" else []
        step = random.choice(onward or [step])
    assert step.kind == "proved"
