"""Spellings of numbers and dates."""

from decimal import Decimal

import pytest

from linreg_helpers.data import load
from linreg_helpers.errors import InputError


def column(cells, name="v", separator=";", **options):
    lines = [f"{name}{separator}y", *(f'"{cell}"{separator}{i}' for i, cell in enumerate(cells))]
    return load("\n".join(lines).encode(), 0, 1, **options)


@pytest.mark.parametrize(
    "cells, values, label",
    [
        (["1,234", "2,345.5"], [1234, 2345.5], "v"),
        (["1,234", "2,5"], [1.234, 2.5], "v"),
        (["1,234", "0,234"], [1.234, 0.234], "v"),
        (["1.234", "1.234.567"], [1234, 1234567], "v"),
        (["1.234,5", "7"], [1234.5, 7], "v"),
        (["12,34,567", "1,000"], [1234567, 1000], "v"),
        (["1'234.5", "2’000"], [1234.5, 2000], "v"),
        (["1 234,5", "2\u202f000"], [1234.5, 2000], "v"),
        (["−1.5", "+.5", "－２"], [-1.5, 0.5, -2], "v"),
        (["1,5E-3", "2e2"], [0.0015, 200], "v"),
        (["1.2D+01", "-0.25d-02"], [12, -0.0025], "v"),
        (["1.2×10⁻³", "2.5 x 10^2", "3*10^−1", "7"], [0.0012, 250, 0.3, 7], "v"),
        (["1,2·10³ m", "5 × 10¹² m"], [1200, 5e12], "v (m)"),
        (["4.5 x10^9/L", "6 x10^9/L"], [4.5, 6], "v (x10^9/L)"),
        (["(123)", "45"], [-123, 45], "v"),
        (["($1.50)", "$(2)", "-$3", "$-4"], [-1.5, -2, -3, -4], "v ($)"),
        (["12%", "7.5 %"], [12, 7.5], "v (%)"),
        (["1.5k", "2k"], [1.5, 2], "v (k)"),
        (["3,5 €", "4 €"], [3.5, 4], "v (€)"),
        (["120万元", "95万元"], [120, 95], "v (万元)"),
        (["9.8 m/s^2", "1.6 m/s^2"], [9.8, 1.6], "v (m/s^2)"),
    ],
)
def test_numbers(cells, values, label):
    data = column(cells)
    assert (data.X[:, 0].tolist(), data.x_names) == (values, (label,))


@pytest.mark.parametrize(
    "cells, message",
    [
        (["950", "1,234"], "“1,234” on line 3 of column “v” can be read in two ways.*decimal="),
        (["1.234", "2.345"], "two ways"),
        (["1.5", "2,5"], "mixes decimal marks: “1.5” on line 2, but “2,5” on line 3"),
        (["5 kg", "300 g"], "mixes units: “5 kg” on line 2, but “300 g” on line 3"),
        (["900", "1.5k"], "mixes units"),
        (["$5", "€5"], "mixes units"),
        (["1", "2", "about 3"], "“about 3” on line 4 of column “v” is not a number"),
        (["1", "2", "10²"], "not a number"),
        (["1", "2", "1.2×103"], "not a number"),
        (["1", "2", "3D-10"], "not a number"),
        (["987×10³", "1,234×10³"], "two ways"),
        (["1", "2", "1½"], "not a number"),
        (["1", "2", "<3"], "not a number"),
        (["1", "2", "3-4"], "not a number"),
        (["1", "2", "1,23,4"], "not a number"),
        (["1", "2", "-inf"], "line 4.*infinite"),
        (["1", "1e999"], "infinite"),
        (["red", "green"], "“v” holds text or categories"),
        (["12:30", "13:00"], "time without a date"),
        (["01/02/2024", "03/04/2024"], "line 2 of column “v”, day and month.*dayfirst="),
        (["13/02/2024", "14/02/2024", "02/15/2024"], "line 4.*another order"),
        (["2024-02-28", "2024-02-30"], "line 3.*not a date"),
        (["2023-11", "2023-12", "2023-13"], "line 4.*not a date"),
        (["2024-02-28 23:10", "2024-02-28 24:10"], "line 3.*not a date"),
        (["1.234", "0.234", "1,5"], "mixes decimal marks"),
        (["2024-02-28", "2024-02-29", "today"], "line 4.*not a date"),
        (["24/01/15", "24/02/20"], "four digits"),
        (["31/01/65", "31/01/75"], "four digits"),
        (["2024-01-01 10:00Z", "2024-01-02 10:00"], "line 3.*no time zone"),
    ],
)
def test_refusals(cells, message):
    with pytest.raises(InputError, match=message):
        column(cells)


