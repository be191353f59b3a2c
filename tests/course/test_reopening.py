from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from linreg_helpers.jupyter.reopening import (
    STATE_TYPE,
    WIDGET_TYPE,
    drop_dead_views,
    store_shown_widgets,
)


def widget(name):
    return new_output("display_data", {"text/plain": name, WIDGET_TYPE: {"model_id": name}})


def saved(outputs, state):
    return new_notebook(
        cells=[new_markdown_cell("My notes"), new_code_cell(outputs=outputs)],
        metadata={"widgets": {STATE_TYPE: {"state": state}}},
    )


def test_only_pointers_to_widgets_that_were_not_saved_are_dropped():
    printed = new_output("stream", text="42")
    notebook = saved([widget("gone"), widget("saved"), printed.copy()], {"saved": {}})
    drop_dead_views(notebook)
    still = new_output("display_data", {"text/plain": "gone"})
    assert notebook.cells[1].outputs == [still, widget("saved"), printed]


def link(*ends):
    return {"model_name": "LinkModel", "state": [f"IPY_MODEL_{end}" for end in ends]}


def test_a_save_keeps_the_widgets_that_are_shown_with_their_parts_and_no_others():
    shown = {
        "box": {"children": ["IPY_MODEL_output", "IPY_MODEL_box", "IPY_MODEL_live"]},
        "output": {"outputs": [widget("answer")]},
        "answer": {"typed": "b = ybar"},
        "link": link("answer", "live"),
    }
    earlier = saved([], shown | {"live": {"w": 1}, "run-again": {}})
    running = {"live": {"w": 2}, "cleared": {"marks": [71, 38]}, "loose": link("live", "cleared")}
    notebook = saved([widget("box"), widget("unknown")], running)
    store_shown_widgets(notebook, earlier)
    assert notebook.metadata.widgets[STATE_TYPE].state == shown | {"live": {"w": 2}}


def test_a_notebook_that_is_saved_without_widgets_stays_so():
    notebook = new_notebook(cells=[new_code_cell(outputs=[widget("box")])])
    store_shown_widgets(notebook, saved([], {"box": {}}))
    assert notebook.metadata == {}
