"""The form, by the messages that its panel sends. tests/browser has the panel itself."""

import json

import pytest

from linreg_helpers.jupyter.form import data_form as module
from linreg_helpers.jupyter.form.data_form import DataForm
from tests.data.test_questions import BY_POSITION, QUESTIONS

FLATS = "id,area,rooms,rent,tenant\n1,30,1,500,Ann\n2,45,2,690,Bob\n3,60,2,800,Cy\n4,80,3,990,Di\n"


@pytest.fixture
def form():
    form = DataForm()
    yield form
    form.close()


def upload(form, text, name="flats.csv"):
    form.receive({"file": name}, text.replace("|", "\n").encode())
    return form.model()["view"]


def again(form):
    later = DataForm()
    later.restore(json.loads(json.dumps(form.memento())))
    return later


@pytest.mark.parametrize("text", [case[0] for case in (QUESTIONS | BY_POSITION).values()])
def test_each_way_out_is_a_button_and_no_option_is_named(form, text):
    view = upload(form, text)
    assert "=" not in json.dumps([view["finding"], view["notes"]]) and view["file"]["rows"]
    first = view["finding"]["buttons"][0]
    form.receive({"way": first["way"], "turn": view["turn"]})
    assert form.model()["view"]["finding"] is None and len(form.data.y) < 10


def test_a_second_click_does_not_press_another_button(form):
    view = upload(form, "x,y|1,4|2,-999|3,-99|4,5|5,7")
    for _ in range(2):
        form.receive({"way": 0, "turn": view["turn"]})
    assert "−99 on line 4" in form.model()["view"]["finding"]["text"]


def test_the_figures_start_at_the_best_fit(form):
    upload(form, "a,b,y|2001,3,7|2002,1,4|2003,4,9|2004,1,6|2005,5,8")
    for x in [0], [0, 1]:
        form.receive({"x": x, "y": 2})
        assert form.figures[0].mse == pytest.approx(form.figures[0].best_mse)


def test_a_corrected_file_keeps_the_columns_and_the_unchanged_lines(form):
    upload(form, FLATS)
    form.receive({"x": [2], "y": 1})
    form.receive({"line": 2, "use": False})
    upload(form, FLATS.replace("45", "4 5 6,7"))
    upload(form, FLATS.replace("45", "47"))
    assert (form.data.x_names, form.data.y.tolist()) == (("rooms",), [47, 60, 80])
    upload(form, FLATS.replace("1,30", "0,20,1,400,Ed\n1,30"))
    assert form.data.y.tolist() == [20, 30, 45, 60, 80]
    upload(form, "rooms,rent,area|1,5,7|2,6,9|3,9,8", "other.csv")
    assert (form.data.x_names, form.data.y_name) == (("rooms",), "area")


def test_settings_do_not_pass_to_another_table(form):
    form.receive({"pasted": "a\tb\n1\t1,200\n2\t950\n3\t990"})
    form.receive({"option": "decimal", "value": ","})
    form.receive({"pasted": "c\td\n1\t1.5\n2\t2.5\n3\t4"})
    assert form.data.y.tolist() == [1.5, 2.5, 4]


def test_a_choice_holds_for_an_edit_of_the_pasted_table_and_for_no_other(form):
    first = "x\ty\n1\t1,200\n2\t950\n3\t990"
    form.receive({"pasted": first})
    view = form.model()["view"]
    assert [b["label"] for b in view["finding"]["buttons"]] == ["read as 1200", "read as 1.2"]
    form.receive({"way": 1, "turn": view["turn"]})
    form.receive({"pasted": f"{first}\n4\t7"})
    assert form.data.y.tolist() == [1.2, 950, 990, 7]
    form.receive({"pasted": "x\ty\n1\t2,500\n2\t3,100\n3\t800"})
    assert "two ways" in form.model()["view"]["finding"]["text"]

    form.receive({"pasted": "1 2 3 4\n2 4 6 9"})
    form.receive({"option": "transpose", "value": True})
    assert form.data.y.tolist() == [2, 4, 6, 9]
    form.receive({"pasted": "1 5\n2 7\n3 8"})
    assert form.data.y.tolist() == [5, 7, 8]


