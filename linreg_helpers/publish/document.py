"""The HTML around every exported page: its head, fonts, styles and script."""

import io
import json
import re
from functools import cache
from html import escape, unescape
from pathlib import Path
from typing import Any, NamedTuple

from fontTools import subset
from fontTools.ttLib import TTFont

from ..language import get_language
from ..typeset.prose import ASSETS, font_face, math_style
from ..widgets.display import module_source
from .pictures import data_address

BROWSER = Path(__file__).parent / "browser"
SIGNATURE = '<meta name="generator" content="linreg-lessons">'
LANGUAGE_TAGS = {"en": "en", "zh": "zh-Hans"}
TEXT_FONTS = {
    "regular": "",
    "italic": "font-style: italic;",
    "semibold": "font-weight: 600;",
}
# Whatever a notebook holds, its page loads nothing but scripts from the place where it lies.
POLICY = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline';"
    " script-src 'self' file: data: blob: 'unsafe-inline' 'unsafe-eval'"
)


class Head(NamedTuple):
    """What the start of an exported page says of it."""

    language: str
    title: str
    origin: str | None  # the first release wrote none


def head_of(page: Path) -> Head | None:
    """None for any file that no export wrote."""
    pattern = (
        rf'<html lang="(.*?)">.*?{re.escape(SIGNATURE)}\s*<title>(.*?)</title>'
        r'(?:\s*<meta name="origin" content="(\w+)">)?'
    )
    with page.open(encoding="utf-8", errors="replace") as file:
        found = re.search(pattern, file.read(4096), re.DOTALL)
    return Head(found[1][:2], unescape(found[2]), found[3]) if found else None


def document(
    title: str, body: str, kind: str, *, origin: str, style: str = "", data: Any = None
) -> str:
    """`origin` tells apart two pages of one name, and `data` is for page.js."""
    style = _text_fonts() + math_style() + (BROWSER / "page.css").read_text("utf-8") + style
    logo = data_address("image/svg+xml", (BROWSER / "logo.svg").read_bytes())
    page = f"""<!doctype html>
<html lang="{LANGUAGE_TAGS[get_language()]}">
<head>
<meta charset="utf-8">
{SIGNATURE}
<title>{escape(title)}</title>
<meta name="origin" content="{origin}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="{logo}">
<style>{style}</style>
{slot("font")}
</head>
<body class="linreg-math {kind}">
{body}
{json_script("live", data or {})}
<script type="module">{module_source(BROWSER / "page.js")}</script>
</body>
</html>
"""
    return with_chinese_font(page)


def json_script(name: str, data: Any) -> str:
    packed = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{packed}</script>'


def json_in(page: str, name: str) -> Any:
    """What `json_script` wrote, or None."""
    found = re.search(f'<script type="application/json" id="{name}">(.*?)</script>', page)
    return found and json.loads(found[1])


def slot(name: str, content: str = "") -> str:
    """A part of a page that can be written again, without running the page's notebook."""
    return f"<!--{name}-->{content}<!--/{name}-->"


def filled(page: str, name: str, content: str) -> str:
    return re.sub(slot(name, ".*?"), lambda _: slot(name, content), page, count=1, flags=re.DOTALL)


def with_chinese_font(page: str) -> str:
    """Just the glyphs that this page uses."""
    characters = re.findall("[\u2e80-\uffef]", page)
    return filled(page, "font", _chinese_font(frozenset(characters)) if characters else "")


@cache
def _chinese_font(characters: frozenset[str]) -> str:
    font = TTFont(ASSETS / "hans.otf", recalcTimestamp=False, recalcBBoxes=False)
    cutter = subset.Subsetter()
    cutter.populate(text="".join(characters))
    cutter.subset(font)
    font.flavor, woff = "woff", io.BytesIO()
    font.save(woff)
    return f"<style>{font_face('Linreg Hans', woff.getvalue(), 'U+2E80-FFEF')}</style>"


def _text_fonts() -> str:
    faces = []
    for style, description in TEXT_FONTS.items():
        address = data_address("font/woff", (ASSETS / f"text-{style}.woff").read_bytes())
        faces.append(
            f'@font-face {{ font-family: "Linreg Text"; src: url({address}); {description} }}\n'
        )
    return "".join(faces)
