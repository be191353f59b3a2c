"""Shows a browser module in a notebook, or hands it to an exported page."""

import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Timer, main_thread
from typing import Any, ClassVar

import ipywidgets

from .canvas import Shell, channel, new_canvas, new_shell
from .released import WIDGET_TYPE
from .runs import is_in_jupyterlab, note_shown, showings

BROWSER = Path(__file__).parent / "browser"
EXPORTING = "LINREG_EXPORTING"  # set in the kernel that runs a notebook for export
EXPORT_TYPE = "application/vnd.linreg.live+json"
SETTLING = 0.5  # seconds without a change, after which the still is drawn again
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+?)";\n', re.MULTILINE)


@cache
def module_source(path: Path) -> str:
    """A module as one text, with the files that it imports put in front of it."""
    texts: dict[Path, str] = {}

    def add(file: Path) -> None:
        if file not in texts:
            text = file.read_text("utf-8")
            for name in _IMPORT.findall(text):
                add((file.parent / name).resolve())
            texts[file] = _IMPORT.sub("", text)

    add(path)
    return "".join(texts.values())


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
    offers_resume: ClassVar[bool] = True  # False where the still serves as well as the widget
    _widgets: tuple[ipywidgets.Widget, ...] = ()
    _shell: Shell
    _timer: Timer | None = None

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

    def connect(self, canvas: ipywidgets.DOMWidget) -> list[ipywidgets.Widget]:
        """Tie the module's widget to Python. Returns every widget made, the outermost last."""
        return [canvas]

    def widget(self) -> ipywidgets.Widget:
        """The ipywidget, for use inside a layout of your own."""
        if not self._widgets:
            self._shell = new_shell(module_source(self.module), self.stylesheet())
            model = self.model()  # meanwhile, the browser loads the module
            canvas = new_canvas(self._shell, model)
            canvas.observe(lambda _: self.changed(), list(model))
            self._widgets = tuple(self.connect(canvas))
        return self._widgets[-1]

    def close(self) -> None:
        """Release the widgets. Showing the object again makes new ones."""
        close_widgets(self._widgets)
        self._widgets = ()

    def memento(self) -> Any:
        """All that the reader can change, as new JSON values. It is saved with the notebook."""
        return None

    def restore(self, memento: Any) -> None:
        """Take up what was left when the same cell ran before. Ignore whatever does not fit."""

    def changed(self) -> None:
        """Once changes pause, the still follows. Call this for those outside the model."""
        if self._timer:
            self._timer.cancel()
        if showings(self):
            self._timer = Timer(SETTLING, self.update_still)
            self._timer.start()

    def update_still(self) -> None:
        for shown in showings(self):
            if shown.memento != self.memento():
                still = shown.still()
                if main_thread().is_alive():  # a kernel that is shutting down would garble it
                    channel().send({"output_type": "display_data", **still})

    def _repr_mimebundle_(self, **_: object) -> Any:
        if os.environ.get(EXPORTING):
            return {EXPORT_TYPE: self.exported()}
        # A widget that was made for some other layout is that layout's to release.
        is_ours = not self._widgets or showings(self)
        shown = note_shown(self, is_new=not self._widgets) if is_ours else None
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget().model_id}
        if shown and is_in_jupyterlab():
            shown.publish_still()  # JupyterLab would hide it if it were part of the widget's output
            return {"text/plain": "", WIDGET_TYPE: view}
        data = {"text/plain": repr(self), **self.fallback(), WIDGET_TYPE: view}
        _, metadata = self._shell._repr_mimebundle_() or ({}, {})  # Colab needs this metadata
        return (data, metadata) if metadata else data
