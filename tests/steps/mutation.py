"""Changes one sign or factor in a checked line, and confirms that the checker refutes it."""

from collections.abc import Iterator
from random import Random

from linreg_helpers.formula import Node, Op, build, latex, number
from linreg_helpers.proof.values.search import search
from linreg_helpers.steps import Step

TERMS = {Op.ADD, Op.EQUATION, Op.MATRIX}
OPEN = TERMS | {Op.MUL, Op.DIV, Op.NEG, Op.GROUP, Op.TRANSPOSE}
OPEN_FIRST = {Op.SUM, Op.POW, Op.DIFF, Op.NORM, Op.ENTRY}  # not limits, exponents or indices


def changed(term: Node) -> list[Node]:
    negated = term.args[0] if term.op == Op.NEG else build(Op.NEG, term)
    return [negated, build(Op.MUL, number(2), term)]


def inner_mutants(node: Node) -> Iterator[Node]:
    if node.op in OPEN | OPEN_FIRST:
        for place, arg in enumerate(node.args if node.op in OPEN else node.args[:1]):
            is_term = node.op in TERMS
            for other in [*(changed(arg) if is_term else []), *inner_mutants(arg)]:
                yield node.with_args(*node.args[:place], other, *node.args[place + 1 :])


def mutants(line: Node) -> list[Node]:
    """The line with one side, term or entry negated or doubled."""
    return [*(changed(line) if line.op != Op.EQUATION else []), *inner_mutants(line)]


def assert_mutants_rejected(step: Step, limit: int | None = 6) -> int:
    """Judge up to `limit` changed lines in the step's place, and return how many were rejected.

    Some changes are harmless: doubling a side that is zero, or a term whose sum vanishes. A changed
    line may therefore pass, but only if exact evaluation, which shares no algebra with the prover,
    finds nothing against it. Every other must be refuted, and at least one is.

    A line that says "= 0" has no sign or
    factor that matters, so it also gets a term added. Steps that claim no check return 0.
    """
    if step.kind not in ("proved", "checked") or step.written is None:
        return 0
    assert step.judge(step.written).status == "proved"
    lines = mutants(step.written)
    Random(0).shuffle(lines)
    rejected = sum(is_rejected(step, line) for line in lines[:limit])
    if not rejected:
        rejected = int(any(is_rejected(step, line) for line in [*lines, shifted(step.written)]))
    assert rejected, f"no change to {step.latex} was rejected"
    return rejected


def shifted(line: Node) -> Node:
    if line.op == Op.EQUATION:
        return line.with_args(line.args[0], shifted(line.args[1]))
    return build(Op.ADD, line, Node(Op.ONES, shape=line.shape))


def is_rejected(step: Step, line: Node) -> bool:
    verdict = step.judge(line)
    if verdict.status == "proved":
        against = search(verdict.claim, [used.line for used in step.using], step.sizes)
        assert against is None, f"{latex(line)} passed, but fails at {against}"
    assert verdict.status != "undecided", f"{latex(line)} is not refuted: {verdict.obstacle}"
    return verdict.status == "refuted"
