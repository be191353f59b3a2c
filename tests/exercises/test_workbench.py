"""The workbench: chosen moves, hints and typed lines, against exact minimisation on numbers."""

import json
from random import Random

import pytest
import sympy as sp

import linreg_helpers as lh
from linreg_helpers import symbols
from linreg_helpers.exercises import rebuild
from linreg_helpers.exercises.workbench import workbench
from linreg_helpers.formula import Op, read
from linreg_helpers.language import in_language

COURSE = ("sum((y_i - w x_i - b)^2)", "w", "b")
MATRICES = ("(Y - X what)^T (Y - X what)", "what")
SLOPE = "w = sum((x_i - xbar)(y_i - ybar)) / sum((x_i - xbar)^2)"
LOSSES = [
    COURSE,
    ("sum((y_i - t)^2)", "t"),
    ("sum((y_i - m x_i - c)^2)", "m", "c"),
    (
        r"J(\theta_0, \theta_1) = \frac{1}{2n} \sum_{i=1}^n (\theta_0 + \theta_1 x_i - y_i)^2",
        "θ_0",
        "θ_1",
    ),
    ("sum(r_i (y_i - w x_i - b)^2)", "w", "b"),
    ("sum((y_i - w x_i - b)^2) + 0.1 (w^2 + b^2)", "w", "b"),
    ("sum((ln(y_i) - w x_i - b)^2)", "w", "b"),
    ("sum((y_i - w (x_i - xbar) - b)^2)", "w", "b"),
    ("sum((y_i - w x_i)^2 / x_i^2)", "w"),
    ("sum((y_i - a - b x_i - c x_i^2)^2)", "a", "b", "c"),
    MATRICES,
    ("||X w - y||^2 / (2m) + lambda ||w||^2", "w"),
    ("||Y - X what - b ones||^2", "what", "b"),
    ("||Y - t ones||^2", "t"),
    ("sum(w_i (y_i - beta x_i)^2)", "beta"),
]


def follow_hints(bench):
    for _ in range(60):
        if bench.complete:
            return
        place = bench.suggest()
        assert place is not None, [line.latex for line in bench.lines]
        assert bench.play(place).is_true
    raise AssertionError([line.move for line in bench.lines])


def play(bench, *keys):
    for key in keys:
        assert (feedback := bench.make(key)).is_true, (key, bench.offers, feedback.notes)


def assert_is_the_minimum(bench):
    """On numbers, a step from the solution along any unknown raises the loss equally both ways."""
    results = bench.results()
    values = {
        "x": [1, 2, 4, 7],
        "y": [3, 1, 5, 6],
        "r": [1, 2, 1, 3],
        "w": [2, 1, 1, 5],
        "lambda": sp.Rational(1, 3),
    }
    if any(unknown.shape[0] != ("1",) for unknown in bench.unknowns):
        values = {"X": [[1, 0], [2, 1], [3, 0], [4, 4]], "y": values["y"], "lambda": 2}
        values["X_own"] = values["X"]

    def value_of(tree, **more):
        used = {part.value for part in tree.walk() if part.op == Op.SYMBOL}
        return lh.evaluate(tree, **{k: v for k, v in (values | more).items() if k in used})

    best = {}
    while waiting := [r for r in results.values() if r.old.value not in best]:
        for old, new, source, _ in waiting:
            if all(u.value in best for u in bench.unknowns if u in new.walk()):
                is_column = source.args[0].op == Op.MATRIX
                value = value_of(new, **best)
                best[old.value] = value[source.args[0].args.index(old)] if is_column else value
    loss = bench.loss.args[0]
    for name, value in best.items():
        step = sp.Matrix([1, 3]) if getattr(value, "is_Matrix", False) else 1
        up, down = (value_of(loss, **best | {name: value + sign * step}) for sign in (1, -1))
        assert abs(sp.N(up - down, 30)) < 1e-20 < up - value_of(loss, **best)


@pytest.mark.parametrize("problem", LOSSES, ids=lambda problem: problem[0])
def test_hints_lead_from_a_loss_to_its_minimum(problem):
    bench = workbench(*problem)
    follow_hints(bench)
    assert bench.suggest() is None and not bench.is_leap
    if "ln" not in problem[0]:
        assert_is_the_minimum(bench)


