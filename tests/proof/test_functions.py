"""Logarithms, exponentials, roots, and division by an indexed term."""

import math
from random import Random

import mpmath
import numpy as np
import pytest
import sympy as sp

from linreg_helpers.formula import latex, read, to_sympy
from linreg_helpers.formula.operation_table import FUNCTIONS, RealFunction, U
from linreg_helpers.proof import check, evaluate, lambdify
from linreg_helpers.symbols import E, b, i, m, residual, sigma, w, x, y

SPREAD = "the xᵢ are not all equal"
SXX, SYY, SXY = "sum((x_i - xbar)^2)", "sum((y_i - ybar)^2)", "sum((x_i - xbar)(y_i - ybar))"


def total(body):
    return sp.Sum(body, (i, 1, m))


CHANCE = 1 / (1 + sp.exp(-w * x[i] - b))
LOGISTIC = -total(y[i] * sp.log(CHANCE) + (1 - y[i]) * sp.log(1 - CHANCE))
DENSITY = sp.exp(-(residual**2) / (2 * sigma**2)) / sp.sqrt(2 * sp.pi * sigma**2)
LIKELIHOOD = sp.Product(DENSITY, (i, 1, m))


@pytest.mark.parametrize(
    ("left", "right", "conditions"),
    [
        ("log(exp(w) exp(b))", "w + b", []),
        ("exp(ln(w))", "w", ["$w > 0$"]),
        ("ln(w^2)", "2 ln(w)", ["$w^{2} > 0$", "$w > 0$"]),
        ("ln(8)", "3 ln(2)", []),
        ("sqrt(8)", "2 sqrt(2)", []),
        ("sqrt(w^2)", "abs(w)", []),
        ("abs(w)^2", "w^2", []),
        ("sqrt(lambda^2)", "lambda", []),
        ("sqrt(w b)^2", "w b", [r"$w b \geq 0$"]),
        ("exp(w/2)^2", "exp(w)", []),
        ("2^w * 2^b", "2^(w + b)", []),
        ("ln(1/(1 + exp(-w)))", "w - ln(1 + exp(w))", []),
        ("diff(ln(w), w)", "1/w", ["$w > 0$"]),
        ("diff(sqrt(w), w)", "1/(2 sqrt(w))", ["$w > 0$"]),
        ("diff(abs(w), w)", "w/abs(w)", [r"$w \neq 0$"]),
        ("sum(x_i/x_i)", "m", [r"$x_{i} \neq 0$"]),
        ("sum(x_i/sqrt(x_i))", "sum(sqrt(x_i))", ["$x_{i} > 0$"]),
        ("sum(x_i/(1 + x_i))", "m - sum(1/(1 + x_i))", [r"$1 + x_{i} \neq 0$"]),
        ("sum(x_i^2/(1 + x_i^2))", "m - sum(1/(1 + x_i^2))", []),
        ("diff(sum((y_i - w x_i)^2/x_i^2), w)", "2 m w - 2 sum(y_i/x_i)", [r"$x_{i} \neq 0$"]),
        (
            "sum(1/(x_i (x_i + 1)))",
            "sum(1/x_i) - sum(1/(x_i + 1))",
            [r"$x_{i} \neq 0$", r"$x_{i} + 1 \neq 0$"],
        ),
        (
            f"({SXY}/sqrt({SXX} {SYY}))^2",
            f"{SXY}^2/({SXX} {SYY})",
            [SPREAD, "the yᵢ are not all equal"],
        ),
        (sp.Derivative(LOGISTIC, w), total((CHANCE - y[i]) * x[i]), []),
        (LOGISTIC.diff(w), total(CHANCE * x[i]) - total(x[i] * y[i]), []),
        (sp.Derivative(LOGISTIC, w, 2), total(CHANCE * (1 - CHANCE) * x[i] ** 2), []),
        (-sp.log(LIKELIHOOD), m / 2 * sp.log(2 * sp.pi * sigma**2) + E / (2 * sigma**2), []),
        (LIKELIHOOD, (2 * sp.pi * sigma**2) ** (-m / 2) * sp.exp(-E / (2 * sigma**2)), []),
    ],
    ids=str,
)
def test_proved_with_just_these_conditions(left, right, conditions):
    verdict = check(left, right)
    assert (verdict.status, list(verdict.conditions)) == ("proved", conditions)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("ln(w + b)", "ln(w) + ln(b)"),
        ("sum(ln(y_i))", "m ln(ybar)"),
        ("exp(w + b)", "exp(w) + exp(b)"),
        ("sqrt(w + b)", "sqrt(w) + sqrt(b)"),
        ("exp(ln(w^2)/2)", "w"),
        ("sqrt(w^2 b) + abs(b)", "sqrt(w^2 b) + b"),
        ("diff(ln(w^2), w)", "1/w"),
        ("ln(w) + ln(1 - w)", "ln(w)"),
        ("w sum(ln(x_i)^2) = sum(y_i ln(x_i))", "w = sum(y_i)/sum(ln(x_i))"),
        (sp.pi, sp.Rational(314159265358979323846, 10**20)),
        (sp.Derivative(LOGISTIC, w), total((y[i] - CHANCE) * x[i])),
        (-sp.log(LIKELIHOOD), m / 2 * sp.log(2 * sp.pi * sigma**2) + E / sigma**2),
    ],
    ids=str,
)
def test_refuted(left, right):
    verdict = check(left, right)
    assert verdict.status == "refuted" and "Left side" in verdict._repr_markdown_()
    assert (verdict.counterexample.left - verdict.counterexample.right).evalf(50) != 0


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (sp.tan(w + b), sp.tan(w) + sp.tan(b)),
        ("ln(-lambda)", "ln(-lambda)"),
        ("(w^2)^(m/2)", "abs(w)^m"),
        ("exp(exp(exp(exp(9 + w^2))))", "0"),
    ],
    ids=str,
)
def test_undecided(left, right):
    assert check(left, right).status == "undecided"


