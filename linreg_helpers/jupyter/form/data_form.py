"""Lesson 9's form: choose, upload or paste data, pick the columns, and see the fit."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from ...data import DataSet, Table, anscombe, blackboard, noisy_line, penguins, read_table
from ...errors import InputError
from ...language import tr
from ...live.display import Live
from ...markup import as_html
from .fit_report import Report
from .upload import Upload


class DataForm(Live):
    """`data` is the data set on show, and `figures` are its live figures."""

    module = Upload.module

    def __init__(self) -> None:
        self._table: Table | None = None
        self._filling = False
        self._report = Report(penguins())
        self._upload = Upload(self._read, self._complain)

    @property
    def data(self) -> DataSet:
        return self._report.data

    @property
    def figures(self) -> list[Any]:
        return self._report.figures

    def __repr__(self) -> str:
        return tr("A form for your own data. It starts with the penguins.")

    def model(self) -> dict[str, Any]:
        return {}

    def fallback(self) -> dict[str, Any]:
        return self.figures[0].fallback()

    def widget(self) -> ipywidgets.Widget:
        if not self._widgets:
            self._widgets = self._build()
        return self._widgets[-1]

    def close(self) -> None:
        self._report.close()
        self._upload.close()
        super().close()

    def _build(self) -> tuple[ipywidgets.Widget, ...]:
        sets: dict[str, Callable[[], DataSet]] = {
            tr("Penguins"): penguins,
            tr("Penguins, two attributes"): lambda: penguins(["flipper_length", "bill_length"]),
            tr("Blackboard"): blackboard,
            tr("A noisy line"): noisy_line,
        } | {tr("Anscombe {number}", number=n): partial(anscombe, n) for n in (1, 2, 3, 4)}
        self._built_in = ipywidgets.Dropdown(options=sets.items(), description=tr("Built-in set"))
        self._pasted = ipywidgets.Textarea(
            description=tr("Paste cells"), rows=3, placeholder="x\ty\n1\t2.5\n2\t4.1"
        )
        self._x = ipywidgets.SelectMultiple(description=tr("x (Ctrl-click for more)"), rows=4)
        self._y = ipywidgets.Dropdown(description="y")
        automatic = (tr("from the file"), None)
        self._decimal = ipywidgets.Dropdown(
            options=[automatic, ("1,234.5", "."), ("1.234,5", ",")], description=tr("Decimal mark")
        )
        self._dayfirst = ipywidgets.Dropdown(
            options=[automatic, (tr("day first"), True), (tr("month first"), False)],
            description=tr("Dates"),
        )
        self._message = ipywidgets.HTML()
        self._shown = ipywidgets.VBox([self._report.widget()])
        self._choices = (self._x, self._y, self._decimal, self._dayfirst)
        sources = ipywidgets.Box([self._built_in, self._upload.widget(), self._pasted])
        self._columns = ipywidgets.Box(self._choices, layout={"display": "none"})
        for row in (sources, self._columns):
            row.add_class("linreg-form-row")

        self._built_in.observe(self._on_built_in, "value")
        self._pasted.observe(self._on_paste, "value")
        for choice in self._choices:
            choice.observe(self._on_choice, "value")
        parts = [sources, self._columns, self._message, self._shown]
        whole = ipywidgets.VBox(parts).add_class("linreg-form")
        return (self._built_in, self._pasted, *self._choices, *parts, whole)

    def _on_built_in(self, change: Any) -> None:
        if change.new:
            self._columns.layout.display = "none"
            self._show(change.new)

    def _on_paste(self, change: Any) -> None:
        if change.new.strip():
            self._read(tr("Pasted cells"), change.new.encode())

    def _read(self, name: str, content: bytes) -> None:
        try:
            table = read_table(content)
        except InputError as error:
            self._complain(f"{name}: {error}")
            return
        self._table, self._name, self._filling = table, name, True
        usable = (
            table.numeric_columns if len(table.numeric_columns) > 1 else range(len(table.columns))
        )
        self._built_in.index = None
        self._x.options = self._y.options = [(title, n) for n, title in enumerate(table.columns)]
        self._x.value, self._y.value = (usable[0],), usable[-1]
        self._decimal.index = self._dayfirst.index = (
            0  # an answer about one file is not one about the next
        )
        self._columns.layout.display, self._filling = None, False
        self._on_choice(None)

    def _on_choice(self, _: object) -> None:
        if self._table and not self._filling:
            x, y, decimal, dayfirst = (choice.value for choice in self._choices)
            if y in x:
                self._complain(tr("The same column is both x and y. Choose different columns."))
                return
            self._show(partial(self._table.select, list(x), y, decimal, dayfirst), self._name)

    def _show(self, make: Callable[[], DataSet], name: str = "") -> None:
        try:
            report = Report(make())
        except InputError as error:
            self._complain(f"{name}: {error}")
            return
        earlier, self._report = self._report, report
        self._shown.children = [report.widget()]
        earlier.close()
        lines = (
            [tr("{name}: {count} rows are used.", name=name, count=len(self.data.y))]
            if name
            else []
        )
        self._message.value = (
            f'<div role="status">{"<br>".join(map(as_html, [*lines, *self.data.notes]))}</div>'
        )

    def _complain(self, problem: str) -> None:
        kept = tr("The figures below still show the earlier data.")
        if "=" in problem:
            kept += " " + tr("An option written with = is for lh.load or lh.fit, in a code cell.")
        self._message.value = (
            f'<div class="linreg-problem" role="alert">{as_html(problem)}<br>{kept}</div>'
        )


def data_form() -> DataForm:
    return DataForm()
