"""Markdown and LaTeX as lecturers write them in JupyterLab."""

import re

import pytest

from linreg_helpers.typeset.mathml import formula, wrapping
from linreg_helpers.typeset.prose import prose, undrawn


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
        ("a | b\n-|-\n$|x|$ | 2", 0, "ab|x|2"),
        ('<div class="alert">$a$</div>', 0, "a"),
        (r"$$a \\[2mm] b$$", 2, "ab"),
        (r"$\mathbb{E}\mathbb{R}\mathcal{LN}\boldsymbol{w2}\mathbf{\beta}$", 0, "𝔼ℝℒ𝒩𝒘𝟐𝛃"),
        (r"$\text{a\_b, 5\%} \big\| \not=$", 0, "a_b,5%‖≠"),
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


@pytest.mark.parametrize(
    ("latex", "part"),
    [
        (r"a + \cancelto{0}{x}", r"\cancelto"),
        (r"\mathds{1}", r"\mathds"),
        (r"\text{see \ref{a}}", r"\ref"),
        (r"\begin{tikzcd} a \end{tikzcd}", r"\begin{tikzcd}"),
        (r"\begin{array}{|cc|} a & b \end{array}", r"\begin{array}{|cc|}"),
        (r"\href{x}{y}", r"\href"),
        *((latex, latex) for latex in (r"\frac{a}", "x^{2", "a & b", r"\left( a", "x_1_2")),
    ],
)
def test_what_cannot_be_drawn_is_named_and_never_drawn_as_something_else(latex, part):
    page = prose(f"${latex}$")
    assert undrawn(page) == [(part, latex)] and "<math" not in page


def test_a_definition_lasts_as_long_as_its_macros():
    macros = {}
    prose(r"$\newcommand{\R}{\mathbb{R}}$", macros)
    assert text_of(prose(r"$\R$", macros)) == "ℝ" and undrawn(prose(r"$\R$"))


def test_a_functions_name_stands_apart_from_a_letter_and_close_to_a_bracket():
    spaces = r'lspace="(.*?)" rspace="(.*?)">'
    assert re.search(spaces + "ln", formula(r"2 \ln y")).groups() == ("0.17em", "0.17em")
    assert re.search(spaces + "Var", formula(r"\operatorname{Var}(y)")).groups() == ("0", "0")


@pytest.mark.parametrize(
    "latex",
    [
        r"E = -\sum_{i=1}^{m} (y_i - w x_i - b)^{2} + \lambda w^{2}, \quad w = -b",
        r"2 \left(\frac{a + b}{2} - (c + d + e) (f - g) + \sum_{i=1}^{m} h_i - k - l\right)^{2}",
        r"\displaystyle (A B)^{T} = \begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix}^{T} = A + B",
    ],
)
def test_a_long_formula_comes_in_pieces_that_hold_every_symbol_in_order(latex):
    pieces = wrapping(latex)
    assert pieces.count("<math") > 2 and text_of(pieces) == text_of(formula(latex))
    assert pieces.count("<msup") == formula(latex).count("<msup")


def test_a_new_term_is_marked_with_its_sign():
    marked = wrapping("2 (y - b)(-x) + c", changed_from="2 (y - b) + c")
    assert "".join(re.findall(r'class="changed">(.*?)<', marked)) == "(−x)"
    marked = wrapping(r"w = m b + \sum_{i=1}^{m} x", changed_from=r"w = b + \sum_{i=1}^{m} x")
    assert re.findall(r'class="changed"[^>]*>(.)', marked) == ["m", "b"]
