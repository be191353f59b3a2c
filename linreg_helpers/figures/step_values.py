"""The value of a formula in the course's letters, at a figure's points and its line.

Σx² − (Σx)²/m loses all its digits where x lies far from zero. So each x and y is written as its
column's mean plus a deviation, and the formula is multiplied out: SymPy cancels the large parts
exactly. What remains is a polynomial in a few sums, which a moving line does not change.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import sympy

from ..data.dataset import Array
from ..errors import InputError
from ..language import tr
from ..live import Scene, k
from ..live.formula import Expression, Formula, without_noise
from .frame import mean

ROUNDING = 1e-13  # of the terms' sizes: a value that is no larger counts as zero
LAST_DIGITS = 1e-14  # of a letter's size: what a change this small could make zero counts, too


@dataclass(frozen=True)
class Column:
    """Its values are `origin` plus those of the scene's array, or plus those that are `hidden`."""

    drawn: sympy.IndexedBase
    hidden: Array
    origin: float = 0


class StepValues:
    """Defines formulas in a scene. `columns` and `letters` give each name its meaning."""

    def __init__(
        self, scene: Scene, columns: Mapping[str, Column], letters: Mapping[str, Expression]
    ) -> None:
        self.scene, self._columns = scene, columns
        self._drawn = len(scene.start[columns["y"].drawn.name])
        self.count = self._drawn + len(columns["y"].hidden)
        self._letters = {"m": sympy.Integer(self.count), **letters}
        self._sizes: dict[sympy.Symbol, Expression] = {}  # of the letters that are rounded
        self._unsigned: dict[sympy.Symbol, sympy.Symbol] = {}  # for each Σa, its Σ|a|
        self._known: dict[Expression, sympy.Symbol] = {}
        self._deviation = {name: sympy.IndexedBase(f"off_{name}", real=True) for name in columns}
        self._shift = {name: mean(self._at_start(column)) for name, column in columns.items()}
        self._centre = {
            name: self._name(column.origin + self._shift[name]) for name, column in columns.items()
        }
        row = sympy.Dummy(integer=True)
        for name in "xy":
            total = sympy.Sum(self._entry(name, row), (row, 1, self.count))
            self._letters[f"{name}_bar"] = total / self.count

    def set_line(self, w: Expression, h: Expression, usual_slope: float) -> None:
        """Let w and b be those of the line whose height at the origin of x is `h`."""
        rise = w * self._shift["x"]
        slope, above = self._name(w), self._name(h + rise - self._shift["y"])
        self._sizes = {slope: abs(slope) + usual_slope, above: _size(h) + _size(rise)}
        self._letters |= {"w": slope, "b": self._centre["y"] + above - slope * self._centre["x"]}

    def define(self, formula: Expression) -> sympy.Symbol:
        """The scene's name for its value, which is exactly 0 where rounding could explain it."""
        if formula.has(sympy.MatrixExpr):
            raise InputError(tr("A figure can watch lines with sums, but not lines with matrices."))
        formula = formula.replace(sympy.Derivative, sympy.diff)
        indices = {index for total in formula.atoms(sympy.Sum) for index in total.variables}
        return self._value(self._in_scene(formula, indices).replace(_is_separate, self._separate))

    def _in_scene(self, part: Expression, indices: set[sympy.Symbol]) -> Expression:
        if isinstance(part, sympy.Indexed) and part.base.name in self._columns:
            [row] = part.indices
            if row in indices or row in range(1, self._drawn + 1):
                return self._entry(part.base.name, row)
        if isinstance(part, sympy.Symbol | sympy.Indexed) and part not in indices:
            if str(part) not in self._letters:
                raise InputError(tr("{letter} has no value in this figure.", letter=part))
            return self._letters[str(part)]
        if not part.args:
            return part
        return part.func(*(self._in_scene(inner, indices) for inner in part.args))

    def _entry(self, name: str, row: Expression) -> Expression:
        return self._centre[name] + self._deviation[name][row]

    def _separate(self, part: Expression) -> Expression:
        """A sum or a denominator is worked out by itself."""
        if part.is_Pow:
            return self._value(part.base) ** part.exp
        term = part.function
        for row, first, last in part.limits:
            if (first, last) != (1, self.count):
                raise InputError(tr("Each sum must run over all the points, as (i, 1, m) does."))
            pairs = (each.as_independent(row, as_Add=False) for each in _terms(term))
            term = sympy.Add(*(fixed * self._total(varying, row) for fixed, varying in pairs))
        return term

    def _total(self, term: Expression, row: sympy.Symbol) -> Expression:
        if term == 1:
            return self.count
        term = self._from_arrays(term.xreplace({row: k + 1}))
        if term not in self._known:
            total = self._known[term] = self._over_rows(term)
            self._unsigned[total] = self._over_rows(_size(term))
        return self._known[term]

    def _over_rows(self, term: Expression) -> sympy.Symbol:
        hidden = {column.drawn.name: column.hidden for column in self._columns.values()}
        rest, is_sample = Formula([term], self.count - self._drawn), self.count > self._drawn
        if not {*rest.reads} <= ({*hidden} if is_sample else self.scene.names):
            raise InputError(
                tr("This line cannot be watched on these data. Try one with plain sums of powers.")
            )
        drawn = self._name(term, self._drawn)
        return self._name(drawn + rest.scalar(hidden)) if is_sample else drawn

    def _value(self, polynomial: Expression) -> sympy.Symbol:
        terms = _terms(polynomial)
        whole = sympy.Add(*terms)
        if whole not in self._known:
            noise = ROUNDING * sympy.Add(*(_size(term.xreplace(self._unsigned)) for term in terms))
            for letter, size in self._sizes.items():
                if whole.is_polynomial(letter):
                    noise += LAST_DIGITS * size * _size(whole.diff(letter))
            raw, noise = (self._name(self._from_arrays(part)) for part in (whole, noise))
            self._known[whole] = self._name(without_noise(raw, noise))
        return self._known[whole]

    def _from_arrays(self, part: Expression) -> Expression:
        changes = {
            entry: self._columns[name].drawn[entry.indices[0] - 1] - self._shift[name]
            for name, base in self._deviation.items()
            for entry in part.atoms(sympy.Indexed)
            if entry.base == base
        }
        return part.xreplace(changes)

    def _at_start(self, column: Column) -> Array:
        return np.concatenate([self.scene.start[column.drawn.name], column.hidden])

    def _name(self, value: Expression, sum_over: int = 1) -> sympy.Symbol:
        return self.scene.define(f"watched_{len(self.scene.definitions)}", value, sum_over)


def _is_separate(part: Expression) -> bool:
    is_quotient = part.is_Pow and part.exp.is_negative and not part.has(sympy.Indexed)
    return bool(is_quotient) or isinstance(part, sympy.Sum)


def _terms(part: Expression) -> tuple[Expression, ...]:
    return tuple(sympy.Add.make_args(part.expand(power_exp=False, power_base=False, log=False)))


def _size(value: Expression) -> Expression:
    return sympy.Abs(value, evaluate=False)