@pytest.mark.parametrize("seed", range(12))
def test_hints_lead_on_from_wherever_a_student_has_wandered(seed):
    random = Random(seed)
    bench = workbench(*random.choice([COURSE, COURSE, COURSE, MATRICES, LOSSES[4], LOSSES[11]]))
    for _ in range(random.randint(3, 14)):
        if bench.complete:
            break
        is_hinted = random.random() < 0.4
        place = bench.suggest() if is_hinted else random.randrange(len(bench.offers))
        assert bench.play(place).is_true, (bench.lines[-1].latex, bench.offers[place])
    follow_hints(bench)
    assert_is_the_minimum(bench)


@pytest.mark.parametrize(
    "lines",
    [
        ["dE/dw = -2 sum(x_i (y_i - w x_i - b))", "sum(x_i) = m xbar"],
        ["dE/db = 0", "(b - ybar + w xbar)^2 = 0"],
        ["b = (sum(x_i y_i) - w sum(x_i^2)) / sum(x_i)"],
        ["w = (sum(x_i y_i) - b sum(x_i)) / sum(x_i^2)", "b = ybar - w xbar"],
        ["E = sum(y_i^2) - 2 sum(y_i (w x_i + b)) + sum((w x_i + b)^2)", "0 = 0"],
        [SLOPE],
    ],
)
def test_hints_lead_on_from_typed_lines(lines):
    bench = workbench(*COURSE)
    assert [bench.check(line).status for line in lines] == ["accepted"] * len(lines)
    follow_hints(bench)
    assert_is_the_minimum(bench)


def test_moves_reach_the_lessons_own_forms_and_box_them():
    bench = workbench(*COURSE)
    assert bench.offers[-2:] == [f"Differentiate with respect to ${u}$" for u in "wb"]
    follow_hints(bench)
    play(bench, "means_as_sums", "with_x_mean", "join_sums", "factorise")
    assert [line.number for line in bench.lines if line.number] == ["9", "14"]
    assert "Substitute (9)." in [line.reason for line in bench.lines]
    assert all(part in bench.summary() for part in ("(9)", "(14)", "not all equal", "convex"))
    while bench.complete:
        bench.undo()
    assert "(9)" in bench.summary() and "solution" not in bench.summary()
    bench.reset()
    assert len(bench.lines) == 1 and bench.summary() == ""


def test_a_blank_sheet_is_typed_in_any_order():
    bench = workbench(*COURSE, moves=False, question="Find them.")
    assert bench.offers == [] and bench.suggest() is None and not bench.make("chain_rule").is_true
    assert bench.check(SLOPE).status == "unfinished"
    told = [
        bench.check(line)
        for line in (
            "∂E/∂w = -2Σx_i(y_i - w x_i - b)",
            "= 2(w sum(x_i^2) - sum((y_i - b) x_i))",
            "= 0",
            "w = (sum(x_i y_i) - b sum(x_i)) / sum(x_i^2)",
            "b* = ybar - w* xbar",
        )
    ]
    headlines = ["True for all values."] * 2 + ["True at the minimum."] * 3
    assert [feedback.headline for feedback in told] == headlines
    assert not bench.complete  # each result still needs the other
    assert bench.check(SLOPE).status == "accepted" or bench.complete
    assert bench.complete


@pytest.mark.parametrize(
    "line",
    [
        "dE/db = 2 sum(y_i - w x_i - b)",  # both sides are zero at the minimum
        "dE/dw = -2 sum(y_i - w x_i - b)",
        "1/2 dE/db = sum(y_i - w x_i - b) = 0",
        "b = ybar + w xbar",
        "5 = 0",
    ],
)
def test_a_false_line_gets_a_counterexample(line):
    feedback = workbench(*COURSE).check(line)
    assert feedback.status == "wrong" and "Left side" in feedback.notes[-1]


def test_an_assumption_about_the_unknowns_proves_no_derivative():
    bench = workbench(*COURSE, using="y_i = w x_i + b")
    assert bench.check("dE/dw = 7 sum(y_i - w x_i - b)").status == "wrong"
    centred = workbench(*COURSE, using="sum(x_i) = 0")
    assert centred.check("dE/db = 2 m (b - ybar)").headline == "True for all values."


def test_an_earlier_result_is_substituted_by_its_number():
    bench = workbench(COURSE[0], "w", using=lh.given("b = ybar - w xbar", number=9))
    assert bench.check("w = sum(x_i (y_i - b)) / sum(x_i^2)").status == "accepted"
    assert "Substitute (9)" in bench.offers
    follow_hints(bench)
    assert read("b") not in bench.lines[-1].tree.walk()


