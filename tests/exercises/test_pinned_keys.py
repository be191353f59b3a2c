"""Stored answers find their question by its key and fingerprint, so neither may ever change."""

import pytest

import linreg_helpers as lh
from linreg_helpers.exercises.bank import BANK
from linreg_helpers.exercises.saved import Answers
from linreg_helpers.exercises.saved.attempts import replay
from linreg_helpers.language import LANGUAGES, in_language
from tools.editions import ROOT

FINISHED = ROOT.parent / "shared/data/saved/my-answers.jsonl"
COURSE = {
    "1.1": "b5fad9e43211",
    "1.2": "22071efd6633",
    "1.3": "c257d494e983",
    "2.1": "5c20738db1ad",
    "2.2": "ed0757e11a85",
    "2.3": "51a0a1e1d844",
    "2.4": "0bfea925081c",
    "2.5": "7731dbea685d",
    "3.1": "dafffb7b1752",
    "3.2": "ecad4f4ba23f",
    "3.3": "07ef2cef5f7f",
    "3.4": "bfeb4cebc091",
    "3.5": "79f7d4dc9c1c",
    "4.1": "fd820826a0e0",
    "4.2": "49f859564c65",
    "4.3": "25d1d7c1a8fd",
    "4.4": "40b37a5b81d8",
    "5.1": "55ddefefaf23",
    "5.2": "b568aa53d368",
    "5.3": "54beea3ffd2d",
    "5.4": "c7c61c1a7777",
    "6.1": "50a82f6e1707",
    "6.2": "83a680f94ad7",
    "6.3": "82a02ecdf65e",
    "6.4": "2b9d38f070ac",
    "6.5": "67496838befe",
    "7.1": "9ad64f0687cf",
    "7.2": "231acff00542",
    "7.3": "8e6e471b9b14",
    "7.4": "7cdc76994a41",
    "8.1": "c873f88c32e8",
    "8.2": "1d9e4b805787",
    "8.3": "849cb6b7a5a4",
    "8.4": "df6c6f6c51c6",
    "8.5": "a1e2cebab92c",
    "10.1": "8e6e471b9b14",
    "10.2": "3551073bf5b1",
    "10.3": "9b1814feca5f",
    "10.4": "e523ea3a10a0",
    "11.1": "25d1d7c1a8fd",
    "11.2": "90f8a7ae651f",
    "11.3": "c2c7a7998370",
    "11.4": "f964a32e138e",
}
ADDED = {  # since the file of finished answers was saved
    "1.4": "22071efd6633",
    "2.6": "37771b90f651",
    "2.7": "26c52b04ad65",
    "2.8": "1fedcd579c40",
    "2.9": "362a1854026c",
    "3.6": "cef44cc221cc",
    "3.7": "7d2a0c10896a",
    "3.8": "73f26aa96348",
    "3.9": "58b619db26c5",
    "4.5": "73f26aa96348",
    "4.6": "810725b18a65",
    "4.7": "f78eb5e53040",
    "5.5": "22071efd6633",
    "5.6": "0813b10fe86b",
    "5.7": "8d28ca54d17a",
    "6.6": "22071efd6633",
    "6.7": "2542c0fa5b06",
    "6.8": "0d89114d47c3",
    "6.9": "66dfde66c870",
    "7.5": "8c6b444d5144",
    "7.6": "2b8a2b323ee3",
    "7.7": "cef44cc221cc",
    "8.6": "22071efd6633",
    "8.7": "533044321092",
    "9.1": "73f26aa96348",
    "9.2": "22071efd6633",
    "10.5": "b93f029a109c",
    "10.6": "cef44cc221cc",
    "10.7": "73f26aa96348",
    "11.5": "73f26aa96348",
    "11.6": "887d404361b6",
    "11.7": "22071efd6633",
}
LECTURERS = {
    "q-9c802164f9c5 3d268fba681b": lambda: lh.choose("Which?", {"$w$": "Yes.", "$b$": "No."}, 1),
    "q-f7865a674830 5dcd9d64b03b": lambda: lh.predict(
        "What happens?", {"It rises.": "Yes.", "It falls.": "No."}, 1
    ),
    "q-6d373f1b6dca f29b10fe58e6": lambda: lh.find_false_line(
        "Where?", ["sum(b + x_i)", "m b + sum(x_i)", "m b"]
    ),
    "q-a8fa40d6ad82 ca1711ec7953": lambda: lh.compute(
        "What is the mean?", "xbar", {"x": [1, 2, 4]}
    ),
    "q-cd6d0345aa03 5316b417e989": lambda: lh.next_line(
        "Solve it.", "sum(y_i - b) = 0", "b = ybar", form=lh.forms.solved_for("b")
    ),
    "q-a8a07286999b 0679db49c93f": lambda: lh.derive("Solve it.", "sum(y_i - w x_i - b) = 0", "b"),
    "q-581c6fb04fcb 007bdcc4e4a2": lambda: lh.derive("Solve it.", "X^T (X what - Y) = 0", "what"),
    "q-e1fb88dd9a75 1cd71247ff2f": lambda: lh.derive(
        "Find $b$.", "diff(E, b) = 0", "b", names={"E": "sum((y_i - b)^2)"}
    ),
    "q-1765ba8c51e2 19d7442f7558": lambda: lh.show_that("Show it.", "sum(x_i - xbar)", "0"),
    "q-19acf0659896 7fa08834862d": lambda: lh.show_that(
        "Show it.", "sum(y_i - w x_i - b)", "0", using="b = ybar - w xbar"
    ),
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("number", BANK)
def test_an_exercise_of_the_course_keeps_its_key_and_fingerprint(number, language):
    with in_language(language):
        exercise = lh.exercise(number)
    assert (exercise.key, exercise.fingerprint) == (number, (COURSE | ADDED)[number])


def test_no_exercise_has_gone():
    assert (COURSE | ADDED).keys() <= BANK.keys()


@pytest.mark.parametrize("pinned", LECTURERS)
def test_a_lecturers_exercise_keeps_its_key_and_fingerprint(pinned):
    exercise = LECTURERS[pinned]()
    assert f"{exercise.key} {exercise.fingerprint}" == pinned


@pytest.mark.skipif(not FINISHED.is_file(), reason="../shared/data is absent")
@pytest.mark.parametrize("number", COURSE)
def test_released_answers_still_finish_the_exercise(number):
    attempts = Answers(FINISHED.read_text("utf-8")).attempts
    verdicts = [feedback.status for _, feedback in replay(lh.exercise(number), attempts)]
    assert verdicts[-1] == "right"
