"""Notebooks as version 0.1.0 saved them, with the answers in their widget state."""

import json
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from linreg_helpers.exercises import exercise
from linreg_helpers.jupyter.reopening import drop_widget_state
from linreg_helpers.widgets.released import STATE_TYPE, WIDGET_TYPE
from linreg_helpers.widgets.stills import mementos_in


def saved(code, widgets):
    view = {"model_id": "top", "version_major": 2, "version_minor": 0}
    output = new_output("display_data", {"text/markdown": "The question", WIDGET_TYPE: view})
    kind = {"model_name": "AnyModel", "model_module": "anywidget", "model_module_version": "*"}
    state = {name: kind | {"state": values} for name, values in widgets.items()}
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3"},
        "widgets": {STATE_TYPE: {"version_major": 2, "version_minor": 0, "state": state}},
    }
    cell = new_code_cell(f"import linreg_helpers as lh\n{code}", id="cell", outputs=[output])
    return nbformat.from_dict(new_notebook(cells=[cell], metadata=metadata))


def released(number, **state):
    blank = {"typed": "", "chosen": -1, "choices": [], "progress": None}
    blank |= {"request": {"id": 0}, "reply": {"id": 0}, "title": f"Exercise {number}: A task"}
    return saved(f"lh.exercise('{number}')", {"top": blank | state})


def kept(notebook):
    """What the kernel finds, which must be the same once our server has dropped the state."""
    before = mementos_in(notebook)
    drop_widget_state(notebook)
    assert "widgets" not in notebook.metadata and mementos_in(notebook) == before
    nbformat.validate(notebook)
    return {place: left["memento"] for place, left in before.items()}


def test_a_lecturers_choice_is_found_by_its_cell():
    notebook = released("", choices=[{"number": 2}, {"number": 3}], chosen=1)
    assert kept(notebook) == {"cell/0": [{"action": "answer", "text": "3"}]}


def test_text_that_was_typed_after_the_last_check_stays_unchecked():
    notebook = released("3.3", request={"id": 1, "text": "5/14"}, typed="15/")
    assert kept(notebook)["3.3"] == [
        {"action": "answer", "text": "5/14"},
        {"action": "draft", "text": "15/"},
    ]


def test_a_dragged_figure_keeps_what_was_moved_and_nothing_else():
    scene = {"svg": "<script>", "start": {"w": 0, "b": 0, "ys": [1, 1]}}
    canvas = {"value_w": 2.5, "value_b": 0, "value_ys": [1, 2], "scene": scene}
    box = {"children": ["IPY_MODEL_row", "IPY_MODEL_canvas"]}
    notebook = saved("lh.explore()", {"top": box, "canvas": canvas})
    assert kept(notebook) == {"cell/0": {"w": 2.5, "ys": [1, 2]}}


def test_accepted_lines_are_read_back_from_their_mathml_and_proved_again():
    lines = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))  # as 0.1.0 wrote it
    progress = {"lines": [{"formula": ""}, *({"formula": line} for line in lines.values())]}
    again, typed = exercise("8.5"), exercise("8.5")
    attempts = kept(released("8.5", progress=progress))["8.5"]
    for attempt, text in zip(attempts, lines, strict=True):
        assert again.check(attempt["text"]).status == typed.check(text).status, attempt
    assert again.complete and len(again.lines) == len(lines) + 1


@pytest.mark.parametrize(
    "damage",
    [
        {"request": None},
        {"choices": [{"number": "<b>"}], "chosen": 0},
        {"choices": [{}], "chosen": 7},
        {"progress": {"lines": [{}, {"formula": "<math"}]}},
        {"progress": {"lines": [{}, {"formula": "<mrow>" * 5000 + "</mrow>" * 5000}]}},
        {"title": 7},
    ],
)
def test_damaged_state_is_passed_over(damage):
    assert kept(released("3.3", **damage)) == {}
