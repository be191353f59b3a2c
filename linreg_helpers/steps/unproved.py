"""The error for a step that is not proved. A cell shows its verdict in place of a traceback."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ..formula import FormulaError, Names, Node, StepError, equation, readings, which_one
from ..language import tr
from ..proof import Verdict


class UnprovedStep(StepError):
    def __init__(self, verdict: Verdict) -> None:
        if verdict.counterexample:
            example = str(verdict.counterexample).rstrip(".。")
            message = tr("This line does not follow. Take {example}.", example=example)
        else:
            message = tr("This line is not proved. {obstacle}", obstacle=verdict.obstacle)
        super().__init__(message)
        self.verdict, self._is_shown = verdict, False

    def _render_traceback_(self) -> list[str]:
        from IPython.display import display

        if not self._is_shown:  # IPython asks again, for its history
            display(self.verdict)
        self._is_shown = True
        return [tr("This line is not proved, so the cell stops here. Change it, and run it again.")]


def question_about(
    text: str, names: Names, before: Sequence[Node], judge: Callable[[Node], Verdict]
) -> Verdict | None:
    """Asks which was meant, if a refuted line has another reading that would be proved."""
    with suppress(FormulaError):
        first, *others = readings(text, names, before, free="ijkl")
        for other in others:
            sides = [side for statement in other.statements for side in statement.sides]
            if len(sides) <= 2 and judge(equation(*sides) if sides[1:] else sides[0]):
                return Verdict("undecided", obstacle=which_one([first, other]))
    return None
