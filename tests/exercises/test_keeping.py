"""What a notebook keeps of an exercise, and when that enters a student's file."""

import json
import sys
from dataclasses import asdict

import pytest

import linreg_helpers as lh
from linreg_helpers.exercises.saved import FILE_NAME, AnswersFile, Attempt
from linreg_helpers.jupyter import exercise as views
from linreg_helpers.jupyter import keeping

LINE, SOLVED = "sum(y_i) - m b = 0", "b = ybar"


def homework():
    return lh.derive("Find b.", "sum(y_i - b) = 0", "b")


@pytest.fixture
def shown(tmp_path, monkeypatch):
    """Shows an exercise as a kernel would, whose saved notebook holds these texts."""

    def show(made, *texts):
        held = [asdict(Attempt(made.key, made.fingerprint, "answer", text)) for text in texts]
        monkeypatch.setattr(keeping, "saved_mementos", lambda: {"moved/0": {"memento": held}})
        view = views.view_of(made)
        view.widget()
        return view

    monkeypatch.setattr(keeping, "_file", lambda: AnswersFile(tmp_path / FILE_NAME))
    for module in (keeping, views):
        monkeypatch.setattr(module, "is_attended", lambda: True)
    return show


def left_in_notebook(view):
    return json.dumps([view.fallback(), view.memento()])


def test_a_lecturers_trial_is_in_the_file_and_not_in_the_notebook(shown):
    view = shown(homework())
    before = left_in_notebook(view)
    view.reply({"action": "answer", "text": SOLVED})
    again = shown(homework())
    assert again.sheet.exercise.complete
    assert left_in_notebook(view) == left_in_notebook(again) == before and FILE_NAME in before


def test_a_notebooks_work_waits_there_until_it_is_claimed(shown, tmp_path):
    view = shown(homework(), LINE, SOLVED)
    assert view.canvas.keeping["offer"] and not (tmp_path / FILE_NAME).exists()
    view.reply({"action": "draft", "text": "b ="})
    assert view.canvas.keeping["offer"] and LINE in left_in_notebook(view)
    view.reply({"action": "claim"})
    assert view.sheet.exercise.complete and LINE not in left_in_notebook(view)
    assert not shown(homework(), LINE, SOLVED).canvas.keeping["offer"]


def test_work_that_is_disowned_leaves_the_notebook_and_enters_no_file(shown, tmp_path):
    view = shown(homework(), SOLVED)
    view.reply({"action": "disown"})
    assert SOLVED not in left_in_notebook(view) and not (tmp_path / FILE_NAME).exists()


def test_a_trial_of_one_of_the_courses_exercises_needs_claiming_too(shown, tmp_path):
    assert shown(lh.exercise("3.3"), "3/7").canvas.keeping["offer"]
    assert not (tmp_path / FILE_NAME).exists()


def test_the_first_releases_work_outlasts_a_save_without_a_choice(shown, monkeypatch):
    view = shown(lh.exercise("3.3"))
    view.restore([{"action": "answer", "text": "5/14"}])
    saved = {"another cell/0": {"start": "another", "memento": view.memento()}}
    monkeypatch.setattr(keeping, "saved_mementos", lambda: saved)
    assert "5/14" in left_in_notebook(views.view_of(lh.exercise("3.3")))


def test_colab_is_warned_and_can_load_a_file(shown, monkeypatch):
    assert not shown(homework()).canvas.keeping["offersFile"]
    monkeypatch.setitem(sys.modules, "google.colab", sys)
    view = shown(homework())
    assert "Colab deletes" in view.canvas.keeping["warning"] and view.canvas.keeping["offersFile"]
    view.reply({"action": "load", "text": "x,y"})
    assert "holds no answers" in view.canvas.keeping["warning"]
    made = view.sheet.exercise
    text = Attempt(made.key, made.fingerprint, "answer", SOLVED).line()
    for _ in range(2):
        view.reply({"action": "load", "text": text})
    assert made.complete and view.sheet.answers.path.read_text() == text
