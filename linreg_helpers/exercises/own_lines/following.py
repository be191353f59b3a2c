"""The scratch page's verdicts, as far as the first line that is not proved."""

from typing import Any

from ...language import tr
from ...markup import escaped
from ...proof import Op
from ...typeset.prose import prose
from ..feedback import Line
from .chains import Scratch, scratch
from .pasted import PastedLine, pasted_lines

MOST_LINES = 60
GIVEN = "given"


def follow(pasted: str, picks: dict[str, Any]) -> dict[str, Any]:
    """`picks` has, by a line's text, the number of the reading that was meant, or `GIVEN`."""
    typed = pasted_lines(pasted)
    if len(typed) > MOST_LINES or not any(line.formula or line.is_tangled for line in typed):
        summary = tr("Write from 1 to {most} lines.", most=MOST_LINES)
        return {"summary": summary, "status": "unreadable", "lines": []}
    derivation, lines, supposed = scratch(), [], []
    for line in typed:
        lines.append(_verdict(derivation, line, picks.get(line.text)))
        if (status := lines[-1]["status"]) == "wrong":
            summary = tr("Line {number} is the first that does not follow.", number=line.number)
        elif status not in ("accepted", "words"):
            summary = tr("The check stops at line {number}.", number=line.number)
        else:
            if status == "accepted" and _is_supposed(derivation.lines[-1]):
                supposed.append(str(line.number))
            continue
        return {"summary": summary, "status": status, "lines": lines}
    summary = tr("Every line follows from the one before, under the conditions shown.")
    if supposed:
        caveat = tr("Taken as given, and not proved: line {lines}.", lines=", ".join(supposed))
        summary = f"{summary} {caveat}"
    return {"summary": summary, "status": "accepted", "lines": lines}


def _is_supposed(line: Line) -> bool:
    return line.is_given and line.tree.op == Op.EQUATION


def _verdict(derivation: Scratch, line: PastedLine, pick: Any) -> dict[str, Any]:
    status, parts = "words", []
    choices: list[tuple[int | str, str]] = []
    if line.is_tangled:
        status = "unreadable"
        parts = [tr("Words and formulas are mixed here. Put each equation on a line of its own.")]
    elif formula := line.formula:
        equations = derivation.as_equations(formula)
        if pick == GIVEN and equations:
            feedback = derivation.assume(equations[0])
        else:
            feedback = derivation.check(formula, pick)
        status, parts = feedback.status, [feedback._repr_markdown_()]
        if feedback.line:
            brief = rf"$\displaystyle {feedback.reading}$ &emsp; {feedback.line.note}"
            parts = [
                brief,
                *(feedback.notes if feedback.line.is_given else ()),
                " ".join(feedback.letters),
            ]
        choices = [
            (place, rf"$\displaystyle {latex}$ {tr('I mean this')}")
            for place, latex in enumerate(feedback.readings)
        ]
        if status in ("wrong", "undecided") and equations:
            choices.append((GIVEN, tr("It is a new equation: take it as given")))
    if line.aside:
        parts.append(tr("Not checked: “{words}”", words=escaped(line.aside)))
    return {
        "number": line.number,
        "text": line.text,
        "status": status,
        "html": prose("\n\n".join(parts)),
        "choices": [{"pick": pick, "html": prose(label)} for pick, label in choices],
    }
