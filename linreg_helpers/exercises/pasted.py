"""Cuts pasted Markdown or LaTeX into its equations, at its math delimiters and at its rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

ROWS = r"(?:align|aligned|equation|eqnarray|gather|gathered|multline|split)\*?"
_LATEX = re.compile(
    rf"\\\[(.+?)\\\]|\\\((.+?)\\\)|\\begin\{{({ROWS})\}}.+?\\end\{{\3\}}", re.DOTALL
)
_OF_ROWS = re.compile(rf"\\(?:begin|end)\{{{ROWS}\}}")
_PIECES = re.compile(r"(\\begin\{\w+\}.*?\\end\{\w+\})|\\\\(?:\[[^\]]*\])?|(&)", re.DOTALL)
_EQUALS = re.compile(r"[_^]\{[^{}]*\}|([=＝])")  # not the one in a limit such as _{i=1}


class Pasted(NamedTuple):
    text: str
    is_among_words: bool = False  # it stands outside the delimiters that the rest of the work has
    is_delimited: bool = False


def _latex_delimiters(state: StateInline, silent: bool) -> bool:
    """Markdown's rule for `\\[…\\]`, `\\(…\\)` and an environment of rows."""
    if not (found := _LATEX.match(state.src, state.pos)):
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = found[1] or found[2] or found[0]
    state.pos = found.end()
    return True


_markdown = MarkdownIt("zero").use(dollarmath_plugin, double_inline=True)
_markdown.inline.ruler.before("escape", "latex", _latex_delimiters)


def equations_in(work: str) -> list[Pasted]:
    """Work with no delimiters has one equation on each line that holds an equals sign."""
    unmarked = re.sub(r"^(?:> ?)+(?!=)|^ *(?:\d+[.)]|•) ", "", work, flags=re.MULTILINE)
    tokens = _markdown.parseInline(unmarked)[0].children or []
    has_delimiters = any(token.tag == "math" for token in tokens)
    found = []
    for token in tokens:
        if token.tag == "math":
            found += [Pasted(row, is_delimited=True) for row in _joined(_rows(token.content))]
        else:
            found += [Pasted(row, has_delimiters) for row in _joined(token.content.split("\n"))]
    return [each for each in found if _is_equation(each.text)]


def _is_equation(text: str) -> bool:
    return any(_EQUALS.findall(text))


def _rows(formula: str) -> list[str]:
    """The rows of a matrix are not rows of the work."""

    def cut(piece: re.Match[str]) -> str:
        return piece[1] or (" " if piece[2] else "\n")

    return _PIECES.sub(cut, " ".join(_OF_ROWS.sub(r"\\\\", formula).split())).split("\n")


def _joined(rows: list[str]) -> Iterator[str]:
    """A long equation may be broken before or after a sign, or before its first equals sign."""
    whole = ""
    for row in filter(None, map(str.strip, rows)):
        bare = re.sub(r"^(?:\\q?quad|\\[,; ]|\s)+", "", row)
        goes_on = (
            bare.startswith("+")
            or whole.endswith(tuple("+-−="))
            or (bare.startswith(tuple("-−")) and not _is_equation(row))
        )
        if goes_on or (bare.startswith("=") and not _is_equation(whole)):
            whole = f"{whole} {row}".lstrip()
        else:
            yield whole
            whole = row
    yield whole
