"""Where the evidence settles nothing the reader asks, and each way out that it names works."""

import re

import pytest

from linreg_helpers.data import load, read_table
from linreg_helpers.data.files.account import Refusal


def read(text, x="x", y="y", **options):
    return load(text.replace("|", "\n").encode(), x, y, **options)


def offered(message):
    """The options that a message says to pass, as a student would copy them."""
    return [eval(f"dict({code})") for code in re.findall(r"pass (\w+=[^…]+?)\.(?= To |$)", message)]


# A file, the cause that is named, and y after each way out in turn.
QUESTIONS = {
    "a firm called Total": (
        "n,x,y|BP,5,2|Eni,2,4|Shell,9,6|Total,6,5",
        "Line 5 could be a total",
        [[2, 4, 6], [2, 4, 6, 5]],
    ),
    "small numbers that add up": ("x,y|1,2|2,3|3,5|6,10", "Line 5", [[2, 3, 5], [2, 3, 5, 10]]),
    "a row below the mean": (
        "n,x,y|A,1,2|B,2,5|C,6,5|Mean,3,4|Spread,5,3",
        "Line 6 could be",
        [[2, 5, 5], [2, 5, 5, 3]],
    ),
    "a far code": ("x,y|1,41|2,-99.99|3,43", "−99.99 on line 3", [[41, 43], [41, -99.99, 43]]),
    "a far positive code": ("x,y|1,41|2,9999|3,43", "lies far", [[41, 43], [41, 9999, 43]]),
    "a repeated value far out": (
        "x,y|1,1.1|2,-300|3,2.4|4,-300|5,3.7|6,0.8",
        "repeats −300 on line 3, 5",
        [[1.1, 2.4, 3.7, 0.8], [1.1, -300, 2.4, -300, 3.7, 0.8]],
    ),
    "a total among the rows": (
        "n,x,y|Avon,1204,311.5|Brue,2310,702.25|Wessex,4501,1212.25|Cary,987,198.5",
        "Line 4 could be a total",
        [[311.5, 702.25, 198.5], [311.5, 702.25, 1212.25, 198.5]],
    ),
    "subtotals named as places": (
        "n,x,y|a,111,21|b,220,139|North,331,160|c,304,62|d,120,225|e,180,35|South,604,322",
        "Line 4, 8 could be",
        [[21, 139, 62, 225, 35], [21, 139, 160, 62, 225, 35, 322]],
    ),
    "a declared code": (
        "# missing = 0|x,y|1,-4|2,0|3,5",
        "holds 0 on line 4, and line 1",
        [[-4, 5], [-4, 0, 5]],
    ),
    "a stray word": ("x,y|1,4|2,M|3,5", "“M” on line 3", [[4, 5], [4, 5]]),
    "an instrument's error": ("x,y|1,4|2,Error|3,5", "“Error” on line 3", [[4, 5], [4, 5]]),
    "an error for x": ("x,y|1,4|Error,5|3,5|4,7", "“Error” on line 3", [[4, 5, 7], [4, 5, 7]]),
    "a second table": (
        "x,y|1,2|2,4||Yearly|x,y|7,8|9,9",
        "“Yearly” on line 5",
        [[2, 4], [8, 9], [2, 4, 8, 9]],
    ),
    "a second table with the same names": (
        "x,y|1,2|2,4||x,y|7,8|9,9",
        "second table",
        [[2, 4], [8, 9], [2, 4, 8, 9]],
    ),
    "a second table under a comment": (
        "x y|1 2|2 4||# run 2|7 8|9 9",
        "line 5",
        [[2, 4], [8, 9], [2, 4, 8, 9]],
    ),
    "a second table under a label": (
        "n,x,y|a,1,2|b,2,4||Girls,,|c,7,8|d,9,9",
        "“Girls”",
        [[2, 4], [8, 9], [2, 4, 8, 9]],
    ),
    "a bare total and a bare mean": (
        "x,y|0.5,12.1|1,13.9|1.5,16.2||3,42.2|1,14.07",
        "Line 7 could be",
        [[12.1, 13.9, 16.2], [12.1, 13.9, 16.2, 14.07]],
    ),
    "results under a table": (
        "Trial,x,y|1,1,2|2,2,4|3,4,9||Gradient,2.04,0.1|Offset,0.14,0.3",
        "“Gradient” on line 6",
        [[2, 4, 9], [0.1, 0.3], [2, 4, 9, 0.3]],
    ),
    "an uncertainty": (
        "n,x,y|A,1,2|B,2,5|C,6,7|误差,0.1,0.2",
        "Line 5 could be",
        [[2, 5, 7], [2, 5, 7, 0.2]],
    ),
    "a whole above its regions": (
        "r,x,y|全国,210,435|东部,60,125|a,25,51|b,35,74|西部,150,310|d,70,143|e,80,167",
        "Line 2 could be",
        [[125, 51, 74, 310, 143, 167], [435, 125, 51, 74, 310, 143, 167]],
    ),
    "a rounded total": (
        "Land;x;y|Bund;1001;2101|A;200;410|B;350;720|C;150;330|D;300;640",
        "Line 2 could be",
        [[410, 720, 330, 640], [2101, 410, 720, 330, 640]],
    ),
    "an overloaded meter": ("x,y|1,2|2,9.91E+37|3,6", "lies far", [[2, 6], [2, 9.91e37, 6]]),
    "a second table with its units": (
        "x,y|s,m|1,2|2,4|x,y|ms,mm|6000,12000|7000,14000",
        "second table",
        [[2, 4], [12000, 14000], [2, 4, 12000, 14000]],
    ),
    "a name of two words": ("n x y|Site 12 1 2|Ohio 2 4|Utah 3 6", "Line 2 has 4", [[4, 6]]),
    "a surplus empty cell": (
        "x,y,note|5,950,|6,1,200,|7,980,",
        "Line 3 has 4 cells",
        [[950, 980], [950, 1, 980]],
    ),
}
BY_POSITION = {
    "numbered columns": (
        "地区,x,y|甲,1,2|北京,120,33|天津,150,43",
        "second row of the heading",
        [[33, 43], [33, 43], [2, 33, 43]],
    ),
    "years under the names": (
        "n,score,score|,2019,2020|a,2,3|b,4,5",
        "second row of the heading",
        [[3, 5], [3, 5], [2020, 3, 5]],
    ),
    "doses under a merged name": (
        "n,dose,|,10,20|a,2,3|b,4,5",
        "second row of the heading",
        [[3, 5], [3, 5], [20, 3, 5]],
    ),
    "a second table under years": (
        "n,2019,2020|a,2,3|b,4,5||n,2021,2022|a,6,7|b,8,9",
        "second table",
        [[3, 5], [7, 9], [3, 5, 7, 9], [3, 5, 2022, 7, 9]],
    ),
    "records over two lines": (
        "1.1 3 7.5|2.2 10.4|2.3 1 6.1|2.9 12.0",
        r"3 \+ 2 cells take turns",
        [[7.5, 6.1], [7.5, 6.1]],
    ),
    "a name too few": ("a,b,c|5.5,1,2,3|6.5,4,5,7", "lacks a name", [[2, 5], [2, 5], [2, 5]]),
    "rows or columns": ("a,1,2,3,4|b,5,6,7,9|c,2,4,6,9", "rows or", [[2, 4, 6, 9], [2, 6, 4]]),
}


