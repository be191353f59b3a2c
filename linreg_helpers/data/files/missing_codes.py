"""Numbers such as −999 that stand for no value."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ...language import tr
from ...markup import format_number
from .account import Account, Refusal
from .cell_kinds import FileRow, as_number, plain
from .column import without_gaps
from .ways_out import RUNS_SHOWN, WayOut, line_ranges

_CUSTOMARY = re.compile(
    r"-?9{2,7}(\.9+)?|-9\.99+|-(888|777)[78]*(\.[78]+)?|-999\.25|-?3276[678]|-?1e\+[23]\d"
    r"|-?9\.91?e\+37|9\.969\d*e\+36"
)
_SPEAKS_OF_CODES = re.compile(
    r"missing|no[ _]?(data|value|reading)|not (available|measured)"
    r"|fill[ _]?value|fehl|缺[失测]|无数据",
    re.IGNORECASE,
)
_CODE = re.compile(
    r"(?<![\w.])-\d+(?:\.\d+)?|(?<![\w.])99+(?:\.9+)?\b|(?:[=:为]|\bas|\bis) *(\d+(?:\.\d+)?)"
    r"|(?<![\w.])(\d+(?:\.\d+)?) *(?:=|means|marks|denotes|indicates|表示)"
)


def declared_codes(remarks: Iterable[FileRow]) -> dict[float, int]:
    """The numbers that titles, comments and footnotes give as codes, and the line of each."""
    texts = {row.line: plain(" ".join(row.cells)) for row in remarks}
    return {
        float(match[1] or match[2] or match[0]): line
        for line, text in texts.items()
        if _SPEAKS_OF_CODES.search(text)
        for match in _CODE.finditer(text)
    }


def blank_codes(values: np.ndarray, codes: Sequence[float | str] | None) -> None:
    """Blank the numbers that the user has named. Words are blanked before the rows are sorted."""
    for code in codes or ():
        if not isinstance(code, str):
            values[values == code] = np.nan
        elif number := as_number(code):
            values[values == (number.comma if number.point is None else number.point)] = np.nan


def ask_about_codes(
    name: str, values: np.ndarray, lines: np.ndarray, declared: dict[float, int], account: Account
) -> None:
    """Refuse a code that the file declares, or a value that looks like one and lies far out."""
    given = account.options.missing
    if given is not None and not given:
        return
    customary = _far_codes(values)
    for code in [*declared, *customary, *_repeated_far_out(without_gaps(values))]:
        found = values == code
        if account.keep:
            found &= ~np.isin(lines, list(account.keep))
        if not found.any():
            continue
        slots = {"name": name, "code": format_number(code, 15), "lines": line_ranges(lines[found])}
        fit = WayOut("keep", lines[found].tolist(), tr("fit it as a number"))
        if not given and len(fit.value) > RUNS_SHOWN:
            fit = WayOut("missing", [], tr("fit every code as a number"))
        if code in declared:
            text = tr(
                "Column “{name}” holds {code} on line {lines}, and line {line} seems to say that "
                "this means no value.",
                line=declared[code],
                **slots,
            )
        elif code not in customary:
            text = tr(
                "Column “{name}” repeats {code} on line {lines}, far from all its other values. "
                "It may be a code for no value.",
                **slots,
            )
        else:
            text = tr(
                "{code} on line {lines} of column “{name}” lies far from the other values, and is "
                "a common code for no value.",
                **slots,
            )
        whole = code.is_integer() and abs(code) < 1e15
        raise Refusal(text, WayOut("missing", [int(code) if whole else code]), fit)


def _far_codes(values: np.ndarray) -> list[float]:
    """Customary codes, even single ones, over twice as far from zero as the rest on their side."""
    far = []
    for extreme in (np.fmin.reduce, np.fmax.reduce):
        rest, codes = values, []
        while _CUSTOMARY.fullmatch(f"{(end := float(extreme(rest, initial=0))):.15g}"):
            codes.append(end)
            rest = rest[rest != end]
        far += [code for code in codes if abs(code) > 2 * abs(end)]
    return far


def _repeated_far_out(values: np.ndarray) -> Iterator[float]:
    """A measurement far from the others seldom comes out exactly the same twice. A code does."""
    for sign, end in (1, values.min(initial=np.inf)), (-1, values.max(initial=-np.inf)):
        if np.count_nonzero(values == end) > 1 and _is_far_below(np.unique(sign * values)):
            yield float(end)


def _is_far_below(distinct: np.ndarray) -> bool:
    """Whether the first of these ascending values lies alone, judged by the next ones' gaps."""
    if len(distinct) < 4:
        return False
    near = distinct[: len(distinct) // 2 + 2][:12]
    gap, *others = np.diff(near)
    if near[0] * near[-1] > 0:  # Doses such as 1, 10, 100 and 1000 are evenly spread in their way.
        ratio, *ratios = abs(np.diff(np.log(abs(near))))
        if ratio < 2 * max(ratios):
            return False
    times = 10 if len(distinct) < 8 else 5  # A few values often leave a wide gap by chance.
    if near[0] < 0 < near[1]:  # Most quantities cannot change their sign.
        times -= 2
    return bool(gap > times * max(others) and gap > (distinct[-1] - distinct[1]) / 10)
