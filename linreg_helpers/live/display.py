"""Shows a browser module in a notebook, and releases it when its cell is run again."""

import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import ipywidgets
import traitlets
from IPython import get_ipython

BROWSER = Path(__file__).parent / "browser"
EXPORTING = "LINREG_EXPORTING"  # set in the kernel that runs a notebook for export
EXPORT_TYPE = "application/vnd.linreg.live+json"
WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+?)";\n', re.MULTILINE)


@cache
def module_source(path: Path) -> str:
    """A module as one text, with the files that it imports put in front of it."""

    def needed(file: Path) -> list[Path]:
        names = _IMPORT.findall(file.read_text("utf-8"))
        return [other for name in names for other in needed((file.parent / name).resolve())] + [
            file
        ]

    return "".join(_IMPORT.sub("", file.read_text("utf-8")) for file in dict.fromkeys(needed(path)))


def module_style(path: Path) -> str:
    files = (BROWSER / "common.css", path.with_suffix(".css"))
    return "".join(file.read_text("utf-8") for file in files)


def close_widgets(widgets: Sequence[ipywidgets.Widget]) -> None:
    """Close widgets, last first, with the layout and style widgets that each made for itself."""
    for widget in reversed(widgets):
        for part in (widget, getattr(widget, "layout", None), getattr(widget, "style", None)):
            if part is not None:
                part.close()


class Live:
    """Something that a browser module draws: from a widget in JupyterLab, from data in a page."""

    module: ClassVar[Path]
    _widgets: tuple[ipywidgets.Widget, ...] = ()

    def model(self) -> dict[str, Any]:
        """The values that the module reads."""
        raise NotImplementedError

    def fallback(self) -> dict[str, Any]:
        """What is shown where no widget can run, by MIME type."""
        raise NotImplementedError

    def exported(self) -> dict[str, Any]:
        """All that a page needs to show it."""
        return {"module": self.module.stem, "path": str(self.module), "model": self.model()}

    def stylesheet(self) -> str:
        return module_style(self.module)

    def connect(self, canvas: anywidget.AnyWidget) -> list[ipywidgets.Widget]:
        """Tie the module's widget to Python. Returns every widget made, the outermost last."""
        return [canvas]

    def widget(self) -> ipywidgets.Widget:
        """The ipywidget, for use inside a layout of your own."""
        if not self._widgets:
            model = self.model()
            model |= {"_esm": module_source(self.module), "_css": self.stylesheet()}
            traits = {name: traitlets.Any().tag(sync=True) for name in model}
            canvas = type(self.module.stem, (anywidget.AnyWidget,), traits)(**model)
            self._widgets = tuple(self.connect(canvas))
        return self._widgets[-1]

    def close(self) -> None:
        """Release the widgets. Showing the object again makes new ones."""
        close_widgets(self._widgets)
        self._widgets = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        if os.environ.get(EXPORTING):
            return {EXPORT_TYPE: self.exported()}
        # A widget that was made for some other layout is that layout's to release.
        if not self._widgets or any(self in showing for _, showing in _shown.values()):
            _note_shown(self)
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget().model_id}
        return {"text/plain": repr(self), **self.fallback(), WIDGET_TYPE: view}


# For each cell, what its latest run showed, and the identity of that run.
_shown: dict[str, tuple[str, list[Live]]] = {}


def _note_shown(live: Live) -> None:
    shell: Any = get_ipython()
    if not hasattr(shell, "kernel"):
        return
    request = shell.kernel.get_parent()
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    if not cell:
        return
    run = request["header"]["msg_id"]
    last_run, earlier = _shown.get(cell, (run, []))
    _shown[cell] = (run, [*earlier, live] if run == last_run else [live])
    for old in earlier:
        if not any(old in showing for _, showing in _shown.values()):
            old.close()
            _forget_output(shell, old)


def _forget_output(shell: Any, live: Live) -> None:
    """IPython keeps every result as `Out[n]` and `_n`, which would keep each old figure alive."""
    outputs = shell.history_manager.output_hist
    for number in [number for number, value in outputs.items() if value is live]:
        del outputs[number]
        shell.drop_by_id({f"_{number}": live})
