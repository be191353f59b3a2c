"""What export writes, says and refuses. tests/browser opens the pages."""

import base64
import gzip
import io
import json
import re
import subprocess

import pytest

from linreg_helpers.language import catalogue
from linreg_helpers.publish.checker import runtime
from linreg_helpers.publish.checker.program import checker_data
from linreg_helpers.publish.document import head_of
from linreg_helpers.publish.passages import for_page
from tests.browser.sites import cell, export, exported, text, write
from tools.editions import ROOT
from tools.messages import messages_in

EXERCISE = cell("import linreg_helpers as lh\nlh.exercise('2.1')")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "user_cache_path", lambda name: tmp_path / "cache")


def test_a_formula_that_cannot_be_drawn_is_named_wherever_it_stands(tmp_path):
    asked = cell(r"import linreg_helpers as lh; lh.compute(r'What is $\half$?', '1/2', {})")
    defined = text(r"$\newcommand{\R}{\mathbb{R}}$"), text(r"$\R$")
    with pytest.raises(SystemExit, match=r"(?s)\\cancelto  in  a \\cancelto.*\\half") as refusal:
        exported(tmp_path, "a", *defined, text(r"$a \cancelto{0}{x}$"), asked)
    assert r"\R" not in str(refusal.value) and not list(tmp_path.glob("site/*"))


@pytest.mark.parametrize(
    "first",
    [text("# 最小二乘法 in 2D"), cell("import linreg_helpers as lh; lh.set_language('zh')")],
)
def test_a_chinese_notebook_makes_a_chinese_page_without_being_told(tmp_path, first):
    page = exported(tmp_path, "a", first)
    assert head_of(page).language == head_of(page.with_name("index.html")).language == "zh"
    assert "目录" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("A\n\n<!-- notebook -->\nB\nC\n\nD", "A D"),
        ("A\n\n<!-- page\nB\n\nC\n-->\n\nD", "A B C D"),
        ("<!-- notebook -->\n> B\n> C\n\nD", "D"),
        ("> A\n>\n> <!-- notebook -->\n> B\n>\n> C", "> A > > > C"),
        ("```\n<!-- notebook -->\nB\n```", "``` <!-- notebook --> B ```"),
        ("<!-- pages 3 to 5\nB\n-->", "<!-- pages 3 to 5 B -->"),
    ],
)
def test_a_passage_is_for_the_notebook_or_for_the_page(markdown, shown):
    assert for_page(markdown).split() == shown.split()


def test_a_cell_for_the_notebook_is_run_but_not_shown(tmp_path):
    hidden = cell("secret = 6\nprint('only' + 'here')")
    hidden.metadata.tags = ["notebook"]
    page = exported(tmp_path, "a", hidden, cell("print(secret * 1111)")).read_text("utf-8")
    assert ">6666" in page and "onlyhere" not in page


def test_a_number_with_two_meanings_elsewhere_is_not_linked_and_nor_is_a_letter(tmp_path):
    weeks = {"a": r"$$a \tag{1}$$ $$a \tag{2}$$", "b": r"$$b \tag{1}$$ $$b \tag{N}$$", "c": "Text."}
    paths = [write(tmp_path / f"{name}.ipynb", text(words)) for name, words in weeks.items()]
    page = (export(tmp_path / "site", *paths) / "c.html").read_text("utf-8")
    assert re.findall(r'<template data-cited="(\w+)">', page) == ["2"]


def test_the_index_keeps_the_address_of_the_notebooks(tmp_path):
    notebook = write(tmp_path / "a.ipynb", text("# A"))
    export(tmp_path / "site", "--source", "https://example.org/a_b", notebook)
    index = (export(tmp_path / "site", notebook) / "index.html").read_text("utf-8")
    assert '<a href="https://example.org/a_b">' in index
    with pytest.raises(SystemExit, match="takes a web address"):
        export(tmp_path / "site", "--source", "my folder", notebook)


def test_a_chinese_page_carries_every_message_of_its_checker():
    packed = checker_data("zh")["package"]
    content, files = io.BytesIO(gzip.decompress(base64.b64decode(packed["base64"]))), {}
    for name, size in packed["sizes"]:
        files[name] = content.read(size)
    carried = json.loads(files["linreg_helpers/locale/zh.json"])
    needed = {text for name in files if name.endswith(".py") for text in messages_in(ROOT / name)}
    assert carried.keys() >= needed & catalogue("zh").keys() and len(carried) > 300


def test_a_page_is_replaced_by_its_own_notebook_and_by_no_other(tmp_path):
    for title in ("Draft", "Week 1"):
        export(tmp_path / "site", write(tmp_path / "1/notes.ipynb", text(f"# {title}")))
    with pytest.raises(SystemExit, match='notes.html ."Week 1". was made from a notebook in'):
        export(tmp_path / "site", write(tmp_path / "2/notes.ipynb", text("# Week 2")))
    assert head_of(tmp_path / "site/notes.html").title == "Week 1"
    assert tmp_path.name not in (tmp_path / "site/notes.html").read_text("utf-8")


def test_without_npm_the_pages_are_written_and_the_advice_works(
    tmp_path, empty_cache, monkeypatch, capsys
):
    monkeypatch.setattr(runtime.shutil, "which", lambda program: None)
    page = exported(tmp_path, "a", EXERCISE)
    advice = capsys.readouterr().err
    assert "npm was not found" in advice and f"copy {runtime.NAME} and" in advice
    assert sorted(path.name for path in page.parent.iterdir()) == ["a.html", "index.html"]
    page.with_name(runtime.NAME).write_text("from a colleague's site")
    assert runtime.NAME in exported(tmp_path, "a", EXERCISE).read_text("utf-8")


def test_a_failed_download_is_quoted_and_leaves_nothing_in_the_cache(
    tmp_path, empty_cache, monkeypatch
):
    failure = subprocess.CompletedProcess([], 1, "", "npm error ENOTFOUND")
    monkeypatch.setattr(runtime.shutil, "which", lambda program: program)
    monkeypatch.setattr(runtime.subprocess, "run", lambda *_, **__: failure)
    with pytest.raises(runtime.Unavailable, match="(?s)npm pack.*ENOTFOUND"):
        runtime.cached()
    assert not list(tmp_path.glob("cache/*"))


def test_the_page_runs_the_libraries_that_are_tested_here():
    """But for NumPy, of which only later versions are built for the browser."""
    tested = (ROOT / "constraints.txt").read_text("utf-8")
    pins = tested.replace("<=", "==").split()
    assert {wheel.split("==")[0] for wheel in set(runtime.WHEELS) - set(pins)} <= {"numpy"}