@pytest.mark.parametrize(
    "loss",
    [
        "sum((y_i - w sin(x_i) - b)^2)",
        sp.Sum(
            sp.Piecewise((2, symbols.x[symbols.i] > 0), (1, True)) * symbols.residual**2,
            symbols.E.limits,
        ),
    ],
)
def test_any_function_of_the_data_is_one_more_column(loss):
    bench = workbench(loss, symbols.w, symbols.b)
    follow_hints(bench)
    assert "g_{i} = " in bench.lines[0].reason and "g_{i}" in bench.summary()


def test_answers_alone_are_a_leap():
    bench = workbench(*COURSE)
    assert bench.check(f"{SLOPE}, b = ybar - w xbar") and bench.is_leap


def test_a_sympy_loss_travels_to_a_page_in_either_language():
    with in_language("zh"):
        made = workbench(symbols.E + symbols.lam * symbols.w**2, symbols.w, symbols.b)
        follow_hints(made)
    again = rebuild(json.loads(json.dumps(made.recipe())))
    assert (again.key, again.fingerprint) == (made.key, made.fingerprint)
    play(again, *(line.move for line in made.lines[1:]))
    assert [line.latex for line in again.lines] == [line.latex for line in made.lines]


@pytest.mark.parametrize(
    ("arguments", "using", "words"),
    [
        ((COURSE[0],), (), "Name the unknowns"),
        ((COURSE[0], "w", "w"), (), "once"),
        ((COURSE[0], "t"), (), "does not contain"),
        (("(y_i - w x_i)^2", "w"), (), "outside every sum"),
        (("Y - X what", "what"), (), "one number"),
        (("w^2 + b^2 - 4 w b", "w", "b"), (), "no minimum"),
        (COURSE, "5 = 0", "assumptions"),
    ],
)
def test_a_problem_that_cannot_be_posed_says_why(arguments, using, words):
    with pytest.raises(lh.InputError, match=words):
        workbench(*arguments, using=using)


@pytest.mark.parametrize("loss", ["sum((y_i - w x_i - b)^4)", "sum((y_i - (w + b) x_i)^2)"])
def test_hints_stop_where_there_is_no_single_solution_in_closed_form(loss):
    bench = workbench(loss, "w", "b")
    for _ in range(40):
        if (place := bench.suggest()) is not None:
            bench.play(place)
    assert place is None and not bench.complete and bench.conclusion in bench.summary()


def test_an_offer_that_is_not_there_is_refused():
    for place in (-1, 99, None):
        with pytest.raises(lh.InputError, match="no offer"):
            workbench(*COURSE).play(place)


@pytest.mark.parametrize(
    "derivative",
    [
        "dE/dw = 2 sum((x_i - xbar)(y_i - ybar - w (x_i - xbar)))",
        "dE/dw = -sum((x_i - xbar)(y_i - ybar - w (x_i - xbar)))",
        "dE/dw = -2 sum((x_i - xbar)(y_i - w x_i - b))",
        "dE/db = 2 (m b - sum(y_i))",
    ],
)
def test_eliminating_an_unknown_excuses_no_wrong_derivative(derivative):
    bench = lh.workbench("sum((y_i - w x_i - b)^2)", "w", "b")
    assert bench.check(derivative).status == "wrong"


def test_a_counterexample_has_a_single_minimum():
    line = lh.workbench("sum((y_i - w x_i - b)^2)", "w", "b").check("w = sum(y_i) / sum(x_i)")
    assert line.status == "wrong" and "m = 1" not in repr(line.notes)
    assert lh.workbench("norm(y - X beta)^2", "beta").check("beta = X^+ y").status != "wrong"


def test_a_column_inside_a_sum_is_derived_by_typing():
    bench = lh.workbench("sum((y_i - w^T x_i)^2)", "w")
    assert "product of matrices" in bench.summary()
    assert bench.check("dE/dw = -2 sum((y_i - w^T x_i) x_i)").status == "accepted"


@pytest.mark.parametrize("loss", ["1/m sum((y_i - w x_i)^2)", "1/2 sum((y_i - w x_i)^2)"])
def test_a_plain_factor_is_not_asked_about(loss):
    assert lh.workbench(loss, "w").minima == "one"


def test_any_letter_may_be_an_unknown():
    assert lh.workbench("sum((y_i - s)^2)", "s").check("s = ybar")


@pytest.mark.parametrize("loss", ["sum(y_i - w x_i)^2", "1/2m sum((y_i - w x_i)^2)"])
def test_a_loss_with_two_readings_is_asked_about(loss):
    with pytest.raises(lh.InputError, match="Add brackets"):
        lh.workbench(loss, "w")