@pytest.mark.parametrize(
    "text, cause, results, columns",
    [(*case, ("x", "y")) for case in QUESTIONS.values()]
    + [(*case, (1, 2)) for case in BY_POSITION.values()],
    ids=[*QUESTIONS, *BY_POSITION],
)
def test_each_way_out_works_as_written(text, cause, results, columns):
    with pytest.raises(Refusal, match=cause) as refused:
        read(text, *columns)
    ways = offered(str(refused.value).splitlines()[0])
    assert [read(text, *columns, **options).y.tolist() for options in ways] == results
    assert [way.option for way in refused.value.finding.ways] == [[*way][0] for way in ways]


@pytest.mark.parametrize(
    "name, first, second",
    [
        ("Monat", "12.2023", "01.2024"),
        ("日期", "2023.9", "2023.10"),
        ("month", "202312", "202401"),
        ("Datum", "31.01", "01.02"),
    ],
)
def test_a_date_that_looks_like_a_number_is_asked_about(name, first, second):
    text = f"{name},y|{first},1|{second},2"
    with pytest.raises(Refusal, match="a number or a date") as refused:
        read(text, name)
    [way] = offered(str(refused.value).splitlines()[0])
    assert read(text, name, **way).X[:, 0].tolist() == [float(first), float(second)]


