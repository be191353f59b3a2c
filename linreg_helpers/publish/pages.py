"""An executed notebook as one self-contained HTML page."""

import base64
import io
import json
import mimetypes
import re
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from fontTools import subset
from fontTools.ttLib import TTFont
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..errors import InputError
from ..jupyter.exercise import ExerciseView
from ..jupyter.stepper import Stepper
from ..language import get_language, tr
from ..live.display import EXPORT_TYPE, WIDGET_TYPE, module_source, module_style
from ..live.figure import LiveFigure
from ..live.style import ASSETS
from ..typeset.prose import font_face, math_style, prose
from .slides.projector import Projector

BROWSER = Path(__file__).parent / "browser"
MODULES = {"figure": LiveFigure.module} | {
    view.module.stem: view.module for view in (Stepper, ExerciseView)
}
SIGNATURE = '<meta name="generator" content="linreg-lessons">'
# Whatever a notebook holds, its page can make no network request.
POLICY = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline';"
    " script-src 'unsafe-inline' 'unsafe-eval' data:"
)


def notebook_page(notebook: Any, path: Path) -> str:
    live: list[dict[str, Any]] = []
    roles = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in notebook.cells]
    is_lecture = "slide" in roles
    sections: list[list[tuple[str, str]]] = [[]]
    for cell, role in zip(notebook.cells, roles, strict=True):
        if is_lecture and role == "skip":
            continue
        if role in ("slide", "subslide") and sections[-1]:
            sections.append([])
        if cell.cell_type == "markdown":
            body = _with_pictures(prose(cell.source), cell.get("attachments", {}), path)
        elif cell.cell_type == "raw":
            body = f"<pre>{escape(cell.source)}</pre>"
        else:
            body = "".join(_output(output, live) for output in cell.get("outputs", []))
            if cell.source.strip() and not is_lecture:
                body = highlight(cell.source, PythonLexer(), HtmlFormatter(cssclass="code")) + body
        kind = role if role in ("fragment", "notes") else "cell"
        if kind == "cell" and sections[-1] and sections[-1][-1][0] == "fragment":
            body = sections[-1].pop()[1] + body  # revealed with the fragment that it follows
            kind = "fragment"
        sections[-1].append((kind, body))

    parts = (
        "".join(f'<div class="{kind}">{part}</div>' for kind, part in cells) for cells in sections
    )
    body = "\n".join(f"<section>{cells}</section>" for cells in parts)
    body = re.sub(r"<(h[2-6])>([^<]*)(?=</\1>)", _with_anchor, body)
    body = re.sub(r'(<a href="[^":]+)\.ipynb(?=[#"])', r"\1.html", body)
    heading = re.search(r"<h1>(.*?)</h1>", body)
    title = unescape(re.sub("<.*?>", "", heading[1])) if heading else path.stem
    links = f'<a href="index.html">{tr("Contents")}</a>'
    if is_lecture:
        links += (
            f'<button id="notes" aria-pressed="false">{tr("Notes")}</button>'
            f'<button id="back" aria-label="{tr("Back")}">←</button><span id="place"></span>'
            f'<button id="next" aria-label="{tr("Next")}">→</button>'
        )
    return _page(title, f"<nav>{links}</nav><main>{body}</main>", live, is_lecture)


def index_page(titles: dict[str, str]) -> str:
    """`titles` gives each page's title by its file name."""
    links = "".join(
        f'<li><a href="{quote(name)}">{escape(title)}</a></li>' for name, title in titles.items()
    )
    title = tr("Least squares, step by step")
    about = tr(
        "Where the formula for the best line comes from. Every figure moves, and these pages need"
        " neither Python nor a network."
    )
    body = f'<main><h1>{title}</h1><p>{about}</p><ul class="contents">{links}</ul></main>'
    return _page(title, body, [], False)


def _with_anchor(heading: re.Match[str]) -> str:
    """The id that JupyterLab would give it, so that links within a notebook still work."""
    return f'<{heading[1]} id="{escape(unescape(heading[2]).replace(" ", "-"))}">{heading[2]}'


def _output(output: Any, live: list[dict[str, Any]]) -> str:
    if output.output_type == "stream":  # stderr is left out: warnings name the exporter's folders
        text = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", output.text)  # a terminal's colours
        return f'<pre class="output">{escape(text)}</pre>' * (output.name == "stdout")
    data = output.get("data", {})
    if data.get(EXPORT_TYPE, {}).get("module") in MODULES:
        live.append(data[EXPORT_TYPE])
        return f'<div class="live" data-live="{len(live) - 1}"></div>'
    if data.get(EXPORT_TYPE, {}).get("module") == Projector.module.stem:
        return ""  # the page turns its own slides
    if EXPORT_TYPE in data or WIDGET_TYPE in data:
        line = tr("This part needs Python. Open the notebook in JupyterLab to use it.")
        return f'<p class="needs-python">{line}</p>'
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return f'<div class="output">{prose(data[kind])}</div>'
    for kind in ("image/png", "image/jpeg", "image/svg+xml"):
        if kind in data:
            label = escape(data.get("text/plain", ""))
            return f'<img alt="{label}" src="{_address(kind, data[kind])}">'
    return f'<pre class="output">{escape(data.get("text/plain", ""))}</pre>'


def _address(kind: str, stored: str) -> str:
    """Notebooks store an SVG output as text, and every other picture in base 64."""
    if stored.lstrip().startswith("<"):
        stored = base64.b64encode(stored.encode()).decode()
    return f"data:{escape(kind)};base64,{escape(stored.strip())}"


def _with_pictures(body: str, attachments: dict[str, dict[str, str]], notebook: Path) -> str:
    """Pack attached and local pictures into the page. One from the web becomes a link."""

    def packed(image: re.Match[str]) -> str:
        source = unquote(unescape(image[1]))
        file, kind = notebook.parent / source, mimetypes.guess_type(source)[0] or ""
        if source.startswith("data:"):
            return image[0]
        if source.startswith(("http:", "https:")):
            return f'<a href="{image[1]}">{image[1]}</a>'
        if attached := attachments.get(source.removeprefix("attachment:")):
            return image[0].replace(image[1], _address(*next(iter(attached.items()))), 1)
        if not (kind.startswith("image/") and file.is_file()):
            raise InputError(
                f"{notebook.name} shows the picture {source}, which is missing or is no picture."
            )
        stored = base64.b64encode(file.read_bytes()).decode()
        return image[0].replace(f'src="{image[1]}"', f'src="{_address(kind, stored)}"')

    return re.sub(r'<img\b[^>]*\bsrc="([^"]*)"[^>]*>', packed, body)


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


def _page(title: str, body: str, live: list[dict[str, Any]], is_lecture: bool) -> str:
    used = sorted({item["module"] for item in live})
    sources = {name: module_source(MODULES[name]) for name in used}
    data = json.dumps({"sources": sources, "live": live}, ensure_ascii=False).replace(
        "<", "\\u003c"
    )
    style = "".join(module_style(MODULES[name]) for name in used)
    style += math_style() + _chinese_font(body + data) + (BROWSER / "page.css").read_text("utf-8")
    return f"""<!doctype html>
<html lang="{"zh-Hans" if get_language() == "zh" else "en"}">
<head>
<meta charset="utf-8">
{SIGNATURE}
<title>{escape(title)}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body class="linreg-math {"lecture" if is_lecture else "lesson"}">
{body}
<script type="application/json" id="live">{data}</script>
<script type="module">{module_source(BROWSER / "page.js")}</script>
</body>
</html>
"""
