"""What each cell of a notebook shows, from one run of it to the next."""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Protocol
from uuid import uuid4

from IPython import get_ipython
from IPython.display import publish_display_data

from .stills import MARK, notebook_path, notice, saved_mementos


class Kept(Protocol):
    """What a notebook needs of a `Live`, in order to keep it."""

    @property
    def offers_resume(self) -> bool: ...
    def memento(self) -> Any: ...
    def restore(self, memento: Any) -> None: ...
    def fallback(self) -> dict[str, Any]: ...
    def close(self) -> None: ...


@dataclass
class Showing:
    live: Kept
    run: str
    start: str  # a digest of the cell's code, and of what it made before the reader changed that
    id: str = field(default_factory=lambda: uuid4().hex[:12])
    memento: Any = None  # as it is in the still

    def still(self) -> dict[str, Any]:
        self.memento = self.live.memento()
        return {
            "data": {"text/plain": repr(self.live), **self.live.fallback()},
            "metadata": {MARK: {"id": self.id, "start": self.start, "memento": self.memento}},
        }

    def publish_still(self) -> None:
        """Hold two places now, and fill them when the cell ends, so that the widget need not wait.

        The notice waits too: JupyterLab stops to load MathJax for the first HTML that it shows.
        """
        shell: Any = get_ipython()
        above, below = {"display_id": self.id}, {"display_id": f"{self.id}-notice"}

        def draw() -> None:
            shell.events.unregister("post_execute", draw)
            still, offer = self.still(), notice(self.live.offers_resume)
            publish_display_data(offer, {MARK: {}}, transient=below, update=True)
            publish_display_data(**still, transient=above, update=True)

        shell.events.register("post_execute", draw)
        for place in (above, below):
            publish_display_data({"text/plain": ""}, {MARK: {}}, transient=place)


_latest: dict[str, list[Showing]] = {}  # by cell
_mementos: dict[str, dict[str, Any]] = {}  # of the run before, by cell and place


def _request() -> Any:
    shell: Any = get_ipython()
    return shell.kernel.get_parent() if hasattr(shell, "kernel") else {}


def is_attended() -> bool:
    """Whether a person runs this notebook. A test, a build or an export could answer no prompt."""
    return bool(_request()) and _request()["content"].get("allow_stdin", True)


def is_in_jupyterlab() -> bool:
    """Or in Notebook 7, which is made of its parts. VS Code can use the same server."""
    cell = _request().get("metadata", {}).get("cellId")
    return bool(notebook_path() and cell) and not cell.startswith("vscode-notebook-cell:")


def showings(live: Kept) -> list[Showing]:
    return [shown for cell in list(_latest.values()) for shown in cell if shown.live is live]


def _cell() -> str | None:
    request = _request()
    return request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")


def _start_of(live: Kept) -> str:
    made = [_request()["content"].get("code"), repr(live), live.memento()]
    return sha256(json.dumps(made).encode()).hexdigest()[:12]


def _left_in(cell: str) -> dict[str, Any]:
    """What the reader left in a cell that is running again, by cell and place."""
    for place, old in enumerate(_latest.get(cell, [])):
        if old.run != _request()["header"]["msg_id"]:
            _mementos[f"{cell}/{place}"] = {"start": old.start, "memento": old.live.memento()}
    left = saved_mementos() | _mementos if is_attended() else {}
    return {place: kept for place, kept in left.items() if place.startswith(f"{cell}/")}


def memento_to_come(live: Kept) -> Any:
    """What a new `live` will take up when the running cell shows it, if anything."""
    if not (cell := _cell()):
        return None
    start, left = _start_of(live), _left_in(cell).values()
    return next((kept["memento"] for kept in left if kept.get("start", start) == start), None)


def note_shown(live: Kept, is_new: bool) -> Showing | None:
    """Release what this cell showed before. A new `live` takes up where its forerunner was left."""
    if not (cell := _cell()):
        return None
    run, start, left = _request()["header"]["msg_id"], _start_of(live), _left_in(cell)
    earlier = _latest.get(cell, [])
    _latest[cell] = [shown for shown in earlier if shown.run == run]
    kept = left.get(f"{cell}/{len(_latest[cell])}", {})
    if is_new and kept.get("start", start) == start and kept.get("memento") is not None:
        live.restore(kept["memento"])
    _latest[cell].append(Showing(live, run, start))
    for old in earlier:
        if not showings(old.live):
            old.live.close()
            _forget_output(old.live)
    return _latest[cell][-1]


def _forget_output(live: Kept) -> None:
    """IPython keeps every result as `Out[n]` and `_n`, which would keep each old figure alive."""
    shell: Any = get_ipython()
    outputs = shell.history_manager.output_hist
    for number in [number for number, value in outputs.items() if value is live]:
        del outputs[number]
        shell.drop_by_id({f"_{number}": live})