def test_quarters_are_dates_and_an_average_of_anything_is_left_out():
    assert read("x,y|2020Q1,2|2020-Q2,4|Q1 2021,6").X[:, 0].tolist() == [0, 91, 366]
    assert read("n,x,y|A,1,2|B,2,5|C,6,11|OECD average,3,6").y.tolist() == [2, 5, 11]


@pytest.mark.parametrize(
    "text",
    [
        "n,x,y|甲,1,2|乙,2,4.5|丙,3,5|丁,4,9",
        "n,x,y|(1),1,2|(2),2,4.5|(3),3,5|(4),4,9",
        "n,x,y|L1,1,2|L2,2,4.5|R1,3,5|R2,4,9",
        "n,x,y|Hill,1,2|Park,2,4.5|Bay,3,7|All Saints,4,9",
        "x,y|1,20.1|2,39.8|3,60.3|6,120.3",
    ],
)
def test_rows_that_only_resemble_a_heading_or_a_total_are_data(text):
    assert len(read(text).y) == 4


def test_an_empty_cell_between_tabs_is_not_closed_up():
    with pytest.raises(Refusal, match="Line 3 has 4 cells"):
        read("x\ty\tz|1\t2\t3|2\t\t4\tredo|3\t5\t6")


def test_a_way_out_keeps_what_was_already_said():
    with pytest.raises(Refusal, match=r"missing=\[-999, -99\]"):
        read("x,y|1,4|2,-999|3,-99|4,5", missing=-999)


def test_a_refusal_says_what_was_assumed():
    with pytest.raises(Refusal) as refused:
        load("Größen\nx,y\n1,2\n2,viele\n3,4".encode(), "x", "y")
    for assumption in "above the table: line 1", "taken from line 2", "encoding “utf-8”":
        assert assumption in str(refused.value)


def test_each_declared_code_is_asked_about_where_it_occurs():
    text = "# (-99.99 missing data; -1 no data for days)|x y days|1 315.7 -1|2 -99.99 5|3 317.5 9"
    with pytest.raises(Refusal, match=r"missing=\[-99.99\]"):
        read(text)
    assert read(text, missing=-99.99).y.tolist() == [315.7, 317.5]


@pytest.mark.parametrize(
    "text", ["x,y|1,70|2,99|3,85", "x,y|1,-800|2,-999|3,40", "# 3 days are missing|x,y|1,3|2,4|3,6"]
)
def test_a_number_among_its_like_is_no_code(text):
    assert len(read(text).y) == 3


def test_two_bare_rows_and_a_surplus_cell_in_every_row_are_asked_about():
    with pytest.raises(Refusal, match="transpose=True"):
        read("1,2,3,4,5|2,4,6,8,11", 0, 1)
    with pytest.raises(Refusal, match="Line 2 has 4 cells"):
        read("x,y,note|60,1,200,|70,1,400,")


def test_stars_are_missing():
    assert read("x,y|1,***|2,.12|3,*******|4,.15").y.tolist() == [0.12, 0.15]


def test_a_mean_in_any_language_is_asked_about():
    rows = "|".join(f"a,{n},{n * n}" for n in range(41))
    with pytest.raises(Refusal, match="Line 43 could be"):
        read(f"n,x,y|{rows}|Среднее,20,540")


@pytest.mark.parametrize(
    "comment",
    [
        "#      time   level",
        "# Some values were revised",
        "# Revised last May.",
        "# a b c|# (none)",
    ],
)
def test_a_comment_without_one_name_to_a_column_names_none(comment):
    table = read_table(f"{comment}|2001  0.5  12.1|2002  1.5  12.6".replace("|", "\n").encode())
    assert table.columns == ("column 0", "column 1", "column 2")


def test_a_column_may_be_called_by_the_number_sign():
    assert read("# x y|1 5 6|2 7 9").y.tolist() == [6, 9]


def test_the_chosen_names_show_which_way_a_table_runs():
    yearbook = "指标,2023年,2022年|产出(万元),5,4|收入(万元),3,2|人口,9,8|面积,7,7|注：初步数。"
    assert read(yearbook, "产出", "收入").y.tolist() == [3, 2]
    assert read(yearbook, "2023年", "2022年").y.tolist() == [4, 2, 8, 7]
    with pytest.raises(Refusal, match="name of a row.*transpose=True"):
        read_table(yearbook.replace("|", "\n").encode()).select("产出", "收入")
    with pytest.raises(Refusal, match="differ in length"):
        read("x 1 2 3 4|y 2 4 8")