def test_tanh_is_one_entry_although_mpmaths_intervals_lack_it():
    assert not hasattr(mpmath.iv, "tanh")
    assert check(r"d/dw \sum \tanh(w x_i) = \sum x_i (1 - \tanh(w x_i)^2)")
    assert check("diff(tanh(w), w, w) = -2 tanh(w) (1 - tanh(w)^2)")
    assert check("d/dw tanh(2 w) = 1 - tanh(2 w)^2").status == "refuted"
    assert check("tanh(w + b) = tanh(w) + tanh(b)").status == "refuted"
    assert check("tanh(w) = (exp(2 w) - 1)/(exp(2 w) + 1)").status == "undecided"
    assert evaluate("1/tanh(w)", w=2) == 1 / sp.tanh(2)
    assert lambdify("diff(tanh(w), w)")(w=0.5) == pytest.approx(1 / math.cosh(0.5) ** 2)
    assert to_sympy(read(latex(read(sp.tanh(w))))) == sp.tanh(w)


def test_the_slope_of_a_new_function_may_use_another(monkeypatch):
    monkeypatch.setitem(FUNCTIONS, "sin", RealFunction(sp.sin, np.sin, sp.cos(U), r"\sin"))
    monkeypatch.setitem(FUNCTIONS, "cos", RealFunction(sp.cos, np.cos, -sp.sin(U), r"\cos"))
    asin = RealFunction(sp.asin, np.arcsin, 1 / sp.sqrt(1 - U**2), r"\arcsin")
    monkeypatch.setitem(FUNCTIONS, "asin", asin)
    assert check("diff(sin(w b), w, w) = -b^2 sin(w b)")
    assert check("diff(cos(w), w) = sin(w)").status == "refuted"
    assert check("diff(asin(w), w) = 1/sqrt(1 - w^2)")
    assert check("asin(w) = w").status == "refuted"
    assert evaluate("diff(sin(w), w)", w=2) == sp.cos(2)


def random_formula(random, depth):
    """Text, and its value as a function of w, b and xᵢ in floats."""
    if depth == 0:
        leaf = random.choice(["w", "b", "x_i", "x_i", "1", "2"])
        return leaf, lambda at: at.get(leaf) or float(leaf)
    p, f = random_formula(random, depth - 1)
    q, g = random_formula(random, random.randrange(depth))
    return random.choice(
        [
            (f"({p} + {q})", lambda at: f(at) + g(at)),
            (f"({p} - {q})", lambda at: f(at) - g(at)),
            (f"({p} * {q})", lambda at: f(at) * g(at)),
            (f"({p} / {q})", lambda at: f(at) / g(at)),
            (f"({p})^2", lambda at: f(at) ** 2),
            (f"ln({p})", lambda at: math.log(f(at))),
            (f"exp({p})", lambda at: math.exp(f(at))),
            (f"sqrt({p})", lambda at: math.sqrt(f(at))),
            (f"abs({p})", lambda at: abs(f(at))),
        ]
    )


RULES = [  # true ones, and those that hold only for some signs
    (
        "ln({p} * {q})",
        "ln(abs({p})) + ln(abs({q}))",
        lambda p, q: (math.log(p * q), math.log(abs(p)) + math.log(abs(q))),
    ),
    ("sqrt(({p} * {q})^2)", "{p} * {q}", lambda p, q: (abs(p * q), p * q)),
    ("abs({p} * {q})", "{p} * abs({q})", lambda p, q: (abs(p * q), p * abs(q))),
    ("sqrt({p} * {q})^2", "abs({p}) * {q}", lambda p, q: (math.sqrt(p * q) ** 2, abs(p) * q)),
    ("{p}/({p} + {q})", "1 - {q}/({p} + {q})", lambda p, q: (p / (p + q), 1 - q / (p + q))),
    (
        "exp(ln(abs({p})) - {q})",
        "{p}/exp({q})",
        lambda p, q: (math.exp(math.log(abs(p)) - q), p / math.exp(q)),
    ),
]


@pytest.mark.parametrize("seed", range(60))
def test_what_is_proved_holds_in_floats_wherever_it_is_defined(seed):
    random = Random(seed)
    (p, f), (q, g) = random_formula(random, 2), random_formula(random, 1)
    *sides, rule = RULES[seed % len(RULES)]
    verdict = check(*(f"sum_i({side.format(p=p, q=q)})" for side in sides))
    if verdict.status == "refuted":
        assert (verdict.counterexample.left - verdict.counterexample.right).evalf(50) != 0
    for _ in range(40 if verdict else 0):
        at = {name: random.uniform(-2, 2) for name in ("w", "b", "x_i")}
        try:
            left, right = rule(f(at), g(at))
        except (ArithmeticError, ValueError):
            assert verdict.conditions or "exp" in p + q
        else:
            assert left == pytest.approx(right, rel=1e-6, abs=1e-6)
