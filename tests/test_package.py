"""The package as a whole: its layers, its manners, its wheel and its manual."""

import ast
import re
import subprocess
import sys
import zipfile
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest
from hatchling.builders.wheel import WheelBuilder

import linreg_helpers as lh
from linreg_helpers.language import LANGUAGES
from tools.editions import ROOT, SOURCES

PACKAGE = ROOT / "linreg_helpers"
BASE = {"symbols", "language", "errors", "markup", "private_names"}
PLAIN = {"data", "formula", "proof", "solvers", "steps", "exercises", "typeset"}
MAY_IMPORT = {
    "publish": {"jupyter", "shipped", "figures", "live", "widgets", *PLAIN},
    "jupyter": {"shipped", "figures", "live", "widgets", *PLAIN},
    "figures": {"live", "widgets", "typeset", "steps", "solvers", "proof", "formula", "data"},
    "live": {"widgets", "typeset"},
    "widgets": {"typeset"},
    "exercises": {"typeset", "steps", "proof", "formula"},
    "typeset": {"steps", "formula"},
    "steps": {"proof", "formula", "data"},
    "proof": {"formula", "data"},
    "solvers": {"data"},
}
DISPLAY_HOOKS = ("_repr_mimebundle_", "_render_traceback_")  # only IPython calls these
WITHOUT_JUPYTER = """
import sys
import linreg_helpers as lh
assert not {"numpy", "sympy"} & sys.modules.keys()
lh.fit([1, 2, 3], [1, 2, 2])
assert lh.check("sum(b)", "m b") and not lh.exercise("1.3").check("b")
assert lh.minimise("sum((y_i - b)^2)", lh.symbols.b).solution
loaded = {"matplotlib", "IPython", "ipywidgets", "anywidget", "pandas"} & sys.modules.keys()
assert not loaded, loaded
"""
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


def imports_in(node):
    if isinstance(node, ast.ImportFrom):
        yield node
    elif getattr(node, "name", "") not in DISPLAY_HOOKS:
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child)


def test_imports_run_one_way_and_reach_the_checker_only_through_its_face():
    for path in PACKAGE.glob("*/**/*.py"):
        parts = path.relative_to(ROOT).parts
        allowed = BASE | {parts[1]} | MAY_IMPORT.get(parts[1], set())
        for node in imports_in(ast.parse(path.read_text("utf-8"))):
            module = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
            assert parts[1] == "proof" or not module.startswith("linreg_helpers.proof."), path
            for names in (f"{module}.{alias.name}".split(".") for alias in node.names):
                assert names[0] != "linreg_helpers" or names[1] in allowed, path


def test_no_modules_import_each_other_in_a_circle():
    paths = {".".join(p.relative_to(ROOT).with_suffix("").parts): p for p in PACKAGE.rglob("*.py")}
    modules = {name.removesuffix(".__init__") for name in paths}
    order = TopologicalSorter()
    for name, path in paths.items():
        for node in imports_in(ast.parse(path.read_text("utf-8"))):
            module = resolve_name("." * node.level + (node.module or ""), name.rpartition(".")[0])
            for inner in (f"{module}.{alias.name}" for alias in node.names):
                order.add(name.removesuffix(".__init__"), inner if inner in modules else module)
    order.prepare()  # raises a CycleError that names the circle


@pytest.mark.parametrize("script", [SETTINGS, WITHOUT_JUPYTER], ids=["settings", "modules"])
def test_the_package_changes_no_setting_and_loads_only_what_it_needs(script):
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_the_wheel_holds_the_notebooks_and_every_file_of_the_package(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    packed = set(zipfile.ZipFile(wheel).namelist())
    files = [path for path in PACKAGE.rglob("*.*") if path.suffix != ".pyc" and path.is_file()]
    assert {path.relative_to(ROOT).as_posix() for path in files} <= packed
    notebooks = [name for name in packed if re.search(r"notebooks/(zh/)?\w+\.ipynb$", name)]
    assert len(notebooks) == len(SOURCES) * len(LANGUAGES)


def test_every_public_name_is_in_the_manual():
    page = (ROOT / "docs/reference/api.md").read_text("utf-8")
    assert [name for name in lh.__all__ if not re.search(rf"`{name}\b", page)] == []


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/reference/api.md",
        "docs/reference/derivations.md",
        "docs/reference/figures.md",
        "docs/reference/solvers.md",
        "docs/reference/workbench.md",
    ],
)
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})
