"""The widgets that carry a browser module and its values.

An anywidget that takes two seconds to start never hears from Python again. So ours is only a shell,
which needs no message: the values are on a plain widget around it, and the module on another.
"""

from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import anywidget
import ipywidgets
import traitlets


class Shared(ipywidgets.Widget):
    """Reaches the browser once, however many widgets use it."""

    source = traitlets.Unicode().tag(sync=True)
    css = traitlets.Unicode().tag(sync=True)


_shared: dict[tuple[str, str], Shared] = {}


def _share(source: str, css: str) -> Shared:
    if (source, css) not in _shared or _shared[source, css].comm is None:
        _shared[source, css] = Shared(source=source, css=css)
    return _shared[source, css]


def channel() -> Shared:
    """Takes each new still to the notebook: see shell.js."""
    return _share("", "")


@cache
def first_control() -> ipywidgets.Box:
    """Is never shown. The browser fetches the code of all controls when it hears of the first."""
    return ipywidgets.Box()


class Shell(anywidget.AnyWidget):
    _esm = (Path(__file__).parent / "browser" / "shell.js").read_text("utf-8")
    parts = traitlets.List(traitlets.Unicode()).tag(sync=True)


class Canvas(ipywidgets.Box):
    def close(self) -> None:
        for shell in self.children:
            shell.layout.close()
            shell.close()
        super().close()


def new_shell(source: str, css: str) -> Shell:
    """Has the browser load the module `source`, for a canvas that is yet to come."""
    return Shell(parts=[uuid4().hex, _share(source, css).model_id, channel().model_id])


def new_canvas(shell: Shell, values: dict[str, Any]) -> Canvas:
    """A widget with a trait for each of `values`, drawn by the module of `shell`."""
    name = shell.parts[0]
    traits = {trait: traitlets.Any().tag(sync=True) for trait in values}
    layout = {"display": "block", "overflow": "visible"}
    return type("Canvas", (Canvas,), traits)([shell], model_id=name, layout=layout, **values)
