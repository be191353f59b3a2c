"""Cells that differ only in their digits, such as "12.5 kg" and "40.3 kg", are spelled alike.

They are of one kind, and have the same unit and decimal mark. A column has few spellings, however
long it is. So a cell is held as its spelling and its digits, and one cell of each spelling is
examined for all the others.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789"))


def spelled(text: bytes) -> bytes:
    """The text with 1 for each digit, except where the digit itself says something.

    A leading zero does: 0,234 has no mark for thousands. So does the digit in a unit such as m2.
    """
    padded = np.frombuffer(b" " + text, np.uint8)
    letters, before = padded[1:], padded[:-1]
    leads = (letters == ord("0")) & ~_between(before, "0", "9")
    follows_letter = _between(before, "A", "z")  # The range includes ^.
    masked = _between(letters, "0", "9") & ~leads & ~follows_letter
    return np.where(masked, np.uint8(ord("1")), letters).tobytes()


def _between(letters: np.ndarray, first: str, last: str) -> np.ndarray:
    return (letters >= ord(first)) & (letters <= ord(last))


def _digits_of(text: bytes) -> bytes:
    return text.translate(None, _NOT_DIGITS)


@lru_cache(maxsize=4096)
def _template(spelling: str) -> tuple[str, int]:
    return re.subn("[0-9]", "%c", spelling.replace("%", "%%"))


@dataclass(frozen=True, eq=False)
class Cells:
    """Cell k is spelled `spellings[codes[k]]`, and its digits begin at `digits[starts[k]]`."""

    spellings: list[str]
    codes: np.ndarray
    starts: np.ndarray
    digits: bytes

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: int) -> str:
        spelling, start = self.spellings[self.codes.item(index)], self.starts.item(index)
        template, count = _template(spelling)
        return type(spelling)(template % tuple(self.digits[start : start + count]))

    def at(self, places: np.ndarray) -> Iterator[str]:
        return map(self.__getitem__, places.tolist())

    def take(self, places: np.ndarray) -> "Cells":
        """These cells, with only the spellings that they have."""
        codes, used = pd.factorize(self.codes[places])
        spellings = [self.spellings[code] for code in used.tolist()]
        return Cells(spellings, codes, self.starts[places], self.digits)

    @cached_property
    def _examples(self) -> list[str]:
        firsts = np.full(len(self.spellings), len(self))
        np.minimum.at(firsts, self.codes, np.arange(len(self)))
        return list(self.at(firsts))

    def that(self, test: Callable[[str], object]) -> np.ndarray:
        """Whether each cell passes a test, which is put to the first cell of each spelling."""
        passed = np.array([bool(test(example)) for example in self._examples], bool)
        return passed[self.codes] if passed.any() else np.zeros(len(self), bool)

    def groups(self) -> list[np.ndarray]:
        """The places of the cells of each spelling."""
        small = self.codes.astype(np.min_scalar_type(len(self.spellings)))  # These sort quickly.
        return np.split(small.argsort(kind="stable"), np.bincount(self.codes).cumsum())[:-1]

    def written(self, group: np.ndarray) -> str:
        """The cells of one group, each on a line of its own."""
        line = np.frombuffer(f"{self.spellings[self.codes[group[0]]]}\n".encode(), np.uint8)
        letters, digits = np.tile(line, (len(group), 1)), np.frombuffer(self.digits, np.uint8)
        starts = self.starts[group]
        for count, place in enumerate(np.flatnonzero(_between(line, "0", "9"))):
            letters[:, place] = digits[count:][starts]
        return letters.tobytes().decode()

    def replacing(self, words: list[str], other: str) -> "Cells":
        alike = {spelled(word.encode()).decode() for word in words}
        places = np.flatnonzero(np.array([text in alike for text in self.spellings])[self.codes])
        codes = self.codes.astype(int)
        codes[places[[cell in words for cell in self.at(places)]]] = len(self.spellings)
        return replace(self, spellings=[*self.spellings, other], codes=codes)


def cells_in(text: bytes, spellings: list[str], codes: np.ndarray) -> Cells:
    """The cells of a text, given the spelling of each in turn."""
    counts = np.array([len(_digits_of(spelling.encode())) for spelling in spellings])[codes]
    return Cells(spellings, codes, counts.cumsum() - counts, _digits_of(text))
