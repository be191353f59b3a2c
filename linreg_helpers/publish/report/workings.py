"""Each student's derivations, typeset, for the lecturer to read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from ...exercises.line import Line
from ...exercises.working import rows_of
from ...language import get_language, tr
from ...markup import escaped
from ...typeset.boards import board_html
from ...typeset.prose import prose
from .marking import MarkedWork, Result
from .replaying import Working


def anchor(student: int, result: Result) -> str:
    return f"working-{student}-{result.label}"


def workings(students: Sequence[str], results: Sequence[Result]) -> Iterator[str]:
    """The last part of the page, student by student."""
    derivations = [result for result in results if result.exercise.lines]
    if any(mark.work.judged for result in derivations for mark in result.marks.values()):
        yield "<h2>{}</h2>".format(tr("Each student's working"))
    for place, name in enumerate(students):
        for result in derivations:
            if (mark := result.marks[name]).work.judged:
                heading = f"<h3>{escaped(name)} · {escaped(result.label)}</h3>"
                parts = [heading, *map(_working, mark.work.workings), _refused(mark)]
                target = escaped(anchor(place, result))
                yield f'<div class="working" id="{target}">{"".join(parts)}</div>'


def _working(working: Working) -> str:
    state = tr("Finished") if working.is_complete else tr("Not finished")
    if working.is_leap:
        state = f'<mark class="leap">{tr("Finished in one leap")}</mark>'
    counts = tr(
        "Typed lines: {typed}. Chosen moves: {chosen}.", typed=working.typed, chosen=working.chosen
    )
    return f"<p>{state} · {counts}</p>{_board(working.lines, get_language())}"


@lru_cache(maxsize=200)
def _board(lines: tuple[Line, ...], language: str) -> str:
    rows = [
        row if line.is_given else replace(row, reason=f"**{_origin(line)}** · {row.reason}")
        for line, row in zip(lines, rows_of(lines), strict=True)
    ]
    return board_html(rows)


def _origin(line: Line) -> str:
    return tr("Chosen move") if line.move else tr("Typed")


def _refused(mark: MarkedWork) -> str:
    """The lines that were checked, and did not enter the derivation."""
    items = []
    for attempt, feedback in mark.work.judged.items():
        if attempt.action == "answer" and feedback.status not in ("accepted", "right"):
            typeset = feedback.reading and prose(rf"$\displaystyle {feedback.reading}$")
            written = typeset or f"<code>{escaped(attempt.text)}</code>"
            items.append(f"<li>{written}{prose(repr(feedback))}</li>")
    listed = "".join(dict.fromkeys(items))
    return (
        listed and f'<p>{tr("Lines that were not accepted:")}</p><ul class="refused">{listed}</ul>'
    )
