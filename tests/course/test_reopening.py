from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from linreg_helpers.course.reopening import STATE_TYPE, WIDGET_TYPE, drop_dead_views


def test_only_pointers_to_widgets_that_were_not_saved_are_dropped():
    def widget(name):
        return new_output("display_data", {"text/plain": name, WIDGET_TYPE: {"model_id": name}})

    printed = new_output("stream", text="42")
    notebook = new_notebook(
        cells=[
            new_markdown_cell("My notes"),
            new_code_cell(outputs=[widget("gone"), widget("saved"), printed.copy()]),
        ],
        metadata={"widgets": {STATE_TYPE: {"state": {"saved": {}}}}},
    )
    drop_dead_views(notebook)
    still = new_output("display_data", {"text/plain": "gone"})
    assert notebook.cells[1].outputs == [still, widget("saved"), printed]
