"""The middle of a long file, parsed by pandas in blocks.

The start and the end are read cell by cell, like a short file. They settle the layout and the
decimal mark. A row in the middle that may not be a sample is handed back to be read that way too.
Nothing is decided here.
"""

import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import pairwise
from typing import Any

import numpy as np

from .account import Account
from .cell_kinds import MISSING, FileRow, is_value
from .layout import Layout
from .patterns import Patterns, decoded
from .text import GAP, SAMPLE_LINES, SPACE, rows_of, split
from .totals import SUMS, claim_of

MIN_BYTES = 100_000
BLOCK_BYTES = 2**20
TAIL_LINES = 30
CELL_BYTES = 40
NEWLINE, QUOTE = b'\n"'
_MISSING = sorted({*MISSING, *map(str.upper, MISSING), *map(str.title, MISSING), "NaN"})


def cut(text: bytes, skipped: int, dropped: Sequence[int]) -> list[int]:
    """Where a long text's head ends, and each block after it. The tail follows the last."""
    if dropped and dropped[0] < skipped + SAMPLE_LINES:  # The table may start below them.
        skipped += len(dropped)
    if len(text) < MIN_BYTES or skipped > len(text):
        return []
    start, end = 0, len(text)
    for _ in range(skipped + SAMPLE_LINES):
        start = text.find(b"\n", start) + 1 or len(text)
    for _ in range(TAIL_LINES):
        end = max(0, text.rfind(b"\n", 0, end))
    cuts = [start]
    while cuts[-1] <= end:
        cuts.append(text.find(b"\n", min(cuts[-1] + BLOCK_BYTES, end)) + 1)
    return cuts if start < end else []


