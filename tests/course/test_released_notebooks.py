"""Students' copies of the released notebooks still run, and so does the released lecture."""

import json
import subprocess

import pytest

from linreg_helpers.language import set_language
from tools.editions import ROOT

RELEASE = "4ac38b0"


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")


def released_notebooks():
    if not (ROOT / ".git").exists() or git("cat-file", "-e", RELEASE).returncode:
        return [pytest.param("", marks=pytest.mark.skip(reason="The git history is not here."))]
    paths = git("ls-tree", "-r", "--name-only", RELEASE, "notebooks").stdout.split()
    return [
        path for path in paths if "/zh/" not in path or "lecture" in path
    ]  # the code is the same


@pytest.mark.parametrize("path", released_notebooks())
def test_a_released_notebook_runs(path, request):
    request.addfinalizer(lambda: set_language("en"))
    cells = json.loads(git("show", f"{RELEASE}:{path}").stdout)["cells"]
    names = {"display": lambda *_: None}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        exec("".join(cell["source"]), names)
    boards = [value for value in names.values() if hasattr(value, "chain")]
    assert "lh" in names and all(step._repr_markdown_() for step in boards)
