"""Students' copies of the lessons: new editions arrive, and no work is lost."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from linreg_helpers import shipped
from linreg_helpers.command import main
from linreg_helpers.shipped import RECORD, copy_lessons, notebooks
from tools.editions import ROOT

STATE = "application/vnd.jupyter.widget-state+json"


def edit(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook)
    nbformat.write(notebook, path)


def code(notebook):
    return next(cell for cell in notebook.cells if cell.cell_type == "code")


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Ships a course of one lesson, with the text given. Returns the lesson."""
    source = tmp_path / "01.ipynb"
    monkeypatch.setattr(shipped, "notebooks", lambda language: [source])

    def publish(text):
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text)]), source)
        return source

    return publish


def test_an_untouched_copy_follows_every_edition(tmp_path, publish):
    copy = tmp_path / "mine/01.ipynb"
    for text, outcome in (("1", "copied"), ("2", "refreshed"), ("3", "refreshed")):
        source = publish(text)
        assert copy_lessons(copy.parent) == {copy: outcome}
        assert copy.read_bytes() == source.read_bytes()
        saved = {"language_info": {"name": "python"}, "widgets": {STATE: {"state": {}}}}
        edit(copy, lambda notebook, saved=saved: notebook.metadata.update(saved))
        assert copy_lessons(copy.parent) == {copy: "current"}


@pytest.mark.parametrize(
    "work",
    [
        lambda notebook: code(notebook).update(source="mine"),
        lambda notebook: code(notebook).metadata.update(tags=["mine"]),
        lambda notebook: code(notebook).outputs.append(nbformat.v4.new_output("stream", text="7")),
        lambda notebook: notebook.metadata.update(widgets={STATE: {"state": {"a": {}}}}),
        lambda notebook: notebook.cells.clear(),
    ],
)
def test_a_copy_with_work_in_it_stays_and_gets_the_new_edition_beside_it(
    tmp_path, publish, work, capsys
):
    copy = tmp_path / "mine/01.ipynb"
    publish("1")
    copy_lessons(copy.parent)
    edit(copy, work)
    mine = copy.read_bytes()
    assert copy_lessons(copy.parent) == {copy: "current"}
    source = publish("2")
    for _ in range(2):
        main(["copy", str(copy.parent)])
        assert "new edition: 01.ipynb" in capsys.readouterr().out and copy.read_bytes() == mine
    renamed = copy.rename(copy.with_name("old.ipynb"))
    copy_lessons(copy.parent)
    assert (renamed.read_bytes(), copy.read_bytes()) == (mine, source.read_bytes())


@pytest.mark.parametrize("damage", ["", "[1]", "7", '{"01.ipynb": null}', '{"01.ip'])
def test_a_damaged_copy_and_record_cost_nothing(tmp_path, publish, damage):
    publish("1")
    copy = tmp_path / "mine/01.ipynb"
    copy.parent.mkdir()
    copy.write_text(damage)
    copy.with_name(RECORD).write_text(damage)
    assert copy_lessons(copy.parent) == {copy: "outdated"} and copy.read_text() == damage


def test_a_full_disk_leaves_the_old_edition_in_use(tmp_path, publish, monkeypatch, capsys):
    publish("1")
    [copy] = copy_lessons(tmp_path / "mine")
    old = copy.read_bytes()
    publish("2")

    def full(path, content):
        path.write_text("{")
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    main(["copy", str(copy.parent)])
    assert "disk full" in capsys.readouterr().out and copy.read_bytes() == old
    with pytest.raises(SystemExit, match="disk full"):
        main(["copy", str(tmp_path / "other")])


@pytest.mark.parametrize(("language", "subfolder"), [("en", ""), ("zh", "zh/")])
def test_copies_made_by_the_first_release_are_known(tmp_path, language, subfolder):
    folder = tmp_path / subfolder
    folder.mkdir(exist_ok=True)
    for source in notebooks(language):
        show = ["git", "show", f"4ac38b0:notebooks/{subfolder}{source.name}"]
        if released := subprocess.run(show, cwd=ROOT, capture_output=True).stdout:
            (folder / source.name).write_bytes(released)
    if not (copies := sorted(folder.iterdir())):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs the Git history.")
    edit(copies[0], lambda notebook: code(notebook).update(source="mine"))
    copy_lessons(tmp_path, language)
    same = [(folder / path.name).read_bytes() == path.read_bytes() for path in notebooks(language)]
    assert not same[0] and all(same[1:])


def test_chinese_goes_through_a_western_pipe(tmp_path):
    command = [sys.executable, "-m", "linreg_helpers.command", "--lang", "zh", "copy", tmp_path]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "课程文件" in printed.decode()
