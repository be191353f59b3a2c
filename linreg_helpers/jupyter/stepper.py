"""A derivation that advances and goes back one line at a time."""

from pathlib import Path
from typing import Any

from ..errors import InputError
from ..language import tr
from ..live.display import Live
from ..proof.verdict import condition_text
from ..steps import Step
from ..typeset.mathml import formula
from ..typeset.prose import math_style, prose


class Stepper(Live):
    module = Path(__file__).parent / "browser" / "stepper.js"

    def __init__(self, steps: tuple[Step, ...]) -> None:
        self.steps = steps

    def __repr__(self) -> str:
        return tr("A derivation in {count} lines", count=len(self.steps))

    def fallback(self) -> dict[str, Any]:
        return {"text/markdown": "\n\n".join(step._repr_markdown_() for step in self.steps)}

    def stylesheet(self) -> str:
        return super().stylesheet() + math_style()

    def model(self) -> dict[str, Any]:
        lines = [
            {
                "formula": formula(step.latex, True, getattr(step.previous, "latex", None)),
                "number": f"({step.number})" if step.number else "",
                "reason": prose(step.reason),
                "status": prose(_status(step)),
            }
            for step in self.steps
        ]
        return {"lines": lines, "shown": 1, "back": tr("Back"), "next": tr("Next line")}


def _status(step: Step) -> str:
    """Shorter than in a lesson, and with the conditions standing out."""
    book = [tr("({number}) in the book", number=step.book)] if step.book else []
    conditions = [f"<strong>{condition_text(need)}</strong>" for need in step.needs]
    return " · ".join([step.status_text, *book, *conditions])


def step_through(*steps: Step, since: Step | None = None) -> Stepper:
    """The lines that lead to each of `steps`, from the start of its chain or from `since`."""
    if not steps or not all(isinstance(step, Step) for step in steps):
        raise InputError(tr("Give step_through one or more steps of a derivation."))
    earlier = since.chain[:-1] if since else ()
    lines: dict[str, Step] = {}
    for line in (line for step in steps for line in step.chain if line not in earlier):
        lines.setdefault(line.latex, line)  # one chain may start where another has ended
    return Stepper(tuple(lines.values()))
