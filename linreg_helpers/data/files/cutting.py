"""Cutting text into cells, with pandas.

pandas wants rows of one length, and a file's rows have any. So it is given the file as one long
column, in which each separator ends a cell, and an extra cell marks the end of each line.
"""

import re
from io import BytesIO

import numpy as np
import pandas as pd

from ...language import tr
from .account import Refusal
from .cell_kinds import FileRow, holds_data, unwrapped
from .grid import Grid
from .spellings import cells_in, spelled

SPACE = " "
GAP = "  "  # Two or more spaces, between cells that may hold single ones.
_END, _STAND_IN, _UNUSED = "\x1d", "\x1e", "\x1f"  # Python strips them like spaces.
_OTHER_SPACE = re.compile(  # But not one between thousands.
    r"[\u00a0\u2000-\u200a\u202f\u205f\u3000](?<!\d[\u00a0\u2009\u202f](?=\d{3}))"
)
_SPACED_NUMBERS = re.compile(rb"\n(?=[-+\d.,eE\t]++ [-+\d.,eE\t ]++\n)(?![^\n]*\d \d{3}\b)[^\n]+")


def cut(text: bytes, separator: str, check_quotes: bool = True) -> Grid:
    """`text` is in UTF-8, and a line feed alone ends each line."""
    text, mark = _with_one_mark(text, separator)
    parsed, codes = _parsed(spelled(text), mark)
    ends = np.flatnonzero(codes == parsed.index(_END))
    written = [s.replace(f"{mark}{_END}{mark}", "\n").replace(mark, separator[0]) for s in parsed]
    spellings = [unwrapped(spelling.replace("\n", " ")) for spelling in written]

    breaks = np.array([spelling.count("\n") for spelling in written])
    spanning = np.flatnonzero((breaks > 0)[codes])
    rows = ends.searchsorted(spanning) - 1
    swallowed = np.bincount(rows, breaks[codes[spanning]], len(ends) - 1).astype(int)
    lines = np.arange(1, len(ends)) + swallowed.cumsum() - swallowed
    if check_quotes:
        for first in np.sort(np.unique(codes[spanning], return_index=True)[1]):
            _check_quote(written[codes[spanning[first]]], separator[0], lines[rows[first]])

    is_filled = np.array(list(map(bool, spellings)))[codes]
    last_filled = np.maximum.reduceat(np.where(is_filled, np.arange(len(codes)), 0), ends[:-1])
    letters = np.frombuffer(text, np.uint8)
    openings = letters[np.flatnonzero(letters == ord("\n"))[lines - 1] + 1]
    grid = Grid(
        cells_in(text, spellings, codes),
        blank_lines=lines[last_filled == 0],
        lines=lines,
        starts=ends[:-1] + 1,
        lengths=np.diff(ends) - 1,
        used=last_filled - ends[:-1],
        quoted=openings == ord('"'),
        sums=np.zeros(len(lines), bool),
    )
    return grid.only(last_filled > 0)


def _with_one_mark(text: bytes, separator: str) -> tuple[bytes, str]:
    """The text between two line feeds, with one byte between cells, and that byte."""
    for control in "\0", _END, _STAND_IN, _UNUSED:
        text = text.replace(control.encode(), "\ufffd".encode())
    text, mark = b"\n%b\n" % text.removesuffix(b"\n"), _STAND_IN.encode()
    if separator in (SPACE, GAP):
        if not text.isascii():
            text = _OTHER_SPACE.sub(" ", text.decode()).encode()
        text = text.replace(separator.encode(), b"\t").replace(b" \t", b"\t")
        text = re.sub(rb"\t[\t ]+", b"\t", text).replace(b"\n\t", b"\n").replace(b"\t\n", b"\n")
        return text.replace(b"\t", mark), _STAND_IN
    if separator == "\t" and b" " in text:  # Someone may have typed spaces for tabs.
        text = _SPACED_NUMBERS.sub(lambda n: re.sub(rb"(?<=\d) +(?=[-+.\d])", b"\t", n[0]), text)
    if separator.isascii():
        return text, separator
    return text.replace(separator.encode(), mark), _STAND_IN


def _parsed(text: bytes, mark: str) -> tuple[list[str], np.ndarray]:
    """The distinct cells, and which of them each cell is."""
    try:
        column = pd.read_csv(
            BytesIO(text.replace(b"\n", f"{mark}{_END}{mark}".encode())[1:]),
            sep=_UNUSED,
            lineterminator=mark,
            header=None,
            dtype="category",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )[0]
    except pd.errors.ParserError as error:
        if "EOF inside string" not in str(error):
            raise
        return _parsed(text[:-1] + b'"\n', mark)  # `_check_quote` judges the open quotation.
    return column.cat.categories.tolist(), column.cat.codes.to_numpy()


def _check_quote(cell: str, separator: str, line: int) -> None:
    """A cell may span lines. But a stray quotation mark swallows the rows after it."""
    if any(holds_data(FileRow(0, text.split(separator))) for text in cell.split("\n")[1:]):
        raise Refusal(
            tr(
                "Line {line} has a quotation mark that is not closed. Correct it in the file.",
                line=line,
            )
        )
