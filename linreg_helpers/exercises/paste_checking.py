"""Judges each equation of pasted work alone, against a workbench's loss."""

from contextlib import suppress
from dataclasses import replace

from ..errors import InputError
from ..formula import COURSE, INDICES, FormulaError, Node, Op, Undecided, names_written
from ..language import tr
from ..markup import escaped
from .derivation import Derivation
from .feedback import Feedback
from .labels import LOSSES
from .pasted import Pasted, equations_in
from .rewriting import is_mean

MOST_PASTED = 60  # equations
LONGEST_PASTE = 20_000  # characters


def check_each(bench: Derivation, work: str) -> list[Feedback]:
    """The bench's own lines are used up."""
    pasted = equations_in(work) if len(work) <= LONGEST_PASTE else None
    if pasted is None or len(pasted) > MOST_PASTED:
        raise InputError(
            tr(
                "Paste at most {equations} equations and {characters} characters at a time.",
                equations=MOST_PASTED,
                characters=LONGEST_PASTE,
            )
        )
    told, own_names = [], set()
    left, rows = None, ""  # of the chain that a row beginning with "=" continues
    for each in pasted:
        if not each.text.startswith("="):
            left, rows = None, ""
        rows += each.text
        feedback = _on_its_own(bench, each, left)
        if feedback.status != "accepted" and (name := _name_given(bench, each)):
            as_the_loss = _on_its_own(bench, Pasted("E =" + each.text.partition("=")[2]), None)
            if name in LOSSES and as_the_loss.line and as_the_loss.line.is_aside:
                feedback = as_the_loss
            else:
                own_names.add(name)
        if used := own_names.intersection(_names_in(bench, rows)):
            advice = tr(
                "Your text gives {name} a meaning of its own. State that as the loss or as a "
                "definition, and check again.",
                name=escaped(min(used)),
            )
            feedback = _unchecked(each, advice)
        told.append(feedback)
        with suppress(FormulaError, Undecided):
            last = bench.readings(each.text, INDICES)[0].statements[-1]
            if not (last.continues or last.label or each.is_among_words):
                left = last.sides[0]
    return told


def _on_its_own(bench: Derivation, pasted: Pasted, left: Node | None) -> Feedback:
    if pasted.is_among_words:
        return _unchecked(pasted, tr("It stands among words. Put dollar signs round the formula."))
    if pasted.text.startswith("=") and left is None:
        return _unchecked(pasted, tr("The left side that it continues could not be read."))
    feedback = _judged(bench, pasted.text, left)
    may_be_listed = pasted.text.startswith("- ") and not pasted.is_delimited
    if may_be_listed and _judged(bench, pasted.text[2:], left).status != feedback.status:
        advice = tr(
            "The dash may begin a list item, or be a minus sign. Put dollar signs round the "
            "formula."
        )
        return _unchecked(pasted, advice)
    return feedback


def _judged(bench: Derivation, text: str, left: Node | None) -> Feedback:
    first = bench.first_line()
    bench.lines[:] = [replace(first, latex="", left=left or first.left)]
    feedback = bench.check(text)
    if line := feedback.line:
        return replace(feedback, status="accepted", headline=bench.standing(line))
    if feedback.status == "wrong":
        return feedback
    status = "undecided" if feedback.status == "unfinished" else feedback.status
    return replace(feedback, status=status, headline=tr("Not checked."))


def _unchecked(pasted: Pasted, why: str) -> Feedback:
    return Feedback("undecided", tr("Not checked."), (escaped(pasted.text), why))


def _name_given(bench: Derivation, pasted: Pasted) -> str:
    """The left side, if it is a name that the problem does not state, such as J, eᵢ or S_xx.

    The checker would take such a name as most books do, and the writer may not.
    """
    with suppress(FormulaError, Undecided):
        statement = bench.readings(pasted.text, INDICES)[0].statements[0]
        left = statement.sides[0]
        is_customary = left.op == Op.NAMED and not (is_mean(left) or statement.continues)
        if (statement.label or is_customary) and not pasted.is_among_words:
            name = _names_in(bench, pasted.text)[0]
            return "" if name in (*bench.premises.names, "d") else name
    return ""


def _names_in(bench: Derivation, text: str) -> list[str]:
    try:
        return names_written(text, [*COURSE, *bench.premises.names])
    except FormulaError:
        return []
