import numpy as np
import pytest

from linreg_helpers.data import DataSet, anscombe, blackboard, noisy_line, penguins
from linreg_helpers.errors import InputError
from linreg_helpers.markup import escaped


def line(data):
    return tuple(np.polyfit(data.X[:, 0], data.y, 1))


def test_blackboard():
    assert line(blackboard()) == pytest.approx((1 / 2, 2 / 3))


def test_penguins():
    assert penguins().X.shape == (342, 1)
    w, b = line(penguins())
    assert (round(w, 4), round(b, 2)) == (49.6856, -5780.83)
    assert penguins(["bill_length", "bill_depth"], every=10).X.shape == (35, 2)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombes_sets_share_a_line(number):
    assert line(anscombe(number)) == pytest.approx((0.5, 3), abs=0.003)


def test_unknown_choices_list_the_known_ones():
    with pytest.raises(InputError, match="1, 2, 3 and 4"):
        anscombe(5)
    with pytest.raises(InputError, match="body_mass"):
        penguins("height")


def test_one_seed_gives_one_data_set():
    assert np.array_equal(noisy_line(seed=3).y, noisy_line(seed=3).y)
    assert not np.array_equal(noisy_line(seed=3).y, noisy_line(seed=4).y)
    assert line(noisy_line(w=-1, b=4, noise=0)) == pytest.approx((-1, 4))


def test_repr_is_short():
    assert repr(blackboard()) == "DataSet(m=3, x=['x'], y='y')"


def test_html_shows_a_few_rows_and_escapes_names_and_notes():
    data = DataSet(np.arange(9.0)[:, None], np.arange(9.0), ("<b>size</b>",), "$a$", ("<i>",))
    html = data._repr_html_()
    assert html.count("<tr>") == 7
    assert "m = 9" in html
    assert not any(markup in html for markup in ("<b>", "<i>", "$a"))
    assert all(escaped(text) in html for text in ("<b>size</b>", "$a$", "<i>"))


def test_no_formula_delimiter_shares_an_element():
    html = escaped(r"price ($) per m² ($) \(x\)")
    assert html.count("<span>&#36;</span>") == html.count("<span>&#92;</span>") == 2
