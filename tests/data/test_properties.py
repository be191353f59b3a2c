"""Tables written in many styles come back as they were, or are refused for a reason."""

import csv
import io
import random
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_helpers.data import load
from linreg_helpers.data.files import bulk
from linreg_helpers.errors import InputError

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
STYLES = [(".", ""), (".", ","), (".", "'"), (",", ""), (",", "."), (",", " "), (",", "\u00a0")]
thousandths = st.integers(-(10**10), 10**10) | st.integers(0, 9999)


def spelled(value, mark, group):
    text = f"{value:,.3f}".rstrip("0").rstrip(".")
    return text.translate({ord("."): mark, ord(","): group})


@seeded
@given(
    points=st.lists(st.tuples(thousandths, thousandths), min_size=3, max_size=8),
    style=st.sampled_from(STYLES),
    separator=st.sampled_from(",;\t "),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    unit=st.sampled_from(["{}", "{} kg", "${}", "{}%"]),
    extras=st.sets(st.sampled_from(["title", "names", "labels", "gap", "blank", "footnote"])),
)
def test_round_trip(points, style, separator, ending, encoding, unit, extras):
    expected = [[x / 1000, y / 1000] for x, y in points]
    rows = [[spelled(x, *style), unit.format(spelled(y, *style))] for x, y in expected]
    if "gap" in extras:
        rows.insert(1, ["7", "NA"])
    if "names" in extras:
        rows.insert(0, ["size", "cost"])
    if "labels" in extras:
        rows = [[*row, "old flat"] for row in rows]
    if "blank" in extras:
        rows.insert(2, [])
    rows = [["Flats"]] * ("title" in extras) + rows + [["Source: us"]] * ("footnote" in extras)
    csv.writer(file := io.StringIO(), delimiter=separator, lineterminator=ending).writerows(rows)
    content = file.getvalue().encode(encoding)
    try:
        data = load(content, 0, 1, missing=[])
    except InputError as error:
        assert "two ways" in str(error)
        data = load(content, 0, 1, decimal=style[0], missing=[])
    if any("decimal=" in note for note in data.notes):
        data = load(content, 0, 1, decimal=style[0], missing=[])
    assert [[x, y] for (x,), y in zip(data.X, data.y, strict=True)] == expected


@seeded
@given(
    days=st.lists(st.dates(date(1950, 1, 1), date(2060, 1, 1)), min_size=3, max_size=6),
    spelling=st.sampled_from(
        ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%Y%m%d"]
    ),
    separator=st.sampled_from(",;\t"),
)
def test_dates_round_trip(days, spelling, separator):
    content = "\n".join(f"{day:{spelling}}{separator}5" for day in days).encode()
    try:
        data = load(content)
    except InputError as error:
        assert "swapped" in str(error) and all(day.day <= 12 for day in days)
        data = load(content, dayfirst=spelling.startswith("%d"))
    assert data.X[:, 0].tolist() == [(day - min(days)).days for day in days]


PIECES = [
    *'12,,;.\t "\n\n\n#-(e',
    "2024-01-05",
    "x",
    "NA",
    "Total",
    "kg",
    "1,234",
    "\r",
    "---",
    "1,2\n",
]


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from([None, True, False, 2]))
def test_any_text_gives_data_or_a_message(pieces, header):
    assert outcome("".join(pieces).encode(), 0, 1, header=header)


def outcome(content, *columns, **options):
    try:
        data = load(content, *columns, **options)
    except InputError as error:
        return str(error)
    return data.X.tolist(), data.y.tolist(), data.x_names, data.y_name, data.notes


ODD_LINES = [
    "",
    "a|NA|3",
    "NA|NA|NA",
    "a|4",
    "a|4|5|6",
    "a|oops|5",
    "a|inf|5",
    "a|5kg|5",
    "a|True|5",
    '="a"|="4"|="5"',
    'a|=""|5',
    '="Subtotal"|4|5',
    'a|="4"&"5"|5',
    "a|５|5",
    'a|"1,234"|5',
    "a|1.234|5",
    "a|" + "1" + "0" * 20 + "|5",
    "a|0.00000000000000000012|5",
    '"two\nlines"|4|5',
    "name|x|y",
    "# remark",
    "Section",
    "Subtotal|4|5",
    "|Total|5",
    "---|---|---",
    '5" nail|4|5',
    '"a|b"|4|5',
    '"open|4|5',
    '"a|b"|4|5|6',
    '5" x|6" y|4|5',
    '"a ""b""| c"|4|5',
    '"a| "|4|5',
    'a|4|"5 "|6',
    '"|a"|4|5',
    "a|4|5|",
    "a|-999|5",
    "|4|5",
    "a|1e999|5",
    "a|(4)|5",
    "a|0|" + "0" * 70 + "5",
    "\nSecond table\nname|x|y",
]


