"""Which rows and columns are used, and what the user is told."""

import pytest

from linreg_helpers.data import load, read_table
from linreg_helpers.errors import InputError


def read(text, x="x", y="y", **options):
    return load(text.replace("|", "\n").encode(), x, y, **options)


def test_missing_values_are_reported_by_the_files_line_numbers():
    data = read('Title||x,y,z|?,1,a|2,2,"b|c"||3,NA,|4,4,|5,,|6')
    assert data.y.tolist() == [2, 4]
    assert data.notes[1:] == (
        "Has too few cells, and is read as lacking the last ones: line 11. To leave out line 11, "
        "pass drop=[11].",
        "Line 7 is blank. The rows above and below are read as one table. To read only the rows "
        "above it, pass drop=[7, 8, 9, 10, 11].",
        "Left out because “x” has no value: line 4.",
        "Left out because “y” has no value: line 8, 10–11.",
    )


def test_only_a_blank_line_between_samples_gets_a_note():
    assert read('x,y,z||1,2,"a|b"|2,4,|3,7,||').notes == ()
    assert read("x,y|1,2|2,4|,|3,7|4,9", drop=4).notes == ("Left out as you asked: line 4.",)
    (note,) = read("n,x,y|A,1,10|B,2,20|C,4,40||Total,7,70").notes
    assert "totals" in note


def test_a_first_row_without_values_is_not_a_heading():
    data = read("a,b,x,y|p,q,NA,NA|p,q,1,2|p,q,3,4")
    assert (data.y_name, data.notes[0]) == ("y", "Left out because “x” has no value: line 2.")


def test_many_missing_rows_are_summarised():
    (note,) = read("x,y|" + "1,2|3,|" * 50).notes
    assert note.endswith("15, 17, … (50 in all).")


def test_between_spaces_a_short_row_is_not_guessed_at():
    data = read("x y z|1 2 3|4 6|7 8 9|2 2 2")
    assert data.y.tolist() == [2, 8, 2]
    assert "line 3" in data.notes[0]


@pytest.mark.parametrize(
    "ending",
    [
        "Total,7,70",
        "Grand total:,7,70",
        "总计,7,70",
        "Total,,70",
        "Total,8,75",
        ",7,70",
        "合计,3,30",
        "Mean,2.3,23.3|Std. Deviation,1.5,15.3",
        "Min,1,10|Max,4,40",
        "Total,7,70|Mean,2.33,23.3|Max,4,40",
    ],
)
def test_totals_are_left_out(ending):
    data = read("name,x,y|A,1,10|B,2,20|C,4,40|" + ending)
    assert data.y.tolist() == [10, 20, 40]
    assert data.notes[0].startswith("Left out as totals or other summaries: line 5")


def test_subtotals_and_a_total_on_top():
    groups = "n,x,y|A,1,10|B,2,20|Subtotal,3,30|C,4,40|D,5,50|Subtotal,9,90|Total,12,120"
    assert read(groups).y.tolist() == [10, 20, 40, 50]
    assert read("n,x,y|Total,7,70|A,1,10|B,2,20|C,4,40").y.tolist() == [10, 20, 40]


@pytest.mark.parametrize(
    "text",
    [
        "x,y,|1,10,|2,20,|4,40,|7,70,Total",
        "g,n,x,y|N,A,1,10|N,B,2,20|N,Total,3,30|S,C,4,40|S,Total,4,40",
        "n,x,y|A,1,10|B,2,20|,3,30|C,4,40",
        "n,x,y|Ann,1,10|Bob,2,20|Max,4,40|Total,7,70",
        "n,x,y|A,1.5,10|B,2.1,20|C,4.7,40|Итого,8.3,70",
        "n,x,y|全省,8.3,70|A,1.5,10|B,2.1,20|C,4.7,40",
    ],
)
def test_totals_in_other_places(text):
    options = {"keep": 5} if ",3,30|C" in text else {}
    assert read(text, **options).y.tolist() == [10, 20, 40]


def test_keep_and_drop_overrule_the_reader():
    text = "n,x,y|A,1,10|B,2,20|C,4,40|Total,7,70"
    assert read(text, keep=[5], drop=2).y.tolist() == [20, 40, 70]
    assert read(text, drop=range(4, 10**12)).y.tolist() == [10, 20]
    for options, message in [
        ({"drop": [0]}, "no line 0"),
        ({"keep": 9}, "from 1 to 5"),
        ({"keep": 2, "drop": [2]}, "both kept and left out"),
        ({"drop": "Total"}, "line numbers"),
        ({"missing": [None]}, "numbers or words"),
    ]:
        with pytest.raises(InputError, match=message):
            read(text, **options)


