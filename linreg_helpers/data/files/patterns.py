"""A long column of text, such as "12.5 kg", read one pattern of digits at a time.

Cells that differ only in their digits are alike in kind, unit and decimal mark. So the first cell
of each pattern can stand for the rest, whose digits NumPy then converts.
"""

import re

import numpy as np

from .cell_kinds import OTHER_EXPONENT, as_number, plain, unwrapped

_DIGITS = re.compile(rb"[.,]?\d(?:[\d.,' \x80-\xff]*\d)?(?:[eE][-+]?\d+)?")
_ANY_DIGIT = bytes.maketrans(b"023456789", b"111111111")


class Patterns:
    """`cells` is an array of bytes, and `codes` numbers their patterns as these first appear.

    `firsts` says where each pattern first appears, and `examples` has those cells as text.
    """

    def __init__(self, cells: np.ndarray) -> None:
        width = 8 * (int(np.strings.str_len(cells).max(initial=0)) // 8 + 1)
        self.cells = cells.astype(f"S{width}")
        self.codes = _pattern_codes(_letters(self.cells))
        self.firsts = np.flatnonzero(np.diff(np.maximum.accumulate(self.codes), prepend=-1))
        self.examples = decoded(self.cells[self.firsts])

    def numbers(self, mark: str) -> np.ndarray:
        """Each cell's value, NaN where it has none, and infinity where its pattern misleads."""
        values = np.full(len(self.cells), np.nan)
        small_codes = self.codes.astype(np.min_scalar_type(len(self.examples)))  # They sort fast.
        groups = np.split(np.argsort(small_codes, kind="stable"), np.bincount(self.codes).cumsum())
        for example, rows in zip(self.examples, groups, strict=False):
            if not np.isnan(_value(example, mark)):
                values[rows] = _values_like(example, self.cells[rows], mark)
        return values


def _values_like(example: str, cells: np.ndarray, mark: str) -> np.ndarray:
    """The values of cells that have the pattern of `example`, which is the first of them."""
    match = _DIGITS.search(cells[0])
    if not match or _is_unlike_python(example):
        values = np.array([_value(text, mark) for text in decoded(cells)])
        return np.where(np.isnan(values), np.inf, values)
    letters, span = _letters(cells), range(*match.span())
    places = [i for i in span if chr(cells[0][i]) in "0123456789eE+-" + mark]
    digits = np.ascontiguousarray(letters[:, places])
    digits[digits == ord(mark)] = ord(".")
    values = np.copysign(_floats(digits), _value(example, mark))
    in_unit = [i for i in range(span.stop, len(cells[0])) if cells[0][i] in b"0123456789"]
    values[(letters[:, in_unit] != letters[0, in_unit]).any(axis=1)] = np.inf  # As m3 among m2.
    return values


def _floats(letters: np.ndarray) -> np.ndarray:
    """Rows of letters that spell numbers in one pattern, as floats."""
    whole, _, decimals = letters[0].tobytes().partition(b".")
    digits = whole + decimals
    if len(digits) > 15 or not digits.isdigit():
        return letters.view(f"S{letters.shape[1]}").ravel().astype(float)
    integers = np.zeros(len(letters))  # Quicker, and exact until the one division.
    for column in letters.T[letters[0] != ord(".")]:
        integers = 10 * integers + (column - ord("0"))
    return integers / 10 ** len(decimals)


def _is_unlike_python(cell: str) -> bool:
    """Whether the number is written in full width, or has an exponent without an e."""
    return bool(re.search(r"[^\D0-9]|[．，－]", cell) or re.search(OTHER_EXPONENT, plain(cell)))


def _letters(cells: np.ndarray) -> np.ndarray:
    return cells.view(np.uint8).reshape(len(cells), cells.itemsize)


def _pattern_codes(letters: np.ndarray) -> np.ndarray:
    """Rows get the same number if only their digits differ. Eight letters are compared at once."""
    import pandas as pd

    alike = np.frombuffer(letters.tobytes().translate(_ANY_DIGIT), np.uint8).reshape(letters.shape)
    leading_zero = letters == ord("0")  # 0,234 is no number with a mark for thousands.
    leading_zero[:, 1:] &= alike[:, :-1] != ord("1")
    codes = np.zeros(len(letters), np.intp)
    for part in np.where(leading_zero, letters, alike).view(np.uint64).T:
        own, distinct = pd.factorize(part)
        codes = pd.factorize(codes * len(distinct) + own)[0]
    return codes


def decoded(cells: np.ndarray) -> list[str]:
    """The cells as text. One that was cut short may end inside a character."""
    return [unwrapped(cell.decode(errors="ignore")) for cell in cells.tolist()]


def _value(cell: str, mark: str) -> float:
    number = as_number(cell)
    value = number and number.value(mark)
    return np.nan if value is None else value
