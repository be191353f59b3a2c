"""What a real kernel holds after one cell has been run many times."""

import json

import nbformat

from linreg_helpers.publish.export import kernel_for

COUNT = """
import gc, ipywidgets, matplotlib.figure
gc.collect()
kinds = (ipywidgets.Widget, matplotlib.figure.Figure)
everything = gc.get_objects()
counts = [sum(issubclass(type(thing), kind) for thing in everything) for kind in kinds]
print([*counts, len(everything)])
del everything
"""


def test_fifty_runs_of_a_figure_leave_no_more_behind_than_ten():
    figure = "lh.explore(lh.blackboard())"
    cells = ["import linreg_helpers as lh", *[figure] * 10, COUNT, *[figure] * 40, COUNT]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    kernel_for(notebook).execute()
    early, late = (json.loads(notebook.cells[n].outputs[0].text) for n in (11, -1))
    assert early[0] > 0 and late[:2] == early[:2]
    assert late[2] < 1.05 * early[2]
