"""Prose with formulas as HTML and MathML, which a browser shows with no script and no network."""

import base64
import html
import re
from functools import cache
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..live.style import ASSETS
from .mathml import formula


def _render_math(latex: str, options: dict[str, Any]) -> str:
    try:
        return formula(latex, options["display_mode"])
    except Exception:  # latex2mathml's errors share no base class; show what was typed
        return f"<code>{html.escape(latex)}</code>"


@cache
def markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return parser.use(dollarmath_plugin, renderer=_render_math, double_inline=True)


def prose(text: str) -> str:
    """Markdown with $formulas$, as HTML. Tags pass through, so escape a user's text first."""
    # A browser would let the punctuation after a formula start a new line.
    after_formula = r'(<span class="math inline">(?:(?!</span>).)*</span>[.,:;?。，：；？、])'
    return re.sub(
        after_formula, r'<span style="white-space: nowrap">\1</span>', markdown().render(text)
    )


def font_face(family: str, woff: bytes, span: str = "U+0-10FFFF") -> str:
    address = "data:font/woff;base64," + base64.b64encode(woff).decode()
    return (
        f'@font-face {{ font-family: "{family}"; src: url({address}); unicode-range: {span}; }}\n'
    )


@cache
def math_style() -> str:
    """The font and rules that MathML needs on a machine with no mathematical font."""
    rules = (Path(__file__).parent / "browser" / "math.css").read_text("utf-8")
    return font_face("Linreg Math", (ASSETS / "math.woff").read_bytes()) + rules
