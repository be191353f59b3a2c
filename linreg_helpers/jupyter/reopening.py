"""Lets a saved notebook reopen with its answers and figures, once its kernel has gone.

JupyterLab stores the running kernel's widgets in the notebook (see assets/labconfig). Left alone,
it would erase them at the first save after reopening, and keep the data of cleared outputs.
"""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nbformat
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from nbformat.sign import NotebookNotary

from ..live.display import WIDGET_TYPE

STATE_TYPE = "application/vnd.jupyter.widget-state+json"
LINKS = ("LinkModel", "DirectionalLinkModel")
_MENTION = re.compile(r'"(?:IPY_MODEL_|model_id": ")([\w-]+)"')


def _stored(notebook: Any) -> Any:
    return notebook["metadata"].get("widgets", {}).get(STATE_TYPE, {}).get("state", {})


def _outputs(notebook: Any) -> list[Any]:
    return [output for cell in notebook["cells"] for output in cell.get("outputs", [])]


def _mentioned(value: Any) -> set[str]:
    """The widgets that an output shows, or that a widget has as children, layout or style."""
    return set(_MENTION.findall(json.dumps(value)))


def drop_dead_views(notebook: Any) -> None:
    """Remove each pointer to a widget that the notebook does not itself hold.

    With no kernel, JupyterLab would show "model not found" in place of the output's other forms.
    """
    for output in _outputs(notebook):
        forms = output.get("data", {})
        if WIDGET_TYPE in forms and forms[WIDGET_TYPE].get("model_id") not in _stored(notebook):
            del forms[WIDGET_TYPE]


def store_shown_widgets(notebook: Any, earlier: Any) -> None:
    """Store the widgets that the outputs show, and no others. The earlier save fills any gaps."""
    if STATE_TYPE not in notebook["metadata"].get("widgets", {}):
        return
    known = {**_stored(earlier), **_stored(notebook)}
    shown: set[str] = set()
    mentioned = _mentioned(_outputs(notebook))
    while new := (mentioned & known.keys()) - shown:
        shown |= new
        mentioned = _mentioned([known[name] for name in new])
    notebook["metadata"]["widgets"][STATE_TYPE]["state"] = {
        name: widget
        for name, widget in known.items()
        if name in shown or (widget.get("model_name") in LINKS and _mentioned(widget) <= shown)
    }


def trust(shipped: Iterable[Path]) -> None:
    """Sign our own notebooks, as `jupyter trust` does. A signature holds for that content alone.

    Unsigned, a lesson that was only partly run would reopen with its widgets hidden.
    """
    notary = NotebookNotary()
    for path in shipped:
        notary.sign(nbformat.read(path, as_version=4))
    notary.store.close()


class LessonFiles(AsyncLargeFileManager):
    """Jupyter's own file service, with the widgets put in order on saving and on opening."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register_pre_save_hook(self._before_saving)  # a hook that fails cannot stop a save

    def _before_saving(self, model: Any, path: str, **_: Any) -> None:
        if model.get("type") == "notebook":
            notebook, file = model["content"], Path(self._get_os_path(path))
            earlier = json.loads(file.read_bytes()) if file.is_file() else notebook
            store_shown_widgets(notebook, earlier)

    async def get(self, path: str, *args: Any, **kwargs: Any) -> Any:
        model = await super().get(path, *args, **kwargs)
        if model["type"] == "notebook" and model["content"]:
            server: Any = self.parent
            if not await server.session_manager.session_exists(model["path"]):
                drop_dead_views(model["content"])
        return model
