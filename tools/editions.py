"""The notebooks of each edition, made from the one source in lessons/."""

import ast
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
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def path_of(source: Path, language: str) -> Path:
    return ROOT / "notebooks" / ("" if language == "en" else language) / f"{source.stem}.ipynb"


def cells_of(source: Path) -> Iterator[NotebookNode]:
    """Code blocks are code cells. A heading, or two blank lines, starts a new Markdown cell."""
    text = source.read_text("utf-8").replace("\n\n## ", "\n\n\n## ")
    for cell in jupytext.reads(text, "md").cells:
        if cell.source.strip():
            yield nbformat.from_dict({"cell_type": cell.cell_type, "source": cell.source.strip()})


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
    for cell in cells_of(source):
        if cell.cell_type == "markdown":
            yield from (text for text in cell.source.split("\n\n") if not text.startswith("$$"))
        else:
            yield from (str(node.value) for node in sentences_in(cell.source))


def _translated_code(code: str, language: str) -> str:
    for node in sentences_in(code):
        text = translate(str(node.value), language)
        literal = ("r" if "\\" in text else "") + f'"{text}"'
        if text != node.value:
            code = code.replace(str(ast.get_source_segment(code, node)), literal)
    return code


def _with_language(code: str, language: str) -> str:
    """The first code cell, choosing the language as soon as its imports are done."""
    imports = [
        node for node in ast.parse(code).body if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    lines, end = code.split("\n"), imports[-1].end_lineno
    return "\n".join([*lines[:end], "", f'lh.set_language("{language}")', *lines[end:]])


def edition(source: Path, language: str) -> NotebookNode:
    """The notebook before it has been run."""
    cells, language_is_set = [], language == "en"
    for number, cell in enumerate(cells_of(source)):
        if cell.cell_type == "markdown":
            paragraphs = (translate(text, language) for text in cell.source.split("\n\n"))
            made = nbformat.v4.new_markdown_cell("\n\n".join(paragraphs))
        else:
            made = nbformat.v4.new_code_cell(_translated_code(cell.source, language))
            if not language_is_set:
                made.source = _with_language(made.source, language)
                language_is_set = True
        made.id = f"{source.stem[:2]}-{number}"
        role = next((role for start, role in ROLES.items() if cell.source.startswith(start)), None)
        if source.stem == "lecture" and role:
            made.metadata.slideshow = {"slide_type": role}
        cells.append(made)
    return nbformat.v4.new_notebook(cells=cells, metadata=METADATA)
