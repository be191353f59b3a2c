"""Puts into words what the checker found about a student's line."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..formula import (
    SCALAR,
    FormulaError,
    Names,
    Node,
    Op,
    ShapeError,
    describe_shape,
    is_zero,
    latex,
    same_shape,
    sketch,
)
from ..language import tr
from ..proof import Condition, Counterexample, Verdict
from .feedback import Feedback, pointed_at, undecided, unfinished
from .slips import Slip, find_slip, find_slip_in_shapes


def provisos(conditions: Sequence[Condition]) -> tuple[str, ...]:
    return tuple(tr("This holds provided that {condition}.", condition=c) for c in conditions)


def explained(slip: Slip | None) -> tuple[str, ...]:
    return (slip.explanation,) if slip else ()


def _two_values(example: Counterexample) -> str:
    before, after = (rf"$\displaystyle {working}$" for working in example.workings)
    setting = tr("Take {values}.", values=example.setting) if example.setting else ""
    first = tr("The line before: {working}", working=before)
    second = tr("This line: {working}", working=after)
    return f"{setting}\n\n- {first}\n- {second}"


def rejection(verdict: Verdict, line: Node, right: Sequence[Node]) -> Feedback:
    """The feedback on a line that was not proved. `right` holds lines that would have been."""
    if verdict.counterexample is None:
        return undecided(verdict.obstacle)
    slip = find_slip(line, right)
    if line.op == Op.EQUATION:
        headline = tr("This does not say the same as the line before.")
        example = verdict.counterexample._repr_markdown_()
    else:
        headline = tr("This is not equal to the line before.")
        example = _two_values(verdict.counterexample)
    return Feedback("wrong", headline, (*explained(slip), example), slip=slip)


def require_shape(line: Node, wanted: Node) -> None:
    """A typed 0 has whatever shape is wanted."""
    if line.op != Op.EQUATION and not is_zero(line) and not same_shape(line.shape, wanted.shape):
        shape = describe_shape(line.shape)
        if wanted.shape == SCALAR:
            raise ShapeError(tr("This is {shape}, but a single number is needed.", shape=shape))
        raise ShapeError(
            tr(
                "This is {shape}, but {wanted} is needed.",
                shape=shape,
                wanted=describe_shape(wanted.shape),
            )
        )


def sketched(text: str, names: Names, context: Sequence[Node]) -> str:
    """The LaTeX of a line whose shapes do not fit, where it has any."""
    with suppress(FormulaError):
        return sketch(text, names, context)
    return ""


def misshapen(error: ShapeError, answer: Any, right: Sequence[Node], names: Names) -> Feedback:
    """SymPy's own spelling of an object is text that the parser reads."""
    slip = find_slip_in_shapes(str(answer), right, names)
    notes = (*explained(slip), pointed_at(error))
    if any("n" in side for line in right for part in line.walk() for side in part.shape):
        notes += (tr("Here $n$ stands for $d + 1$, the number of weights."),)
    return Feedback(
        "wrong", tr("This cannot be right."), notes, sketched(str(answer), names, right), slip
    )


def syntax_for(lines: Sequence[Node]) -> str:
    parts = [part for line in lines for part in line.walk()]
    if any(part.op == Op.TRANSPOSE for part in parts):
        return tr(
            r"Type as on paper: `X^T Y`, `A^-1`, `I`, `lambda`, and `w_hat` for "
            r"$\hat{\boldsymbol{w}}$. Enter checks it."
        )
    return tr(
        r"Type as on paper: `2 w sum(x_i^2)`, `1/m`, `xbar` for $\bar{x}$, and Greek letters by "
        "name. Enter checks it."
    )


def on_the_board(lines: Sequence[Node]) -> str:
    """A chain of equal expressions, or of equivalent equations, in Markdown."""
    texts = [latex(line) for line in lines]
    if lines[0].op != Op.EQUATION:
        texts = [f"{texts[0]} = {texts[1]}", *(f"= {text}" for text in texts[2:])]
    return "\n\n".join(f"$${text}$$" for text in texts)


def needs_equation() -> Feedback:
    note = tr("Write a whole equation, with a left side, an equals sign and a right side.")
    return Feedback("unfinished", tr("An equation is needed here."), (note,))


def only_a_part(checked: str) -> Feedback:
    """A right answer, with more beside it that is neither asked for nor proved."""
    note = tr(
        "{formula} is right. The rest of your line cannot be checked here: leave it out.",
        formula=f"${checked}$",
    )
    return Feedback("unfinished", tr("Right as far as it was checked."), (note,))


def unchecked_name(name: str) -> Feedback:
    note = tr(
        "What follows {name} is true. But {name} has a meaning of its own in this course, and "
        "this exercise does not define it. Leave it out.",
        name=name,
    )
    return Feedback("unfinished", tr("Right as far as it was checked."), (note,))


def meaningless(letter: Node) -> Feedback:
    note = tr(
        "{letter} has no meaning in this exercise. Write the line without it.",
        letter=f"${latex(letter)}$",
    )
    return undecided(note)


def one_at_a_time() -> Feedback:
    note = tr("Type one answer by itself. Only equalities are checked here.")
    return Feedback("unfinished", tr("It is not clear which part is your answer."), (note,))


def as_a_row() -> Feedback:
    note = tr(
        "This is the transpose of the right gradient. Some books write gradients as rows; here "
        "they are columns. Transpose yours."
    )
    return unfinished(note)
