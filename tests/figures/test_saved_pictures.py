"""A saved figure is for a report."""

import re

import matplotlib
import pandas as pd
import pytest
from fontTools.ttLib import TTFont
from matplotlib import font_manager

import linreg_helpers as lh
from linreg_helpers.figures import colours
from linreg_helpers.live.style import ASSETS


def texts(figure):
    """matplotlib writes each text in a comment, before its glyphs and their colour."""
    svg = figure.picture("svg").decode()
    return re.findall(r'<!-- (.*?) -->\s*<g (?:style="fill: (#\w+))?', svg)


def named(name):
    return lh.fit_by_eye(pd.Series([1, 2, 4], name=name), [1, 2, 2])


def test_it_keeps_the_key_and_the_sliders_values_and_drops_the_hint():
    figure = lh.descent(lh.blackboard())
    figure.set(rate=0.125, step=17)
    found = texts(figure)
    words = [text for text, _ in found]
    assert {"learning rate η = 0.125", "step = 17", "This rate is stable."} <= set(words)
    key = [colour for text, colour in found if text == "●"]
    assert key == [colours.LINE, colours.RESIDUAL, colours.BEST]


def test_no_saved_figure_asks_to_be_dragged():
    on_data = [lh.explore, lh.fit_by_eye, lh.projection, lh.descent, lh.ridge]
    figures = [draw(lh.blackboard()) for draw in on_data]
    figures += [
        lh.chord(),
        lh.many_best_fits(),
        lh.weighted(),
        lh.plane([[1, 0], [2, 2], [4, 1]], [1, 2, 2]),
    ]
    for figure in figures:
        kept = [each.text for each in figure.scene.readouts if each.kind != "hint"]
        assert "drag" not in " ".join(kept).lower()
    assert not any("Drag" in text for text, _ in texts(figures[0]))


def test_a_name_borrows_a_font_of_the_machine(tmp_path, monkeypatch, recwarn):
    font = TTFont(ASSETS / "hans.otf")
    glyph = font.getBestCmap()[ord("数")]
    for table in font["cmap"].tables:
        table.cmap = {ord(character): glyph for character in "몸무게"} if table.isUnicode() else {}
    for record in font["name"].names:
        record.string = "Borrowed"
    font.save(tmp_path / "borrowed.otf")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(tmp_path / "borrowed.otf")])
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [*font_manager.fontManager.ttflist])
    figure = named("몸무게")
    figure.save(tmp_path / "figure.svg")
    assert not recwarn.list and "LastResort" not in (tmp_path / "figure.svg").read_text("utf-8")
    assert len(figure.scene.figure.axes[0].xaxis.label.get_fontfamily()) == 3


def test_it_says_when_no_font_has_a_character(tmp_path, monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    with pytest.warns(UserWarning, match=r"No font .* U\+D0A4") as caught:
        named("키").save(tmp_path / "figure.png")
    assert len(caught) == 1 and (tmp_path / "figure.png").exists()


def test_a_control_character_is_drawn_as_a_space():
    assert "body mass" in named("body\x0bmass").model()["scene"]["svg"]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(lh.InputError, match="no folder .*report"):
        named("x").save(tmp_path / "report" / "figure.pdf")


def test_a_notebooks_still_leaves_the_users_own_style_alone():
    figure = named("x")
    figure.widget()
    seen = []
    figure.scene.figure.canvas.mpl_connect(
        "draw_event", lambda _: seen.append(matplotlib.rcParams["font.size"])
    )
    with matplotlib.rc_context({"font.size": 23}):
        figure.fallback()
    assert seen == [23]
