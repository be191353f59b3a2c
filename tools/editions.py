"""The notebooks of each edition, made from the one source in lessons/."""

import ast
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from linreg_helpers.language import translate

ROOT = Path(__file__).parents[1]
SOURCES = sorted((ROOT / "lessons").glob("*.md"))
SENTENCE_ENDS = (".", "?", "!")
# In the lecture, how a Markdown cell begins decides its part in the slide show.
ROLES = {"#": "slide", "**Notes.**": "notes", "**Answer.**": "fragment"}
# A paragraph, perhaps marked as being only for the notebook or only for the page.
PARAGRAPH = re.compile(r"(<!-- notebook -->\n|<!-- page\n|)(.*?)(\n-->|)\Z", re.DOTALL)
SET_UP = "Set-up. Run this cell first."
NOT_INSTALLED = (
    "The course's package is not installed here. Run `%pip install PATH` in a new cell, where "
    "PATH is the course's folder or its .whl file, and restart the kernel. Or run "
    "`python3 start.py` in that folder."
)
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def path_of(source: Path, language: str) -> Path:
    return ROOT / "notebooks" / ("" if language == "en" else language) / f"{source.stem}.ipynb"


def _read(source: Path) -> NotebookNode:
    text = source.read_text("utf-8").replace("\n\n## ", "\n\n\n## ")
    return jupytext.reads(text, "md")


def description_of(source: Path) -> str:
    """The sentence in the source's header on what the notebook is for."""
    return _read(source).metadata["description"]


def cells_of(source: Path) -> Iterator[NotebookNode]:
    """Code blocks are code cells. A heading, or two blank lines, starts a new Markdown cell.

    A block that opens with `python tags=["notebook"]` is left out of the exported pages.
    """
    for cell in _read(source).cells:
        if text := cell.source.strip():
            metadata = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
            yield nbformat.from_dict(
                {"cell_type": cell.cell_type, "source": text, "metadata": metadata}
            )


def paragraphs_in(markdown: str) -> list[tuple[str, str, str]]:
    """Each paragraph as its opening mark, its text and its closing mark."""
    return [PARAGRAPH.findall(paragraph)[0] for paragraph in markdown.split("\n\n")]


def sentences_in(code: str) -> list[ast.Constant]:
    """The strings of a code cell that are translated: those that end as a sentence does."""
    return [
        node
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and node.value.endswith(SENTENCE_ENDS)
    ]


def texts_of(source: Path) -> Iterator[str]:
    """All that a translator has to translate: paragraphs, and sentences in code."""
    yield from (description_of(source), SET_UP, NOT_INSTALLED)
    for cell in cells_of(source):
        if cell.cell_type == "markdown":
            texts = (text for _, text, _ in paragraphs_in(cell.source))
            yield from (text for text in texts if not text.startswith("$$"))
        else:
            yield from (str(node.value) for node in sentences_in(cell.source))


def _translated_code(code: str, language: str) -> str:
    for node in sentences_in(code):
        text = translate(str(node.value), language)
        literal = ("r" if "\\" in text else "") + f'"{text}"'
        if text != node.value:
            code = code.replace(str(ast.get_source_segment(code, node)), literal)
    return code


def _translated_markdown(markdown: str, language: str) -> str:
    return "\n\n".join(
        opening + translate(text, language) + closing
        for opening, text, closing in paragraphs_in(markdown)
    )


def _set_up(code: str, language: str) -> str:
    """The first code cell. It says how to get a missing package, and chooses the language."""
    advice = textwrap.wrap(translate(NOT_INSTALLED, language), 80, drop_whitespace=False)
    guard = [
        f"# {translate(SET_UP, language)}",
        "from importlib.util import find_spec",
        "",
        'if not find_spec("linreg_helpers"):',
        "    raise ModuleNotFoundError(",
        *(f'        "{line}"' for line in advice),
        "    )",
        "",
    ]
    imports = [
        node for node in ast.parse(code).body if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    lines, end = code.split("\n"), imports[-1].end_lineno
    choice = [] if language == "en" else ["", f'lh.set_language("{language}")']
    return "\n".join([*guard, *lines[:end], *choice, *lines[end:]])


def edition(source: Path, language: str) -> NotebookNode:
    """The notebook before it has been run."""
    cells = []
    for number, cell in enumerate(cells_of(source)):
        if cell.cell_type == "markdown":
            made = nbformat.v4.new_markdown_cell(_translated_markdown(cell.source, language))
        else:
            made = nbformat.v4.new_code_cell(_translated_code(cell.source, language))
        made.id, made.metadata = f"{source.stem[:2]}-{number}", cell.metadata
        role = next((role for start, role in ROLES.items() if cell.source.startswith(start)), None)
        if source.stem == "lecture" and role:
            made.metadata.slideshow = {"slide_type": role}
        cells.append(made)
    if first := next((cell for cell in cells if cell.cell_type == "code"), None):
        first.source = _set_up(first.source, language)
        first.metadata.jupyter = {"source_hidden": True}
    description = translate(description_of(source), language)
    return nbformat.v4.new_notebook(cells=cells, metadata=METADATA | {"description": description})
