"""Runs notebooks and writes them as web pages."""

import os
import re
import sys
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from .. import shipped
from ..errors import InputError
from ..language import FORMULA, LANGUAGES, get_language, in_language
from ..widgets.display import EXPORTING
from .about import INDEX
from .checker import runtime
from .checker.program import checker_data
from .checker.scratch_page import SCRATCH
from .document import head_of
from .pages import Page
from .site import write_site

ASK_LANGUAGE = """
from IPython.display import display
from linreg_helpers.language import get_language
display({"text/plain": get_language()}, raw=True)
"""


def export(notebooks: Sequence[Path], folder: Path, source: str | None = None) -> None:
    """Write a page for each notebook, and an index of all the exported pages in `folder`.

    `source` is the web address at which readers get the notebooks.
    """
    if source and not source.startswith(("https://", "http://")):
        raise InputError(f"--source takes a web address that begins with https://, not {source}.")
    targets = [folder / f"{path.stem}.html" for path in notebooks]
    origins = [*map(_origin, notebooks), "index", "scratch"]
    _refuse_to_replace([*targets, folder / INDEX, folder / SCRATCH], origins)
    contents = [read_notebook(path) for path in notebooks]
    folder.mkdir(parents=True, exist_ok=True)
    has_runtime = cache(lambda: _provide_runtime(folder))
    pages: dict[str, str] = {}
    for path, notebook, target in zip(notebooks, contents, targets, strict=True):
        print(f"[{len(pages) + 1}/{len(notebooks)}] {path.name}", flush=True)
        spoken = _execute(notebook, path)
        guessed = "zh" if spoken == "zh" or _is_chinese(notebook) else get_language()
        with in_language(_edition(path) or guessed):
            page = Page(notebook, path)
            checker = checker_data(spoken) if page.has_typed_answers and has_runtime() else None
            pages[target.name] = page.html(_origin(path), bool(_edition(path)), checker)
        for why in (item["why"] for item in page.live if "why" in item):
            print(f"    {why}")
    write_site(folder, pages, source)
    print(folder / INDEX)


def _edition(notebook: Path) -> str | None:
    """The language of one of the course's notebooks, and None for any other."""
    return next((name for name in LANGUAGES if notebook in shipped.notebooks(name)), None)


def _origin(notebook: Path) -> str:
    """Tells one notebook from another of its name, and gives away no folder's name."""
    place = [edition] if (edition := _edition(notebook)) else notebook.resolve()
    return sha256(repr(place).encode()).hexdigest()[:12]


def _refuse_to_replace(targets: list[Path], origins: list[str]) -> None:
    names = [target.name.casefold() for target in targets]  # as Windows and macOS compare them
    for target, origin in zip(targets, origins, strict=True):
        if names.count(target.name.casefold()) > 1:
            raise InputError(f"Two pages would be called {target.name}. Rename the notebook.")
        if not target.exists():
            continue
        if (head := head_of(target)) is None:
            raise InputError(
                f"{target} is not an exported page. Move it, or choose another folder."
            )
        if head.origin not in (origin, None):
            raise InputError(
                f'{target} ("{head.title}") was made from a notebook in another place. Delete the'
                " page to replace it, or else rename your notebook or choose another folder."
            )


def _is_chinese(notebook: Any) -> bool:
    """Whether its prose has more Chinese characters than words in Latin letters."""
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    text = FORMULA.sub("", text)
    return len(re.findall("[一-鿿]", text)) > len(re.findall("[a-zA-Z]+", text))


def _provide_runtime(folder: Path) -> bool:
    try:
        for name in (runtime.NAME, runtime.REST):
            if not (folder / name).exists():
                shipped.write_whole(folder / name, runtime.cached(name).read_bytes())
    except (runtime.Unavailable, OSError) as error:
        print(
            f"These pages may not check typed answers: {error}\n"
            f"Put that right, or copy {runtime.NAME} and {runtime.REST} into {folder} from any site"
            " that has them. Then export again.",
            file=sys.stderr,
        )
    return (folder / runtime.NAME).exists()


def read_notebook(path: Path) -> Any:
    try:
        return nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path} is not a Jupyter notebook. Give an .ipynb file.") from error


def kernel_for(notebook: Any) -> NotebookClient:
    """Runs a notebook in this Python, and stores nothing in it but the outputs."""
    return NotebookClient(
        notebook,
        kernel_name="python3",
        store_widget_state=False,
        record_timing=False,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )


def _execute(notebook: Any, path: Path) -> str:
    """Returns the language that the notebook has set."""
    notebook.cells.append(nbformat.v4.new_code_cell(ASK_LANGUAGE))
    client = kernel_for(notebook)
    try:
        client.execute(cwd=path.parent, env=os.environ | {EXPORTING: "1"})
    except CellExecutionError as error:
        where = client.code_cells_executed
        raise InputError(
            f"{path.name} stops at code cell {where} with {error.ename}: {error.evalue}"
        ) from error
    except DeadKernelError as error:
        raise InputError(f"Python died while running {path.name}.") from error
    return next(
        shown.data["text/plain"] for shown in notebook.cells.pop().outputs if "data" in shown
    )
