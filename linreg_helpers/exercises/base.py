"""What all exercises share. A view needs nothing but this face."""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from threading import RLock
from typing import Any, NamedTuple

from ..formula import FormulaError, Node, Op, Undecided
from ..language import tr
from .feedback import Feedback, undecided, unreadable
from .forms import CourseForm
from .line import Line
from .own_forms import OwnForm
from .recipes import encoded


class ListedOption(NamedTuple):
    number: int
    text: str  # Markdown
    feedback: Feedback


@dataclass(eq=False, repr=False)
class Exercise:
    """`task` names the kind of exercise. The other texts are Markdown with `$…$`."""

    task: str
    asked: str  # the question in its author's words, without what is added to it
    question: str
    hint: str
    solution: str
    number: str = field(default="", kw_only=True)
    options: tuple[ListedOption, ...] = field(default=(), kw_only=True)  # only of a choice
    lines: list[Line] = field(default_factory=list, init=False)  # only of a derivation
    is_from_bank: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self._lock = RLock()  # the widget's answers may arrive on another thread than a cell's

    def check(self, answer: Any, reading: int | None = None) -> Feedback:
        """The feedback on an answer, given as text or as a SymPy object.

        After "ambiguous", `reading` is the place of the one meant in `.readings`, from 0.
        """
        try:
            with self._lock:
                return self.judge(answer, reading)
        except FormulaError as error:
            return unreadable(error)
        except Undecided as obstacle:
            return undecided(str(obstacle))

    def make(self, key: str) -> Feedback:
        """Make a move in a derivation, by the key under which it is kept in an answers file."""
        return Feedback("undecided", tr("That move does not apply to the last line."))

    def judge(self, answer: Any, pick: int | None) -> Feedback:
        raise NotImplementedError

    def preview(self, text: str) -> str:
        """The LaTeX of the text as it would be read, or "" if it cannot be. Nothing is judged."""
        return ""

    def syntax(self) -> str:
        """One line of Markdown on how to type the answer."""
        return ""

    @property
    def complete(self) -> bool:
        """Whether a derivation has reached its goal."""
        return False

    @property
    def is_leap(self) -> bool:
        """Whether a derivation was finished with no line between its start and its answer."""
        return False

    def summary(self) -> str:
        """The results so far of a derivation that has several, in Markdown."""
        return ""

    def undo(self) -> None:
        """Take back the last accepted line."""
        with self._lock:
            if self.lines[1:]:
                self.lines.pop()

    def reset(self) -> None:
        """Take back every accepted line."""
        with self._lock:
            del self.lines[1:]

    def shown(self) -> Any:
        """The mathematics in the question, which tells apart two questions in the same words."""
        raise NotImplementedError

    def substance(self) -> Any:
        """All that decides which answers are right, with no word of any language."""
        raise NotImplementedError

    @property
    def key(self) -> str:
        """The name under which answers are kept."""
        return self.number or f"q-{_digest([self.asked.split(), self.shown()])}"

    @property
    def fingerprint(self) -> str:
        return _digest(self.substance())

    def recipe(self) -> dict[str, Any]:
        """Plain JSON from which `rebuild` makes this exercise again, unanswered."""
        return {"bank": self.number} if self.is_from_bank else encoded(self)

    def __repr__(self) -> str:
        if self.number:
            return tr("Exercise {number}: {task}", number=self.number, task=self.task)
        return tr("Exercise: {task}", task=self.task)

    @property
    def whole_question(self) -> str:
        """With the equation that a derivation starts from, for a reader who sees no `lines`."""
        starts = [line for line in self.lines[:1] if line.tree.op == Op.EQUATION]
        return "\n\n".join([self.question, *(f"$${line.latex}$$" for line in starts)])

    def fallback(self) -> dict[str, Any]:
        listed = "\n".join(f"{option.number}. {option.text}" for option in self.options)
        parts = [f"**{self!r}**", self.whole_question, listed]
        return {"text/markdown": "\n\n".join(filter(None, parts))}

    def _repr_mimebundle_(self, **_: object) -> Any:
        from ..jupyter.exercise import view_of

        return view_of(self)._repr_mimebundle_()


def _as_json(value: Any) -> Any:
    """What JSON holds of a tree, a fraction or a form."""
    if isinstance(value, Node):
        value = value.meaning
        return [value.op, value.value, *value.args]
    if isinstance(value, CourseForm):
        return [value.rule, value.argument]
    if isinstance(value, OwnForm):
        return value.name
    return getattr(value, "__name__", type(value).__name__) if callable(value) else str(value)


def _digest(value: Any) -> str:
    return sha256(json.dumps(value, default=_as_json).encode()).hexdigest()[:12]
