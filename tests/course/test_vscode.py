"""A kernel of a Jupyter server, asked as VS Code asks it and as JupyterLab does."""

import os

import pytest
from jupyter_client.manager import run_kernel

from linreg_helpers.widgets.display import WIDGET_TYPE

CODE = "import linreg_helpers as lh\nlh.explore(lh.blackboard())"


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    notebook = tmp_path_factory.mktemp("server") / "lesson.ipynb"
    with run_kernel(env=os.environ | {"JPY_SESSION_NAME": str(notebook)}) as client:
        yield client


def outputs(kernel, cell):
    request = kernel.session.msg("execute_request", {"code": CODE, "silent": False})
    request["metadata"] = {"cellId": cell}
    kernel.shell_channel.send(request)
    found = []
    while True:
        reply = kernel.get_iopub_msg(timeout=120)
        if reply["parent_header"].get("msg_id") != request["msg_id"]:
            continue
        if reply["content"].get("execution_state") == "idle":
            return found
        if reply["msg_type"] in ("display_data", "execute_result"):
            found.append(reply["content"]["data"])


def test_vs_code_gets_one_output_with_the_widget_and_its_picture(kernel):
    [output] = outputs(kernel, "vscode-notebook-cell:/course/lesson.ipynb#W1sZmlsZQ%3D%3D")
    assert {WIDGET_TYPE, "image/png"} <= output.keys()


def test_jupyterlab_gets_a_still_and_a_notice_before_the_widget(kernel):
    assert [WIDGET_TYPE in output for output in outputs(kernel, "01-3")] == [False, False, True]
