"""The year, month, day and time of many cells at once."""

import re

import numpy as np

from .cell_kinds import months

DAY = 86_400


class Dates:
    """An entry for each cell, with the year 0 where it is no date. `clock` is in seconds of UTC.

    Where day and month `may_swap`, they are held as if the day came first.
    """

    def __init__(self, count: int) -> None:
        self.year, self.month, self.day = np.zeros((3, count), int)
        self.may_swap, self.short_year, self.has_zone = np.zeros((3, count), bool)
        self.clock = np.zeros(count)

    def fill(self, places: np.ndarray, match: re.Match[str], cells: str) -> None:
        """Each line of `cells` has its parts where `match` found those of the first."""
        parts = {name: text for name, text in match.groupdict().items() if text}
        letters = np.frombuffer(cells.encode("ascii", "replace"), np.uint8).reshape(len(places), -1)

        def part(name: str, otherwise: int = 0) -> np.ndarray:
            if name not in parts:
                return np.array(otherwise)
            digits = letters[:, slice(*match.span(name))][:, :9] - ord("0")
            return digits @ 10 ** np.arange(digits.shape[1])[::-1]

        self.may_swap[places], self.has_zone[places] = "first" in parts, "zone" in parts
        self.short_year[places] = is_short = len(parts["year"]) == 2
        self.year[places] = full_year(part("year")) if is_short else part("year")
        self.day[places] = part("first") if "first" in parts else part("day", 1)
        if "name" in parts:
            self.month[places] = months()[parts["name"]]
        elif "quarter" in parts:
            self.month[places] = 3 * part("quarter") - 2
        else:
            self.month[places] = part("second" if "second" in parts else "month")

        hours, minutes, seconds = part("hours"), part("minutes"), part("seconds")
        exists = (hours < 24) & (minutes < 60) & (seconds < 60)
        if "half" in parts:
            exists &= (hours >= 1) & (hours <= 12)
            hours = hours % 12 + (12 if parts["half"] == "pm" else 0)
        ahead = 60 * part("zone_hours") + part("zone_minutes")
        minutes = 60 * hours + minutes + (ahead if "-" in parts.get("zone", "") else -ahead)
        fraction = part("fraction") / 10 ** len(parts.get("fraction", "")[:9])
        self.clock[places] = np.where(exists, 60 * minutes + seconds + fraction, np.nan)

    def seconds(self, dayfirst: bool) -> np.ndarray:
        swapped = self.may_swap & (not dayfirst)
        month, day = np.where(swapped, [self.day, self.month], [self.month, self.day])
        return seconds_since_1970(self.year, month, day) + self.clock


def full_year(two_digits: np.ndarray) -> np.ndarray:
    return two_digits + np.where(two_digits < 69, 2000, 1900)


def seconds_since_1970(year: np.ndarray, month: np.ndarray, day: np.ndarray) -> np.ndarray:
    """At midnight, or NaN if there is no such date."""
    count = 12 * (year - 1970) + month - 1
    first, next_first = np.array([count, count + 1], "M8[M]").astype("M8[D]").astype(int)
    exists = (year >= 1) & (year <= 9999) & (month >= 1) & (month <= 12) & (day >= 1)
    return np.where(exists & (first + day <= next_first), DAY * (first + day - 1), np.nan)
