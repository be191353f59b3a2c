"""The notebooks that come with the package, and students' copies of them."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Literal

from .errors import InputError
from .language import tr

_PACKAGE = Path(__file__).parent
RECORD = ".editions.json"  # beside the copies: the fingerprint of each, as it was handed out
FIRST_EDITIONS = _PACKAGE / "assets/first_editions.json"  # version 0.1 wrote no record

Outcome = Literal["copied", "refreshed", "current", "outdated", "unwritable"]


def notebooks(language: str = "en") -> list[Path]:
    """The lessons in order, then the lecture."""
    installed = _PACKAGE / "notebooks"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "notebooks"  # a checkout
    return sorted((folder if language == "en" else folder / language).glob("*.ipynb"))


def fingerprint(path: Path) -> str | None:
    """A hash of all that a student can leave in a notebook: cells, outputs and widget state.

    Merely opening and saving does not change it. None for a file that cannot be read.
    """
    from nbformat.v4 import reads

    try:
        notebook = reads(path.read_text("utf-8"))
        widgets = notebook.metadata.pop("widgets", {})
        states = [stored["state"] for stored in widgets.values() if stored["state"]]
    except (OSError, ValueError, LookupError, AttributeError, TypeError):
        return None
    notebook.metadata.pop("kernelspec", None)
    notebook.metadata.pop("language_info", None)
    content = json.dumps([notebook.cells, notebook.metadata, states], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:20]


def copy_lessons(folder: Path, language: str = "en") -> dict[Path, Outcome]:
    """Copy the notebooks that `folder` lacks, and refresh those that hold nothing of the student's.

    The Chinese edition has the same file names, so it goes into a subfolder.
    """
    if language != "en":
        folder /= language
    if folder.exists() and not folder.is_dir():
        raise InputError(tr("{folder} is a file. Name a folder for the lessons.", folder=folder))
    folder.mkdir(parents=True, exist_ok=True)
    editions = json.loads(FIRST_EDITIONS.read_bytes())[language]
    with suppress(OSError, ValueError, TypeError):  # without a record, less is refreshed
        editions.update(json.loads((folder / RECORD).read_bytes()))
    outcomes = {}
    for source in notebooks(language):
        target, latest = folder / source.name, fingerprint(source)
        outcomes[target] = _update(source, target, editions.get(source.name), latest)
        if outcomes[target] in ("copied", "refreshed", "current"):
            editions[source.name] = latest
    with suppress(OSError):
        write_whole(folder / RECORD, json.dumps(editions, indent=1).encode())
    return outcomes


def _update(source: Path, target: Path, handed_out: str | None, latest: str | None) -> Outcome:
    there = target.exists() or target.is_symlink()
    if there:
        if handed_out == latest or (found := fingerprint(target)) == latest:
            return "current"
        if not found or found != handed_out or target.is_symlink():
            return "outdated"
    try:
        write_whole(target, source.read_bytes())
    except OSError:
        return "unwritable"
    return "refreshed" if there else "copied"


def write_whole(target: Path, content: bytes) -> None:
    """All or nothing: an interrupted copy must not pass for a finished file on the next run."""
    partial = target.with_name(f".{target.name}.partial")
    partial.write_bytes(content)
    partial.replace(target)
