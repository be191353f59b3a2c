"""Lesson 9's form: choose, upload or paste data, see how it was read, and see the fit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import ipywidgets

from ...data import DataSet, anscombe, blackboard, noisy_line, penguins
from ...data.arrays import prepare
from ...data.files.account import Note, Refusal
from ...data.files.ways_out import ReadOptions, WayOut
from ...errors import InputError
from ...language import tr
from ...markup import readable_number
from ...solvers import NoUniqueFit
from ...widgets.display import Live
from . import preview
from .fit_report import FitReport
from .selection import Selection, typed

# JupyterLab drops its connection to the kernel on a message of more than 10 MiB.
MOST_MEGABYTES = 10
MOST_SAVED = 200_000  # characters of data that go into the notebook
UPLOADS_HELD = 4
_uploads: dict[str, bytes] = {}  # The latest files by their digest, for a cell that is run again.


def _built_in_sets() -> list[tuple[str, Callable[[], DataSet]]]:
    return [
        (tr("Penguins"), penguins),
        (tr("Penguins, two features"), partial(penguins, ["flipper_length", "bill_length"])),
        (tr("Blackboard"), blackboard),
        (tr("A noisy line"), noisy_line),
        *((tr("Anscombe {number}", number=n), partial(anscombe, n)) for n in (1, 2, 3, 4)),
    ]


class DataForm(Live):
    """`data` is the data set on show, and `figures` are its live figures."""

    module = Path(__file__).parent / "browser" / "form.js"

    def __init__(self) -> None:
        self._built_in: int | None = 0
        self._selection, self._pasted = Selection(), ""
        self._fitted = ""  # The name of the file that the figures show.
        self._report = FitReport(penguins(), self.changed)
        self._finding: Note | None = None  # Why the figures do not show what is chosen.
        self._notes: list[Note] = []
        self._turn = 0

    @property
    def data(self) -> DataSet:
        return self._report.data

    @property
    def figures(self) -> list[Any]:
        return self._report.figures

    def __repr__(self) -> str:
        return tr("A form for your own data. It starts with the penguins.")

    def fallback(self) -> dict[str, Any]:
        return self._report.still()

    def exported(self) -> dict[str, Any]:
        """Nothing, because a page cannot read a file."""
        return {}

    def model(self) -> dict[str, Any]:
        words = {
            "built_in": tr("Built-in set"),
            "upload": tr("Upload a file"),
            "paste": tr("Paste cells"),
            "use_pasted": tr("Use these cells"),
            "reset": tr("Undo my settings"),
            "use": tr("Use line"),
            "earlier": tr("The figures below still show the earlier data."),
        }
        return {
            "words": words,
            "sets": [title for title, _ in _built_in_sets()],
            "most_bytes": MOST_MEGABYTES * 10**6,
            "view": self._view(),
        }

    def connect(self, canvas: Any) -> list[ipywidgets.Widget]:
        canvas.on_msg(lambda _, message, buffers: self.receive(message, b"".join(buffers)))
        shown = ipywidgets.VBox([self._report.widget()]).add_class("linreg-form-fit")
        return [canvas, shown, ipywidgets.VBox([canvas, shown]).add_class("linreg-form")]

    def close(self) -> None:
        self._report.close()
        super().close()

    def receive(self, message: dict[str, Any], content: bytes = b"") -> None:
        """Do what the panel asks, and show the outcome."""
        try:
            if "reveal" in message:  # The figures stay as they were dragged.
                self._selection.revealed.update(
                    preview.lines_from(self._selection, message["reveal"])
                )
            else:
                self._obey(message, content)
                self._fit()
        except InputError as error:
            self._complain(error)
        self._turn += 1
        for canvas in self._widgets[:1]:
            canvas.view = self._view()
        self.changed()

    def _obey(self, message: dict[str, Any], content: bytes) -> None:
        selection = self._selection
        options = selection.options
        match message:
            case {"built_in": number}:
                self._built_in = number
            case {"too_large": name}:
                raise InputError(
                    tr(
                        "{name} is larger than the {limit} MB that this form takes. Put it beside "
                        "the notebook and read it with lh.load.",
                        name=name,
                        limit=MOST_MEGABYTES,
                    )
                )
            case {"file": name}:
                self._open(name, content)
            case {"pasted": text}:
                self._pasted = text
                self._open(tr("Pasted cells"), text.encode(errors="replace"))
            case {"x": x, "y": y}:
                selection.x, selection.y = x, y
            case {"way": number, "turn": self._turn}:  # A second click finds other buttons.
                selection.change(self._ways()[number].applied(options))
            case {"line": line, "use": True} if line in options.drop:
                selection.change(replace(options, drop=[n for n in options.drop if n != line]))
            case {"line": line, "use": use}:
                selection.change(WayOut("keep" if use else "drop", [line]).applied(options))
            case {"option": "drop", "value": text}:
                lines = typed("drop", text, selection.account.last_line)
                selection.change(WayOut("drop", lines).applied(replace(options, drop=())))
            case {"option": "missing", "value": text}:
                selection.change(replace(options, missing=typed("missing", text, 0)))
            case {"option": name, "value": value}:
                selection.change(replace(options, **{name: value}))
            case {"reset": _}:
                selection.change(ReadOptions())

    def _open(self, name: str, content: bytes) -> None:
        self._built_in = None
        self._selection.open(name, content)
        _uploads.pop(self._selection.digest, None)
        _uploads[self._selection.digest] = content
        for digest in list(_uploads)[:-UPLOADS_HELD]:
            del _uploads[digest]

    def _fit(self) -> None:
        if self._built_in is not None:
            self._show(_built_in_sets()[self._built_in][1](), "", [])
        else:
            data, selection = self._selection.data_set(), self._selection
            count = readable_number(len(data.y))
            used = tr("{name}: {count} rows are used.", name=selection.name, count=count)
            self._show(data, selection.name, [Note(used), *selection.account.notes])

    def _show(self, data: DataSet, name: str, notes: list[Note]) -> None:
        earlier, self._report = self._report, FitReport(data, self.changed)
        self._fitted, self._finding, self._notes = name, None, notes
        for shown in self._widgets[1:2]:
            shown.children = [self._report.widget()]
        earlier.close()

    def _complain(self, error: InputError) -> None:
        self._finding, self._notes = Note(str(error)), []
        if isinstance(error, Refusal):
            self._finding, *self._notes = error.told()
        elif isinstance(error, NoUniqueFit):  # Its own message names options of lh.fit.
            text = tr(
                "No single line or plane fits best: an x column never changes, or follows from "
                "the others, or there are too few rows. Choose other columns."
            )
            self._finding, self._notes = Note(text), self._selection.account.notes

    def _ways(self) -> list[WayOut]:
        return [way for note in (self._finding, *self._notes) if note for way in note.ways]

    def _view(self) -> dict[str, Any]:
        selection, ways = self._selection, self._ways()

        def told(note: Note) -> dict[str, Any]:
            buttons = [
                {"label": way.action(), "focus": way.option if way.value is ... else None}
                | {"way": ways.index(way)}
                for way in note.ways
            ]
            return {"text": note.text, "buttons": buttons}

        view = {
            "turn": self._turn,
            "built_in": self._built_in,
            "pasted": self._pasted,
            "finding": self._finding and told(self._finding),
            "notes": [
                told(note) for n, note in enumerate(self._notes) if note not in self._notes[:n]
            ],
        }
        if self._built_in is None and selection.content:
            view["file"] = {
                "title": tr("{name}, as it was read", name=selection.name),
                "columns": selection.columns if selection.table else [],
                "x": selection.x,
                "y": selection.y,
                "settings": preview.settings(selection),
                "is_set": selection.options != ReadOptions(),
                "rows": preview.rows(selection, self._finding),
            }
        return view

    def memento(self) -> dict[str, Any]:
        """Of an upload, the notebook gets the fitted columns only: the rest may be private."""
        selection, data, fitted = self._selection, self.data, None
        if self._fitted and 20 * (data.X.size + data.y.size) <= MOST_SAVED:
            fitted = [self._fitted, data.X.tolist(), data.y.tolist(), [*data.x_names], data.y_name]
        return {
            "built_in": self._built_in,
            "pasted": self._pasted if len(self._pasted) <= MOST_SAVED else "",
            "file": [selection.name, selection.digest],
            "choice": [[*selection.columns], [*selection.x], selection.y],
            "options": dict(vars(selection.options)),
            "fitted": fitted,
            "figures": [figure.memento() for figure in self.figures],
        }

    def restore(self, memento: Any) -> None:
        try:
            self._restore(memento)
            dragged = () if self._finding else memento.get("figures", ())
            for figure, saved in zip(self.figures, dragged, strict=False):
                figure.restore(saved)
        except (LookupError, TypeError, ValueError, AttributeError):
            self._built_in, self._selection, self._pasted = 0, Selection(), ""
            self._fit()

    def _restore(self, memento: Any) -> None:
        selection = self._selection
        self._built_in, self._pasted = memento["built_in"], memento["pasted"]
        selection.name, selection.digest = memento["file"]
        selection.columns, selection.x, selection.y = memento["choice"]
        selection.options = ReadOptions(**memento["options"])
        if self._built_in is not None:
            self._fit()
            return
        pasted = self._pasted.encode(errors="replace")
        is_pasted = sha256(pasted).hexdigest() == selection.digest
        content = pasted if is_pasted else _uploads.get(selection.digest)
        if memento["fitted"]:
            name, X, y, x_names, y_name = memento["fitted"]
            data = replace(prepare(X, y), x_names=(*map(str, x_names),), y_name=str(y_name))
            text = tr(
                "These are the columns of {name} that you fitted last. To choose others, upload "
                "it again.",
                name=name,
            )
            self._show(data, str(name), [Note(text)])
        else:
            text = tr("{name} was not saved in the notebook. Upload it again.", name=selection.name)
            self._finding = Note(text)
        if content:
            self.receive({"file": selection.name}, content)


def data_form() -> DataForm:
    return DataForm()
