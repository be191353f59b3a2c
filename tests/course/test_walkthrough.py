"""The lecturers' walkthrough, followed as it is written."""

import csv
import re
import shlex
import shutil

import nbformat

from linreg_helpers.command import main
from linreg_helpers.exercises.saved import Answers, Sheet
from tools.editions import ROOT

PAGE = (ROOT / "docs/lecturers.md").read_text("utf-8")
NOTEBOOK = ROOT / "docs/springs.ipynb"
CODE = [block.strip() for block in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)]


def test_the_notebook_has_the_code_that_the_page_shows():
    cells = nbformat.read(NOTEBOOK, 4).cells
    assert [cell.source for cell in cells if cell.cell_type == "code"] == CODE


def answers_to_the_homework():
    names, answers = {}, Answers()
    exec("\n".join(CODE[:2]), names)
    steered, typed = (Sheet(eval(code, names), answers) for code in CODE[-2:])
    for _ in range(20):
        if not steered.exercise.complete:
            shown = steered.respond({"action": "hint"})
            offer = shown["offers"][shown["hint"]["offer"]]
            steered.respond({"action": "move", "text": offer["key"]})
    for line in ("sum(x_i y_i) - w sum(x_i^2)", "0"):
        assert f"`{line}`" in PAGE
        typed.respond({"action": "answer", "text": line})
    return answers.text()


def test_the_commands_give_a_page_and_a_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("my-lessons", "handed-in"):
        (tmp_path / folder).mkdir()
    shutil.copy(NOTEBOOK, "my-lessons")
    (tmp_path / "handed-in/Ada.jsonl").write_text(answers_to_the_homework(), "utf-8")
    for command in re.findall(r"^python3 start.py (.+)$", PAGE, re.MULTILINE):
        main(shlex.split(command))
    assert 'data-live="3"' in (tmp_path / "site/springs.html").read_text("utf-8")
    with (tmp_path / "report/finished.csv").open(encoding="utf-8-sig") as file:
        [_, row] = csv.reader(file)
    assert "Ada" in row[0] and row.count("finished") == 2