class Bulk:
    """`lines` numbers the samples read here, and `rows` has those that were handed back."""

    def __init__(
        self,
        text: bytes,
        cuts: list[int],
        head: list[FileRow],
        layout: Layout,
        mark: str,
        account: Account,
    ) -> None:
        self._text, self._layout, self._mark = text, layout, mark
        self._separator = separator = layout.separator or ","
        self._delimiter = "\t" if separator in (GAP, "，") else separator
        self._blanks = [code for code in account.options.missing or () if isinstance(code, str)]
        samples = list(filter(layout.is_sample, head))
        self._usual = max(layout.width, min((len(row.cells) for row in samples), default=0))
        self._texts = [
            at
            for at in range(layout.width)
            if not all(_is_plain(row.cell(at), mark) for row in samples)
        ]
        spans = [slice(*ends) for ends in pairwise(cuts)]
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            blocks = list(pool.map(self._read_block, spans))
        self.rows: list[FileRow] = []
        self._blocks, self._patterns, numbers = [], [], []
        line, dropped = text.count(b"\n", 0, cuts[0]) + 1, np.array([*account.drop], int)
        for span, (columns, patterns, odd) in zip(spans, blocks, strict=True):
            asked = dropped[(line <= dropped) & (dropped < line + len(odd))] - line
            odd[asked] = False
            if odd.any():
                lines = text[span].decode().split("\n")
                self.rows += split(
                    ((line + i, lines[i]) for i in odd.nonzero()[0].tolist()), separator
                )
            odd[asked] = True
            if not odd.all():
                kept = ~odd if odd.any() else slice(None)
                self._blocks.append((span, columns, kept))
                self._patterns.append({} if odd.any() else patterns)
                numbers.append(np.arange(line, line + len(odd), dtype=np.int32)[kept])
            line += len(odd)
        self.rows += rows_of(text[cuts[-1] :], separator, line)
        self.lines = np.concatenate([np.empty(0, np.int32), *numbers])

    def numbers(self, position: int, mark: str | None) -> list[np.ndarray] | None:
        """Each block's values, if all are plain numbers and `mark` is the one they were read by."""
        parts = []
        for span, columns, kept in self._blocks:
            values = columns[position]
            if values.dtype.kind not in "iuf" or np.isinf(values).any():
                return None
            doubtful = values.dtype.kind == "f" and mark != self._mark
            if doubtful and self._text.find(self._mark.encode(), span.start, span.stop) >= 0:
                return None
            parts.append(values[kept])
        return parts

    def patterns(self, position: int) -> list[Patterns]:
        blocks = zip(self._patterns, self._cells(position), strict=True)
        return [known.get(position) or Patterns(cells) for known, cells in blocks]

    def cells(self, position: int) -> list[np.ndarray]:
        """Each block's cells, as text."""
        return [np.array(decoded(cells), object) for cells in self._cells(position)]

    def _cells(self, position: int) -> Iterator[np.ndarray]:
        for span, columns, kept in self._blocks:
            cells = columns[position]
            if cells.dtype.kind != "S":
                cells = self._parse(self._content(span), [position], [position])[position]
            yield cells[kept]

    def _content(self, span: slice) -> bytes:
        text = self._text[span]
        if self._separator == GAP:
            lines = "\n".join(map(str.strip, text.decode().split("\n")))
            return re.sub(r"[ \t]{2,}", "\t", lines).encode()
        if self._separator != self._delimiter:
            return text.replace(self._separator.encode(), self._delimiter.encode())
        return text

    def _parse(
        self, content: bytes, positions: list[int], texts: list[int]
    ) -> dict[int, np.ndarray]:
        import pandas as pd

        options: dict[str, Any] = {"decimal": self._mark} if self._mark != self._delimiter else {}
        # Before 3.1, pandas counts leading zeros among the 17 digits that it reads.
        older = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
        if older and f"0{self._mark}0000".encode() in content:
            options["float_precision"] = "round_trip"
        zeros = self._delimiter.join("0" * (self._usual + 1)) + "\n"  # They show the width.
        frame = pd.read_csv(
            BytesIO(zeros.encode() + content),
            sep=r"\s+" if self._delimiter == SPACE else self._delimiter,
            header=None,
            usecols=positions,
            dtype=dict.fromkeys(texts, f"S{CELL_BYTES}"),
            skip_blank_lines=False,
            skipinitialspace=b" " in content,
            keep_default_na=False,
            na_values=_MISSING + self._blanks,
            low_memory=False,
            **options,
        )
        columns = {position: np.asarray(frame[position])[1:] for position in positions}
        for position in texts:
            cells = np.asarray(columns[position], f"S{CELL_BYTES}")
            cells = cells.astype(f"S{np.strings.str_len(cells).max(initial=1)}")
            cells[np.isin(cells, [code.encode() for code in self._blanks])] = b""
            columns[position] = cells
        return columns

    def _read_block(
        self, span: slice
    ) -> tuple[dict[int, np.ndarray], dict[int, Patterns], np.ndarray]:
        """The columns, the patterns of those of text, and for each line whether to hand it back."""
        content, layout = self._content(span), self._layout
        count = int(np.count_nonzero(np.frombuffer(content, np.uint8) == NEWLINE))
        spaced = self._delimiter == SPACE
        try:
            columns = self._parse(content, list(range(layout.width + spaced)), self._texts)
            if mixed := [at for at, column in columns.items() if column.dtype.kind not in "iufS"]:
                columns |= self._parse(content, mixed, mixed)
        except ValueError:
            columns = {}
        if not columns or len(columns[0]) != count:
            return {}, {}, np.ones(count, bool)
        empty = {at: c == b"" if c.dtype.kind == "S" else c != c for at, c in columns.items()}
        odd, valued = np.zeros(count, bool), np.zeros(count, bool)
        texts = {at: Patterns(cells) for at, cells in columns.items() if cells.dtype.kind == "S"}
        for position in columns:
            if patterns := texts.get(position):
                odd |= self._odd_cells(position, patterns)
                if position in layout.numeric:
                    valued |= np.array(list(map(is_value, patterns.examples())))[patterns.codes]
            elif position in layout.numeric:
                valued |= ~empty[position]
        if spaced:
            odd |= empty[layout.width - 1] | ~empty[layout.width]
        else:
            odd |= self._odd_lengths(content, count, empty[layout.width - 1].any())
        return columns, texts, odd | ~valued

    def _odd_cells(self, position: int, patterns: Patterns) -> np.ndarray:
        """Cells that may mark a total, a comment or a repeat of the heading, or were cut short."""
        layout, odd = self._layout, []
        openings = {"", *(row.cells[0].casefold() for row in layout.heading)}
        rare = np.bincount(patterns.codes) <= len(patterns.codes) / 10 + 1
        for cell, is_rare in zip(patterns.examples(), rare.tolist(), strict=True):
            claim = claim_of(cell)
            opens = position == 0 and (cell.casefold() in openings or cell[0] in "#*†")
            too_long = position in layout.numeric and len(cell.encode()) > CELL_BYTES - 4
            marks = opens or claim in SUMS or (claim is not None and is_rare)
            odd.append(too_long or (marks and cell not in layout.common))
        return np.array(odd)[patterns.codes]

    def _odd_lengths(self, content: bytes, count: int, may_be_short: bool) -> np.ndarray | bool:
        """A mark in quotes may be counted too often, which only hands its line back."""
        separator, letters = ord(self._delimiter), np.frombuffer(content, np.uint8)
        if not may_be_short and np.count_nonzero(letters == separator) == count * (self._usual - 1):
            return False
        places = np.flatnonzero((letters == separator) | (letters == NEWLINE) | (letters == QUOTE))
        marks = letters[places]
        separates = marks == separator
        if QUOTE in content:
            is_gap = np.isin(np.arange(256), [separator, *b" \r\n"])
            quotes, opens = places[marks == QUOTE], np.zeros(len(marks), bool)
            opens[marks == QUOTE] = is_gap[letters[quotes - 1]] & ~is_gap[letters[quotes + 1]]
            latest = np.maximum.accumulate(np.arange(len(marks), dtype=np.int32) * ~separates)
            marks = marks[(marks == NEWLINE) | (separates & ~opens[latest])]
        return np.diff(np.flatnonzero(marks == NEWLINE), prepend=-1) != self._usual


def _is_plain(cell: str, mark: str) -> bool:
    """Whether pandas will read the cell as a number, or as missing."""
    return cell in _MISSING or bool(re.fullmatch(rf"[-+]?\d*[{mark}]?\d*(?:[eE][-+]?\d+)?", cell))


def merged(parts: list[np.ndarray], places: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The blocks' entries, with each of `others` inserted at its place among them."""
    before, after = places == 0, places == sum(map(len, parts))
    inside = ~(before | after)
    if inside.any():
        whole = np.concatenate(parts, dtype=others.dtype)
        parts = [np.insert(whole, places[inside], others[inside])]
    return np.concatenate([others[before], *parts, others[after]], dtype=others.dtype)
