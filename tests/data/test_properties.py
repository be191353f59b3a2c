"""Tables written in many styles come back as they were, or are refused for a reason."""

import csv
import io
import random
from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_helpers.data import load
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


ODD_LINES = {
    "": "is blank",
    "a|NA|3": "“x” has no value",
    "a|4|5|6": "has 4 cells",
    "a|oops|5": "is not a number",
    "a|inf|5": "is infinite",
    "a|1e999|5": "is infinite",
    "a|5kg|5": "mixes units",
    "a|(4)|5": "in brackets",
    'a|="4"&"5"|5': "is not a number",
    '="Subtotal"|4|5': "totals",
    "name|x|y": "repeat of the heading",
    "# remark": "Skipped as text",
    '"open|4|5': "quotation mark",
    '5"x|6"y|4|5': "has 4 cells",
    "a|-999|5": "lies far",
    "Second|table|here": "second table",
}
PLAIN_LINES = ['="a"|="4"|="5"', "a|４|5", '"two\nlines"|4|5', '"a|b"|4|5', '"a""b""|c"|4|5']
PLAIN_LINES += ['5"nail|4|5', '"|a"|4|5', "a|" + "0" * 70 + "4|5"]
styles = pytest.mark.parametrize("separator, mark", [",.", ";,", " .", "\t.", "，."])


def far_down(line, separator, mark):
    """The outcome with this as line 202, well below the rows that settle the layout."""
    lines = [f"a|{i}{mark}5|{100 + i * i % 97}" for i in range(260)]
    text = "\r\n".join(["name|x|y", *lines[:200], line, *lines[200:]])
    return outcome(text.replace("|", separator).encode(), "x", "y")


@styles
@pytest.mark.parametrize("line, said", ODD_LINES.items())
def test_an_odd_line_far_down_is_noticed(line, said, separator, mark):
    found = far_down(line, separator, mark)
    assert said in (found if isinstance(found, str) else " ".join(found[-1]))


@styles
@pytest.mark.parametrize("line", PLAIN_LINES)
def test_an_unusual_sample_far_down_is_read(line, separator, mark):
    X, y, *_, notes = far_down(line, separator, mark)
    assert (len(y), X[199:202], y[200], notes) == (261, [[199.5], [4], [200.5]], 5, ())


@pytest.mark.parametrize(
    "spelling, sign",
    [
        *((spelling, 1) for spelling in ["{}", "{} kg", "${}", "{} m/s^2", "{}万元", "Rs. {}"]),
        *((spelling, -1) for spelling in ["({})", "−{} metres", "–{}"]),
    ],
)
@pytest.mark.parametrize("digits", ["{:,.2f}", "{:.3e}", "{!r}", "{:.25f}"])
def test_every_digit_of_a_long_column_is_read(spelling, sign, digits):
    chance = random.Random(spelling)
    texts = [digits.format(chance.random() * 10 ** chance.randrange(-9, 7)) for _ in range(400)]
    if "(" in spelling:
        texts = [text for text in texts if "e" not in text] or ["1.5", "2.5"]
    lines = [f"{n};{spelling.format(text)}" for n, text in enumerate(texts)]
    data = load("\n".join(["x;y", *lines]).encode(), keep=range(2, len(texts) + 2))
    assert data.y.tolist() == [sign * float(text.replace(",", "")) for text in texts]


@pytest.mark.parametrize(
    "spelling",
    ["%Y-%m-%d %H:%M:%S", "%d.%m.%Y %H:%M:%S.%f", "%b %d %Y %I:%M:%S %p", "%Y-%m-%dT%H:%M:%S%z"],
)
def test_every_moment_of_a_long_column_is_read(spelling):
    chance, start = random.Random(spelling), datetime(1890, 1, 1, tzinfo=UTC)
    seconds = [0, *(chance.randrange(5 * 10**9) for _ in range(400))]
    zones = [timedelta(minutes=30 * chance.randint(-9, 9) * ("%z" in spelling)) for _ in seconds]
    lines = [
        f"{(start + timedelta(seconds=second)).astimezone(timezone(zone)):{spelling}};1"
        for second, zone in zip(seconds, zones, strict=True)
    ]
    assert load("\n".join(lines).encode()).X[:, 0].tolist() == [s / 86_400 for s in seconds]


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
