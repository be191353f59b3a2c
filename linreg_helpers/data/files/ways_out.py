"""What a user can say about a file, and the ways out that a message offers, as data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from ...errors import InputError
from ...language import tr
from ..complaints import listed

Lines = int | Iterable[int]
Codes = float | str | Iterable[float | str]
RUNS_SHOWN = 8


@dataclass
class ReadOptions:
    """The options of `load`. None leaves a question to the reader."""

    decimal: str | None = None
    dayfirst: bool | None = None
    header: bool | int | None = None
    sheet: str | int | None = None
    encoding: str | None = None
    transpose: bool | None = None
    row_labels: bool | None = None
    missing: Any = None
    keep: Any = ()
    drop: Any = ()

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(tr("The decimal mark must be '.' or ','. Choose one of those."))
        lines = tr("keep= and drop= take the file's line numbers, such as [5, 9].")
        self.keep, self.drop = (
            _several(given, Integral, lines) for given in (self.keep, self.drop)
        )
        if self.missing is not None:
            codes = tr("missing= takes numbers or words, such as [-999, 'absent'].")
            self.missing = _several(self.missing, Real | str, codes)

    @property
    def missing_words(self) -> list[str]:
        return [code for code in self.missing or () if isinstance(code, str)]


def as_list(given: Any) -> list[Any]:
    """None, one item or several."""
    if given is None:
        return []
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else [*given]


def _several(given: Any, kind: Any, complaint: str) -> Sequence[Any]:
    if isinstance(given, range):  # It may be very long.
        return given
    items = as_list(given)
    if any(given is bool or not issubclass(given, kind) for given in set(map(type, items))):
        raise InputError(complaint)
    return tuple(item.item() if isinstance(item, np.generic) else item for item in items)


class WayOut(NamedTuple):
    """An option that settles a question. The value `...` is for the user to choose."""

    option: str
    value: Any = ...
    purpose: str = ""  # Where the option alone does not say it.

    def applied(self, options: ReadOptions) -> ReadOptions:
        """Lines and codes are added to those already given."""
        changes = {self.option: self.value}
        if self.option in ("keep", "drop"):
            other = "drop" if self.option == "keep" else "keep"
            changes[other] = sorted(set(getattr(options, other)) - set(self.value))
            changes[self.option] = sorted({*getattr(options, self.option), *self.value})
        elif self.option == "missing" and self.value:
            changes["missing"] = [*(options.missing or ()), *self.value]
        return replace(options, **changes)

    def action(self) -> str:
        """What it does, in words that suit a sentence and a button alike."""
        if self.purpose:
            return self.purpose
        match self.option, self.value:
            case "keep", lines:
                return tr("keep line {lines}", lines=line_ranges(lines))
            case "drop", lines:
                return tr("leave out line {lines}", lines=line_ranges(lines))
            case "header", False:
                return tr("read the table without names")
            case "header", int(line):
                return tr("take the names from line {line}", line=line)
            case "header", _:
                return tr("choose the line with the names")
            case "sheet", name:
                return tr("read the sheet “{name}”", name=name)
            case "encoding", _:
                return tr("choose another encoding")
            case "transpose", True:
                return tr("read each row as a variable")
            case "transpose", False:
                return tr("read each column as a variable")
            case "row_labels", True:
                return tr("read the first column as row labels")
            case "row_labels", False:
                return tr("give the first name to the first column")
            case "missing", [code]:
                return tr("read “{code}” as no value", code=code)
            case "decimal", ".":
                return tr("use a decimal point")
            case "decimal", ",":
                return tr("use a decimal comma")
            case "dayfirst", True:
                return tr("put the day first")
            case "dayfirst", False:
                return tr("put the month first")
        raise ValueError(self)

    def in_code(self, options: ReadOptions) -> str:
        stands_alone = isinstance(self.value, range) and not getattr(options, self.option)
        value = self.value if stands_alone else getattr(self.applied(options), self.option)
        if self.option in ("keep", "drop"):
            written = _lines_in_code(value)
        else:
            written = "…" if value is ... else repr([*value] if type(value) is tuple else value)
        return tr(
            "To {action}, pass {code}.", action=self.action(), code=f"{self.option}={written}"
        )


def _lines_in_code(lines: Sequence[int]) -> str:
    if len(lines) <= RUNS_SHOWN:
        return repr(list(lines))
    run = range(lines[0], lines[-1] + 1, lines[1] - lines[0])
    return repr(run) if run == lines or tuple(run) == lines else f"[{listed(lines, RUNS_SHOWN)}]"


def runs(lines: Sequence[int] | np.ndarray, most: int | None = None) -> list[str]:
    """Ascending line numbers as "2" and "5–9"."""
    if not len(numbers := np.asarray(lines)):
        return []
    gaps = np.flatnonzero(np.diff(numbers) != 1)[:most]
    starts, ends = numbers[np.r_[0, gaps + 1]], numbers[np.r_[gaps, -1]]
    return [f"{a}" if a == b else f"{a}–{b}" for a, b in zip(starts, ends, strict=True)]


def line_ranges(lines: Sequence[int] | np.ndarray) -> str:
    parts = runs(lines, RUNS_SHOWN)
    shown = ", ".join(parts[:RUNS_SHOWN])
    return (
        tr("{lines}, … ({count} in all)", lines=shown, count=len(lines))
        if parts[RUNS_SHOWN:]
        else shown
    )
