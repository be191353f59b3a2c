"""Numbers and units as a reader sees them."""

import pytest

import linreg_helpers as lh
from linreg_helpers.live.ticks import tick_number
from linreg_helpers.markup import Units, readable_number


def spaced(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1284061.3, "1 284 061"),
        (-5780.83, "−5781"),
        (1 / 18, "0.05556"),
        (4.37e-107, "4.37 × 10⁻¹⁰⁷"),
        (-1e12, "−10¹²"),
        (1.1e12, "1.1 × 10¹²"),
    ],
)
def test_a_number_is_grouped_and_rounded(value, text):
    assert spaced(readable_number(value)) == text


def test_ticks_hold_no_e():
    assert [spaced(tick_number(value)) for value in (2e6, 1.25e6)] == ["2 × 10⁶", "1 250 000"]
    svg = lh.pivot(lh.penguins()).model()["scene"]["svg"]
    assert ">× 10⁶<" in svg and "1e6" not in svg


@pytest.mark.parametrize(
    ("names", "units"),
    [
        (("flipper length (mm)", "体重（g）"), ("g", "g/mm", "g²")),
        (("x", "area (m²)"), ("m²", "", "(m²)²")),
        (("time (s)", "score (old)"), ("", "", "")),
    ],
)
def test_only_the_symbol_of_a_unit_is_taken_for_one(names, units):
    assert Units.of(*names) == Units(*units)
