"""The report on handed-in answers, as a page, as CSV, and in a real spreadsheet program."""

import csv
import json
import shutil
import subprocess
from html import unescape
from pathlib import Path

import nbformat
import openpyxl
import pytest

import linreg_helpers as lh
from linreg_helpers.command import main
from linreg_helpers.exercises.saved import FILE_NAME, Answers, Attempt, Sheet
from linreg_helpers.language import get_language

SLOPE = "w = sum(x_i y_i) / sum(x_i^2)"
HOMEWORK = [
    'lh.derive("Best b?", "diff(sum((y_i - b)^2), b) = 0", "b")',
    'display(lh.show_that("Centre.", "sum(x_i - xbar)", "0"), lh.exercise("1.1"))',
    'lh.next_line("Short.", "b + b", "2 b", form=lambda line: "No." if line.args[2:] else None)',
]
CENTRE = ("Centre.", "sum(x_i - xbar)", "0")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(path, *work):
    """Each piece of work is an exercise, and what was typed into it in turn."""
    answers = Answers()
    for made, *texts in work:
        sheet = Sheet(lh.exercise(made) if isinstance(made, str) else made, answers)
        for text in texts:
            sheet.respond({"action": text if text in ("undo", "reset") else "answer", "text": text})
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(answers.text(), "utf-8")


def notebook(*sources):
    cells = map(nbformat.v4.new_code_cell, ["import linreg_helpers as lh", *sources])
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), "homework.ipynb")
    return ["--notebook", "homework.ipynb"]


def table(name):
    with Path("report", name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))[1:]


def test_who_finished_what_and_the_commonest_slips():
    lost = "sum(y_i^2) + m b^2"
    right = "sum(y_i^2) - 2 b sum(y_i) + m b^2"
    hand_in(f"in/Ana/{FILE_NAME}", ("1.3", lost, lost, right, "7"), ("8.4", SLOPE, "reset"))
    hand_in("in/李雷.jsonl", ("1.3", "m b b + Σyᵢ²"), ("1.2", "1"), ("8.4", "w = ybar/xbar"))
    hand_in("in/Omar.jsonl", ("1.3", "sum(y_i^2) - 2 b sum(y_i) + m tan(b)"))
    main(["report", "in"])
    assert table("finished.csv") == [
        ["Ana", "2", "not tried", "finished", "finished", "0", "2", "0"],
        ["Omar", "0", "not tried", "undecided", "not tried", "0", "0", "0"],
        ["李雷", "1", "finished", "started", "started", "0", "1", "1"],
    ]
    assert table("slips.csv") == [
        ["Exercise 1.3", "2", "lost_cross_term", f"“{lost}”"],
        ["Exercise 1.3", "1", "", "“7”"],
        ["Exercise 8.4", "1", "cancelled_in_sum", "“w = ybar/xbar”"],
    ]
    page = unescape(Path("report/report.html").read_text("utf-8"))
    assert "A lost cross term" in page and "It doubles." in page and "m tan(b)" in page


def test_nothing_stored_is_trusted():
    hand_in("a.jsonl", ("1.1", "5"), ("2.3", "18"))
    first, second = map(json.loads, Path("a.jsonl").read_text().splitlines())
    lines = [first | {"status": "right"}, second | {"question": "earlier"}]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, lines)))
    main(["report", "a.jsonl"])
    assert table("finished.csv") == [["a", "0", "started", "question changed", "1", "0"]]


def test_one_students_lines_do_not_help_the_next():
    work = "sum(x_i) - m xbar"
    hand_in("a.jsonl", (lh.show_that(*CENTRE), work, "0"))
    hand_in("b.jsonl", (lh.show_that(*CENTRE), "0"))
    hand_in("c.jsonl", (lh.show_that(*CENTRE), work, "undo", "0"))
    hand_in("d.jsonl", (lh.show_that(*CENTRE), "0", work, "0"))
    main(["report", *(f"{name}.jsonl" for name in "abcd"), *notebook(f"lh.show_that{CENTRE}")])
    assert [row[1] for row in table("finished.csv")] == ["1", "0", "0", "1"]


def test_each_students_working_is_shown_and_a_leap_is_marked():
    line = "w sum(x_i^2) = sum(x_i y_i)"
    hand_in("in/Ana.jsonl", ("8.4", "w = 7", line, SLOPE, "reset"))
    hand_in("in/Bo.jsonl", ("8.4", SLOPE))
    hand_in("in/Cy.jsonl", ("8.4", SLOPE, "reset", line, SLOPE))
    hand_in("in/Di.jsonl", ("8.4", line))
    main(["report", "in"])
    assert [[row[0], *row[2:]] for row in table("working.csv")] == [
        ["Ana", "finished", "2", "0", "0"],
        ["Bo", "finished", "1", "0", "1"],
        ["Cy", "finished", "2", "0", "0"],
        ["Di", "started", "1", "0", "0"],
    ]
    parts = Path("report/report.html").read_text("utf-8").split('<div class="working"')[1:]
    assert [part.count("linreg-written") for part in parts] == [3, 2, 5, 2]
    assert ["one leap" in part for part in parts] == [False, True, True, False]
    assert "<mn>7</mn>" in parts[0]


