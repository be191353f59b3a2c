"""The middle of a long file, parsed by pandas in blocks.

The start and the end are read cell by cell, like a short file. They settle the layout and the
decimal mark. A row in the middle that may not be a sample is handed back to be read that way too.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from itertools import pairwise
from typing import Any

import numpy as np

from .cells import MISSING, Row
from .layout import Layout
from .text import GAP, SPACE, lines_of, split
from .totals import SUMMARY

MIN_CHARACTERS = 100_000
BLOCK_CHARACTERS = 2**21
HEAD_LINES, TAIL_LINES = 150, 30
_MISSING = sorted({*MISSING, *map(str.upper, MISSING), *map(str.title, MISSING), "NaN"})


def cut(text: str) -> list[int]:
    """Where a long text's head ends, and each block after it. The tail follows the last."""
    start, end = 0, len(text)
    for _ in range(HEAD_LINES):
        start = text.find("\n", start) + 1 or len(text)
    for _ in range(TAIL_LINES):
        end = max(0, text.rfind("\n", 0, end))
    if len(text) < MIN_CHARACTERS or start >= end:
        return []
    if text.count('"', 0, start) % 2 or text.count('"', end) % 2:  # A cell spans the cut.
        return []
    cuts = [start]
    while cuts[-1] <= end:
        cuts.append(text.find("\n", min(cuts[-1] + BLOCK_CHARACTERS, end)) + 1)
    return cuts


@dataclass
class Block:
    span: slice  # Of the text.
    line_count: int
    columns: list[np.ndarray]
    kept: np.ndarray | slice  # The rows that are not handed back.
    handed_back: list[tuple[int, str]]  # Text, and how many of the block's lines precede it.


class Bulk:
    """`lines` numbers the samples read here, and `rows` has those that were handed back."""

    def __init__(self, text: str, separator: str, mark: str, layout: Layout) -> None:
        self._text, self._separator, self._mark, self._layout = text, separator, mark, layout
        self._blocks: list[Block] = []
        self.lines = np.empty(0, np.int32)
        self.rows: list[Row] = []

    def read(self, cuts: list[int]) -> bool:
        """Read the blocks, and the tail. False if the whole file must be read cell by cell."""
        if self._separator in (GAP, self._mark) or not self._separator.isascii():
            return False
        if self._layout.width < 2:
            return False
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            blocks = list(pool.map(self._read_block, (slice(*ends) for ends in pairwise(cuts))))
        line, lines = len(lines_of(self._text[: cuts[0]])), [self.lines]
        for block in blocks:
            if block is None:
                return False
            for offset, text in block.handed_back:
                self.rows += split(text, self._separator, line + offset)
            if block.columns:
                self._blocks.append(block)
                lines.append(np.arange(line, line + block.line_count, dtype=np.int32)[block.kept])
            line += block.line_count
        self.rows += split(self._text[cuts[-1] :], self._separator, line)
        self.lines = np.concatenate(lines)
        return len(self.lines) > 0

    def numbers(self, position: int, mark: str | None) -> list[np.ndarray] | None:
        """Each block's values, if all are plain numbers and `mark` is the one they were read by."""
        for block in self._blocks:
            values, span = block.columns[position], block.span
            if values.dtype.kind not in "iuf" or np.isinf(values).any():
                return None
            doubtful = values.dtype.kind == "f" and mark != self._mark
            if doubtful and self._text.find(self._mark, span.start, span.stop) >= 0:
                return None
        return [block.columns[position][block.kept] for block in self._blocks]

    def cells(self, position: int) -> list[np.ndarray]:
        """Each block's cells, as text."""
        parts = []
        for block in self._blocks:
            cells = block.columns[position]
            if not all(isinstance(cell, str) for cell in cells):
                content = self._content(block.span)
                cells = self._parse(content, dtype=object, usecols=[position])[0]
            parts.append(np.array([c.strip() if c == c else "" for c in cells[block.kept]], object))
        return parts

    def _content(self, span: slice) -> bytes:
        """The lines, after one of zeros that shows pandas how many columns there are."""
        return (self._separator.join("0" * self._layout.width) + "\n" + self._text[span]).encode()

    def _parse(self, content: bytes, **options: Any) -> list[np.ndarray]:
        import pandas as pd

        # Before 3.1, pandas counts leading zeros among the 17 digits that it reads.
        older = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
        if older and f"0{self._mark}0000".encode() in content:
            options["float_precision"] = "round_trip"
        frame = pd.read_csv(
            BytesIO(content),
            sep=r"\s+" if self._separator == SPACE else self._separator,
            header=None,
            skip_blank_lines=False,
            skipinitialspace=b" " in content,
            keep_default_na=False,
            na_values=_MISSING,
            low_memory=False,
            **options,
        )
        return [np.asarray(column)[1:] for _, column in frame.items()]

    def _read_block(self, span: slice) -> Block | None:
        content = self._content(span)
        if b'"' in content and content.count(b'"') % 2:
            return None
        try:
            columns = self._parse(content, decimal=self._mark)
        except ValueError:
            columns = []
        count = int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord("\n"))) - 1
        if not columns or len(columns[0]) != count:  # A row is too long, or spans lines.
            text = self._text[span]
            return Block(span, len(lines_of(text)) - 1, [], slice(0), [(0, text)])
        odd = self._odd_rows(columns, content)
        if not odd.any():
            return Block(span, count, columns, slice(None), [])
        lines = lines_of(self._text[span])
        return Block(span, count, columns, ~odd, [(i, lines[i]) for i in odd.nonzero()[0].tolist()])

    def _odd_rows(self, columns: list[np.ndarray], content: bytes) -> np.ndarray:
        """Rows that may be blank or short, a total, a comment or a repeat of the heading."""
        empty = [column != column for column in columns]
        odd = np.logical_and.reduce(empty[1:] if columns[0].dtype.kind == "O" else empty)
        if empty[-1].any():
            separators = np.frombuffer(content, np.uint8) == ord(self._separator)
            full = np.count_nonzero(separators) == (len(columns) - 1) * (len(odd) + 1)
            if self._separator == SPACE or not full:
                odd |= empty[-1]
        heading = [row for row in (*self._layout.heading, self._layout.units) if row]
        leading = np.ones(len(odd), bool)  # A row's label is its first filled cell.
        for position, column in enumerate(columns):
            if column.dtype.kind == "O":
                names = {row.cell(position).casefold() for row in heading}
                if labels := {cell for cell in set(column[leading]) if _is_odd(cell, names)}:
                    odd |= np.array([cell in labels for cell in column])
            leading &= empty[position]
        return odd


def _is_odd(label: object, names: set[str]) -> bool:
    if not isinstance(label, str):
        return False
    label = label.strip()
    if label[:1].isdecimal():
        return label in names
    return label[:1] in "#=`" or label.casefold() in names or bool(SUMMARY.match(label))


def merged(parts: list[np.ndarray], places: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The blocks' entries, with each of `others` inserted at its place among them."""
    before, after = places == 0, places == sum(map(len, parts))
    inside = ~(before | after)
    if inside.any():
        whole = np.concatenate(parts, dtype=others.dtype)
        parts = [np.insert(whole, places[inside], others[inside])]
    return np.concatenate([others[before], *parts, others[after]], dtype=others.dtype)
