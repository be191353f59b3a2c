"""The scratch page's verdicts, as far as the first line that is not proved."""

from typing import Any

from ...language import tr
from ...markup import escaped
from ...typeset.prose import prose
from ..feedback import Feedback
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
        lines.append(_line_on_the_page(derivation, line, picks.get(line.text)))
        if (status := lines[-1]["status"]) == "wrong":
            summary = tr("Line {number} is the first that does not follow.", number=line.number)
        elif status not in ("accepted", "words"):
            summary = tr("The check stops at line {number}.", number=line.number)
        else:
            if status == "accepted" and derivation.lines[-1].is_supposed:
                supposed.append(str(line.number))
            continue
        return {"summary": summary, "status": status, "lines": lines}
    summary = tr("Every line follows from the one before, under the conditions shown.")
    if supposed:
        caveat = tr("Taken as given, and not proved: line {lines}.", lines=", ".join(supposed))
        summary = f"{summary} {caveat}"
    return {"summary": summary, "status": "accepted", "lines": lines}


def _line_on_the_page(derivation: Scratch, line: PastedLine, pick: Any) -> dict[str, Any]:
    status, paragraphs, choices = "words", [], []
    if line.is_tangled:
        status = "unreadable"
        paragraphs.append(
            tr("Words and formulas are mixed here. Put each equation on a line of its own.")
        )
    elif formula := line.formula:
        if pick == GIVEN and (supposition := next(derivation.suppositions(formula), None)):
            feedback = derivation.suppose(supposition)
        else:
            feedback = derivation.check(formula, pick)
        status, paragraphs = feedback.status, _in_brief(feedback)
        for place, latex in enumerate(feedback.readings):
            choices.append(_button(place, rf"$\displaystyle {latex}$ {tr('I mean this')}"))
        if status in ("wrong", "undecided") and any(derivation.suppositions(formula)):
            choices.append(_button(GIVEN, tr("It is a new equation: take it as given")))
    if line.aside:
        paragraphs.append(tr("Not checked: “{words}”", words=escaped(line.aside)))
    return {
        "number": line.number,
        "text": line.text,
        "status": status,
        "html": prose("\n\n".join(paragraphs)),
        "choices": choices,
    }


def _in_brief(feedback: Feedback) -> list[str]:
    """An accepted line needs no headline."""
    if not feedback.line:
        return [feedback._repr_markdown_()]
    formula = rf"$\displaystyle {feedback.reading}$ &emsp; {feedback.line.note}"
    notes = feedback.notes if feedback.line.is_given else ()
    return [formula, *notes, " ".join(feedback.letters)]


def _button(pick: int | str, label: str) -> dict[str, Any]:
    return {"pick": pick, "html": prose(label)}
