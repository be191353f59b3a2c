"""What tools/editions.py makes of a lesson's source."""

import importlib.util
import re

import pytest

from linreg_helpers.language import LANGUAGES
from tools.editions import SOURCES, edition


@pytest.mark.parametrize("language", LANGUAGES)
def test_without_the_package_the_first_cell_says_how_to_get_it(language, monkeypatch):
    first = next(cell for cell in edition(SOURCES[1], language).cells if cell.cell_type == "code")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    names = {}
    with pytest.raises(ModuleNotFoundError, match=r"%pip install PATH.*python3 start\.py"):
        exec(first.source, names)
    assert "sp" not in names, "SymPy may be missing too"


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem[:7])
def test_both_editions_have_a_description_and_the_same_marks(source):
    def marks(notebook):
        return [(re.findall("<!--.*|-->", cell.source), cell.metadata) for cell in notebook.cells]

    english, chinese = (edition(source, language) for language in LANGUAGES)
    assert marks(english) == marks(chinese)
    assert english.metadata.description.endswith(".")
    assert chinese.metadata.description.endswith("。")


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem[:7])
def test_only_passages_for_the_notebook_speak_of_code(source):
    cells = [cell for cell in edition(source, "en").cells if cell.cell_type == "markdown"]
    for paragraph in (text for cell in cells for text in cell.source.split("\n\n")):
        if re.search(r"Shift \+ Enter|Run All|`|\bcells?\b", paragraph):
            assert paragraph.startswith("<!-- notebook -->\n"), paragraph
        if ".html" in paragraph:
            assert paragraph.startswith("<!-- page\n") and paragraph.endswith("\n-->"), paragraph