def test_any_row_can_be_shown_and_ticked_out(form):
    view = upload(form, "|".join(["x,y", *(f"{n},{n % 7}" for n in range(150))]))
    figure = form.figures[0]
    while gaps := [row["gap"] for row in view["file"]["rows"] if row["gap"]]:
        form.receive({"reveal": gaps[0]["line"]})
        view = form.model()["view"]
    assert form.figures[0] is figure
    form.receive({"line": 77, "use": False})
    assert [row["line"] for row in form.model()["view"]["file"]["rows"]] == [*range(1, 152)]
    assert 75 not in form.data.X and len(form.data.y) == 149


def test_several_x_columns_get_their_working(form):
    upload(form, FLATS)
    form.receive({"x": [1, 2], "y": 3})
    assert "normal equations" in form.widget().children[1].children[0].children[-1].value


def test_a_saved_form_keeps_each_figure_as_it_was_dragged(form):
    before = form.fallback()["text/html"]
    form.figures[0].set(w=30)
    assert form.fallback()["text/html"] != before and before.count("<img") == len(form.figures) == 2
    assert again(form).figures[0].w == 30


def test_typed_lines_and_codes(form):
    upload(form, "x,y|1,2|2,-1|3,gone|4,5|5,7|6,8|7,9|8,9")
    form.receive({"option": "missing", "value": "-1, gone"})
    form.receive({"option": "drop", "value": "2，7 - 8"})
    assert form.data.y.tolist() == [5, 7, 9]
    form.receive({"option": "drop", "value": "two"})
    assert "“two” is not among the lines" in form.model()["view"]["finding"]["text"]


def test_a_long_file_shows_its_ends_and_what_is_left_out(form):
    lines = [f"a,{n},{'NA' if n == 50 else n % 7}" for n in range(20_000)]
    view = upload(form, "|".join(["Title", "n,x,y", *lines, "合计,1,1"]))
    assert [(row["line"], row["role"]) for row in view["file"]["rows"]] == [
        *[(1, "above"), (2, "names"), (3, ""), (4, ""), (5, ""), (6, ""), (53, "missing")],
        *[(20_001, ""), (20_002, ""), (20_003, "total")],
    ]


def test_the_choice_comes_back_and_only_the_fitted_columns_are_saved(form, monkeypatch):
    upload(form, FLATS)
    form.receive({"x": [1], "y": 3})
    form.receive({"line": 2, "use": False})
    assert "Ann" not in json.dumps(form.memento())
    assert again(form).model()["view"]["file"] == form.model()["view"]["file"]
    monkeypatch.setattr(module, "_uploads", {})  # As after a restart.
    later = again(again(form))
    assert (later.data.x_names, later.data.y.tolist()) == (("area",), [690, 800, 990])
    upload(later, FLATS)
    assert later.model()["view"]["file"]["rows"] == form.model()["view"]["file"]["rows"]
    assert later.data.x_names == ("area",)


def test_pasted_cells_and_a_built_in_set_come_back(form, monkeypatch):
    form.receive({"pasted": FLATS})
    monkeypatch.setattr(module, "_uploads", {})
    assert again(form).model()["view"]["file"] == form.model()["view"]["file"]
    form.receive({"built_in": 2})
    assert again(form).data.y.tolist() == [1, 2, 2]


@pytest.mark.parametrize(
    "change", [{"built_in": 99}, {"options": {"nope": 1}}, {"fitted": [1]}, None]
)
def test_a_memento_that_does_not_fit_is_ignored(form, change):
    form.restore(change and form.memento() | {"built_in": None} | change)
    assert len(form.data.y) == 342 and form.model()["view"]["built_in"] == 0
