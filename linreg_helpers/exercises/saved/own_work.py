"""What the open workbench adds to a sheet: the student's own problem, and their pasted work."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from ...errors import InputError
from ...language import tr
from ...typeset.prose import prose
from ..feedback import Feedback
from ..losses import Boxes
from ..workbench import OpenWorkbench
from .attempts import Attempt

OF_PASTING = ("paste", "paste_draft")


def on_the_last_problem(attempts: list[Attempt]) -> list[Attempt]:
    """The latest statement, and the work on it. Stating an earlier problem brings its work back."""
    stated = [attempt for attempt in attempts if attempt.action == "state"][-1:]
    wanted, boxes, kept = Boxes.from_json(stated[0].text) if stated else Boxes(), Boxes(), []
    for attempt in attempts:
        if attempt.action == "state":
            boxes = Boxes.from_json(attempt.text)
        elif boxes == wanted and attempt.action not in OF_PASTING:
            kept.append(attempt)
    return [*stated, *kept]


class OwnWork:
    def __init__(self, bench: OpenWorkbench) -> None:
        self._bench = bench
        self._objection: Feedback | None = None  # to the problem as it is stated
        self._checked: tuple[Any, dict[str, Any]] = None, {}
        self.attempts: list[Attempt] = []  # the latest statement and pasted work

    def catch_up(self, attempts: list[Attempt]) -> list[Attempt]:
        """Pose the problem that was stated last, and return the attempts on it."""
        current = on_the_last_problem(attempts)
        stated = [attempt for attempt in current[:1] if attempt.action == "state"]
        boxes = Boxes.from_json(stated[0].text) if stated else Boxes()
        if boxes != self._bench.boxes:
            self._objection = self._bench.state(boxes)
        self.attempts = [*stated, *[each for each in attempts if each.action in OF_PASTING][-1:]]
        return [] if self._objection is not None else current[len(stated) :]

    @property
    def _pasted(self) -> Attempt | None:
        return next((each for each in self.attempts if each.action in OF_PASTING), None)

    def model(self) -> dict[str, Any]:
        boxes = [
            ("loss", tr("Loss, which is called E"), ""),
            ("unknowns", tr("Unknowns, with commas between them"), ""),
            ("names", tr("Definitions, one on each line (optional)"), "e_i = y_i - w x_i - b"),
            ("using", tr("Assumptions, one on each line (optional)"), "sum(x_i) = 0"),
        ]
        return {
            "boxes": [
                {"name": name, "label": label, "example": text} for name, label, text in boxes
            ],
            "course": asdict(Boxes()),
            "words": {
                "change": tr("Use a loss of your own"),
                "state": tr("Use this loss"),
                "course": tr("Back to the course's loss"),
                "paste": tr("Check work that you have written elsewhere"),
                "work": tr(
                    "Paste Markdown or LaTeX, or type one equation on each line. Each equation is "
                    "checked against the loss above."
                ),
                "check": tr("Check all"),
                "checking": tr("Checking…"),
            },
        }

    def shown(self) -> dict[str, Any]:
        objection, pasted = self._objection, self._pasted
        is_checked = pasted is not None and pasted.action == "paste" and objection is None
        return {
            "stated": self._bench.boxes.as_json(),
            "objection": "" if objection is None else prose(objection._repr_markdown_()),
            "pasted": pasted and pasted.text,
            "checked": self._verdicts(pasted.text) if pasted and is_checked else None,
        }

    def markdown(self) -> list[str]:
        """The pasted work, which the caller shows as code."""
        return [self._pasted.text] if self._pasted and self._pasted.text else []

    def _verdicts(self, text: str) -> dict[str, Any]:
        if self._checked[0] != (asked := (text, self._bench.boxes)):
            try:
                told = self._bench.check_all(text)
                summary = _summary(told)
            except InputError as error:
                told, summary = [], str(error)
            equations = [{"status": f.status, "html": prose(f._repr_markdown_())} for f in told]
            self._checked = asked, {"summary": summary, "equations": equations}
        return self._checked[1]


def _summary(told: list[Feedback]) -> str:
    if not told:
        return tr("No equation was found. An equation needs an equals sign.")
    counts = Counter(map(_kind, told))
    return tr(
        "True for all values: {always}. True at the minimum: {minimum}. False: {false}. "
        "Not checked: {unchecked}.",
        **{kind: counts[kind] for kind in ("always", "minimum", "false", "unchecked")},
    )


def _kind(feedback: Feedback) -> str:
    if feedback.line:
        return "always" if feedback.line.is_aside else "minimum"
    return "false" if feedback.status == "wrong" else "unchecked"
