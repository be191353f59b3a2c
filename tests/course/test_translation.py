"""The Chinese edition is complete, current and drawable."""

import re

import pytest
from fontTools.ttLib import TTFont

import linreg_helpers as lh
from linreg_helpers.language import FORMULA, FORMULA_MARK, catalogue, tr, translate
from linreg_helpers.live.style import ASSETS
from tools.messages import english

TEXTS = [text for texts in english().values() for text in texts]


@pytest.fixture
def chinese():
    lh.set_language("zh")
    yield
    lh.set_language("en")


def test_every_english_text_has_a_translation_and_none_is_left_over():
    """The English is the key, so a text that changed after it was translated is missing here."""
    assert set(TEXTS) == set(catalogue("zh")), "Run python -m tools.messages, and translate."


def test_translations_keep_every_formula_slot_link_and_name_in_code():
    def kept(text):
        return set(re.findall(r"\{\+?\w+\}|\]\(.+?\)|`.+?`", FORMULA.sub("", text)))

    for text, translation in catalogue("zh").items():
        marks = {int(number) for number in FORMULA_MARK.findall(translation)}
        assert marks == set(range(1, len(FORMULA.findall(text)) + 1)), text
        assert not FORMULA.search(translation), text
        assert kept(translation) == kept(text), text


def test_the_shipped_font_has_every_chinese_character():
    used = {ord(c) for text in catalogue("zh").values() for c in text if c >= "\u2e80"}
    assert used and used <= TTFont(ASSETS / "hans.otf").getBestCmap().keys(), "Run tools.make_fonts"


def test_errors_labels_and_pictures_are_in_chinese(chinese, caplog, recwarn):
    with pytest.raises(ValueError, match="[一-鿿]{4}"):
        lh.fit([1, 1, 1], [1, 2, 3])
    figure = lh.explore(lh.penguins())
    assert re.search("[一-鿿]", figure.scene.figure.axes[0].get_xlabel())
    assert figure.picture(dpi=40) and not caplog.records and not recwarn.list


def test_a_value_is_never_taken_for_a_slot_and_unknown_text_stays_english():
    assert tr("{a} and {b} $x_{i}$", a="{b}", b=2) == "{b} and 2 $x_{i}$"
    assert translate("A lecturer's own sentence.", "zh") == "A lecturer's own sentence."