def test_chosen_moves_are_told_from_typed_lines():
    code = 'lh.derive("Best b?", "diff(sum((y_i - b)^2), b) = 0", "b", moves=True)'
    steered = eval(code)
    steered.play(steered.suggest())
    done = [("move", steered.lines[-1].move), ("answer", "b = ybar")]
    attempts = [Attempt(steered.key, steered.fingerprint, *each) for each in done]
    Path("Ana.jsonl").write_text("".join(attempt.line() for attempt in attempts))
    main(["report", "Ana.jsonl", *notebook(code)])
    assert table("working.csv") == [["Ana", "Exercise Q1", "finished", "1", "1", "0"]]
    assert "Chosen move" in Path("report/report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["Ana/my-answers", "Ana/my-answers (1)", "Bo/my-answers"], {"Ana": "2", "Bo": "1"}),
        (["Ana/Ana", "Ana/my-answers - Copy"], {"Ana": "2"}),
        (["my-answers", "my-answers (1)"], {"my-answers": "1", "my-answers (1)": "1"}),
        (["Li", "Li (1)"], {"Li": "1", "Li (1)": "1"}),
        (["a/student-1", "a/student-2"], {"student-1": "1", "student-2": "1"}),
    ],
)
def test_different_files_are_one_students_only_in_a_folder_of_their_own(files, students):
    for file, work in zip(files, [("1.1", "1"), ("2.3", "18"), ("1.1", "1")], strict=False):
        hand_in(f"in/{file}.jsonl", work)
    main(["report", "in"])
    assert dict(row[:2] for row in table("finished.csv")) == students


def test_a_later_copy_of_a_file_is_the_same_student_but_only_under_the_same_name(capsys):
    hand_in("in/Ana (1).jsonl", ("1.1", "5", "1"))
    first = Path("in/Ana (1).jsonl").read_text().splitlines()[0]
    for name in ("Ana", "Bo"):
        Path(f"in/{name}.jsonl").write_text(first)
    main(["report", "in"])
    assert table("finished.csv") == [["Ana", "1", "finished", "1"], ["Bo", "0", "started", "1"]]
    assert "Ana, Bo have answers in common" in capsys.readouterr().out


def test_a_lecturers_own_exercises_even_if_reworded_since(capsys):
    best = lh.derive("Best  bb?", "diff(sum((y_i - b)^2), b) = 0", "b")
    hand_in("a.jsonl", (best, "b = ybar"), (eval(HOMEWORK[2]), "b + b + 0"), ("2.3", "18"))
    main(["report", "a.jsonl", *notebook("%matplotlib inline", "lh.set_language('zh')", *HOMEWORK)])
    assert table("finished.csv")[0][:6] == ["a", "1", "finished", *["not tried"] * 2, "started"]
    assert get_language() == "en"
    main(["report", "a.jsonl"])
    assert "--notebook" in capsys.readouterr().out and Path("report-2/slips.csv").exists()


def test_a_damaged_file_is_named_and_skipped(capsys):
    hand_in("in/good.jsonl", ("1.1", "1"))
    Path("in/cut.jsonl").write_text(Path("in/good.jsonl").read_text() + '{"version": 1, "exer')
    Path("in/binary.jsonl").write_bytes(bytes(range(256)))
    Path("in/empty.jsonl").touch()
    Path("in/huge.jsonl").write_bytes(b" " * 10_000_001)
    notebook("open('ran', 'w')")
    main(["report", "in", "homework.ipynb", "missing.jsonl"])
    said, page = capsys.readouterr().out, unescape(Path("report/report.html").read_text("utf-8"))
    for name in ("cut.jsonl", "binary", "empty.jsonl", "huge", "homework.ipynb", "missing"):
        assert name in said and name in page
    assert [row[:2] for row in table("finished.csv")] == [["cut", "1"], ["good", "1"]]
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("cell", "message"), [("1 / 0", "cell 2: ZeroDivisionError"), ("1", "shows no exercise")]
)
def test_a_faulty_notebook_is_refused(cell, message):
    hand_in("a.jsonl", ("1.1", "1"))
    with pytest.raises(SystemExit, match=message):
        main(["report", "a.jsonl", *notebook(cell)])


def test_only_an_earlier_report_is_replaced():
    hand_in("a.jsonl", ("1.1", "1"))
    for _ in range(2):
        main(["report", "a.jsonl", "--out", "report"])
    Path("finished.csv").write_text("my marks")
    with pytest.raises(SystemExit, match="not from a report"):
        main(["report", "a.jsonl", "--out", "."])
    assert Path("finished.csv").read_text() == "my marks"


NAMES = ["=1+1", "007", "@A1", "<img src=x>", "Zoë"]
TYPED = ["=2+2", "1/3", "-7", "+9", "0.50"]


def awkward_class():
    for name, text in zip(NAMES, TYPED, strict=True):
        hand_in(f"in/{name}.jsonl", ("1.1", text))
    main(["report", "in"])


def test_students_text_stays_text_in_the_page():
    awkward_class()
    page = Path("report/report.html").read_text("utf-8")
    assert "<img src=x>" not in page and "<img src=x>" in unescape(page)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_students_text_stays_text_in_a_spreadsheet(tmp_path):
    awkward_class()
    # Comma, quote, UTF-8; quoted fields need not be text; dates are detected; formulas are run.
    reading = "--infilter=CSV:44,34,76,1,,1033,false,true,false,false,false,0,true"
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    files = ["report/finished.csv", "report/slips.csv"]
    command = ["soffice", profile, "--headless", reading, "--convert-to", "xlsx", *files]
    subprocess.run(command, check=True, capture_output=True)
    for file, column, texts in [("finished.xlsx", "A", NAMES), ("slips.xlsx", "D", TYPED)]:
        cells = openpyxl.load_workbook(file).active[column][1:]
        assert {cell.data_type for cell in cells} == {"s"}
        assert {cell.value.strip("“”") for cell in cells} == set(texts)
