"""A derivation with several unknowns has one part for each: its derivative, set to zero."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...formula import Node, Op, build
from ...language import tr
from ..line import Line
from .offers import Offer, Offers, key_of, mention
from .translation import Translation


def last_of(lines: Sequence[Line], unknown: Node) -> Line | None:
    return next((line for line in reversed(lines) if line.part == unknown), None)


def turning_to(slope: Node, lines: Sequence[Line], translation: Translation) -> Iterator[Offer]:
    """The move that begins the part of the derivative `slope`, or that returns to it."""
    unknown, last = slope.args[1], last_of(lines, slope.args[1])
    key = key_of("differentiate", unknown)
    if last is not None and last is not lines[-1]:
        name = tr("Return to {derivative}", derivative=mention(slope))
        why = tr("That equation is not used up yet.")
        reason = tr("From {derivative}, as far as it was taken.", derivative=mention(slope))
        yield Offer(
            key_of("return", unknown), name, why, reason, lambda: last.subject, last.head, unknown
        )
    elif last is None or any(
        line.typed for line in takewhile(lambda line: line.move != key, reversed(lines))
    ):
        # Moves keep an equation whole, but a typed line may say less, and so lead nowhere.
        name = tr("Differentiate with respect to {unknown}", unknown=mention(unknown))
        why = tr("At the minimum, the derivative with respect to each unknown is zero.")
        reason = tr("Differentiate with respect to {unknown}.", unknown=mention(unknown))
        yield Offer(
            key, name, why, reason, lambda: _termwise(lines, unknown, translation), slope, unknown
        )


def _termwise(lines: Sequence[Line], unknown: Node, translation: Translation) -> Node:
    """The derivative of the loss, in the last form that the student gave it."""
    loss = [line for line in lines if line.head == lines[0].head][-1].subject
    whole = build(Op.DIFF, loss, unknown)
    results = (each.result for each in Offers(whole, translation) if each.key == "term_by_term")
    return next(filter(None, results), whole)