@pytest.mark.parametrize("odd", ODD_LINES)
@pytest.mark.parametrize(
    "separator, mark, ending",
    [(",", ".", "\r\n"), (";", ",", "\n"), (" ", ".", "\n"), (";", "", "\n")],
)
def test_long_files_read_like_short_ones(odd, separator, mark, ending, monkeypatch):
    chance = random.Random(odd)
    lines = [f"a|{i}{mark}5|{chance.randrange(999)}" for i in range(260)]
    lines.insert(chance.randrange(155, 225), odd)
    content = ending.join(["name|x|y", *lines]).replace("|", separator).encode()
    expected = outcome(content, "x", "y")
    monkeypatch.setattr(bulk, "MIN_BYTES", 0)
    monkeypatch.setattr(bulk, "BLOCK_BYTES", 300)
    assert outcome(content, "x", "y") == expected


@pytest.mark.parametrize(
    "odd", ["7", "NA", "7 g", "0,123 kg", "1,23,4 kg", "1.5 kg", "１２ kg", "gone"]
)
@pytest.mark.parametrize(
    "spelling",
    ["{:.2f} kg", "${:,.2f}", "{:.1%}", "{:.3e} m/s^2", "({:.0f})", "{:.1f}万元", "Rs. {:.0f}"],
)
def test_long_columns_with_units_read_like_short_ones(spelling, odd, monkeypatch):
    chance = random.Random(spelling)
    low = 0 if "(" in spelling else -1
    cells = [
        spelling.format(chance.uniform(low, 1) * 10 ** chance.randrange(7)) for _ in range(260)
    ]
    lines = [f"{n};{cell}" for n, cell in enumerate(cells)]
    content = "\n".join(["x;y", *lines[:200], f"5;{odd}", *lines[200:]]).encode()
    settings = [{}, {"drop": [202]}, {"missing": "gone"}]
    expected = [outcome(content, "x", "y", **options) for options in settings]
    assert len(expected[1][1]) == 260
    monkeypatch.setattr(bulk, "MIN_BYTES", 0)
    monkeypatch.setattr(bulk, "BLOCK_BYTES", 600)
    assert [outcome(content, "x", "y", **options) for options in settings] == expected


@pytest.mark.parametrize("spelling", ["{}D{:+03}", "{}×10^{}", "{}\u00a0×\u00a010^{} m", "{}·10⁻³"])
def test_long_columns_keep_their_exponents(spelling):
    lines = ["x;y", *(f"{n};{spelling.format(n + 0.5, n % 5)}" for n in range(12_000))]
    powers = [-3 if "³" in spelling else n % 5 for n in range(12_000)]
    expected = [float(f"{n}.5e{power}") for n, power in enumerate(powers)]
    assert load("\n".join(lines).encode()).y.tolist() == expected


@pytest.mark.parametrize(
    "usual, odd, cause",
    [("2.5×10^3", "2.5×12^3", "line 5001 .* not a number"), ("5 m2", "5 m3", "mixes.*line 5001")],
)
def test_a_digit_outside_the_number_counts_in_a_long_column(usual, odd, cause):
    lines = [f"{n};{odd if n == 5000 else usual}" for n in range(12_000)]
    with pytest.raises(InputError, match=cause):
        load("\n".join(lines).encode())


def test_either_of_two_long_tables_can_be_read():
    first, second = ([f"{n},{k * n}.5" for n in range(9000)] for k in (2, 3))
    content = "\n".join(["x,y", *first, "", "Later", "x,y", *second]).encode()
    with pytest.raises(InputError, match=r"drop=range\(9003, 18005\).*header=9004"):
        load(content)
    assert load(content, drop=range(9003, 18005)).y[-1] == 17998.5
    assert load(content, header=9004).y.tolist() == [3 * n + 0.5 for n in range(9000)]
    assert load(content, drop=range(120, 18005)).y.tolist() == [2 * n + 0.5 for n in range(118)]


def test_a_long_file_with_dates_a_gap_and_a_total():
    days = [date.fromordinal(730_000 + i) for i in range(9000)]
    lines = ["day,shop,y", *(f"{day},north,{i / 4}" for i, day in enumerate(days)), "Total,,9"]
    lines[5000] = ",north,1"
    data = load("\n".join(lines).encode())
    assert data.X[:, 0].tolist() == (4 * data.y).tolist() == [*range(4999), *range(5000, 9000)]
    assert "line 9002" in data.notes[0] and "line 5001" in data.notes[1]
