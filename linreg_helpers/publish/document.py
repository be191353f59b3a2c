"""The HTML around every exported page: its head, fonts, styles and script."""

import io
import json
import re
from html import escape, unescape
from pathlib import Path
from typing import Any, NamedTuple

from fontTools import subset
from fontTools.ttLib import TTFont

from ..language import get_language
from ..typeset.prose import ASSETS, font_face, math_style
from ..widgets.display import module_source

BROWSER = Path(__file__).parent / "browser"
SIGNATURE = '<meta name="generator" content="linreg-lessons">'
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
    packed = json.dumps(data or {}, ensure_ascii=False).replace("<", "\\u003c")
    style += math_style() + _chinese_font(body + packed) + (BROWSER / "page.css").read_text("utf-8")
    return f"""<!doctype html>
<html lang="{"zh-Hans" if get_language() == "zh" else "en"}">
<head>
<meta charset="utf-8">
{SIGNATURE}
<title>{escape(title)}</title>
<meta name="origin" content="{origin}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body class="linreg-math {kind}">
{body}
<script type="application/json" id="live">{packed}</script>
<script type="module">{module_source(BROWSER / "page.js")}</script>
</body>
</html>
"""


def _chinese_font(text: str) -> str:
    """Just the glyphs that this page uses."""
    characters = {ord(character) for character in text if character >= "\u2e80"}
    font = TTFont(ASSETS / "hans.otf", recalcTimestamp=False)
    if characters.isdisjoint(font.getBestCmap()):
        return ""
    cutter = subset.Subsetter()
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    font.flavor, woff = "woff", io.BytesIO()
    font.save(woff)
    return font_face("Linreg Hans", woff.getvalue(), "U+2E80-FFEF")
