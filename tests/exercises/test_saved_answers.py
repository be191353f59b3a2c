"""The answers file, and the sheet that shows an exercise from it."""

import json
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from filelock import FileLock
from hypothesis import given, settings
from hypothesis import strategies as st

import linreg_helpers as lh
from linreg_helpers.exercises.saved import FILE_NAME, Answers, AnswersFile, Attempt, Sheet, replay
from linreg_helpers.publish.export import kernel_for
from linreg_helpers.typeset.prose import prose

LINE, SOLVED = "w sum(x_i^2) = sum(x_i y_i)", "w = sum(x_i y_i) / sum(x_i^2)"
REQUESTS = [
    *({"action": "answer", "text": text} for text in (LINE, SOLVED, "w = 0", "(")),
    {"action": "draft", "text": "w ="},
    {"action": "undo"},
    {"action": "reset"},
]


def answer(sheet, text):
    return sheet.respond({"action": "answer", "text": text})


def look(exercise, answers):
    return Sheet(exercise, answers).respond({"action": "look"})


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.booleans(), st.sampled_from(REQUESTS)), min_size=1, max_size=7))
def test_two_tabs_and_the_next_day_all_show_the_same(requests):
    answers = Answers()
    tabs = [Sheet(lh.exercise("8.4"), answers) for _ in range(2)]
    for tab, request in requests:
        shown = tabs[tab].respond(request)
    assert tabs[not tab].respond({"action": "look"}) == shown
    assert look(lh.exercise("8.4"), Answers(answers.text())) == shown
    again = lh.exercise("8.4")
    assert len(list(replay(again, answers.attempts))) == answers.text().count('"answer"')
    assert len(again.lines) == len(shown["lines"])


def test_a_fresh_start_shows_nothing_and_erases_nothing():
    sheet = Sheet(lh.exercise("8.4"), Answers())
    blank = sheet.respond({"action": "look"})
    assert len(answer(sheet, LINE)["lines"]) == 2
    assert sheet.respond({"action": "reset"}) == blank
    assert LINE in sheet.answers.text()


def test_a_changed_question_keeps_the_text_but_not_the_verdict():
    answers = Answers()
    before, after = (lh.compute("The mean?", "xbar", {"x": x}) for x in ([1, 3], [1, 5]))
    after.number = before.number = "mean"
    assert answer(Sheet(before, answers), "2")["verdict"]["status"] == "right"
    shown = look(after, answers)
    assert (shown["typed"], shown["verdict"]) == ("2", None) and "changed" in shown["notice"]


def test_a_preview_is_typeset_and_not_recorded():
    sheet = Sheet(lh.exercise("1.3"), Answers())
    shown = sheet.respond({"action": "preview", "text": "1/m sum(y_i)"})
    assert "<mfrac>" in shown["preview"] and shown["verdict"] is None
    assert sheet.answers.attempts == []


@pytest.mark.parametrize("text", ["```\n<img src=x>", "``````<img src=x>", "\r<img src=x>"])
def test_typed_text_stays_text_in_a_saved_notebook(text):
    sheet = Sheet(lh.exercise("1.3"), Answers())
    sheet.respond({"action": "draft", "text": text})
    assert "&lt;img src=x&gt;" in prose(sheet.markdown())


@given(st.text(st.characters(exclude_categories=["Cs"])) | st.just("\ud83d"))
@settings(derandomize=True, database=None)
def test_any_text_comes_back_from_the_file(text):
    attempt = Attempt("1.1", "q", "answer", text, reading=0)
    assert Answers(attempt.line().encode().decode()).attempts == [attempt]


def test_damaged_lines_are_passed_over_and_left_in_the_file(tmp_path):
    good = Attempt("1.1", "q", "answer", "均值")
    record = json.loads(good.line())
    changes = [{"version": 2}, {"text": 1}, {"reading": -1}, {"reading": "0"}, {"action": "x"}]
    bad = [*(json.dumps(record | change) for change in changes), "[]", "[" * 10**5, '{"version":1}']
    path = tmp_path / FILE_NAME
    before = "\r\n".join([good.line().strip(), *bad, ""]).encode("utf-8-sig")
    before += good.line().encode().partition("值".encode())[0][:-1]  # cut inside a character
    path.write_bytes(before)
    later = Attempt("1.1", "q", "undo")
    AnswersFile(path).add(later)
    reopened = AnswersFile(path)
    assert reopened.of("1.1") == [good, later] and reopened.skipped == list(range(2, 11))
    assert path.read_bytes().startswith(before)


def test_a_disk_that_fills_in_mid_line_is_reported_and_loses_nothing(tmp_path):
    resource = pytest.importorskip("resource")
    path = tmp_path / FILE_NAME
    sheet = Sheet(lh.exercise("8.4"), AnswersFile(path))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    answer(Sheet(lh.exercise("8.4"), Answers()), LINE)  # so that nothing is imported meanwhile
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, limits[1]))
    try:
        shown = [answer(sheet, text) for text in (LINE, SOLVED)]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert shown[0]["notice"] == "" and "not being saved" in shown[1]["notice"]
    assert shown[1]["verdict"]["status"] == "right"
    assert sheet.respond({"action": "look"})["notice"] == ""
    assert [attempt.text for attempt in AnswersFile(path).of("8.4")] == [LINE, SOLVED]


def test_writers_that_share_a_file_lose_nothing(tmp_path):
    def write(name):
        file = AnswersFile(tmp_path / FILE_NAME)
        for number in range(20):
            file.add(Attempt("1.1", "q", "answer", f"{name} {number}"))

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, "abcd"))
    assert len(AnswersFile(tmp_path / FILE_NAME).of("1.1")) == 80


def test_nothing_is_appended_while_another_kernel_holds_the_lock(tmp_path, monkeypatch):
    monkeypatch.setattr("linreg_helpers.exercises.saved.file.PATIENCE", 0)
    file, attempt = AnswersFile(tmp_path / FILE_NAME), Attempt("1.1", "q", "answer", "1")
    with FileLock(tmp_path / f".{FILE_NAME}.lock"):
        file.add(attempt)
        assert not file.path.exists() and "another program" in file.trouble()
    assert file.of("1.1") == [attempt] and file.path.read_text() == attempt.line()


def test_a_build_and_a_check_in_code_neither_read_nor_write_the_file(tmp_path):
    made = lh.exercise("1.3")
    before = Attempt(made.key, made.fingerprint, "answer", "271828").line()
    (tmp_path / FILE_NAME).write_text(before)
    cells = ["import linreg_helpers as lh\nmade = lh.exercise('1.3')\nmade", "made.check('b')"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    kernel_for(notebook).execute(cwd=tmp_path)
    assert "Exercise 1.3" in nbformat.writes(notebook)
    assert "271828" not in nbformat.writes(notebook)
    assert (tmp_path / FILE_NAME).read_text() == before
