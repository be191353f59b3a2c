"""Moves that differentiate."""

import sympy as sp

from ...formula import StepError
from ...language import tr
from ...symbols import b, w, w_hat
from ..move import equal, expression_move, move
from .algebra import Bracket, added, chained, each, expanded, number_and_matrices, terms


@expression_move
def differentiate(line: sp.Expr, variable: sp.Expr) -> sp.Eq:
    """Differentiate with respect to {variable}, term by term."""
    letters = {*line.free_symbols, variable}
    if (
        not line.has(variable)
        and variable in (w, b, w_hat)
        and w_hat in letters
        and {w, b} & letters
    ):
        raise StepError(tr("ŵ holds w and b. Use the same letters in the line and the derivative."))

    def termwise(part: sp.Expr) -> sp.Expr:
        if part.is_Matrix:
            return sp.Derivative(
                added((t for t in terms(part) if t.has(variable)), like=part), variable
            )
        constant, varying = part.as_independent(variable, as_Add=False)
        if varying.is_Add and (constant.is_number or varying.has(sp.Sum)):
            return constant * sp.Add(*map(termwise, varying.args))
        if isinstance(varying, sp.Sum):
            return constant * sp.Sum(termwise(varying.function), *varying.limits)
        return constant * sp.Derivative(
            varying, variable, evaluate=varying == variable or not varying.has(variable)
        )

    return equal(sp.Derivative(line, variable), termwise(line))


@move
def chain_rule(line: sp.Expr) -> sp.Expr:
    """Chain rule: the derivative of the outer function, times that of the inner function."""

    def rule(pending: sp.Derivative) -> sp.Expr:
        function, variable, stand_in = pending.expr, pending.variables[0], sp.Dummy(real=True)
        insides = [part for part in function.args if part.has(variable)]
        if (
            not (function.is_Pow or function.is_Function)
            or len(insides) != 1
            or variable in insides
        ):
            return pending
        outside = function.xreplace({insides[0]: stand_in}).diff(stand_in)
        return outside.xreplace({stand_in: insides[0]}) * sp.Derivative(insides[0], variable)

    return each(sp.Derivative, rule, line)


@move
def work_out_derivatives(line: sp.Expr) -> sp.Expr:
    """Work out the derivative that remains."""

    def worked_out(pending: sp.Derivative) -> sp.Expr:
        if pending.variables[0].is_Matrix:
            return matrix_rules(pending) if pending.expr.is_Matrix else pending
        value = pending.expr.diff(*pending.variables)
        is_signed = value.could_extract_minus_sign() and not value.is_Add
        return Bracket(value) if is_signed and pending not in terms(line) else value

    return each(sp.Derivative, worked_out, line)


@move
def matrix_rules(line: sp.Expr) -> sp.Expr:
    """Use the rule for a linear term, or for a quadratic one, on each term."""
    if not (isinstance(line, sp.Derivative) and line.variables[0].is_Matrix):
        return line
    z = line.variables[0]

    def rule(term: sp.MatrixExpr) -> sp.MatrixExpr:
        coefficient, parts = number_and_matrices(term)
        parts = [z, z] if [part.args for part in parts] == [(z, 2)] else parts
        middle = chained([part for part in parts if not part.has(z)], z.rows)
        if parts[0] == z.T and parts[-1] == z:
            both = sp.MatAdd(middle, sp.Transpose(middle))
            return 2 * coefficient * z if middle.is_Identity else sp.MatMul(coefficient, both, z)
        return coefficient * (middle.T if parts[-1] == z and term.rows == 1 else middle)

    return added((rule(term) for term in terms(expanded(line.expr)) if term.has(z)), like=z)
