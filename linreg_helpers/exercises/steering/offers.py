"""The moves that may change a line, each with a short name and the reason that a hint gives."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import gcd
from types import SimpleNamespace
from typing import Any, NamedTuple

import sympy as sp

from ... import symbols
from ...formula import SCALAR, Node, Op, build, equation, is_zero, latex
from ...language import tr
from ...steps import moves
from ...steps.minimum.losses import degree
from ...steps.move import Move
from ...steps.moves.algebra import each, factors, negated, number_and_matrices, terms
from ..rewriting import at_every_place, is_mean, written_out
from .translation import Translation


@dataclass(frozen=True)
class Offer:
    """The texts are Markdown with `$…$`. The key is kept in answers files, so it never changes."""

    key: str
    name: str
    why: str
    reason: str
    carry_out: Callable[[], Node]  # gives the new line, or the old one if it does not apply
    head: Node | None = None  # the left side, if it begins to work out an expression
    part: Node | None = None  # the unknown whose derivative it turns to
    cited: tuple[Node, ...] = ()

    @cached_property
    def result(self) -> Node | None:
        try:
            return self.carry_out()
        except Exception:  # SymPy has many ways to refuse a line that a move was not made for
            return None


class Fact(NamedTuple):
    """That `old` equals `new`, as the equation `source` says."""

    old: Node
    new: Node
    source: Node
    number: str = ""  # of that equation, if it has one


def mention(*trees: Node) -> str:
    return ", ".join(f"${latex(tree)}$" for tree in trees)


def key_of(action: str, letter: Node) -> str:
    return f"{action} {letter.value}"


def letters_in(tree: Node) -> list[Node]:
    """The single numbers that have a letter, such as w, b and λ."""
    return [*dict.fromkeys(p for p in tree.walk() if p.op == Op.SYMBOL and p.shape == SCALAR)]


def sums_in(tree: Node) -> list[Node]:
    return [part for part in tree.shown() if part.op == Op.SUM]


@dataclass(frozen=True)
class Offers:
    """The moves for one line. Each is carried out only when its result is asked for."""

    line: Node
    translation: Translation
    unknowns: Sequence[Node] = ()
    facts: Sequence[Fact] = ()

    def __iter__(self) -> Iterator[Offer]:
        parts = list(self.line.shown())
        derivatives = [part for part in parts if part.op == Op.DIFF]
        if any(part.op == Op.MATRIX for part in parts):
            return
        if names := [part for part in parts if part.op == Op.NAMED and not is_mean(part)]:
            shown = mention(*dict.fromkeys(names))
            name, reason = tr("Write out {names}", names=shown), tr("Use the definition.")
            why = tr("The other moves need to see what is inside it.")
            yield Offer("write_out", name, why, reason, partial(written_out, self.line))
        elif any(derivative.args[1].shape != SCALAR for derivative in derivatives) or (
            derivatives and self.translation.has_matrices
        ):
            yield from self._for_gradients()
        elif derivatives:
            yield from self._for_derivatives()
        else:
            if self.line.op == Op.EQUATION:
                yield from self._for_equations()
            yield from map(self._substitution, self.facts)
            yield from self._for_brackets()
            yield from self._for_sums()
            yield from self._for_noise()

    def _offer(self, key: str, name: str, why: str, move: Move, *letters: Node) -> Offer:
        """The move is given the letters as SymPy has them, and its reason as they are written."""

        def carry_out() -> Node:
            told = move(*map(self.translation.sympy, letters)) if letters else move
            return self.translation.after(told, self.line)

        return Offer(key, name, why, (move(*letters) if letters else move).reason, carry_out)

    def _own(self, key: str, name: str, why: str, reason: str, move: Callable[..., Any]) -> Offer:
        return Offer(key, name, why, reason, partial(self.translation.after, move, self.line))

    def _for_derivatives(self) -> Iterator[Offer]:
        def termwise(derivative: sp.Derivative) -> sp.Expr:
            function, by = derivative.expr, derivative.variables[0]
            is_simple = degree(function, [by]) < 2 and not function.has(sp.Sum)
            return derivative if is_simple else moves.differentiate(by)(function).rhs

        yield self._own(
            "term_by_term",
            tr("Differentiate term by term"),
            tr("The derivative of a sum is the sum of the derivatives."),
            tr("The derivative of a sum is the sum of the derivatives."),
            partial(each, sp.Derivative, termwise),
        )
        why = tr("The unknown is inside a bracket, so differentiate the outside first.")
        yield self._offer("chain_rule", tr("Chain rule"), why, moves.chain_rule)
        why = tr("What is left to differentiate is simple. The data count as constants.")
        yield self._offer(
            "work_out", tr("Work out the derivative"), why, moves.work_out_derivatives
        )

    def _for_gradients(self) -> Iterator[Offer]:
        """SymPy cannot hold a derivative of matrices in a line, so these act on one at a time."""
        translation = self.translation

        def on_each(change: Callable[[Node, Node], Node]) -> Callable[[], Node]:
            def rule(node: Node) -> Iterator[Node]:
                if node.op == Op.DIFF:
                    yield change(*node.args)

            return partial(at_every_place, self.line, rule)

        def transposed(function: Node, by: Node) -> Node:
            return build(Op.DIFF, self._transposed(function), by)

        def multiplied(function: Node, by: Node) -> Node:
            return build(Op.DIFF, translation.after(moves.multiply_out, function), by)

        def varying(function: Node, by: Node) -> Node:
            move = moves.differentiate(translation.sympy(by))
            return build(Op.DIFF, translation.after(lambda f: move(f).rhs.expr, function), by)

        def by_rules(function: Node, by: Node) -> Node:
            derivative = sp.Derivative(translation.sympy(function), translation.sympy(by))
            return translation.tree(moves.matrix_rules(derivative), function)

        why = tr("The brackets can then be multiplied out.")
        name, reason = tr("Work out the transposes"), moves.transpose_products.reason
        yield Offer("transposes", name, why, reason, on_each(transposed))
        why = tr("Each term is then constant, linear or quadratic, and has a rule of its own.")
        name, reason = tr("Multiply out"), moves.multiply_out.reason
        yield Offer("multiply_out", name, why, reason, on_each(multiplied))
        why = tr("A term without the unknown has the derivative zero.")
        yield Offer("drop_constants", tr("Drop the constant terms"), why, why, on_each(varying))
        why = tr("Each term is linear or quadratic in the unknown.")
        name, reason = tr("Rules for matrix derivatives"), moves.matrix_rules.reason
        yield Offer("matrix_rules", name, why, reason, on_each(by_rules))

    def _transposed(self, tree: Node) -> Node:
        """SymPy works out most transposes as it takes the line in."""
        if not any(p.op in (Op.TRANSPOSE, Op.NORM) and p.args[0].args for p in tree.shown()):
            return tree
        return self.translation.tree(moves.transpose_products(self.translation.sympy(tree)), tree)

    def _for_equations(self) -> Iterator[Offer]:
        left, right = self.line.args
        if is_zero(right) and (divisor := self._common_factor(left)):
            name = tr("Divide by {divisor}", divisor=mention(divisor))
            why = tr("Every term has this factor, and the right side stays zero.")
            yield self._offer("divide", name, why, moves.divide_by, divisor)
        if left.shape[1] != SCALAR[1]:
            why = tr("The unknown is a column, and this equation is a row.")
            name = tr("Transpose both sides")
            yield self._offer("transpose_sides", name, why, moves.transpose_both_sides)
            return
        in_sums = {part for total in sums_in(self.line) for part in total.walk()}
        for unknown in self.unknowns:
            if unknown in self.line.walk() and unknown not in in_sums:
                yield from self._for_unknown(unknown)

    def _common_factor(self, side: Node) -> Node | None:
        """The number, and the power of m, that all the terms share."""
        try:
            parts = terms(self.translation.sympy(side))
        except Exception:  # as in `Offer.result`
            return None
        numbers = [number_and_matrices(part)[0] for part in parts]
        coefficients = [each.as_coeff_Mul()[0] for each in numbers]
        common = sp.Rational(gcd(*(c.p for c in coefficients)), gcd(*(c.q for c in coefficients)))
        common *= -1 if all(each < 0 for each in coefficients) else 1
        for power in (symbols.m, 1 / symbols.m):
            common *= power if all(power in factors(each) for each in numbers) else 1
        return None if common in (0, 1) else self.translation.tree(common, side)

    def _for_unknown(self, unknown: Node) -> Iterator[Offer]:
        (left, right), shown = self.line.args, mention(unknown)
        left_terms = left.bare.args if left.bare.op == Op.ADD else (left.bare,)
        is_apart = unknown not in right.walk() and all(unknown in t.walk() for t in left_terms)
        if is_apart and left.bare == unknown:
            return
        if is_apart and left_terms[1:]:
            name = tr("Factor out {unknown}", unknown=shown)
            why = tr("It is in every term on the left, and must appear only once.")
            yield self._offer(key_of("gather", unknown), name, why, moves.gather, unknown)
        elif is_apart and not self.translation.has_matrices:
            name = tr("Divide to isolate {unknown}", unknown=shown)
            why = tr("Only a factor is left beside it.")
            yield self._offer(key_of("isolate", unknown), name, why, moves.isolate, unknown)
        elif is_apart and _last_factor(left) == unknown:
            name = tr("Multiply by the inverse")
            why = tr("One cannot divide by a matrix, but its inverse undoes it.")
            yield self._offer(key_of("isolate", unknown), name, why, moves.multiply_by_inverse)
        if not is_apart or not self._is_linear_term(left_terms, unknown):
            name = tr("Move only the {unknown} terms to the left", unknown=shown)
            why = tr("To solve for it, separate it from everything else.")
            reason = moves.move_across(unknown).reason

            def across(line: sp.Eq) -> sp.Eq:
                return _squares_positive(moves.move_across(self.translation.sympy(unknown))(line))

            yield self._own(key_of("move_across", unknown), name, why, reason, across)

    @staticmethod
    def _is_linear_term(left_terms: Sequence[Node], unknown: Node) -> bool:
        """Whether no bracket holds the unknown together with something else."""
        inner = (part for term in left_terms for part in term.shown() if part.op == Op.ADD)
        return not any(unknown in bracket.walk() for bracket in inner)

    def _substitution(self, fact: Fact) -> Offer:
        def carry_out() -> Node:
            sides = self.translation.sympy(written_out(equation(fact.old, fact.new))).args
            return self.translation.after(moves.substitute(SimpleNamespace(sides=sides)), self.line)

        old = mention(fact.old)
        cited = f"({fact.number})" if fact.number else ""
        name = (
            tr("Substitute {result}", result=cited)
            if cited
            else tr("Substitute for {old}", old=old)
        )
        why = tr("That removes {old} from the line.", old=old)
        reason = tr("Substitute {result}.", result=cited or mention(equation(fact.old, fact.new)))
        return Offer(
            substitution_key(fact, self.facts), name, why, reason, carry_out, cited=(fact.source,)
        )

    def _for_brackets(self) -> Iterator[Offer]:
        why = tr("Like terms can then be seen, and collected.")
        name, reason = tr("Work out the transposes"), moves.transpose_products.reason
        yield Offer("transposes", name, why, reason, partial(self._transposed, self.line))
        yield self._offer("multiply_out", tr("Multiply out"), why, moves.multiply_out)

    def _for_sums(self) -> Iterator[Offer]:
        sums = sums_in(self.line)
        why = tr("A factor without the index is the same in every term, so it can leave the sum.")
        yield self._offer("constants_out", tr("Take constants out"), why, moves.constants_out)
        centred = [total for total in sums if any(map(is_mean, total.shown()))]
        if letters := [*dict.fromkeys(letter for total in centred for letter in letters_in(total))]:
            name = tr("Collect {unknowns} inside the sum", unknowns=mention(*letters))
            why = tr("That keeps each difference from a mean in its bracket.")
            yield self._offer("gather_inside", name, why, moves.gather, *letters)
        why = tr("With one sum for each term, the constants can leave their sums.")
        yield self._offer("split_sums", tr("Split the sum"), why, moves.split_sums)
        why = tr("Deviations from the mean sum to zero.")
        if centred:
            yield self._offer("drop_zero_sums", tr("Drop the zero sum"), why, moves.drop_zero_sums)
            yield self._offer("centre", tr("Centre the other factor"), why, moves.centre)
        why, reason = tr("A sum is $m$ times a mean, which is shorter."), moves.with_means.reason
        both, only_x = moves.with_means(symbols.x, symbols.y), moves.with_means(symbols.x)
        yield self._own("with_means", tr("Use the means"), why, reason, _in_numerators(both))
        if any(part.op == Op.DIV and sums_in(part.args[1]) for part in self.line.shown()):
            name = tr(r"Use only $\bar{x}$")
            yield self._own("with_x_mean", name, why, reason, _in_numerators(only_x))
        yield self._offer("means_as_sums", tr("Write means as sums"), "", moves.means_as_sums)
        yield self._offer("join_sums", tr("Join the sums"), "", moves.join_sums)
        yield self._offer("factorise", tr("Factorise in the sum"), "", moves.factorise)

    def _for_noise(self) -> Iterator[Offer]:
        why = tr("Only the noise is random.")
        name = tr("Take the expectation inside")
        yield self._offer("expectation_inside", name, why, moves.expectation_inside)
        yield self._offer(
            "variance_inside", tr("Take the variance inside"), why, moves.variance_inside
        )


def substitution_key(fact: Fact, facts: Sequence[Fact]) -> str:
    is_letter = fact.old.op == Op.SYMBOL
    return key_of("substitute", fact.old) if is_letter else f"substitute {facts.index(fact) + 1}"


def _squares_positive(line: sp.Eq) -> sp.Eq:
    """So that a result has Σxᵢ² − x̄Σxᵢ as its denominator, and not the negative of that."""
    squares = [t for t in terms(line.lhs) if any(s.function.has(sp.Pow) for s in t.atoms(sp.Sum))]
    if squares and all(term.could_extract_minus_sign() for term in squares):
        return sp.Eq(*map(negated, line.args), evaluate=False)
    return line


def _last_factor(product: Node) -> Node:
    is_product = product.bare.op in (Op.MUL, Op.NEG)
    return _last_factor(product.bare.args[-1]) if is_product else product.bare


def _in_numerators(move: Move) -> Callable[[sp.Basic], sp.Basic]:
    """A quotient of sums stays one fraction, and keeps its denominator."""

    def moved(line: sp.Basic) -> sp.Basic:
        if isinstance(line, sp.Eq):
            return sp.Eq(*map(moved, line.args), evaluate=False)
        numerator, denominator = sp.fraction(line)
        return move(numerator) / denominator if denominator.has(sp.Sum) else move(line)

    return moved
