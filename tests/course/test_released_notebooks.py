"""Students' copies of the released notebooks still run, and so does the released lecture."""

import json
import subprocess

import pytest

import linreg_helpers as lh
from linreg_helpers.language import set_language
from tools.editions import ROOT

RELEASES = ("4ac38b0", "6492710")


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")


def released_notebooks():
    """The code of both editions is the same, so the lecture stands for the Chinese one."""
    if not (ROOT / ".git").exists() or git("cat-file", "-e", RELEASES[0]).returncode:
        return [pytest.param("", marks=pytest.mark.skip(reason="The git history is not here."))]
    return [
        f"{release}:{path}"
        for release in RELEASES
        for path in git("ls-tree", "-r", "--name-only", release, "notebooks").stdout.split()
        if "/zh/" not in path or "lecture" in path
    ]


@pytest.mark.parametrize("released", released_notebooks())
def test_a_released_notebook_runs(released, request):
    request.addfinalizer(lambda: set_language("en"))
    cells = json.loads(git("show", released).stdout)["cells"]
    names = {"display": lambda *_: None}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        exec("".join(cell["source"]), names)
    boards = [value for value in names.values() if hasattr(value, "chain")]
    assert "lh" in names and all(lh.board(step)._repr_markdown_() for step in boards)
