"""Opens and saves notebooks without their widget state, where that could hold a script.

JupyterLab runs the module of each stored anywidget as soon as a notebook opens, signed or not.
"""

import json
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import nbformat
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from nbformat.sign import TrustNotebookApp

from ..exercises.saved.sheet import code_block
from ..language import tr
from ..widgets.released import WIDGET_TYPE, memento_of, released_mementos, stored_widgets
from ..widgets.stills import MARK, notice


def _drop_view(cell: Any, output: Any) -> None:
    del output["data"][WIDGET_TYPE]
    if not any(output["data"].values()):
        cell["outputs"].remove(output)


def _views(notebook: Any) -> list[tuple[Any, Any, str]]:
    """Each output that points at a widget, with its cell and the widget's name."""
    return [
        (cell, output, str(view.get("model_id")))
        for cell in notebook["cells"]
        for output in cell.get("outputs", [])
        if isinstance(view := output.get("data", {}).get(WIDGET_TYPE), dict)
    ]


def drop_dead_views(notebook: Any) -> None:
    """Remove each pointer to a widget that the notebook does not itself hold.

    With no kernel, JupyterLab would show "model not found" in place of the output's other forms.
    """
    for cell, output, name in _views(notebook):
        if name not in stored_widgets(notebook):
            _drop_view(cell, output)


def drop_widget_state(notebook: Any) -> None:
    """The student's work in it stays: as plain data for the kernel, and as text in the outputs."""
    widgets = stored_widgets(notebook)
    if mementos := released_mementos(notebook):
        notebook["metadata"][MARK] = mementos
    for cell, output, name in _views(notebook):
        if name in widgets:
            memento = memento_of(widgets, name)
            if memento and isinstance(memento, list):
                texts = code_block("\n".join(attempt["text"] for attempt in memento))
                question = "".join(output["data"].get("text/markdown", ""))
                output["data"]["text/markdown"] = f"{question}\n\n{tr('Your answer:')}\n\n{texts}"
            if memento is not None:
                after = nbformat.v4.new_output("display_data", notice())
                cell["outputs"].insert(cell["outputs"].index(output) + 1, after)
            _drop_view(cell, output)
    notebook["metadata"].pop("widgets", None)


def _holds_our_widgets(notebook: Any) -> bool:
    return "linreg-" in json.dumps(stored_widgets(notebook))  # as all our CSS classes begin


def trust(shipped: Iterable[Path]) -> None:
    """Sign our own notebooks, as `jupyter trust` does. A signature holds for that content alone.

    Unsigned, a lesson that was only partly run would reopen with its widgets hidden, and
    JupyterLab would ask before it resumed them.
    """
    with redirect_stdout(None):
        TrustNotebookApp(extra_args=list(map(str, shipped)), log_level="WARN").start()


class LessonFiles(AsyncLargeFileManager):
    """Jupyter's own file service. A signed notebook with none of our widgets keeps its state."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register_pre_save_hook(self._before_saving)  # a hook that fails cannot stop a save

    def _before_saving(self, model: Any, **_: Any) -> None:
        if model.get("type") == "notebook" and _holds_our_widgets(model["content"]):
            drop_widget_state(model["content"])

    def mark_trusted_cells(self, nb: Any, path: str = "") -> None:
        """Every notebook that is read passes through here, while it still matches its signature."""
        is_signed = self.notary.check_signature(nb)
        super().mark_trusted_cells(nb, path)
        if not is_signed or _holds_our_widgets(nb):
            drop_widget_state(nb)

    async def get(self, path: str, *args: Any, **kwargs: Any) -> Any:
        model = await super().get(path, *args, **kwargs)
        if model["type"] == "notebook" and model["content"]:
            server: Any = self.parent
            if not await server.session_manager.session_exists(model["path"]):
                drop_dead_views(model["content"])
        return model
