"""What our server makes of the widgets in a notebook."""

import json

import nbformat
import pytest
from nbformat.sign import MemorySignatureStore, NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output

from linreg_helpers.jupyter.reopening import LessonFiles, drop_dead_views
from linreg_helpers.widgets.released import STATE_TYPE, WIDGET_TYPE


def widget(name, text):
    return new_output("display_data", {"text/plain": text, WIDGET_TYPE: {"model_id": name}})


def saved(outputs, state):
    metadata = {"widgets": {STATE_TYPE: {"state": state}}}
    return new_notebook(cells=[new_code_cell(outputs=outputs)], metadata=metadata)


@pytest.fixture
def files(tmp_path):
    notary = NotebookNotary(secret=b"test", store_factory=MemorySignatureStore)
    return LessonFiles(root_dir=str(tmp_path), notary=notary)


def test_only_pointers_to_widgets_that_were_not_saved_are_dropped():
    printed = new_output("stream", text="42")
    outputs = [widget("gone", "A"), widget("bare", ""), widget("saved", "B"), printed.copy()]
    notebook = saved(outputs, {"saved": {}})
    drop_dead_views(notebook)
    still = new_output("display_data", {"text/plain": "A"})
    assert notebook.cells[0].outputs == [still, widget("saved", "B"), printed]


@pytest.mark.parametrize(
    ("is_signed", "css", "stays"),
    [(True, ".theirs", True), (False, ".theirs", False), (True, ".linreg-figure", False)],
)
def test_only_a_signed_notebook_opens_with_its_own_widget_state(files, is_signed, css, stays):
    notebook = saved([widget("a", "A")], {"a": {"state": {"_css": css}}})
    if is_signed:
        files.notary.sign(notebook)
    files.mark_trusted_cells(notebook)
    assert ("widgets" in notebook.metadata) == stays
    assert notebook.cells[0].metadata.trusted == is_signed


def test_our_modules_are_not_saved_even_if_the_user_saves_widget_state(files):
    notebook = saved([widget("a", "A")], {"a": {"state": {"css": ".linreg-figure"}}})
    model = {"type": "notebook", "content": json.loads(json.dumps(notebook))}
    files.run_pre_save_hooks(model=model, path="a.ipynb")
    assert "linreg-figure" not in json.dumps(model)
    nbformat.validate(model["content"])
