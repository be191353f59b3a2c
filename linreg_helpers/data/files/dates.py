"""A column of cells as dates: one order of day and month for all of them."""

import re
from datetime import datetime, timedelta

import numpy as np

from ...language import tr
from .account import Refusal
from .cell_kinds import Uncalculated, as_date, is_missing, kind, plain
from .column import Column, ColumnValues, refuse, without_gaps
from .date_parts import DAY, Dates, full_year, seconds_since_1970
from .spellings import Cells
from .ways_out import WayOut

_SPREADSHEET_1970 = 25_569
_COMPACT = re.compile(
    r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[012])(?P<day>0[1-9]|[12]\d|3[01])"
)
_DATE_HEADING = re.compile(r"(?!.*\bto date)(.*[ _])?(date|datum|fecha)|.*日期", re.IGNORECASE)
_MONTH_HEADING = re.compile(r"month|monat|mois|mes|月份?|年月|时间", re.IGNORECASE)
_YEAR, _MONTH = r"(?:19|20)\d\d", r"(?:0?[1-9]|1[012])"
_LIKE_A_NUMBER = re.compile(rf"{_YEAR}\.?{_MONTH}|{_MONTH}\.{_YEAR}|[0-3]\d\.(?=\d\d){_MONTH}\.?")


def holds_dates(cells: Cells) -> bool:
    present = np.flatnonzero(~cells.that(is_missing))[:1000]
    if len(present) > 2 and all(map(_COMPACT.fullmatch, cells.at(present))):
        return True
    return 2 * cells.that(lambda cell: kind(cell) == "date")[present].sum() > len(present)


def ask_about_short_dates(column: Column) -> None:
    """Under a heading like "month", 2023.10 comes after 2023.9, and 202401 just after 202312."""
    is_named_so = _DATE_HEADING.fullmatch(column.name) or _MONTH_HEADING.fullmatch(column.name)
    if is_named_so and all(
        map(_LIKE_A_NUMBER.fullmatch, column.cells.at(np.arange(len(column.cells))))
    ):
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
    dates, present = Dates(len(column.lines)), ~column.cells.that(is_missing)
    for group in column.cells.groups():
        if match := _COMPACT.fullmatch(column[group[0]]) or as_date(column[group[0]]):
            dates.fill(group, match, plain(column.cells.written(group)).rstrip() + "\n")
    may_swap = dayfirst is None and dates.may_swap.any()
    orders = (True, False) if may_swap else (bool(dayfirst),)
    readings = np.array([dates.seconds(order)[present] for order in orders])
    seconds = min(readings, key=lambda reading: int(np.isnan(reading).sum()))
    indices = np.flatnonzero(present)
    for bad in indices[np.isnan(seconds)]:
        if isinstance(column[bad], Uncalculated):
            refuse(column, bad)
        raise Refusal(
            tr(
                "“{cell}” on line {line} of column “{name}” is not a date, or has day and month "
                "in another order than the rest or than the one chosen. Write it like 2024-01-31.",
                **column.at(bad),
            ),
            column.leaving_out(bad),
        )
    if not np.isnan(readings).any():
        for differing in indices[readings[0] != readings[-1]]:
            raise Refusal(
                tr(
                    "In “{cell}” on line {line} of column “{name}”, day and month could be "
                    "swapped.",
                    **column.at(differing),
                ),
                WayOut("dayfirst", True),
                WayOut("dayfirst", False),
            )
    reading = ColumnValues(np.full(len(present), np.nan), dates=True)
    reading.values[present] = seconds
    _check_years(column, dates, reading, dayfirst)
    _check_zones(column, dates, reading)
    return reading


def _check_years(
    column: Column, dates: Dates, reading: ColumnValues, dayfirst: bool | None
) -> None:
    """A year of two digits may be in either century, and 24/01/15 may begin with its year."""
    if not dates.short_year.any():
        return
    first, present = int(dates.short_year.argmax()), ~np.isnan(reading.values)
    span, is_unclear = np.ptp(reading.values[present]), False
    if dayfirst is None and (dates.may_swap & dates.short_year)[present].all():
        year_first = seconds_since_1970(full_year(dates.day), dates.month, dates.year % 100)
        is_unclear = np.ptp((year_first + dates.clock)[present]) < span
    if is_unclear or span > 50 * 365 * DAY:
        raise Refusal(
            tr(
                "The year of “{cell}” on line {line} of column “{name}” is not clear. Write the "
                "years with four digits, like 2024-01-31.",
                **column.at(first),
            )
        )
    reading.note(
        tr(
            "Column “{name}” has years of two digits: “{cell}” is read as {date}.",
            date=written(reading.values[first]),
            **column.at(first),
        )
    )


def _check_zones(column: Column, dates: Dates, reading: ColumnValues) -> None:
    if not dates.has_zone.any():
        return
    for without in np.flatnonzero(~dates.has_zone & ~np.isnan(reading.values)):
        raise Refusal(
            tr(
                "“{cell}” on line {line} of column “{name}” has no time zone, but other cells "
                "have one. Give every time a zone, or none.",
                **column.at(int(without)),
            )
        )
    reading.note(tr("The times in column “{name}” are converted to UTC.", name=column.name))


def written(seconds: float) -> str:
    moment = datetime(1970, 1, 1) + timedelta(seconds=seconds)
    return moment.isoformat(" ").removesuffix(" 00:00:00")
