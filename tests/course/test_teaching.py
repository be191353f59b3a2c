"""The lessons as teaching: the student is kept at work, in standard terms, and may experiment."""

import re
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

import linreg_helpers as lh
from linreg_helpers.exercises.bank import BANK
from linreg_helpers.exercises.base import Exercise
from linreg_helpers.language import FORMULA
from linreg_helpers.live import LiveFigure
from linreg_helpers.steps import Step
from linreg_helpers.steps.board import Board
from linreg_helpers.symbols import b, m, r, w, x, x_bar, y, y_bar
from tests.course.running import LESSONS, run, value_of
from tools.editions import ROOT, SOURCES, cells_of, texts_of
from tools.messages import messages_in

BANK_TEXTS = [
    text
    for path in (ROOT / "linreg_helpers/exercises/bank").glob("*.py")
    for text in messages_in(path)
]
PRIVATE = (
    r"miss(es)?|fines?|mixtures?|level (point|place)|the (top|bottom)|differentiat\w+ by|"
    r"derivative by|attributes?|landscape|charges?|price|shadow|trough|planks?|bridge|pinned"
)
STANDARD = [
    "feature",
    "linear combination",
    "column space",
    "orthogonal",
    "stationary point",
    "positive definite",
    "residual sum of squares",
    "numerator",
    "confidence interval",
]
LOSSES = {
    "weights": "sp.Sum(r[i] * (y[i] - w * x[i] - b) ** 2, (i, 1, m))",
    "penalty on both": "sp.Sum((y[i] - w * x[i] - b) ** 2, (i, 1, m)) + w**2 + b**2",
    "decimal": "sp.Sum((y[i] - w * x[i] - b) ** 2, (i, 1, m)) + 0.1 * (w**2 + b**2)",
    "logarithm": "sp.Sum((sp.log(y[i]) - w * x[i] - b) ** 2, (i, 1, m))",
    "half the mean": "sp.Sum((y[i] - w * x[i] - b) ** 2, (i, 1, m)) / (2 * m)",
}
DATA = {x: [1, 2, 3], y: [1, 2, 2], r: [1, 2, 1]}
# Heights in pixels, as JupyterLab draws them in a window 1280 wide.
SCREEN, CELL, WORD, CODE_LINE, BOARD_LINE = 800, 35, 1.7, 17, 60


def words_in(text):
    return len(FORMULA.sub("formula", text).split())


def height_of(cell, shown):
    if cell.cell_type == "markdown":
        return CELL + WORD * words_in(cell.source)
    board = lh.board(shown) if isinstance(shown, Step) else shown
    lines = len(board.rows) if isinstance(board, Board) else 1
    return CELL + CODE_LINE * len(cell.source.splitlines()) + BOARD_LINE * lines


@pytest.mark.parametrize("number", LESSONS)
def test_the_student_has_something_to_do_every_two_screens(number):
    """Stepping through a board does not count as doing something."""
    stretch = 0
    for cell, shown in run(number).cells:
        if isinstance(shown, Exercise | LiveFigure) or "tags" in cell.metadata:
            stretch = 0
        else:
            stretch += height_of(cell, shown)
        assert stretch <= 2 * SCREEN, cell.source


def test_the_course_stays_within_its_length():
    cells = [cell for source in LESSONS.values() for cell in cells_of(source)]
    prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
    assert len(cells) <= 419 and sum(map(words_in, prose + BANK_TEXTS)) <= 14_000


def test_each_exercise_appears_once_in_its_own_lesson():
    shown = [
        (number, value.number)
        for number in LESSONS
        for _, value in run(number).cells
        if isinstance(value, Exercise)
    ]
    assert sorted(shown) == sorted((int(key.split(".")[0]), key) for key in BANK)


@pytest.mark.parametrize(("number", "key"), [(3, "3.9"), (6, "6.9")])
def test_the_last_exercise_is_a_blank_sheet(number, key):
    last = [value for _, value in run(number).cells if isinstance(value, Exercise)][-1]
    assert last.number == key and not last.offers


def test_the_lessons_use_standard_terms_and_the_glossary_has_them():
    texts = [text for source in SOURCES if source.stem != "glossary" for text in texts_of(source)]
    prose = FORMULA.sub("", "\n".join(texts + BANK_TEXTS)).lower()
    assert not re.findall(rf"\b({PRIVATE})\b", prose)
    glossary = (ROOT / "lessons/glossary.md").read_text("utf-8")
    assert all(term in prose and f"| {term}" in glossary for term in STANDARD)


def test_the_glossary_names_the_lesson_that_explains_each_term():
    glossary = (ROOT / "lessons/glossary.md").read_text("utf-8")
    rows = re.findall(r"^\| (.+?) \| .+ \| (\d+) \|$", glossary, re.MULTILINE)
    assert len(rows) > 40
    for terms, number in rows:
        exercises = ROOT / f"linreg_helpers/exercises/bank/lesson_{number}.py"
        text = " ".join([*texts_of(LESSONS[int(number)]), *messages_in(exercises)]).lower()
        assert all(term in text for term in terms.lower().split(", ")), terms


