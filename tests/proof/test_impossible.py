"""Nothing is proved from hypotheses or conditions that cannot hold together."""

from random import Random

import pytest

from linreg_helpers.formula import read
from linreg_helpers.proof import can_hold, check, is_sum_of_squares


@pytest.mark.parametrize("seed", range(12))
def test_a_quadratic_hypothesis_proves_something_only_if_it_has_a_real_root(seed):
    random = Random(seed)
    p, q = random.randint(-4, 4), random.randint(-3, 6)
    verdict = check(f"w^3 = -({p}) w^2 - ({q}) w", using=[f"w^2 + ({p}) w + ({q}) = 0"])
    assert verdict.status == ("proved" if p * p >= 4 * q else "undecided")


@pytest.mark.parametrize("seed", range(6))
def test_no_equation_is_divided_by_what_it_makes_zero(seed):
    random = Random(seed)
    zero = random.choice(["w - 3", "w b - 1", "sum(y_i - w x_i)", "sum(x_i (y_i - w x_i - b))"])
    k = random.randint(2, 9)
    assert not check(f"{zero} = 0", f"{k} = 0/({zero})")
    assert not check(f"({zero})/({zero}) = 1", using=[f"{zero} = 0"])
    divided = check(f"(c - {k}) ({zero}) = 0", f"c - {k} = 0/({zero})")
    assert divided and not can_hold(divided.needs, [read(f"{zero} = 0")])
    assert can_hold(divided.needs, [read(f"{zero} = 1")])


def test_the_conditions_of_a_step_count_too():
    needs = check("w sum(x_i^2) = 1", "w = 1/sum(x_i^2)").needs
    assert can_hold(needs, [], [read("x_i = 2")]) and not can_hold(needs, [], [read("x_i = 0")])


@pytest.mark.parametrize(("variance", "status"), [(2, "proved"), (-2, "undecided")])
def test_noise_may_have_any_mean_but_no_negative_variance(variance, status):
    using = ["E[epsilon_i] = 3", f"Var(epsilon_i) = {variance}"]
    assert check(f"E[epsilon_i^2] = {9 + variance}", using=using).status == status


def test_a_factor_that_is_never_zero_is_cancelled():
    assert check("v^T z = 0", using=["lambda v^T z = (X v)^T Y", "X v = 0"])
    assert not check("v^T z = 0", using=["c v^T z = (X v)^T Y", "X v = 0"])


@pytest.mark.parametrize(
    ("formula", "is_one"),
    [
        ("(X v)^T (X v)", True),
        ("||X v||^2 + lambda v^T v", True),
        ("1/m sum((y_i - b)^2)", True),
        ("v^T z", False),
        ("b v^T v", False),
        ("w^2 - b^2", False),
        ("v v^T", False),
    ],
)
def test_a_sum_of_squares_is_known_by_its_form(formula, is_one):
    assert is_sum_of_squares(read(formula)) == is_one
