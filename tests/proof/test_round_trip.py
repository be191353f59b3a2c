"""Every formula that the course prints can be pasted back, and means the same."""

import pytest

import linreg_helpers as lh
from linreg_helpers.exercises.bank import BANK
from linreg_helpers.formula import Node, Op, equation, latex, read, readings
from linreg_helpers.formula.reading.formulas import names_in
from linreg_helpers.jupyter import lesson
from linreg_helpers.proof import decide
from linreg_helpers.steps import Step, showing
from tools.editions import SOURCES, cells_of

LESSONS = [source for source in SOURCES if source.name[:2] != "09" and source.stem != "glossary"]


def outline(node):
    node = node.bare
    if node.op == Op.ENTRY and node.args[0].shape[1] == ("1",):  # SymPy's z[0, 0] is z₁
        node = node.with_args(*node.args[:2])
    return node.op, node.value, [outline(arg) for arg in node.args]


def sides(line):
    return line.args if line.op == Op.EQUATION else [line]


def assert_same(tree, again, sizes=None):
    for side, other in zip(sides(tree), again, strict=True):
        is_same = outline(side) == outline(other) or decide([equation(side, other)], sizes=sizes)
        assert is_same, f"{latex(side)} came back as {latex(other)}"


@pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem[:7])
def test_the_lines_of_a_lesson(source, monkeypatch):
    printed, make = {}, Step.__init__

    def record_step(step, *args, **options):
        make(step, *args, **options)
        if step.written is not None:
            printed[latex(step.written)] = step.written, step.names, step.sizes

    def record_shown(formula, names=None):
        tree = read(formula, names)
        printed[latex(tree)] = tree, names, None
        return tree

    monkeypatch.setattr(Step, "__init__", record_step)
    monkeypatch.setattr(showing, "read", record_shown)
    monkeypatch.setattr(lh, "exercise", str)
    monkeypatch.setattr(lesson, "_run", lesson._run.__wrapped__)  # another test may have run them
    scope = {"display": lambda *_: None}
    for cell in cells_of(source):
        if cell.cell_type == "code":
            exec(cell.source, scope)
    assert printed
    above = {}
    for text, (tree, names, sizes) in printed.items():
        above |= names_in([tree])
        assert_same(tree, sides(read(text, names_in([tree]) | (names or above))), sizes)


def trees_in(value):
    if isinstance(value, Node):
        return [value]
    return [t for part in value for t in trees_in(part)] if isinstance(value, list | tuple) else []


def test_the_lines_of_the_exercises_have_one_reading_there():
    count = 0
    for number in BANK:
        exercise = lh.exercise(number)
        trees = trees_in([*vars(exercise).values()])
        names = exercise.premises.names if hasattr(exercise, "premises") else {}
        for tree in trees:
            found = readings(latex(tree), names, trees, tree.free)
            for reading in (reading for reading in found if reading.likely):
                assert_same(tree, reading.statements[0].sides)
            count += 1
    assert count > 50
