"""The report as CSV, in which a student's text stays text."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...language import tr
from .marking import Result, in_words


def write_finished(path: Path, students: Sequence[str], results: Sequence[Result]) -> None:
    heading = [tr("Student"), tr("Finished")]
    heading += [_title(result) for result in results]
    heading += [tr("Wrong answers in {label}", label=result.label) for result in results]
    rows = []
    for name in students:
        marks = [result.marks[name] for result in results]
        finished = sum(mark.state == "finished" for mark in marks)
        states = [in_words(mark.state) for mark in marks]
        rows.append([_name(name), finished, *states, *(mark.wrong for mark in marks)])
    _write(path, [heading, *rows])


def write_slips(path: Path, results: Sequence[Result]) -> None:
    heading = [tr("Exercise"), tr("Students"), tr("Slip"), tr("Example")]
    rows = [
        [_title(result), students, slip or "", _quoted(example)]
        for result in results
        for slip, example, students in result.mistakes
    ]
    _write(path, [heading, *rows])


def write_working(path: Path, results: Sequence[Result]) -> None:
    heading = [tr("Student"), tr("Exercise"), tr("State")]
    heading += [tr("Typed lines"), tr("Chosen moves"), tr("In one leap")]
    rows = [
        [
            _name(name),
            _title(result),
            in_words(mark.state),
            best.typed,
            best.chosen,
            int(best.is_leap),
        ]
        for result in results
        for name, mark in result.marks.items()
        if (best := mark.best)
    ]
    _write(path, [heading, *rows])


def _title(result: Result) -> str:
    """A bare 2.1 would become a number or a date."""
    return tr("Exercise {label}", label=result.label)


def _quoted(text: str) -> str:
    """No spreadsheet takes “=1+1” for a formula, or “1/3” for a date."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return f"“{printable}”"


def _name(name: str) -> str:
    """A plain name is left bare, so that it can be looked up in a class list."""
    return name if name[:1].isalpha() and name.isprintable() else _quoted(name)


def _write(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