@pytest.mark.parametrize(
    "text",
    [
        "x,y|1,2|2,4|3,6|6,12",
        "name,x,y|A,1,2|B,2,4|C,3,6|D,6,12",
        "firm,x,y|BP,5,2|Total,6,5|Eni,2,4|Shell,9,6",
        "rating,x,y|Poor,1,10|Average,2,20|Good,3,30|Great,4,45",
        "area,x,y|Total,1,2|Total,2,5|Total,3,7|Total,4,8",
        "name,x,y|Ann,1,2|Bob,2,4|Eve,3,6|Max,3,6",
        "name,x,y|Allen,1,2|Summer,2,4|Meany,3,6|Alla,6,12",
        "film,x,y|Up,1,2|Jaws,2,4|Total Recall,3,9|Heat,4,1",
        "rating,x,y|Good,1,2|Average,2,4|Poor,3,6|Average,2,4",
    ],
)
def test_true_rows_stay(text):
    assert len(read(text).y) == 4


def test_a_row_that_adds_up_is_pointed_out():
    assert "could be a total or a summary: line 5" in read("x,y|1,2|2,4|3,6|6,12").notes[0]


@pytest.mark.parametrize(
    "text, message",
    [
        ("x,y|50,5,1150,25|80,25,2230,5", "Line 2 has 4 cells.*2 columns.*comma"),
        ("x,y|1,2,5|2,3,7|3,4,1", "Line 2 has 3 cells"),
        ("x,y|1,2|3,4|5,1,234|7,8", "Line 4 has 3 cells"),
        ("x,y,|1,2,|3,4,5,|6,7,", "Line 3 has 4 cells"),
        ("x y|1 1 150|2 2 230|5 3 310", "Line 2 has 3 cells"),
        ('x,y,z|1,2,"a|3,4,b|5,6,c', "Line 2 has a quotation mark"),
        ("x,y|oops,2|3,4|5,6", "“oops” on line 2"),
        ("x,y|1,2|3,4|5,6|oops,oops|7,8", "“oops” on line 5"),
        ("x,y|1,2|3,4|5,oops", "“oops” on line 4"),
        ("x,y|2024-01-05 10:00 CET,2|2024-01-06 10:00 CET,3", "dates like 2024-01-31"),
        pytest.param("1," * 20_000, "more than 16384 columns", id="wide"),
        ("x,y,y|1,2,3", r"More than one column is called “y”.*\(1, 2\)"),
        ("x,z|1,2", "no column “y”.*0: “x”, 1: “z”"),
        ("1,2|3,4", "no column “x”.*\nNo column names were found.*header=True"),
        ("x,y,z|1,,3|,2,3", "No row has a value"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text, x, y",
    [
        ("land,2019,2020|A,1,2|B,3,4", "2019", "2020"),
        ("2010,2020|1,2|3,4", "2010", "2020"),
        ("dose,10|1,2|3,4", "dose", "10"),
        (",0,1|0,1,2|1,3,4", "0", "1"),
        ("1st test,2nd test|1,2|3,4", "1st test", "2nd test"),
    ],
)
def test_names_that_look_like_numbers(text, x, y):
    data = read(text, x, y)
    assert data.y.tolist() == [2, 4]
    assert "header=False" in data.notes[0]


def test_years_as_data():
    assert len(read("2000,2001|2001,2050|2002,2300", 0, 1).y) == 3


def test_the_header_can_be_stated():
    assert read("10,20|1,2|3,4", "10", "20", header=True).y.tolist() == [2, 4]
    assert read("2010,2020|1,2", 0, 1, header=False).y.tolist() == [2020, 2]
    assert read("5,5|6,6|7,7|x,y|1,2", header=4).y.tolist() == [2]
    with pytest.raises(InputError, match="counting from 1"):
        read("x,y|1,2", header=0)


def test_units_row():
    data = read("t,d|(s),m/s|1,2|3,4", "t", "d")
    assert (data.x_names, data.y_name) == (("t (s)",), "d (m/s)")


def test_choosing_columns():
    table = read_table(b",name,day,a,A\n0,p,2024-01-01,1,5\n1,q,2024-01-03,2,6\n")
    assert table.columns == ("column 0", "name", "day", "a", "A")
    assert table.numeric_columns == (2, 3, 4)
    data = table.select(["DAY", "A"], 3)
    assert (data.X.tolist(), data.y.tolist()) == ([[0, 5], [2, 6]], [1, 2])
    with pytest.raises(InputError, match="Choose the columns.*2: “day”"):
        table.select()
    with pytest.raises(InputError, match="no column at position 5"):
        table.select(5, 3)


def test_of_two_columns_one_implies_the_other():
    assert read("a,b|1,2", None, "a").x_names == ("b",)
    assert read("a,b|1,2", "b", None).y_name == "a"