def test_a_label_names_one_line_and_is_cited_only_once_it_has_been_shown():
    lines = {}
    for number in LESSONS:
        named = [value for value in run(number).names.values() if isinstance(value, Step)]
        for step in (step for step in [*run(number).steps, *named] if step.number):
            if re.fullmatch(r"[A-Z]\d?|\d+", str(step.number)):
                lines.setdefault(str(step.number), set()).add(step.latex)
        prose = FORMULA.sub("", " ".join(texts_of(LESSONS[number])))
        assert set(re.findall(r"\(([A-Z]\d?|\d+)\)", prose)) <= lines.keys()
    assert not [label for label, found in lines.items() if label[0].isalpha() and len(found) > 1]


def on_the_data(formula):
    values = {column[k]: value for column in DATA for k, value in enumerate(DATA[column], 1)}
    return formula.subs(m, 3).doit().subs(values | {x_bar: 2, y_bar: sp.Rational(5, 3)})


def experiment(number, loss):
    """Run the lesson's experiment with another loss. Returns that loss, and the output."""
    [cell] = [cell for cell, _ in run(number).cells if "tags" in cell.metadata]
    code, count = re.subn("(?m)^loss = .*", f"loss = {loss}", cell.source)
    assert count == 1
    names = dict(run(number).names)
    shown = value_of(code, names)
    return on_the_data(names["loss"]), shown


@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
def test_the_experiment_of_lesson_2_differentiates_another_loss(loss):
    numeric, board = experiment(2, loss)
    point = {w: 3, b: -2}
    found = [float(on_the_data(step.rhs).subs(point)) for step in board.results]
    assert found == pytest.approx([float(numeric.diff(z).subs(point)) for z in (w, b)])


@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
def test_the_experiment_of_lesson_3_solves_another_loss(loss):
    numeric, minimum = experiment(3, loss)
    best = {unknown: on_the_data(formula) for unknown, formula in minimum.solution.items()}
    assert [float(numeric.diff(z).subs(best)) for z in (w, b)] == pytest.approx([0, 0], abs=1e-12)


@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
def test_the_experiment_of_lesson_11_draws_another_loss(loss):
    numeric, figure = experiment(11, loss.replace("r[i]", "x[i]"))  # weights from the data
    best = sp.solve([numeric.diff(w), numeric.diff(b)], [w, b])
    assert figure.best_loss == pytest.approx(float(numeric.subs(best)))


def test_a_false_claim_in_the_experiment_of_lesson_1_raises_no_error():
    cell = [cell for cell, _ in run(1).cells if cell.cell_type == "code"][-1]
    verdict = value_of(cell.source.replace("b - y_i", "b + y_i"), {"lh": lh})
    assert verdict.status == "refuted"


def test_the_numbers_in_the_prose_are_those_of_the_data():
    flipper, mass = lh.penguins().X[:, 0], lh.penguins().y
    residuals = mass - 40 * flipper + 3800
    assert -2 * residuals @ flipper == pytest.approx(run(2).names["slope_of_E"])
    slope, intercept = np.polyfit(flipper, mass, 1)
    assert (round(slope, 1), round(intercept)) == (49.7, -5781)
    assert (run(3).names["w_best"], run(3).names["b_best"]) == pytest.approx((slope, intercept))
    assert run(6).names["result"].w.round(1).tolist() == [50.3, 4.2, 20.0]
    assert (run(7).names["w_plain"], run(7).names["free"].w[0]) == pytest.approx(
        (38.9, 49.7), abs=0.05
    )
    blackboard = {"x": [1, 2, 3], "y": [1, 2, 2], "w": 1, "b": 0}
    assert lh.evaluate(run(4).names["completed"], **blackboard) == 1
    variances = [
        lh.evaluate(run(10).names[n], x=[1, 2, 3], sigma=1) / 6 for n in ("var_w", "var_b")
    ]
    assert variances == [Fraction(1, 12), Fraction(7, 18)]
    assert round(np.exp(run(11).names["rate"]), 3) == 1.03


def test_correlated_features_keep_the_contours_narrow():
    """Lesson 8 says that the eigenvalues are 2(1 + ρ) and 2(1 − ρ)."""
    features = lh.penguins(["flipper_length", "bill_length"]).X
    standard = (features - features.mean(0)) / features.std(0)
    rho = np.corrcoef(features.T)[0, 1]
    eigenvalues = np.linalg.eigvalsh(2 / len(standard) * standard.T @ standard)
    assert eigenvalues == pytest.approx([2 * (1 - rho), 2 * (1 + rho)])
