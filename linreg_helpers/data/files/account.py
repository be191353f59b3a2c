"""The record of one reading: what was found, assumed and left out. A refusal carries it along."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...language import tr
from .grid import Grid, grid_of
from .ways_out import ReadOptions, WayOut, line_ranges


class Note(NamedTuple):
    text: str
    ways: tuple[WayOut, ...] = ()

    def in_code(self, options: ReadOptions) -> str:
        return " ".join([self.text, *(way.in_code(options) for way in self.ways)])


@dataclass
class Account:
    options: ReadOptions = field(default_factory=ReadOptions)
    sheets: list[str] = field(default_factory=list)
    grid: Grid = field(default_factory=lambda: grid_of([]))  # The file's cells, as they stand.
    last_line: int = 0
    keep: frozenset[int] = frozenset()
    drop: frozenset[int] = frozenset()
    marks: list[tuple[str, np.ndarray]] = field(default_factory=list)  # Lines by their role.
    notes: list[Note] = field(default_factory=list)
    assumed: list[Note] = field(default_factory=list)  # Worth saying only if the file is refused.

    def copy(self) -> "Account":
        return replace(self, marks=[*self.marks], notes=[*self.notes], assumed=[*self.assumed])

    def note(self, text: str, *ways: WayOut) -> None:
        self.notes.append(Note(text, ways))

    def mark(self, role: str, lines: Sequence[int] | np.ndarray) -> None:
        self.marks.append((role, np.asarray(lines)))

    def leave_out(self, role: str, lines: Sequence[int] | np.ndarray, name: str = "") -> None:
        if not len(lines):
            return
        at = line_ranges(lines)
        sentences = {
            "above": tr("Skipped as text above the table: line {lines}.", lines=at),
            "text": tr("Skipped as text, not data: line {lines}.", lines=at),
            "repeat": tr("Skipped as a repeat of the heading: line {lines}.", lines=at),
            "short": tr("Left out because a cell is missing: line {lines}.", lines=at),
            "total": tr("Left out as totals or other summaries: line {lines}.", lines=at),
            "dropped": tr("Left out as you asked: line {lines}.", lines=at),
            "missing": tr(
                "Left out because “{name}” has no value: line {lines}.", name=name, lines=at
            ),
        }
        self.mark(role, lines)
        ways = [WayOut("keep", list(map(int, lines)))] if role == "total" else []
        self.note(sentences[role], *ways)

    def count_lines(self, last_line: int) -> None:
        """Now that the file's length is known, check the lines to keep and to drop."""
        self.last_line = last_line
        self.keep, self.drop = self._within(self.options.keep), self._within(self.options.drop)
        if both := self.keep & self.drop:
            lines = line_ranges(sorted(both))
            raise InputError(tr("Line {lines} cannot be both kept and left out.", lines=lines))

    def _within(self, lines: Sequence[int]) -> frozenset[int]:
        last = self.last_line
        if isinstance(lines, range):  # It may run past the end.
            lines = [*lines[:1], *(line for line in lines[:last] if line <= last)]
        for line in lines:
            if not 1 <= line <= last:
                raise InputError(
                    tr(
                        "There is no line {line}. The file's lines count from 1 to {last}.",
                        line=line,
                        last=last,
                    )
                )
        return frozenset(lines)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Attach this account to whatever is refused inside."""
        try:
            yield
        except InputError as error:
            refusal = error if isinstance(error, Refusal) else Refusal(str(error))
            refusal.account = self
            refusal.args = ("\n".join(note.in_code(self.options) for note in refusal.told()),)
            raise refusal from error.__cause__


class Refusal(InputError):
    """What was found, the ways out, and the account of how the reader got there."""

    def __init__(self, text: str, *ways: WayOut) -> None:
        super().__init__(text)
        self.finding, self.account = Note(text, ways), Account()

    def told(self) -> list[Note]:
        return [self.finding, *self.account.notes, *self.account.assumed]


def short(cell: str) -> str:
    return cell if len(cell) <= 40 else cell[:39] + "…"
