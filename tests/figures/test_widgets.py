"""What a Live hands to a front end."""

import json
import sys
from types import SimpleNamespace

import linreg_helpers as lh
from linreg_helpers.jupyter.exercise import view_of
from linreg_helpers.widgets.display import WIDGET_TYPE


def test_colab_is_told_which_widget_manager_to_load(monkeypatch):
    output = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    for shown in (lh.exercise("1.3"), lh.explore(lh.blackboard())):
        data, metadata = shown._repr_mimebundle_()
        assert WIDGET_TYPE in data
        assert metadata == {
            WIDGET_TYPE: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
        }


def test_exercises_share_one_copy_of_their_module_and_font():
    canvases = [view_of(lh.exercise(number)).widget() for number in ("1.3", "8.4")]
    first, second = (canvas.children[0] for canvas in canvases)
    assert first.parts[1:] == second.parts[1:]
    assert "font-face" not in json.dumps([first.get_state(), canvases[0].get_state()])
