"""A file chooser that refuses, in the browser, a file too large to send to the kernel."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets

from ...language import tr
from ...live.display import Live

# JupyterLab drops its connection to the kernel on a message of more than 10 MiB.
MOST_MEGABYTES = 10


class Upload(Live):
    """Calls `receive` with a file's name and bytes, or `refuse` with a sentence."""

    module = Path(__file__).parent / "browser" / "upload.js"

    def __init__(
        self, receive: Callable[[str, bytes], None], refuse: Callable[[str], None]
    ) -> None:
        self._receive, self._refuse = receive, refuse

    def model(self) -> dict[str, Any]:
        return {"label": tr("Upload a file"), "most_bytes": MOST_MEGABYTES * 10**6}

    def connect(self, canvas: anywidget.AnyWidget) -> list[ipywidgets.Widget]:
        canvas.on_msg(self._on_message)
        return [canvas]

    def _on_message(self, _: object, file: dict[str, Any], buffers: list[memoryview]) -> None:
        if file["fits"]:
            self._receive(file["name"], b"".join(buffers))
        else:
            self._refuse(
                tr(
                    "{name} is larger than the {limit} MB that this form takes. Put it beside the"
                    " notebook and read it with lh.load.",
                    name=file["name"],
                    limit=MOST_MEGABYTES,
                )
            )
