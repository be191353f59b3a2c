"""The package as a whole: its layers, its manners, its wheel and its manual."""

import ast
import re
import subprocess
import sys
import zipfile
from importlib.util import resolve_name

import pytest
from hatchling.builders.wheel import WheelBuilder

import linreg_helpers as lh
from tools.editions import ROOT

PACKAGE = ROOT / "linreg_helpers"
BASE = {"symbols", "language", "errors", "markup"}
MATHEMATICS = {"data", "proof", "solvers", "steps", "exercises", "typeset"}
MAY_IMPORT = {
    "jupyter": {"publish", "shipped", "figures", "live", *MATHEMATICS},
    "publish": {"jupyter", "shipped", "figures", "live", *MATHEMATICS},
    "figures": {"live", "solvers", "data"},
    "exercises": {"steps", "proof", "typeset", "jupyter"},
    "steps": {"proof", "typeset", "jupyter"},
    "proof": {"data"},
    "solvers": {"data"},
}
SETTINGS = """
import matplotlib, sympy
from sympy.core.parameters import global_parameters
from sympy.printing.printer import Printer

def settings():
    drawing = dict(dict.items(matplotlib.rcParams))
    return drawing, dict(Printer._global_settings), dict(vars(global_parameters))

before = settings()
import linreg_helpers as lh
lh.explore(lh.blackboard()).picture(dpi=20)
lh.check("sum(b)", "m b")
assert settings() == before and "matplotlib.pyplot" not in __import__("sys").modules
"""


def test_imports_run_one_way():
    for path in PACKAGE.glob("*/**/*.py"):
        parts = path.relative_to(ROOT).parts
        allowed = BASE | {parts[1]} | MAY_IMPORT.get(parts[1], set())
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                for names in (f"{module}.{alias.name}".split(".") for alias in node.names):
                    assert names[0] != "linreg_helpers" or names[1] in allowed, path


def test_importing_and_drawing_change_no_global_setting():
    run = subprocess.run([sys.executable, "-c", SETTINGS], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_the_wheel_holds_the_notebooks_and_every_file_of_the_package(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    packed = set(zipfile.ZipFile(wheel).namelist())
    files = [path for path in PACKAGE.rglob("*.*") if path.suffix != ".pyc" and path.is_file()]
    assert {path.relative_to(ROOT).as_posix() for path in files} <= packed
    assert len([name for name in packed if re.search(r"notebooks/(zh/)?\w+\.ipynb$", name)]) == 20


def test_every_public_name_is_in_the_manual():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in lh.__all__ if not re.search(rf"`{name}\b", page)] == []


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/figures.md"])
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})
