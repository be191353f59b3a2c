"""`watch=`: steps of a derivation under a figure, with their values at the figure's line."""

from typing import Any

from ..errors import InputError
from ..formula import Node, Op, build, constant, index, number, substitute, to_sympy
from ..language import tr
from ..markup import GAP, raised
from ..steps import Step
from .step_values import StepValues

MOST_WRITTEN_OUT = 4  # points
TIMES, MINUS = f"{GAP}×{GAP}", "\N{NO-BREAK SPACE}−\N{NO-BREAK SPACE}"  # a line breaks at a plus
SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly a text holds together


def watch_steps(values: StepValues, steps: Any, digits: int) -> None:
    """A line that is being solved is marked when it holds. Any other shows its right side."""
    for step in steps if isinstance(steps, list | tuple) else [steps]:
        if not isinstance(step, Step):
            raise InputError(tr("watch= takes lines of a derivation, as in watch=[eq7, eq9]."))
        line, label = step.line, f"({step.number})" if step.number else ""
        if line.op == Op.EQUATION and _may_fail(step):
            left, right = map(to_sympy, line.args)
            sides = values.define(left), values.define(right)
            values.scene.equation(step.latex, sides, values.define(left - right), label, digits)
            continue
        right = line.args[1] if line.op == Op.EQUATION else line
        working = f"= {{{values.define(to_sympy(right))}}}"
        if values.count <= MOST_WRITTEN_OUT and right.meaning.args:
            working = f"= {_written(right.meaning, values, SUM)} {working}"
        values.scene.quantity(step.latex, working, label, digits)


def _may_fail(step: Step) -> bool:
    """Whether it is being solved, or rests on a line that is."""
    return step.solves or any(map(_may_fail, step.assumptions))


def _written(node: Node, values: StepValues, least: int) -> str:
    """With its sums written out and a slot for each letter; in brackets if looser than `least`."""

    def part(inner: Node, least: int) -> str:
        return _written(inner, values, least)

    node = node.bare
    match node.op:
        case Op.NUMBER:
            text, level = str(node.value), ATOM if node.value.denominator == 1 else PRODUCT
        case Op.SUM:
            rows = range(1, values.count + 1)
            terms = (substitute(node.args[0], {index(node.value): number(n)}) for n in rows)
            return part(build(Op.ADD, *terms), least)
        case Op.ADD:
            first, *rest = node.args
            text, level = part(first, SUM if first.op == Op.NEG else PRODUCT), SUM
            for term in rest:
                sign, size = (MINUS, term.args[0]) if term.op == Op.NEG else (" + ", term)
                text += sign + part(size, PRODUCT)
        case Op.NEG:
            text, level = f"−{part(node.args[0], PRODUCT)}", SUM
        case Op.MUL:
            text, level = TIMES.join(part(factor, PRODUCT) for factor in node.args), PRODUCT
        case Op.DIV:
            text, level = f"{part(node.args[0], PRODUCT)}/{part(node.args[1], POWER)}", PRODUCT
        case Op.POW:
            power = constant(node.args[1])
            exponent = (
                raised(int(power))
                if power is not None and power.denominator == 1
                else f"^{part(node.args[1], ATOM)}"
            )
            text, level = part(node.args[0], ATOM) + exponent, POWER
        case Op.FUNCTION if node.value.isalnum():
            text, level = f"{node.value}({part(node.args[0], SUM)})", ATOM
        case _:
            text, level = f"{{({values.define(to_sympy(node))})}}", ATOM
    return text if level >= least else f"({text})"
