"""What all exercises share: a question, a hint and a solution."""

from threading import RLock
from typing import Any

from ..language import tr
from ..proof import FormulaError
from ..proof.errors import Undecided
from .feedback import Feedback, undecided, unreadable


class Exercise:
    def __init__(self, task: str, question: str, hint: str, solution: str) -> None:
        """`task` names the kind of exercise. The other three are Markdown with `$…$`."""
        self.task, self.question, self.hint, self.solution = task, question, hint, solution
        self.number = ""
        self._lock = RLock()  # the widget's answers may arrive on another thread than a cell's

    def check(self, answer: Any) -> Feedback:
        """The feedback on an answer, given as text or as a SymPy object."""
        try:
            with self._lock:
                return self.judge(answer)
        except FormulaError as error:
            return unreadable(error)
        except Undecided as obstacle:
            return undecided(str(obstacle))

    def judge(self, answer: Any) -> Feedback:
        raise NotImplementedError

    def syntax(self) -> str:
        """One line of Markdown on how to type the answer."""
        return ""

    def __repr__(self) -> str:
        if self.number:
            return tr("Exercise {number}: {task}", number=self.number, task=self.task)
        return tr("Exercise: {task}", task=self.task)

    def fallback(self) -> dict[str, Any]:
        return {"text/markdown": f"**{self!r}**\n\n{self.question}"}

    def _repr_mimebundle_(self, **_: object) -> Any:
        from ..jupyter.exercise import view_of

        return view_of(self)._repr_mimebundle_()
