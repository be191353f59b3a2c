"""An estimate is random, and under a noise model ŷ and e belong to the fitted line."""

from random import Random

import pytest

from linreg_helpers.formula import FormulaError, read_together, readings
from linreg_helpers.proof import check

NOISE = ["E[epsilon_i] = 0", "Cov(epsilon_i, epsilon_j) = sigma^2 delta_ij"]
LINES = [("w", "b"), (r"\beta_1", r"\beta_0"), (r"\theta_1", r"\theta_0"), (r"\beta", r"\alpha")]
MARKS = [r"\hat {}", r"\tilde {}", "{}^*"]
TIES = [
    "{0} sum(x_i^2) = sum(x_i y_i)",
    "{0} = c + sum(epsilon_i)/m",
    "{0} + ybar = 0",
    "sum(y_i - {0}) = 0",
    "{0} = 2 q; q - y_1 = 1",
]


@pytest.mark.parametrize("seed", range(8))
def test_an_estimate_is_never_proved_constant(seed):
    random = Random(seed)
    slope, intercept = random.choice(LINES)
    model = [f"y_i = {slope} x_i + {intercept} + epsilon_i", *NOISE]
    marked, letter = random.choice(MARKS).format(slope), random.choice(["t", "mu", "gamma"])
    cases = [
        (marked, []),
        (marked, model),
        (random.choice([r"\hat y_i", "e_i", r"\hat\epsilon_i", r"\hat u_i"]), model),
        (letter, random.choice(TIES).format(letter).split(";")),
        (letter, [*random.choice(TIES).format(letter).split(";"), *model]),
    ]
    for estimate, using in cases:
        claim = random.choice(["Var({0}) = 0", "E[{0}] = {0}", "Cov({0}, {0}) = 0"])
        assert not check(claim.format(estimate), using=using), (claim, estimate, using)
    assert check(f"Var({slope}) = 0", using=model)


@pytest.mark.parametrize(
    ("model", "weights"),
    [("w x_i + b", 2), (r"\beta_0 + \beta_1 x_i", 2), (r"\beta x_i", 1), (r"\mu", 1)],
)
@pytest.mark.parametrize("residual", [r"(y_i - \hat y_i)", "e_i"])
def test_each_fitted_weight_takes_one_degree_of_freedom(model, weights, residual):
    using = [f"y_i = {model} + epsilon_i", *NOISE]
    assert check(f"E[sum({residual}^2)] = (m - {weights}) sigma^2", using=using)
    assert check(f"E[sum({residual}^2)] = m sigma^2", using=using).status == "refuted"


def test_the_fit_of_any_other_model_is_asked_for():
    with pytest.raises(FormulaError, match="names="):
        check("E[sum(e_i^2)] = m sigma^2", using=["y_i = w x_i^2 + epsilon_i", *NOISE])


@pytest.mark.parametrize(
    ("claim", "using"),
    [
        (r"Var(\hat w) = sigma^2 (X^T X)^-1", ["Y = X w + epsilon", "Var(epsilon) = sigma^2 I"]),
        ("E(b) = beta", ["y = X beta + u", "E(u) = 0"]),
        (r"E[\hat\beta_1 | X] = \beta_1", [r"y_i = \beta_0 + \beta_1 x_i + u_i", "E(u | x) = 0"]),
        (r"Var(b_1) = \sigma^2/S_{xx}", [r"y_i = \beta_0 + \beta_1 x_i + \epsilon_i", *NOISE]),
    ],
)
def test_an_estimate_that_no_line_defines_is_that_of_least_squares(claim, using):
    verdict = check(claim, using=using)
    assert verdict and "least-squares" in repr(verdict)


def test_an_estimate_that_a_line_defines_is_that():
    ridge = r"\hat w = (X^T X + lambda I)^-1 X^T Y"
    using = ["Y = X w + epsilon", ridge, "E[epsilon | X] = 0"]
    assert check(r"E[\hat w] = (X^T X + lambda I)^-1 X^T X w", using=using)
    assert check(r"E[\hat w] = w", using=using).status == "refuted"


def test_in_an_answer_an_estimate_is_not_another_name_for_the_true_value():
    context = read_together([r"y_i = \beta_0 + \beta_1 x_i + \epsilon_i", *NOISE])
    [reading] = readings(r"Var(\hat\beta_1)", {}, context)
    assert check(reading.trees[0], "sigma^2/S_xx", using=context)
