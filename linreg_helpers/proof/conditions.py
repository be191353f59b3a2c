"""What a proof needs, put into words when it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, assert_never

from ..formula.meanings import reach
from ..formula.operation_table import Op
from ..formula.tree import Node, build, function, inverse_of, number
from ..formula.variables import count_of
from ..language import tr

Kind = Literal[
    "nonzero",
    "positive",
    "nonnegative",
    "invertible",
    "definite",
    "spread",
    "squares",
    "rank",
    "fixed",
    "intercept",
    "line",
]


@dataclass(frozen=True)
class Condition:
    kind: Kind
    formula: str = ""  # LaTeX
    tree: Node | None = field(default=None, compare=False)  # what is positive, or has an inverse

    def __str__(self) -> str:
        formula = f"${self.formula}$"
        entries = f"{self.formula}ᵢ" if len(self.formula) == 1 else f"${{{self.formula}}}_i$"
        match self.kind:
            case "nonzero":
                return rf"${self.formula} \neq 0$"
            case "positive":
                return f"${self.formula} > 0$"
            case "nonnegative":
                return rf"${self.formula} \geq 0$"
            case "invertible":
                return tr("{matrix} is invertible", matrix=formula)
            case "definite":
                return tr("{matrix} is positive definite", matrix=formula)
            case "spread":
                return tr("the {entries} are not all equal", entries=entries)
            case "squares":
                return tr("the {entries} are not all zero", entries=entries)
            case "rank":
                return tr("XᵀX is invertible (rank X = d + 1)")
            case "fixed":
                return tr("there is nothing random in {symbols}", symbols=formula)
            case "intercept":
                return tr("the last column of X is all ones")
            case "line":
                return tr("there is one feature (d = 1)")
            case _:
                assert_never(self.kind)


def condition_text(condition: Condition) -> str:
    return tr("provided that {condition}", condition=condition)


def guards(conditions: Sequence[Condition]) -> list[Node]:
    """For each condition a formula that has a value exactly where the condition holds."""
    found = []
    for condition in conditions:
        if condition.tree is None:
            continue
        if condition.kind in ("positive", "nonnegative"):
            guard = function("log" if condition.kind == "positive" else "sqrt", condition.tree)
        else:
            guard = inverse_of(condition.tree)
        for name in sorted(guard.free):
            last = count_of(reach(guard, name) or ("m",))
            guard = build(Op.SUM, guard, number(1), last, value=name)
        found.append(guard)
    return found


def merged(conditions: Sequence[Condition]) -> tuple[Condition, ...]:
    """Each once, without those that another implies, and all that is not random in one."""
    conditions = [
        replace(c, kind="positive")
        if c.kind == "nonnegative" and Condition("nonzero", c.formula) in conditions
        else c
        for c in conditions
    ]
    weaker: dict[Kind, tuple[Kind, ...]] = {
        "spread": ("squares",),
        "positive": ("nonzero", "nonnegative"),
        "definite": ("invertible",),
    }
    implied = {Condition(kind, c.formula) for c in conditions for kind in weaker.get(c.kind, ())}
    kept = [c for c in dict.fromkeys(conditions) if c not in implied and c.kind != "fixed"]
    fixed = [name for c in conditions if c.kind == "fixed" for name in c.formula.split(", ")]
    return (*kept, Condition("fixed", ", ".join(dict.fromkeys(fixed)))) if fixed else tuple(kept)
