"""What the form's panel shows of a file, as plain values: its settings, and its rows as read."""

from typing import Any

import numpy as np

from ...data.files.account import Note, short
from ...data.files.ways_out import runs
from ...data.files.workbook import is_workbook
from ...language import tr
from .selection import Selection

FIRST_ROWS, LAST_ROWS, MARKED_ROWS, COLUMNS = 4, 3, 12, 40
WHOLE = 30  # A table with no more rows is shown in full.
MORE_ROWS = 100
ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "GBK": "gb18030",
    "Big5": "big5",
    "Shift JIS": "cp932",
    "EUC-KR": "cp949",
    "Windows-1250": "cp1250",
    "Windows-1251": "cp1251",
    "Windows-1252": "cp1252",
    "Mac Roman": "mac-roman",
}


def settings(selection: Selection) -> list[dict[str, Any]]:
    """A control for each option: a list of (label, value) to choose from, or else a text box."""
    options, account = selection.options, selection.account
    candidates = account.grid.head()
    if isinstance(options.header, int):
        candidates += account.grid.only(account.grid.on([options.header]))
    lines = {f"{row.line}: {short(' | '.join(row.cells))}": row.line for row in candidates}.items()
    lists: dict[str, tuple[str, list[Any]]] = {
        "sheet": (tr("Sheet"), [(name, name) for name in account.sheets]),
        "header": (tr("Heading line"), [(tr("no names"), False), (tr("first row"), True), *lines]),
        "transpose": (tr("Variables"), [(tr("in columns"), False), (tr("in rows"), True)]),
        "encoding": (
            tr("Encoding"),
            [] if is_workbook(selection.content) else [*ENCODINGS.items()],
        ),
        "decimal": (tr("Decimal mark"), [("1,234.5", "."), ("1.234,5", ",")]),
        "dayfirst": (tr("Dates"), [(tr("day first"), True), (tr("month first"), False)]),
    }
    boxes = {
        "missing": (tr("Codes for no value"), "; ".join(map(str, options.missing or ())), "-999"),
        "drop": (tr("Leave out lines"), ", ".join(runs(options.drop)), "5, 9-12"),
    }
    automatic = (tr("from the file"), None)
    return [
        {
            "name": name,
            "label": label,
            "choices": [automatic, *choices],
            "value": getattr(options, name),
        }
        for name, (label, choices) in lists.items()
        if len(choices) > 1
    ] + [
        {"name": name, "label": label, "value": text, "example": tr("such as {text}", text=example)}
        for name, (label, text, example) in boxes.items()
    ]


def lines_from(selection: Selection, line: int) -> list[int]:
    """Those that appear when the student asks to see more."""
    lines = selection.account.grid.lines
    return lines[lines >= line][:MORE_ROWS].tolist()


def rows(selection: Selection, finding: Note | None) -> list[dict[str, Any]]:
    """The first and last rows, and those that are marked, asked for or spoken of in a refusal."""
    account, grid = selection.account, selection.account.grid
    words = {
        "names": tr("the column names"),
        "units": tr("their units"),
        "above": tr("left out: above the table"),
        "text": tr("left out: text"),
        "repeat": tr("left out: repeats the heading"),
        "short": tr("left out: a cell is missing"),
        "missing": tr("left out: no value"),
        "total": tr("left out: total or summary"),
        "dropped": tr("left out by you"),
        "hidden": tr("hidden in the workbook"),
    }
    roles: dict[int, str] = {}
    shown = selection.revealed | set(sorted(account.keep)[:MARKED_ROWS])
    for role, marked in account.marks:
        lines = marked.tolist()
        roles |= dict.fromkeys(lines, role)
        shown.update(lines[:1] + lines[-2:] if role == "above" else lines[:MARKED_ROWS])
    doubtful = set()
    for way in finding.ways if finding else ():
        if way.option in ("keep", "drop"):
            doubtful.add(way.value[0])
            shown.update(way.value[:MARKED_ROWS])
    shown.update(grid.lines[~grid.on(roles)][:FIRST_ROWS].tolist())
    shown.update(grid.lines[-LAST_ROWS:].tolist() if len(grid) > WHOLE else grid.lines.tolist())
    entries, previous = [], 0
    for place in np.flatnonzero(grid.on(shown)).tolist():
        row = grid.row(place)
        role = roles.get(row.line, "")
        entries.append(
            {
                "line": row.line,
                "cells": [short(cell) for cell in row.cells[:COLUMNS]],
                "role": role,
                "remark": words.get(role, tr("kept by you") if row.line in account.keep else ""),
                "is_doubtful": row.line in doubtful and not role,
                "gap": _gap(grid.lines[previous:place]),
            }
        )
        previous = place + 1
    return entries


def _gap(hidden: np.ndarray) -> dict[str, Any] | None:
    """The button that stands for the lines that are not shown."""
    if not len(hidden):
        return None
    first, last = hidden[:MORE_ROWS][[0, -1]].tolist()
    return {"line": first, "label": tr("show line {lines}", lines=runs(range(first, last + 1))[0])}