def test_the_ways_out_show_both_readings():
    with pytest.raises(InputError, match="read as 1200, pass decimal='.'.*read as 1.2, pass"):
        column(["1,200", "950"])


def test_what_settles_the_decimal_mark():
    assert column(["1,234"], decimal=".").X[0, 0] == 1234
    assert column(["1,234"], decimal=",").X[0, 0] == 1.234
    assert column(["1.234", "2.500"], separator=",").notes == ()
    assert "“1.200” is read as 1.2." in column(["1.200", "950"], separator=",").notes[0]
    assert "“1.234” is read as 1.234" in column(["1.234", "2.500"], separator="\t").notes[0]
    assert "“1.234” is read as 1234" in load(b"x;y\n0,5;1.234\n1,5;950").notes[0]
    for cells, separator in (["1.234", "950"], "\t"), (["1,234"], ","):
        with pytest.raises(InputError, match="two ways"):
            column(cells, separator=separator)
    with pytest.raises(InputError, match="does not fit the chosen"):
        column(["1.5"], decimal=",")


@pytest.mark.parametrize(
    "cells",
    [
        "2024-01-05|2024-01-31|2024-03-01",
        "2024/1/5|2024/1/31|2024/3/1",
        "20240105|20240131|20240301",
        "05.01.2024|31.01.2024|01.03.2024",
        "1/5/2024|1/31/2024|3/1/2024",
        "05/01/24|31/01/24|01/03/24",
        "5 Jan 2024|31-Jan-24|1st March 2024",
        "Friday, January 5, 2024|Jan. 31, 2024|Mar 1 2024",
        "5. Januar 2024|31 janvier 2024|1. März 2024",
        "2024年1月5日|２０２４年１月３１日|2024年03月01日",
        "2024-01-05T00:00:00|2024-01-31T00:00:00|2024-03-01T00:00:00",
        "2024-01-05T01:00+01:00|2024-01-31 00:00 UTC|2024-02-29T19:00:00-0500",
        "1/5/2024 12:00 AM|1/31/2024 0:00|3/1/2024 12:00:00 am",
        "45296|45322|45352",
    ],
)
def test_dates(cells):
    data = column(cells.split("|"), name="date")
    assert data.X[:, 0].tolist() == [0, 26, 56]
    assert data.x_names == ("date (days since 2024-01-05)",)


def test_dates_count_from_the_earliest():
    data = column(["2024-01-02 18:00", "NA", "2024-01-01 06:00"])
    assert (data.X[:, 0].tolist(), data.x_names) == (
        [1.5, 0],
        ("v (days since 2024-01-01 06:00:00)",),
    )
    assert column(["2024-02", "Mar 2024"]).X[1, 0] == 29


def test_day_and_month_order_can_be_chosen():
    assert column(["01/01/2024", "01/02/2024"], dayfirst=True).X[1, 0] == 31
    assert column(["01/01/2024", "01/02/2024"], dayfirst=False).X[1, 0] == 1


def test_large_numbers_are_not_dates():
    assert column(["45296", "45322"], name="sales to date").X[0, 0] == 45296


@pytest.mark.parametrize("count", [3, 6000])
@pytest.mark.parametrize(
    "start, step", [("1700000000000000001", "7"), ("1700000000.000000001", "0.000000007")]
)
def test_timestamps_keep_every_digit(start, step, count):
    data = column([Decimal(start) + n * Decimal(step) for n in range(count)], name="t")
    assert data.X[:, 0].tolist() == [float(n * Decimal(step)) for n in range(count)]
    assert data.x_names == (f"t − {start}",) and f"counted from {start}" in data.notes[0]


def test_digits_that_cannot_be_saved_are_not_lost_silently():
    assert "rounded" in column(["1700000000000000001", "5", "8"]).notes[0]
    assert column(["1700000000000000000", "1700000001000000000"]).notes == ()
