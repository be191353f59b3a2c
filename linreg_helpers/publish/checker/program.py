"""What a page carries to start its checker. Its own copy of the judge always fits its exercises."""

import ast
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ...exercises.saved import FILE_NAME
from ...language import catalogue, packed_catalogue, tr
from ...widgets.display import module_source
from . import runtime

PACKAGE = Path(__file__).parents[2]
HERE = Path(__file__).parent
NOT_IN_A_PAGE = [
    PACKAGE / name for name in ("data/files", "figures", "jupyter", "live", "publish", "widgets")
]


def checker_data(language: str) -> dict[str, Any]:
    """For client.js. `language` is that of the verdicts."""
    return {
        "scripts": [runtime.NAME, runtime.REST],
        "worker": module_source(HERE / "browser" / "worker.js"),
        **_package(language),
        "words": {
            "loading": tr("Loading the checker…"),
            "failed": tr("The checker failed on this answer."),
            "stopped": tr("The checker is off."),
            "missing": tr(
                "The checker could not start. Keep {file} beside this page, and use a recent "
                "browser. What you type is still kept."
            ),
        },
    }


@cache
def _package(language: str) -> dict[str, Any]:
    sources = [
        path for path in PACKAGE.rglob("*.py*") if path.suffix in (".py", ".pyi")
        if not any(map(path.is_relative_to, NOT_IN_A_PAGE))
    ]  # fmt: skip
    files = {path: path.read_bytes() for path in sorted([*sources, HERE / "judge.py"])}
    messages = _messages_in(files.values(), language)
    if messages:
        files[packed_catalogue(language)] = json.dumps(messages, ensure_ascii=False).encode()
    named = {path.relative_to(PACKAGE.parent).as_posix(): text for path, text in files.items()}
    return {
        "package": runtime.archive(named),
        "language": language,
        # Written out, so that the page's font gets a glyph for each.
        "characters": "".join(sorted(set("".join(messages.values())))),
    }


def _messages_in(sources: Iterable[bytes], language: str) -> dict[str, str]:
    """The translations that this code may ask for."""
    if language == "en":
        return {}
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    constants = {node.value for node in nodes if isinstance(node, ast.Constant)}
    return {english: text for english, text in catalogue(language).items() if english in constants}


def answers_data() -> dict[str, Any]:
    """For answers.js."""
    words = {
        "loaded": tr("Loaded, and added to the answers that were here."),
        "damaged": tr("These lines could not be read:"),
        "foreign": tr("This file holds no answers. Choose {file}.", file=FILE_NAME),
        "restoring": tr("Your earlier work is safe. It will appear when the checker has loaded."),
        "unkept": tr("This browser is not keeping your answers. Save them before you leave."),
    }
    return {"file": FILE_NAME, "words": words}
