"""A random formula, printed in each book's notation and read back, gets the same verdict."""

# A formula stays on one line.
# ruff: noqa: E501

from fractions import Fraction
from random import Random

import pytest

from linreg_helpers.formula import latex, parse
from linreg_helpers.proof import check

COURSE = {
    "w": "w", "b": "b", "m": "m", "2": "2", "x": "x_i", "y": "y_i", "mean": "xbar",
    "+": "{} + {}", "-": "{} - {}", "*": "{} * {}", "group": "({})", "square": "{}^2",
    "sum": "sum({})", "half": "({})/2", "by w": "diff({}, w)",
}  # fmt: skip
ISLR = COURSE | {
    "w": r"\beta_1", "b": r"\beta_0", "m": "n", "mean": r"\bar{x}", "*": r"{} \cdot {}",
    "group": r"\left({}\right)", "square": "{}^{{2}}", "sum": r"\sum_{{i=1}}^{{n}} {}",
    "half": r"\frac{{{}}}{{2}}", "by w": r"\frac{{\partial}}{{\partial \beta_1}} {}",
}  # fmt: skip
SUMS = {
    "ISLR": ISLR,
    "CS229": ISLR | {
        "w": r"\theta_{1}", "b": r"\theta_{0}", "m": "m", "x": "x^{(i)}", "y": "y^{(i)}",
        "square": r"\big({}\big)^2", "sum": r"\sum\limits^m_{{i=1}} {}",
        "by w": r"\frac{{d}}{{d\theta_1}} {}",
    },
    "Bishop": ISLR | {
        "w": "w_1", "b": "w_0", "m": "N", "x": "x_n", "y": "t_n", "group": r"\{{{}\}}",
        "sum": r"\sum_{{n=1}}^N {}", "by w": r"\nabla_{{w_1}} {}",
    },
    "econometrics": ISLR | {
        "w": r"\beta", "b": r"\alpha", "x": "X_i", "y": "Y_i", "mean": r"\overline X",
        "sum": r"\Sigma {}", "half": r"\tfrac12 \times {}", "by w": r"\partial_\beta {}",
    },
    "Unicode": COURSE | {
        "w": "β₁", "b": "β₀", "m": "n", "x": "xᵢ", "y": "yᵢ", "mean": "x̄", "-": "{} − {}",
        "*": "{}·{}", "square": "{}²", "sum": "∑ᵢ₌₁ⁿ {}", "by w": "∂/∂β₁ {}",
    },
    "Chinese keyboard": COURSE | {
        "x": "x——i", "y": "y——i", "+": "{}＋{}", "group": "（{}）", "square": "{}……2",
        "sum": "sum（{}）", "by w": "diff（{}，w）",
    },
}  # fmt: skip


def random_formula(random, depth, in_sum=False):
    if depth == 0:
        return (random.choice(["w", "b", "m", "2", "mean", *["x", "y"] * 3 * in_sum]),)
    kind = random.choice(["+", "-", "*", "square", "half", "by w", "sum", "sum"])
    count = 2 if kind in "+-*" else 1
    inside = in_sum or kind == "sum"
    return kind, *(random_formula(random, random.randrange(depth), inside) for _ in range(count))


def printed(formula, notation):
    kind, *parts = formula
    if not parts:
        return notation[kind]
    texts = [
        notation["group"].format(printed(part, notation)) if part[1:] else printed(part, notation)
        for part in parts
    ]
    return notation[kind].format(*texts)


def value(formula, at):
    kind, *parts = formula
    if kind == "sum":
        return sum(value(parts[0], at | {"x": x, "y": y}) for x, y in at["points"])
    if kind == "by w":  # exact up to degree 4, which three levels of nesting do not pass
        steps = {-2: 1, -1: -8, 1: 8, 2: -1}
        return sum(c * value(parts[0], at | {"w": at["w"] + h}) for h, c in steps.items()) / 12
    if not parts:
        return Fraction(at[kind])
    p, q = value(parts[0], at), value(parts[-1], at)
    return {"+": p + q, "-": p - q, "*": p * q, "square": p * p, "half": p / 2}[kind]


POINTS = [(3, 11), (-7, 5), (13, -17)]
AT = {"w": 19, "b": -23, "2": 2, "m": 3, "mean": 3, "points": POINTS}
OTHER = {"w": -5, "b": 29, "2": 2, "m": 2, "mean": -2, "points": POINTS[:2]}


def claims(seed):
    """Rules that hold for some terms and not for others."""
    random = Random(seed)
    for _ in range(12):
        p, q = (random_formula(random, random.randrange(3), in_sum=True) for _ in range(2))
        sign = random.choice("+-*")
        left, right = ("sum", (sign, p, q)), (sign, ("sum", p), ("sum", q))
        yield (left, right) if random.random() < 0.7 else (("sum", p), ("sum", ("half", q)))


@pytest.mark.parametrize("book", SUMS)
def test_a_claim_about_sums_has_one_verdict_in_every_notation(book):
    verdicts = set()
    for claim in claims(book):
        is_true = all(value(claim[0], at) == value(claim[1], at) for at in (AT, OTHER))
        verdicts.add(expected := "proved" if is_true else "refuted")
        plain = [printed(side, COURSE) for side in claim]
        typeset = [latex(parse(text)) for text in plain]
        for texts in (plain, typeset, [printed(side, SUMS[book]) for side in claim]):
            assert check(*texts).status == expected, texts
    assert verdicts == {"proved", "refuted"}


MATRICES = {
    "course": ("X", "what", "Y", "^T", "diff({}, what)"),
    "ESL": (r"\mathbf{X}", r"\beta", r"\mathbf{y}", "^T", r"\frac{{\partial}}{{\partial\beta}} {}"),
    "CS229": ("X", r"\theta", r"\vec{y}", r"^\top ", r"\nabla_\theta {}"),
    "Bishop": (r"\boldsymbol\Phi", r"\mathbf w", r"\mathbf t", r"^{\rm T}", r"\nabla_{{\mathbf w}} {}"),
    "Wooldridge": ("X", "b", "y", "'", "d/db {}"),
    "Unicode": ("𝐗", "𝐰", "𝐲", "ᵀ", "∂/∂𝐰 {}"),
    "NumPy": ("X @ ", "w", "y", ".T @ ", "diff({}, w)"),
}  # fmt: skip


@pytest.mark.parametrize("book", MATRICES)
def test_a_gradient_has_one_verdict_in_every_notation(book):
    """The gradient of (pXw + qy)ᵀ(rXw + sy) is 2pr XᵀXw + (ps + qr) Xᵀy."""
    X, w, y, T, gradient = MATRICES[book]
    random, across = Random(book), X.removesuffix(" @ ") + T
    for error in (0, 0, 1, -1):
        p, q, r, s = (random.randint(1, 5) for _ in range(4))
        left = gradient.format(f"({p} {X} {w} + {q} {y}){T}({r} {X} {w} + {s} {y})")
        right = f"{2 * p * r} {across} {X} {w} + {p * s + q * r + error} {across} {y}"
        assert check(left, right).status == ("refuted" if error else "proved"), (left, right)
