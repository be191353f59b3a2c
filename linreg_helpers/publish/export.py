"""Runs notebooks and writes them as web pages."""

import os
import re
from collections.abc import Sequence
from html import unescape
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from ..errors import InputError
from ..live.display import EXPORTING
from .pages import SIGNATURE, index_page, notebook_page


def export(notebooks: Sequence[Path], folder: Path) -> None:
    """Write a page for each notebook, and an index of all the exported pages in `folder`."""
    targets = [folder / f"{path.stem}.html" for path in notebooks]
    index = folder / "index.html"
    for target in [*targets, index]:
        if [*targets, index].count(target) > 1:
            raise InputError(f"Two pages would be called {target.name}. Rename the notebook.")
        if target.exists() and _title(target) is None:
            raise InputError(
                f"{target} is not an exported page. Move it, or choose another folder."
            )
    sources = [_read(path) for path in notebooks]
    folder.mkdir(parents=True, exist_ok=True)
    for number, (path, notebook, target) in enumerate(
        zip(notebooks, sources, targets, strict=True), 1
    ):
        print(f"[{number}/{len(notebooks)}] {path.name} ", end="", flush=True)
        _execute(notebook, path)
        target.write_text(notebook_page(notebook, path), "utf-8")
        print(f"-> {target.name} ({target.stat().st_size / 1e6:.2f} MB)", flush=True)
    pages = {page.name: _title(page) for page in sorted(folder.glob("*.html")) if page != index}
    index.write_text(index_page({name: title for name, title in pages.items() if title}), "utf-8")
    print(index)


def _title(page: Path) -> str | None:
    """The title of a page that an export wrote, and None for any other file."""
    with page.open(encoding="utf-8", errors="replace") as file:
        found = re.search(re.escape(SIGNATURE) + r"\s*<title>(.*?)</title>", file.read(4096))
    return unescape(found[1]) if found else None


def _read(path: Path) -> Any:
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


def _execute(notebook: Any, path: Path) -> None:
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
