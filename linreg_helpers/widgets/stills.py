"""What stands for a widget in a saved notebook: its still, its memento, and a way to resume."""

import json
import os
import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from ..language import tr
from .released import released_mementos

MARK = "linreg"  # our key in the metadata of an output, or of a notebook
_RESUME = {"commands": ["notebook:run-all-above", "notebook:run-cell"]}


def notice(offers_resume: bool = True) -> dict[str, str]:
    """The output that follows a still. Its button is hidden in other viewers than JupyterLab."""
    css = (Path(__file__).parent / "browser" / "resume.css").read_text("utf-8")
    css = " ".join(re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL).split())
    paused, how = tr("Paused: Python is not running this."), tr("Run the notebook to go on.")
    button = (
        '<button hidden data-commandlinker-command="apputils:run-all-enabled" '
        f'data-commandlinker-args="{escape(json.dumps(_RESUME))}">{tr("Resume")}</button>'
    )
    cause = tr(
        "This cannot respond, because the Jupyter server lacks the extension anywidget or "
        "jupyterlab_widgets. Install both where the server runs, or ask your hub's administrator "
        "to do so. Then restart the server, and reload this page."
    )
    offer = f"<span>{paused} <span>{how}</span> {button}</span><strong hidden>{cause}</strong>"
    if not offers_resume:
        offer = ""
    return {
        "text/html": f'<style>{css}</style><p class="linreg-resume">{offer}</p>',
        "text/plain": f"{paused} {how}" if offers_resume else "",
    }


def notebook_path() -> Path | None:
    """The file of the notebook that this kernel runs, if a Jupyter server has named it."""
    path = Path(os.environ.get("JPY_SESSION_NAME", ""))
    return path if path.is_absolute() else None


def mementos_in(notebook: Any) -> dict[str, Any]:
    """What is remembered of each widget, by its cell and its place there. None of it is trusted."""
    found = notebook["metadata"].get(MARK, {}) | released_mementos(notebook)
    found = {place: {"memento": memento} for place, memento in found.items()}
    for cell in notebook["cells"]:
        marks = [output.get("metadata", {}).get(MARK, {}) for output in cell.get("outputs", [])]
        for place, mark in enumerate(mark for mark in marks if "memento" in mark):
            found[f"{cell.get('id')}/{place}"] = dict(mark)
    return found


@cache
def saved_mementos() -> dict[str, Any]:
    """Those of this kernel's notebook, as it was saved when the first widget was shown."""
    path = notebook_path()
    try:
        return mementos_in(json.loads(path.read_bytes())) if path else {}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):  # moved, or no notebook
        return {}
