"""One block of a long file, parsed by pandas, and which of its lines may not be samples."""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import numpy as np

from .cell_kinds import MISSING, FileRow, is_value
from .layout import Layout
from .number_columns import file_mark
from .patterns import Patterns
from .text import GAP, SPACE, split
from .totals import SUMS, claim_of

CELL_BYTES = 40
NEWLINE, QUOTE = b'\n"'
_MISSING = sorted({*MISSING, *map(str.upper, MISSING), *map(str.title, MISSING), "NaN"})


class Parser:
    """Reads parts of `text` in the manner of its first samples. `blanks` mean no value."""

    def __init__(
        self, text: bytes, head: list[FileRow], layout: Layout, blanks: Sequence[str]
    ) -> None:
        self.text, self.layout, self._blanks = text, layout, blanks
        self.separator = layout.separator or ","
        self.delimiter = "\t" if self.separator in (GAP, "，") else self.separator  # Of one byte.
        self.mark = "." if self.separator == "," else file_mark(head, layout.numeric) or "."
        samples = list(filter(layout.is_sample, head))
        self.usual_width = max(layout.width, min((len(row.cells) for row in samples), default=0))
        self._texts = [
            position
            for position in range(layout.width)
            if not all(self._is_plain(row.cell(position)) for row in samples)
        ]

    def _is_plain(self, cell: str) -> bool:
        """Whether pandas will read the cell as a number, or as missing."""
        number = rf"[-+]?\d*[{self.mark}]?\d*(?:[eE][-+]?\d+)?"
        return cell in _MISSING or bool(re.fullmatch(number, cell))

    def content(self, span: slice) -> memoryview:
        """These lines, with the delimiter between their cells. Most need no copy."""
        if self.separator == self.delimiter:
            return memoryview(self.text)[span]
        text = self.text[span].decode()
        if self.separator == GAP:
            text = re.sub(r"[ \t]{2,}", "\t", "\n".join(map(str.strip, text.split("\n"))))
        return memoryview(text.replace(self.separator, self.delimiter).encode())

    def columns(self, content: memoryview) -> dict[int, np.ndarray]:
        """Each column as numbers or else as bytes, or none if pandas cannot read the lines."""
        surplus = 1 if self.delimiter == SPACE else 0  # It shows a line with too many cells.
        try:
            columns = self.parse(content, range(self.layout.width + surplus), self._texts)
            mixed = [at for at, column in columns.items() if column.dtype.kind not in "iufS"]
            return columns | self.parse(content, mixed, mixed) if mixed else columns
        except ValueError:
            return {}

    def parse(
        self, content: memoryview, positions: Sequence[int], texts: Sequence[int]
    ) -> dict[int, np.ndarray]:
        """The columns at `positions`, with those among `texts` as bytes."""
        import pandas as pd

        zeros = self.delimiter.join("0" * (self.usual_width + 1)) + "\n"  # They show the width.
        lines = zeros.encode() + content
        # Before 3.1, pandas counts leading zeros among the 17 digits that it reads.
        older = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
        is_at_risk = older and f"0{self.mark}0000".encode() in lines
        options: dict[str, Any] = {"float_precision": "round_trip"} if is_at_risk else {}
        frame = pd.read_csv(
            BytesIO(lines),
            sep=r"\s+" if self.delimiter == SPACE else self.delimiter,
            decimal=self.mark,
            header=None,
            usecols=list(positions),
            dtype=dict.fromkeys(texts, f"S{CELL_BYTES}"),
            skip_blank_lines=False,
            skipinitialspace=b" " in lines,
            keep_default_na=False,
            na_values=[*_MISSING, *self._blanks],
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


class Block:
    """The lines in `span`. Once they are numbered, `lines` has those that are read here."""

    def __init__(self, parser: Parser, span: slice) -> None:
        self._parser, self._span = parser, span
        content = parser.content(span)
        self.count = _occurrences(NEWLINE, content)
        columns = parser.columns(content)
        self._numbers = {at: cells for at, cells in columns.items() if cells.dtype.kind != "S"}
        self._texts = {at: Patterns(columns[at]) for at in columns if at not in self._numbers}
        is_read = columns and len(columns[0]) == self.count
        self._is_odd = self._odd_lines(content) if is_read else np.ones(self.count, bool)

    def hand_back(self, lines: np.ndarray, dropped: np.ndarray) -> list[FileRow]:
        """Number the lines, and give up those that are odd or dropped. Returns the odd rows."""
        is_wanted = ~np.isin(lines, dropped)
        kept = is_wanted & ~self._is_odd
        self._kept = slice(None) if kept.all() else kept  # A slice copies nothing.
        self.lines = lines[self._kept]
        odd = np.flatnonzero(is_wanted & self._is_odd).tolist()
        texts = self._parser.text[self._span].decode().split("\n") if odd else []
        return split(((int(lines[i]), texts[i]) for i in odd), self._parser.separator)

    def numbers(self, position: int, mark: str | None) -> np.ndarray | None:
        """The column's values, if all are plain numbers and `mark` is the one they were read by."""
        parser, values = self._parser, self._numbers.get(position)
        if values is None or np.isinf(values).any():
            return None
        doubtful = values.dtype.kind == "f" and mark != parser.mark
        if doubtful and parser.mark.encode() in parser.text[self._span]:
            return None
        return values[self._kept]

    def cells(self, position: int) -> np.ndarray:
        """The column as bytes."""
        if position in self._texts:
            return self._texts[position].cells[self._kept]
        content = self._parser.content(self._span)
        return self._parser.parse(content, [position], [position])[position][self._kept]

    def patterns(self, position: int) -> Patterns:
        if position in self._texts and len(self.lines) == self.count:
            return self._texts[position]
        return Patterns(self.cells(position))

    def _odd_lines(self, content: memoryview) -> np.ndarray:
        """Lines without a value, with a telling word, or with an unusual number of cells."""
        layout = self._parser.layout
        odd = ~np.any([self._has_value(position) for position in layout.numeric], axis=0)
        for position in self._texts:
            odd |= self._odd_cells(position)
        lacks_last = self._is_empty(layout.width - 1)
        if self._parser.delimiter == SPACE:
            return odd | lacks_last | ~self._is_empty(layout.width)
        return odd | self._odd_lengths(content, may_be_short=bool(lacks_last.any()))

    def _is_empty(self, position: int) -> np.ndarray:
        if patterns := self._texts.get(position):
            return patterns.cells == b""
        return np.isnan(self._numbers[position])

    def _has_value(self, position: int) -> np.ndarray:
        if patterns := self._texts.get(position):
            return np.array(list(map(is_value, patterns.examples)))[patterns.codes]
        if position in self._numbers:
            return ~self._is_empty(position)
        return np.zeros(self.count, bool)  # It lies beyond the last name.

    def _odd_cells(self, position: int) -> np.ndarray:
        """Cells that may mark a total, a comment or a repeat of the heading, or were cut short."""
        layout, patterns, odd = self._parser.layout, self._texts[position], []
        openings = {"", *(row.cells[0].casefold() for row in layout.heading)}
        rare = np.bincount(patterns.codes) <= len(patterns.codes) / 10 + 1
        for cell, is_rare in zip(patterns.examples, rare.tolist(), strict=True):
            claim = claim_of(cell)
            opens = position == 0 and (cell.casefold() in openings or cell[0] in "#*†")
            too_long = position in layout.numeric and len(cell.encode()) > CELL_BYTES - 4
            marks = opens or claim in SUMS or (claim is not None and is_rare)
            odd.append(too_long or (marks and cell not in layout.common))
        return np.array(odd)[patterns.codes]

    def _odd_lengths(self, content: memoryview, may_be_short: bool) -> np.ndarray | bool:
        """A mark in quotes may be counted too often, which only hands its line back."""
        separator, width = ord(self._parser.delimiter), self._parser.usual_width
        if not may_be_short and _occurrences(separator, content) == self.count * (width - 1):
            return False
        letters = np.frombuffer(content, np.uint8)
        places = np.flatnonzero((letters == separator) | (letters == NEWLINE) | (letters == QUOTE))
        marks = letters[places]
        separates = marks == separator
        if QUOTE in marks:
            is_gap = np.isin(np.arange(256), [separator, *b" \r\n"])
            quotes, opens = places[marks == QUOTE], np.zeros(len(marks), bool)
            opens[marks == QUOTE] = is_gap[letters[quotes - 1]] & ~is_gap[letters[quotes + 1]]
            latest = np.maximum.accumulate(np.arange(len(marks), dtype=np.int32) * ~separates)
            marks = marks[(marks == NEWLINE) | (separates & ~opens[latest])]
        return np.diff(np.flatnonzero(marks == NEWLINE), prepend=-1) != width


def _occurrences(byte: int, content: memoryview) -> int:
    """Several times as quick as `bytes.count`, and other threads run meanwhile."""
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == byte))
