"""A fitted curve as one line of text: exp(w x + θ₀)."""

import re
from typing import Any

import sympy
from sympy.printing.str import StrPrinter

from ..live.formula import Expression
from .written_loss import X


class CurvePrinter(StrPrinter):
    X = sympy.Symbol("~")  # a name that SymPy puts last in a product

    def _print_Symbol(self, symbol: sympy.Symbol) -> str:
        return "x" if symbol == self.X else sympy.pretty(symbol, use_unicode=True)

    def _print_Sum(self, total: sympy.Sum) -> str:
        return f"Σ{self.parenthesize(total.function, 50)}"

    def _print_Indexed(self, entry: sympy.Indexed) -> str:
        return f"{entry.base}{entry.indices[0] if entry.indices[0].is_Integer else 'ᵢ'}"

    def _print_Add(self, total: sympy.Add, order: Any = None) -> str:
        terms = sorted(total.as_ordered_terms(), key=lambda term: not term.has(self.X))
        return str(super()._print_Add(sympy.Add(*terms, evaluate=False), order="none"))

    def doprint(self, curve: Expression) -> str:
        text = (
            super()
            .doprint(curve.xreplace({X: self.X}))
            .replace("**", "^")
            .replace("*", " ")
            .replace("-", "−")
        )
        return re.sub(r"\^([23])\b(?!\.)", lambda power: "²³"[int(power[1]) - 2], text)
