"""A SymPy expression as one line of code that Python and JavaScript both run.

The code holds numbers, arithmetic, comparisons and calls of `operations`, and never a user's text.
The two languages differ only in how they write the function inside a sum or a search.
"""

import math
from collections.abc import Mapping

import sympy
from sympy.logic.boolalg import BooleanAtom, BooleanFunction

from ..errors import InputError
from ..language import tr

_SAME_NAME = "acos acosh asin asinh atan atan2 atanh cos cosh exp floor log sign sin sinh tan tanh"
_PLAINER = "Piecewise floor cos sin atan acos exp log"
CALLS = {getattr(sympy, name): name for name in _SAME_NAME.split()} | {
    sympy.Abs: "abs",
    sympy.ceiling: "ceil",
    sympy.Mod: "mod",
    sympy.Max: "max",
    sympy.Min: "min",
    sympy.And: "all",
    sympy.Or: "any",
    sympy.ITE: "where",
}
# Any other function is drawn if SymPy can rewrite it with one of these, as it can sec with cos.
PLAINER = [getattr(sympy, name) for name in _PLAINER.split()]
Scope = Mapping[str, str]  # the code for each variable that a sum or a search binds, by name


class Lowest(sympy.Function):
    """`Lowest(height, place, low, high)` is the `place` in that range where `height` is least."""


class Least(sympy.Function):
    """The same search as `Lowest`, for the height that it finds."""


class Writer:
    """Writes code, in which v0, v1, … stand for the values that `reads` names."""

    def __init__(self) -> None:
        self.reads: list[str] = []

    def write(self, part: sympy.Basic, scope: Scope) -> str:
        def each(parts: tuple[sympy.Basic, ...]) -> list[str]:
            return [self.write(inner, scope) for inner in parts]

        if type(part) in CALLS:
            return f"{CALLS[type(part)]}({', '.join(each(part.args))})"
        match part:
            case sympy.Symbol() | sympy.IndexedBase():
                return scope.get(part.name) or self._read(part.name)
            case sympy.Number() | sympy.NumberSymbol():
                return _literal(float(part))
            case BooleanAtom():
                return "1" if part else "0"
            case sympy.Indexed(rank=1):
                return "entry({}, {})".format(*each(part.args))
            case sympy.Add():
                return f"({' + '.join(each(part.args))})"
            case sympy.Mul():
                return self._product(part.args, scope)
            case sympy.Pow():
                return self._power(part.base, part.exp, scope)
            case sympy.Rel():
                return f"({f' {part.rel_op} '.join(each(part.args))})"
            case sympy.Piecewise():
                cases = ["where({1}, {0}, ".format(*each(case.args)) for case in part.args]
                return "".join(cases) + "NaN" + ")" * len(cases)
            case sympy.Sum(args=(term, limits)) if not term.has(sympy.Sum):
                index, first, last = limits
                ends = self.write(first, {}), self.write(last, {})
                return self._binding("total", term, index, ends, scope)
            case Lowest() | Least():
                height, place, low, high = part.args
                ends = self.write(low, {}), self.write(high, {})
                return self._binding(type(part).__name__.lower(), height, place, ends, scope)
            case sympy.Not(args=(condition,)):
                return f"where({self.write(condition, scope)}, 0, 1)"
            case BooleanFunction():
                return self.write(part.to_nnf(), scope)
            case sympy.Function():
                for plainer in (part.rewrite(form) for form in PLAINER):
                    if not plainer.has(part.func, sympy.I):
                        return self.write(plainer, scope)
        raise InputError(
            tr(
                "A figure cannot draw {part}. It can draw real arithmetic, powers, exp, log,"
                " trigonometric functions, Abs, Min, Max, Piecewise and single sums.",
                part=part,
            )
        )

    def _read(self, name: str) -> str:
        if name not in self.reads:
            self.reads.append(name)
        return f"v{self.reads.index(name)}"

    def _product(self, factors: tuple[sympy.Expr, ...], scope: Scope) -> str:
        """Divides where SymPy multiplies by a reciprocal, which would round twice."""
        above, below = [], []
        for factor in factors:
            if factor.is_Rational and factor.q != 1:
                above.append(_literal(float(factor.p)))
                below.append(_literal(float(factor.q)))
            elif factor.is_Pow and factor.exp.is_Number and factor.exp.is_negative:
                below.append(self._power(factor.base, -factor.exp, scope))
            else:
                above.append(self.write(factor, scope))
        return f"({' / '.join([' * '.join(above) or '1.0', *below])})"

    def _power(self, base: sympy.Expr, exponent: sympy.Expr, scope: Scope) -> str:
        """An odd root of a negative number is the real one. An even one is undefined."""
        code = self.write(base, scope)
        plain = {1: "{}", 2: "square({})", sympy.S.Half: "sqrt({})", -1: "(1.0 / {})"}
        if exponent in plain:
            return plain[exponent].format(code)
        if exponent.is_Rational and exponent.q % 2 and exponent.q > 1:
            size = f"power(abs({code}), {self.write(exponent, scope)})"
            return f"(sign({code}) * {size})" if exponent.p % 2 else size
        return f"power({code}, {self.write(exponent, scope)})"

    def _binding(
        self, call: str, body: sympy.Expr, bound: sympy.Symbol, ends: tuple[str, str], scope: Scope
    ) -> str:
        name = f"u{len(scope)}"
        code = self.write(body, {**scope, bound.name: name})
        return f"{call}(({name}) => {code}, {', '.join(ends)})"


def _literal(value: float) -> str:
    if math.isnan(value):
        return "NaN"
    text = repr(abs(value)) if math.isfinite(value) else "Infinity"
    return f"(-{text})" if value < 0 else text
