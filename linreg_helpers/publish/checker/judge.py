"""The Python side of worker.js. It keeps no answers: each request brings those that it needs."""

import json
from functools import cache
from typing import Any

from ... import exercises
from ...exercises.saved import Answers, Sheet
from ...language import set_language, tr
from ...typeset.prose import prose

MOST_LINES = 60


def reply(message: str) -> str:
    asked = json.loads(message)
    set_language(asked["language"])
    if "lines" in asked:
        return json.dumps(follow(asked["lines"], asked["readings"]))
    sheet = _sheet(json.dumps(asked["recipe"]))
    sheet.answers.read(asked["answers"])
    return json.dumps(sheet.respond(asked["request"]))


@cache
def _sheet(recipe: str) -> Sheet:
    return Sheet(exercises.rebuild(json.loads(recipe)), Answers())


def follow(pasted: str, readings: dict[str, int]) -> dict[str, Any]:
    """The scratch page's verdicts, as far as the first line that is not proved."""
    typed = [(number, text) for number, text in enumerate(pasted.split("\n"), 1) if text.strip()]
    if not 0 < len(typed) <= MOST_LINES:
        summary = tr("Write from 1 to {most} lines.", most=MOST_LINES)
        return {"summary": summary, "status": "unreadable", "lines": []}
    derivation, lines = exercises.scratch(), []
    for number, text in typed:
        feedback = derivation.check(text, readings.get(text))
        shown = feedback._repr_markdown_()
        if feedback.status == "accepted":
            line = derivation.lines[-1]
            brief = rf"$\displaystyle {feedback.reading}$ &emsp; {line.note}"
            notes = feedback.notes if line.is_given else ()
            shown = "\n\n".join([brief, *notes, *feedback.letters])
        choices = [prose(rf"$\displaystyle {latex}$") for latex in feedback.readings]
        verdict = {"status": feedback.status, "html": prose(shown), "choices": choices}
        lines.append({"number": number, "text": text, **verdict})
        if feedback.status != "accepted":
            break
    if feedback.status == "accepted":
        summary = tr("Every line follows from the one before, under the conditions shown.")
    elif feedback.status == "wrong":
        summary = tr("Line {number} is the first that does not follow.", number=number)
    else:
        summary = tr("The check stops at line {number}.", number=number)
    return {"summary": summary, "status": feedback.status, "lines": lines}
