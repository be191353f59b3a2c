"""An executed notebook as an HTML page, and the index of such pages."""

import json
import re
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..errors import InputError
from ..exercises import rebuild
from ..language import tr
from ..markup import escaped
from ..typeset.mathml import Macros
from ..typeset.prose import prose, undrawn
from ..widgets.display import EXPORT_TYPE, WIDGET_TYPE, module_source, module_style
from .checker.program import answers_data
from .document import document
from .pictures import address, with_pictures
from .slides.projector import Projector, slide_style, slide_words


class Page:
    """A notebook's cells as HTML, and the live parts among them for page.js to draw."""

    def __init__(self, notebook: Any, path: Path) -> None:
        self.path = path
        self.live: list[dict[str, Any]] = []
        self.macros: Macros = {}
        roles = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in notebook.cells]
        self.is_lecture = "slide" in roles
        self.body = "\n".join(
            f'<div class="cell" data-role="{escape(role or "")}">{self._cell(cell)}</div>'
            for cell, role in zip(notebook.cells, roles, strict=True)
            if not (self.is_lecture and role == "skip")
        )
        if faults := undrawn(self.body + json.dumps(self.live, ensure_ascii=False)):
            listed = "".join(f"\n  {part}  in  {whole}" for part, whole in dict.fromkeys(faults))
            raise InputError(
                f"{path.name} has LaTeX that a page cannot draw. Write it more plainly:{listed}"
            )

    def _cell(self, cell: Any) -> str:
        if cell.cell_type == "markdown":
            text = re.sub(r"<(h[1-6])>(.*?)(?=</\1>)", _anchored, prose(cell.source, self.macros))
            text = re.sub(r'(<a href="[^":]+)\.ipynb(?=[#"])', r"\1.html", text)
            return with_pictures(text, cell.get("attachments", {}), self.path)
        if cell.cell_type == "raw":
            return f"<pre>{escape(cell.source)}</pre>"
        earlier = len(self.live)
        shown = "".join(map(self._output, cell.get("outputs", [])))
        is_exercise = any(item["module"] == "exercise" for item in self.live[earlier:])
        if self.is_lecture or is_exercise or not cell.source.strip():
            return shown
        code = highlight(cell.source, PythonLexer(), HtmlFormatter(cssclass="code"))
        return f'<details class="source"><summary>{tr("Code")}</summary>{code}</details>{shown}'

    def _output(self, output: Any) -> str:
        data = output.get("data", {})
        if output.output_type == "stream":  # not stderr: warnings name the exporter's folders
            return _printed(output.text) if output.name == "stdout" else ""
        if output.output_type == "error":  # of a cell that is tagged as raising one
            return _printed(f"{output.ename}: {output.evalue}")
        if live := data.get(EXPORT_TYPE):
            if live["module"] == Projector.module.stem:
                return ""  # the page turns its own slides
            self.live.append(live)
            return f'<div class="live" data-live="{len(self.live) - 1}"></div>'
        if WIDGET_TYPE in data:
            line = tr("This part needs Python. Open the notebook in JupyterLab to use it.")
            return f'<p class="needs-python">{line}</p>'
        if "text/html" in data:
            return f'<div class="output">{data["text/html"]}</div>'
        for kind in ("text/markdown", "text/latex"):
            if kind in data:
                return f'<div class="output">{prose(data[kind], self.macros)}</div>'
        for kind in ("image/png", "image/jpeg", "image/svg+xml"):
            if kind in data:
                label = escape(data.get("text/plain", ""))
                return f'<img alt="{label}" src="{address(kind, data[kind])}">'
        return _printed(data.get("text/plain", ""))

    @property
    def has_typed_answers(self) -> bool:
        return any(item.get("recipe") and not item["model"]["choices"] for item in self.live)

    def html(self, origin: str, checker: dict[str, Any] | None) -> str:
        modules = {item["module"]: Path(item["path"]) for item in self.live}
        data = {
            "sources": {name: module_source(path) for name, path in modules.items()},
            "live": list(map(_for_browser, self.live)),
            "checker": checker,
            "answers": answers_data() if "exercise" in modules else None,
            "words": slide_words() | {"broken": tr("This part could not be drawn.")},
        }
        style = "".join(map(module_style, modules.values()))
        heading = re.search(r"<h1\b.*?>(.*?)</h1>", self.body)
        title = _text_of(heading[1]) if heading else self.path.stem
        contents = f'<a href="index.html">{tr("Contents")}</a>'
        if self.is_lecture:
            body = f'<main class="linreg-stage">{self.body}</main><nav>{contents}</nav>'
            kind, style = "linreg-slides", style + slide_style()
        else:
            unfold = f'<label><input type="checkbox" id="unfold"> {tr("Show the code")}</label>'
            kind, body = "chapter", f"<nav>{contents}{unfold}</nav><main>{self.body}</main>"
        return document(title, body, kind, origin=origin, style=style, data=data)


def index_page(titles: dict[str, str]) -> str:
    """`titles` gives each page's title by its file name."""
    links = "".join(
        f'<li><a href="{quote(name)}">{escaped(title)}</a></li>' for name, title in titles.items()
    )
    title = tr("Least squares, step by step")
    about = tr(
        "Where the formula for the best line comes from. Every figure moves, and these pages need"
        " neither Python nor a network."
    )
    body = f'<main><h1>{title}</h1><p>{about}</p><ul class="contents">{links}</ul></main>'
    return document(title, body, "chapter", origin="index")


def _for_browser(item: dict[str, Any]) -> dict[str, Any]:
    kept = {"module": item["module"], "model": item["model"]}
    if item.get("recipe"):
        exercise = rebuild(item["recipe"])
        recipe = None if exercise.options else item["recipe"]  # a choice is marked already
        kept |= {"key": exercise.key, "question": exercise.fingerprint, "recipe": recipe}
    return kept


def _printed(text: str) -> str:
    plain = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text)  # without a terminal's colours
    return f'<pre class="output">{escape(plain)}</pre>'


def _text_of(html: str) -> str:
    return unescape(re.sub("<.*?>", "", html))


def _anchored(heading: re.Match[str]) -> str:
    """With the id that JupyterLab would give it, so that links within a notebook still work."""
    return f'<{heading[1]} id="{escape(_text_of(heading[2]).replace(" ", "-"))}">{heading[2]}'
