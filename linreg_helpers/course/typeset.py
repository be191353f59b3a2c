"""Formulas as MathML and prose as HTML, which a browser shows with no script and no network."""

import base64
import html

from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..live.style import ASSETS

BRACKETS = set("()[]{}|‖")


def _tree(latex: str, block: bool) -> Element:
    root = convert_to_element(latex, display="block" if block else "inline")
    for node in root.iter():
        node.text = node.text and html.unescape(node.text)
        if node.tag == "mo" and node.text in BRACKETS and not node.get("fence"):
            node.set("stretchy", node.get("stretchy", "false"))
    return root


def _leaves(root: Element) -> list[Element]:
    return [node for node in root.iter() if node.text]


def formula(latex: str, block: bool = False, changed_from: str | None = None) -> str:
    """MathML. With `changed_from`, each symbol that is new since that line has class "changed"."""
    root = _tree(latex, block)
    if changed_from is not None:
        before, after = _leaves(_tree(changed_from, block)), _leaves(root)
        old, new = ([node.text for node in line] for line in (before, after))
        for action, _, _, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            for node in after[start:end] if action != "equal" else ():
                node.set("class", "changed")
    return tostring(root, encoding="unicode", method="html")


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
    """Markdown with $formulas$, as HTML. It may hold tags, so a user's text must be escaped first."""
    return markdown().render(text)


def font_face(family: str, woff: bytes) -> str:
    address = "data:font/woff;base64," + base64.b64encode(woff).decode()
    return f'@font-face {{ font-family: "{family}"; src: url({address}); }}\n'


@cache
def math_style() -> str:
    """The font and rules that MathML needs on a machine with no mathematical font."""
    rules = (Path(__file__).parent / "browser" / "math.css").read_text("utf-8")
    return font_face("Linreg Math", (ASSETS / "math.woff").read_bytes()) + rules
