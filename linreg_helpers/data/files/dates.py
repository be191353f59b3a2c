"""A column of cells as dates: one order of day and month for all of them."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

import numpy as np

from ...language import tr
from .account import Refusal
from .cell_kinds import Uncalculated, as_date, is_missing, kind
from .column import Column, ColumnValues, refuse, without_gaps
from .ways_out import WayOut

DAY = 86_400
_SPREADSHEET_1970 = 25_569
_ISO = {10: "%Y-%m-%d", 16: "%Y-%m-%d %H:%M", 19: "%Y-%m-%d %H:%M:%S"}
_COMPACT = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])")
_DATE_HEADING = re.compile(r"(?!.*\bto date)(.*[ _])?(date|datum|fecha)|.*日期", re.IGNORECASE)
_MONTH_HEADING = re.compile(r"month|monat|mois|mes|月份?|年月|时间", re.IGNORECASE)
_YEAR, _MONTH = r"(?:19|20)\d\d", r"(?:0?[1-9]|1[012])"
_LIKE_A_NUMBER = re.compile(rf"{_YEAR}\.?{_MONTH}|{_MONTH}\.{_YEAR}|[0-3]\d\.(?=\d\d){_MONTH}\.?")
Parts = dict[str, str]


def holds_dates(cells: list[str]) -> bool:
    present = [cell for cell in cells[:1000] if not is_missing(cell)]
    if len(present) > 2 and all(map(_COMPACT.fullmatch, present)):
        return True
    return 2 * sum(kind(cell) == "date" for cell in present) > len(present)


def ask_about_short_dates(column: Column) -> None:
    """Under a heading like "month", 2023.10 comes after 2023.9, and 202401 just after 202312."""
    is_named_so = _DATE_HEADING.fullmatch(column.name) or _MONTH_HEADING.fullmatch(column.name)
    if is_named_so and all(map(_LIKE_A_NUMBER.fullmatch, column.cells)):
        raise Refusal(
            tr(
                "“{cell}” on line {line} of column “{name}” could be a number or a date. If it is "
                "a date, write it like 2024-01 or 2024-01-31.",
                **column.at(0),
            ),
            WayOut("decimal", ".", tr("read it as a number")),
        )


def read_day_numbers(name: str, reading: ColumnValues) -> None:
    """Under a heading like "date", numbers near 45000 are how a spreadsheet counts days."""
    if reading.unit or not _DATE_HEADING.fullmatch(name):
        return
    known = without_gaps(reading.values)
    if len(known) and known.min() > 20_000 and known.max() < 70_000:  # 1954 to 2091
        reading.values, reading.dates = np.round((reading.values - _SPREADSHEET_1970) * DAY), True
        reading.note(
            tr(
                "The numbers in “{name}” are read as a spreadsheet's count of days. If they are "
                "not dates, rename the column.",
                name=name,
            )
        )


def read_dates(column: Column, dayfirst: bool | None) -> ColumnValues:
    if (seconds := _read_iso(column.cells)) is not None:
        return ColumnValues(seconds, dates=True)
    dates: dict[int, Parts] = {}
    for index, cell in enumerate(column.cells):
        if not is_missing(cell):
            compact = _COMPACT.fullmatch(cell)
            dates[index] = as_date("-".join(compact.groups()) if compact else cell) or {}
    orders = (True, False) if dayfirst is None else (dayfirst,)
    readings = [np.array([_seconds(parts, order) for parts in dates.values()]) for order in orders]
    seconds = min(readings, key=lambda reading: int(np.isnan(reading).sum()))
    indices = list(dates)
    for bad in np.flatnonzero(np.isnan(seconds)):
        if isinstance(column.cells[indices[bad]], Uncalculated):
            refuse(column, indices[bad])
        raise Refusal(
            tr(
                "“{cell}” on line {line} of column “{name}” is not a date, or has day and month "
                "in another order than the rest or than the one chosen. Write it like 2024-01-31.",
                **column.at(indices[bad]),
            ),
            column.leaving_out(indices[bad]),
        )
    if not np.isnan(readings).any():
        for differing in np.flatnonzero(readings[0] != readings[-1]):
            raise Refusal(
                tr(
                    "In “{cell}” on line {line} of column “{name}”, day and month could be "
                    "swapped.",
                    **column.at(indices[differing]),
                ),
                WayOut("dayfirst", True),
                WayOut("dayfirst", False),
            )
    reading = ColumnValues(np.full(len(column.cells), np.nan), dates=True)
    reading.values[indices] = seconds
    _check_years(column, dates, reading, dayfirst)
    _check_zones(column, dates, reading)
    return reading


def _read_iso(cells: list[str]) -> np.ndarray | None:
    """The quick way, for a column written throughout like 2024-01-31 or 2024-01-31 12:00:00."""
    import pandas as pd

    example = next(filter(None, cells), "")
    if len(example) not in _ISO or set(map(len, cells)) - {0, len(example)}:
        return None
    spelling = _ISO[len(example)].replace(" ", "T" if "T" in example else " ")
    with suppress(ValueError):
        moments = pd.to_datetime(np.array(cells, object), format=spelling, cache=False).to_numpy()
        return (moments - np.datetime64(0, "s")) / np.timedelta64(1, "s")
    return None


def _seconds(parts: Parts, dayfirst: bool) -> float:
    """Seconds since 1970, or NaN if there is no such date."""
    if not parts:
        return np.nan
    day, month = parts.get("first", parts.get("day", "1")), parts.get("second") or parts["month"]
    if "first" in parts and not dayfirst:
        day, month = month, day
    year, clock = parts["year"], parts.get("clock", "00:00")
    zone = parts["zone"] if parts.get("zone", "z")[0] in "+-" else "Z"
    try:
        if len(year) == 2:
            year = str(datetime.strptime(year, "%y").year)
        if clock.endswith("m"):
            spelling = "%I:%M:%S%p" if clock.count(":") == 2 else "%I:%M%p"
            clock = datetime.strptime(clock.replace(" ", ""), spelling).time().isoformat()
        clock = "0" + clock if clock[1] == ":" else clock
        return datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{clock}{zone}").timestamp()
    except ValueError:
        return np.nan


def _check_years(
    column: Column, dates: dict[int, Parts], reading: ColumnValues, dayfirst: bool | None
) -> None:
    """A year of two digits may be in either century, and 24/01/15 may begin with its year."""
    short = [index for index, parts in dates.items() if len(parts["year"]) == 2]
    if not short:
        return
    year_first = [
        _seconds({"year": f"{p['first']:0>2}", "month": p["second"], "day": p["year"]}, True)
        if "first" in p
        else np.nan
        for p in dates.values()
    ]
    span = np.ptp(without_gaps(reading.values))
    if span > 50 * 365 * DAY or (dayfirst is None and np.ptp(year_first) < span):
        raise Refusal(
            tr(
                "The year of “{cell}” on line {line} of column “{name}” is not clear. Write the "
                "years with four digits, like 2024-01-31.",
                **column.at(short[0]),
            )
        )
    reading.note(
        tr(
            "Column “{name}” has years of two digits: “{cell}” is read as {date}.",
            date=written(reading.values[short[0]]),
            **column.at(short[0]),
        )
    )


def _check_zones(column: Column, dates: dict[int, Parts], reading: ColumnValues) -> None:
    without = [index for index, parts in dates.items() if "zone" not in parts]
    if len(without) == len(dates):
        return
    if without:
        raise Refusal(
            tr(
                "“{cell}” on line {line} of column “{name}” has no time zone, but other cells "
                "have one. Give every time a zone, or none.",
                **column.at(without[0]),
            )
        )
    reading.note(tr("The times in column “{name}” are converted to UTC.", name=column.name))


def written(seconds: float) -> str:
    moment = datetime(1970, 1, 1) + timedelta(seconds=seconds)
    return moment.isoformat(" ").removesuffix(" 00:00:00")
