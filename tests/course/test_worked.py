import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import linreg_helpers as lh
from linreg_helpers.typeset.prose import prose


def test_the_blackboard_is_worked_through():
    text = lh.worked(lh.blackboard()).data
    assert r"\frac{1}{2} = 0.5$$" in text and r"1.66667 - 0.5 \cdot 2 = 0.666667$$" in text


def test_the_working_for_timestamps_can_be_followed_on_a_calculator():
    text = lh.worked([1_700_000_000 + 3600 * n for n in range(5)], [20, 22, 23, 27, 28]).data
    numbers = re.search(
        r"= (\S+) - (\S+) \\cdot (\S+) = (\S+)\$\$",
        text.replace(r" \times 10^{", "e").replace("}", ""),
    )
    mean_y, w, mean_x, b = map(float, numbers.groups())
    assert abs(mean_y - w * mean_x - b) < 0.01 and abs(b + 14874703 / 15) < 0.01


def test_a_name_is_neither_markup_nor_a_formula():
    page = prose(lh.worked(pd.Series([1, 2, 4], name="<b>*a*</b> $x$"), [1, 2, 2]).data)
    assert "&lt;b&gt;*a*&lt;/b&gt; $x$" in re.sub("</?span>", "", page)


def numbers_in(latex):
    text = re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", latex)
    return [Fraction(number) for number in re.findall(r"(?<![\w{#])-?\d[\d.e-]*", text)]


@pytest.mark.parametrize("power", [-200, 200])
def test_squares_beyond_floating_point_are_written_out(power):
    text = lh.worked([float(f"{k}e{power}") for k in (1, 2, 3)], [1, 2, 2]).data
    assert rf"\frac{{1 \times 10^{{{power}}}}}{{2 \times 10^{{{2 * power}}}}}" in text


def test_the_normal_equations_can_be_solved_as_they_are_printed():
    data = lh.penguins(["flipper_length", "bill_length"])
    *_, system, _, solution, _ = lh.worked(data).data.split("\n\n")
    numbers = np.array(numbers_in(system), float)
    solved = np.linalg.solve(numbers[:9].reshape(3, 3), numbers[9:])
    assert numbers[8] == 342 and solved == pytest.approx(
        [*lh.fit(data).w, lh.fit(data).b], rel=1e-4
    )
    assert numbers_in(solution.split("=")[-1]) == pytest.approx(solved, rel=1e-4)
