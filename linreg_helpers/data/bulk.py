"""The middle of a long file, parsed by pandas in one go.

The start and the end are read cell by cell, like a short file. They settle the layout and the
decimal mark. A row in the middle that may not be a sample is handed back to be read that way too.
"""

import warnings
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING

import numpy as np

from .cells import MISSING, Row
from .layout import Layout
from .text import GAP, SPACE, split
from .totals import SUMMARY

if TYPE_CHECKING:
    from pandas import DataFrame

MIN_CHARACTERS = 200_000
HEAD_LINES, TAIL_LINES = 250, 50
_MISSING = sorted({*MISSING, *map(str.upper, MISSING), *map(str.title, MISSING), "NaN"})


def cut(text: str) -> tuple[str, bytes, str] | None:
    """A long text's first lines, middle and last lines. No cut falls inside quotation marks."""
    if len(text) < MIN_CHARACTERS:
        return None
    start, end = 0, len(text)
    for _ in range(HEAD_LINES):
        start = text.find("\n", start) + 1 or len(text)
    for _ in range(TAIL_LINES):
        end = max(0, text.rfind("\n", 0, end))
    head, tail = text[:start], text[end + 1 :]
    if start >= end or head.count('"') % 2 or tail.count('"') % 2:
        return None
    return head, text[start : end + 1].encode(), tail


@dataclass
class Bulk:
    content: bytes
    separator: str
    mark: str
    frame: "DataFrame"
    kept: np.ndarray  # Which of the frame's rows were not handed back.
    lines: np.ndarray

    def numbers(self, position: int, mark: str | None) -> np.ndarray | None:
        """The column's values, if all are plain numbers and `mark` is the one they were read by."""
        values = self.frame[position].to_numpy()
        if values.dtype.kind not in "iuf" or np.isinf(values).any():
            return None
        if values.dtype.kind == "f" and mark != self.mark and self.mark.encode() in self.content:
            return None
        return values[self.kept].astype(float, copy=False)

    def cells(self, position: int) -> np.ndarray:
        import pandas as pd

        column = self.frame[position]
        if pd.api.types.infer_dtype(column, skipna=True) != "string":
            column = _parse(self.content, self.separator, dtype=object, usecols=[position])[
                position
            ]
        cells = column.to_numpy(object, na_value="")[self.kept]
        return np.array(list(map(str.strip, cells)), object)


def _parse(content: bytes, separator: str, **options: object) -> "DataFrame":
    import pandas as pd

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", pd.errors.DtypeWarning)
        return pd.read_csv(  # type: ignore[call-overload]
            BytesIO(content),
            sep=r"\s+" if separator == SPACE else separator,
            header=None,
            skip_blank_lines=False,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=_MISSING,
            **options,
        )


def read_bulk(
    content: bytes, first_line: int, separator: str, mark: str, layout: Layout
) -> tuple[Bulk, list[Row]] | None:
    """The samples, and the rows handed back. None if the whole file must be read cell by cell."""
    if separator in (GAP, mark) or not separator.isascii():
        return None
    try:
        frame = _parse(content, separator, decimal=mark)
    except ValueError:
        return None
    ends = np.frombuffer(content, np.uint8) == ord("\n")
    if len(frame) != np.count_nonzero(ends) or frame.shape[1] < layout.width:
        return None
    empty = [frame[position].isna().to_numpy() for position in frame]
    odd = np.logical_and.reduce(empty[1:]) | ~np.logical_and.reduce(empty[layout.width :])
    if separator == SPACE:
        odd |= empty[layout.width - 1]
    # A row's label is its first filled cell.
    leading = np.ones(len(frame), bool)
    for position in range(layout.width):
        if frame[position].dtype.kind not in "iuf" and leading.any():
            odd[leading] |= _odd_labels(frame[position].to_numpy(object)[leading], position, layout)
        leading &= empty[position]
    rows = []
    if odd.any():
        starts = np.r_[0, np.flatnonzero(ends) + 1]
        for index in np.flatnonzero(odd).tolist():
            line = content[starts[index] : starts[index + 1] - 1].decode()
            rows += split(line, separator, first_line + index)
    return Bulk(content, separator, mark, frame, ~odd, first_line + np.flatnonzero(~odd)), rows


def _odd_labels(labels: np.ndarray, position: int, layout: Layout) -> np.ndarray:
    """Which labels may start a total, a comment or a repeat of the heading."""
    import pandas as pd

    names = {row.cell(position).casefold() for row in (*layout.heading, layout.units) if row}
    words = [label for label in set(labels) if isinstance(label, str) and not label[0].isdigit()]
    odd = [
        word
        for word in words
        if word.startswith(("#", "---", "==="))
        or word.strip().casefold() in names
        or SUMMARY.match(word)
    ]
    return (
        pd.Series(labels, dtype=object).isin(odd).to_numpy() if odd else np.zeros(len(labels), bool)
    )
