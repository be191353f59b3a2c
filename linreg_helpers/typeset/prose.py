"""Prose with formulas as HTML and MathML, which a browser shows with no script and no network."""

import base64
import html
import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

from .mathml import Macros, Undrawable, wrapping

ASSETS = Path(__file__).parents[1] / "assets"
_IN_PARAGRAPH = r"(?:(?!\n\s*\n).)+?"
_FORMULA = re.compile(
    r"(?P<code>(?P<ticks>`+).+?(?P=ticks))|(?P<dollar>\\\\?\$)"
    rf"|\$\$(?P<block>{_IN_PARAGRAPH})\$\$|\\\\\[(?P<brackets>{_IN_PARAGRAPH})\\\\\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})"
    rf"|\$(?P<inline>{_IN_PARAGRAPH})\$|\\\\\((?P<round>{_IN_PARAGRAPH})\\\\\)",
    re.DOTALL,
)
# Private-use characters hold a formula's place. Punctuation after it must not start a new line.
_PLACE = re.compile("\ue000(\\d+)\ue001([.,:;?。，：；？、]?)")
_markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def prose(text: str, macros: Macros | None = None) -> str:
    """Markdown with formulas, as HTML. Tags pass through, so escape a user's text first.

    As in JupyterLab, formulas are lifted out first, so that Markdown reads nothing into them:
    not the bars of |x| in a table, nor a list in a line that begins with a minus. One that cannot
    be drawn is shown as it was typed, where `undrawn` finds it.
    """
    lifted: list[re.Match[str]] = []

    def lift(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        lifted.append(found)
        return f"\ue000{len(lifted) - 1}\ue001"

    def as_typed(code: re.Match[str]) -> str:
        return _PLACE.sub(lambda place: html.escape(lifted[int(place[1])][0]) + place[2], code[0])

    page = _markdown.render(_FORMULA.sub(lift, text.replace("\ue000", "\ufffd")))
    page = re.sub(r"<code\b.*?</code>", as_typed, page, flags=re.DOTALL)
    return _PLACE.sub(lambda place: _typeset(lifted[int(place[1])], place[2], macros), page)


def _typeset(found: re.Match[str], punctuation: str, macros: Macros | None) -> str:
    if found["dollar"]:
        return "$" + punctuation
    block = found["block"] or found["brackets"] or found["environment"]
    latex = re.sub(r"\n> ?", "\n", block or found["inline"] or found["round"])  # in a quotation
    try:
        math = wrapping(latex, bool(block), macros=macros)
    except Undrawable as error:
        math = f"<code data-undrawn='{html.escape(error.part)}'>{html.escape(latex)}</code>"
    return f'<span class="math {"block" if block else "inline"}">{math}{punctuation}</span>'


def undrawn(page: str) -> list[tuple[str, str]]:
    """Each formula that `prose` could not draw in `page`: the part at fault, and the whole."""
    found = re.findall(r"<code data-undrawn='([^']*)'>([^<]*)", page)
    return [(html.unescape(part), html.unescape(whole)) for part, whole in found]


def font_face(family: str, woff: bytes, span: str = "U+0-10FFFF") -> str:
    address = "data:font/woff;base64," + base64.b64encode(woff).decode()
    return (
        f'@font-face {{ font-family: "{family}"; src: url({address}); unicode-range: {span}; }}\n'
    )


@cache
def math_style() -> str:
    """The rules for formulas and boards, with a font for a machine that has none for MathML."""
    sheets = (Path(__file__).parent / "browser" / name for name in ("math.css", "lines.css"))
    rules = "".join(sheet.read_text("utf-8") for sheet in sheets)
    return font_face("Linreg Math", (ASSETS / "math.woff").read_bytes()) + rules
