"""The manual's account of `Scene`."""

import inspect
import re

import numpy as np
import pytest

from linreg_helpers.live import Scene
from tools.editions import ROOT

PAGE = (ROOT / "docs/reference/figures.md").read_text("utf-8")


def test_the_parabola_is_one():
    names = {}
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[-1], names)
    names["figure"].picture(dpi=20)
    xs = np.linspace(-2, 2, 41)
    drawn = names["parabola"].artists[0].get_path().vertices
    assert drawn == pytest.approx(np.column_stack([xs, xs**2 / 2]))


def test_every_method_is_there_with_its_parameters():
    for name, method in inspect.getmembers(Scene, inspect.isfunction):
        if not name.startswith("_") and name != "values":
            [written] = re.findall(rf"`{name}\((.*?)\)`", PAGE)
            parameters = [part.strip("* ").split("=")[0] for part in written.split(",")]
            assert ["self", *parameters] == [*inspect.signature(method).parameters]
