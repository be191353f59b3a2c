"""An executed notebook as an HTML page."""

import json
import re
from html import escape, unescape
from pathlib import Path
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..errors import InputError
from ..language import tr
from ..markup import escaped
from ..typeset.mathml import Macros
from ..typeset.prose import prose, undrawn
from ..widgets.display import EXPORT_TYPE, WIDGET_TYPE
from .about import INDEX, About, Kind, ordinal_and_name
from .frame import framed
from .passages import for_page
from .pictures import address, with_pictures
from .slides.projector import Projector

DISPLAYED = re.compile(r"\$\$.+?\$\$|\\begin\{([a-z]+\*?)\}.+?\\end\{\1\}", re.DOTALL)
KINDS: dict[str, Kind] = {"formula_sheet": "formula_sheet", "glossary": "glossary"}  # by file name


class Page:
    """A notebook's cells as HTML, and the live parts among them for page.js to draw."""

    def __init__(self, notebook: Any, path: Path) -> None:
        self.path = path
        self.description = str(notebook.metadata.get("description", ""))
        self.title = ""
        self.sections: dict[str, str] = {}
        self.equations: dict[str, str] = {}
        self.live: list[dict[str, Any]] = []
        self.macros: Macros = {}
        self.is_lecture = "slide" in map(_role, notebook.cells)
        self.body = "\n".join(
            f'<div class="cell" data-role="{escape(_role(cell))}">{self._cell(cell)}</div>'
            for cell in notebook.cells
            if "notebook" not in cell.metadata.get("tags", [])
            and not (self.is_lecture and _role(cell) == "skip")
        )
        if faults := undrawn(self.body + json.dumps(self.live, ensure_ascii=False)):
            listed = "".join(f"\n  {part}  in  {whole}" for part, whole in dict.fromkeys(faults))
            raise InputError(
                f"{path.name} has LaTeX that a page cannot draw. Write it more plainly:{listed}"
            )

    def _cell(self, cell: Any) -> str:
        if cell.cell_type == "markdown":
            markdown = for_page(cell.source)
            text = self._with_tags(markdown, prose(markdown, self.macros))
            text = re.sub(r"<(h[1-6])>(.*?)</\1>", self._heading, text)
            text = re.sub(r'(<a href="[^":]+)\.ipynb(?=[#"])', r"\1.html", text)
            return with_pictures(text, cell.get("attachments", {}), self.path)
        if cell.cell_type == "raw":
            return f"<pre>{escape(cell.source)}</pre>"
        earlier = len(self.live)
        shown = "".join(map(self._output, cell.get("outputs", [])))
        is_exercise = any("recipe" in item for item in self.live[earlier:])
        if self.is_lecture or is_exercise or not cell.source.strip():
            return shown
        return highlight(cell.source, PythonLexer(), HtmlFormatter(cssclass="code")) + shown

    def _heading(self, heading: re.Match[str]) -> str:
        """With the id that JupyterLab would give it, so that links within a notebook still work."""
        level, html = heading.groups()
        text = unescape(re.sub("<.*?>", "", html))
        anchor = text.replace(" ", "-")
        while anchor in self.sections:
            anchor += "-"
        if level == "h2":
            self.sections[anchor] = re.sub(r"</?a\b.*?>", "", html)
        if level == "h1" and not self.title:
            self.title = text
            ordinal, name = ordinal_and_name(html)
            if ordinal:
                html = f"<small>{tr('Lesson {ordinal}', ordinal=ordinal)}</small> {name}"
        return f'<{level} id="{escape(anchor)}">{html}</{level}>'

    def _with_tags(self, markdown: str, html: str) -> str:
        r"""A formula that is numbered by `\tag` can be cited, like a board's line."""
        for formula in (found[0] for found in DISPLAYED.finditer(markdown)):
            for number in re.findall(r"\\tag\{([\w.]+)\}", formula):
                label = f">({number})</mtext>"
                if label in html and number not in self.equations:
                    self.equations[number] = prose(formula, self.macros)
                    html = html.replace(label, f' id="eq-{number}"{label}', 1)
        return html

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
            for number, latex in live.get("equations", {}).items():
                self.equations.setdefault(number, prose(f"$${latex}$$"))
            return f'<div class="live" data-live="{len(self.live) - 1}"></div>'
        if WIDGET_TYPE in data or EXPORT_TYPE in data:
            return _needs_python(self.path)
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

    def html(self, origin: str, is_shipped: bool, checker: dict[str, Any] | None) -> str:
        about = About(
            self.title or self.path.stem,
            "lecture" if self.is_lecture else KINDS.get(self.path.stem, "lesson"),
            origin,
            self.description,
            is_shipped,
            sections=self.sections,
            equations=self.equations,
        )
        return framed(about, self.body, self.live, checker)


def _role(cell: Any) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type") or ""


def _needs_python(notebook: Path) -> str:
    file = f"<code>{escaped(notebook.name)}</code>"
    line = tr("This part needs Python. To use it, open {file} in JupyterLab.", file=file)
    link = f'<a href="{INDEX}#python">{tr("How to run the notebooks")}</a>'
    return f'<p class="needs-python">{line} {link}</p>'


def _printed(text: str) -> str:
    plain = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text)  # without a terminal's colours
    return f'<pre class="output">{escape(plain)}</pre>'
