"""Markdown and LaTeX as lecturers write them in JupyterLab."""

import re
from pathlib import Path

import nbformat
import pytest

from linreg_helpers.publish.pages import notebook_page
from linreg_helpers.typeset.prose import prose


def text_of(page):
    return re.sub(r"<.*?>|\s", "", page)


@pytest.mark.parametrize(
    ("source", "rows", "text"),
    [
        (r"$$\begin{aligned} a &= b \\ &= c \end{aligned}$$", 2, "a=b=c"),
        (r"\begin{align} a &= b \\ &= c \end{align}", 2, "a=b=c"),
        (r"\begin{equation} a \tag{3} \end{equation}", 0, "a(3)"),
        (r"\\(a\\)", 0, "a"),
        ("So\n$$\na\n=\nb\n- c\n$$", 0, "Soa=b−c"),
        ("> $$\n> a\n> $$", 0, "a"),
    ],
)
def test_formulas_are_typeset_whole(source, rows, text):
    page = prose(source)
    assert (page.count("<math"), page.count("<mtr"), text_of(page)) == (1, rows, text)


@pytest.mark.parametrize(
    "source", [r"\$5 and \$6", r"\\$5 and \\$6", "`$5 and $6`", "    $5 and $6"]
)
def test_a_dollar_that_is_escaped_or_in_code_is_text(source):
    assert "$5 and $6" in prose(source)


def test_a_cell_after_a_fragment_is_revealed_with_it():
    cells = [
        nbformat.v4.new_markdown_cell(text, metadata={"slideshow": {"slide_type": role}})
        for text, role in (("## Why so?", "slide"), ("Because", "fragment"), ("of this", "-"))
    ]
    page = notebook_page(nbformat.v4.new_notebook(cells=cells), Path("talk.ipynb"))
    assert (
        text_of(re.search(r'<div class="fragment">.*?</div>', page, re.DOTALL)[0])
        == "Becauseofthis"
    )
    assert '<h2 id="Why-so?">' in page
