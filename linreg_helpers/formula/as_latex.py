"""Writes a tree in LaTeX as a teacher would, in the order and grouping that it has."""

import re
from fractions import Fraction
from typing import assert_never

from .operation_table import FUNCTIONS, RANGES, Op
from .shapes import ONE, SCALAR, describe, in_rows
from .tree import Node

GREEK = re.compile(
    "alpha|beta|[Gg]amma|[Dd]elta|epsilon|zeta|eta|[Tt]heta|kappa|[Ll]ambda|mu|nu|xi|pi|rho|[Ss]igma"
    "|tau|[Pp]hi|chi|[Pp]si|[Oo]mega"
)
SILENT = ("vec", "col", "table")


def name_latex(name: str, bold: bool = False) -> str:
    """`w_hat_star` is ŵ*, `x_bar` is x̄, and any other ending is a subscript."""
    name = re.sub(r"^([a-z])(hat|bar|vec|star)(?![a-z])", r"\1_\2", name)
    stem, *endings = re.findall(r"[A-Za-z0-9]+", name) or ["?"]
    if GREEK.fullmatch(stem):
        text = r"\varepsilon" if stem == "epsilon" else f"\\{stem}"
        text = rf"\boldsymbol{{{text}}}" if bold else text
    elif len(stem) > 1:
        text = rf"\mathrm{{{stem}}}"
    elif bold:
        upright = stem.isupper() or "col" in endings  # one entry for each sample, as in Y
        text = rf"\mathbf{{{stem}}}" if upright else rf"\boldsymbol{{{stem}}}"
    else:
        text = stem
    for accent in ("hat", "tilde", "bar"):
        text = rf"\{accent}{{{text}}}" if accent in endings else text
    above = {"star": "^{*}", "plus": "^{+}", "squared": "^{2}"}
    if below := ",".join(e for e in endings if e not in ("hat", "tilde", "bar", *above, *SILENT)):
        text += f"_{{{below}}}" if below.isdigit() else rf"_{{\mathrm{{{below}}}}}"
    text += "'" * name.count("'")
    return text + next((above[ending] for ending in endings if ending in above), "")


def number_latex(value: Fraction) -> str:
    if value.denominator == 1:
        return str(value)
    sign = "-" if value < 0 else ""
    return sign + rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def matrix_latex(rows: list[list[str]]) -> str:
    return r"\begin{pmatrix} " + r" \\ ".join(" & ".join(row) for row in rows) + r" \end{pmatrix}"


def bracket(text: str, pair: str = "()") -> str:
    tall = any(command in text for command in (r"\sum", r"\prod", r"\frac", r"\begin", r"\left"))
    return rf"\left{pair[0]}{text}\right{pair[1]}" if tall else pair[0] + text + pair[1]


def latex(node: Node) -> str:
    args = node.args
    match node.op:
        case Op.NUMBER:
            return node.label or number_latex(node.value)
        case Op.SYMBOL | Op.SIZE | Op.INDEX:
            return name_latex(node.label or node.value, bold=node.shape != SCALAR)
        case Op.IDENTITY:
            side = describe(node.shape).split(" × ")[0]
            return r"\mathbf{I}" + ("" if node.label or side == "n" else f"_{{{side}}}")
        case Op.ONES if node.shape[1] != ONE:
            return ("" if node.shape[0] == ONE else r"\mathbf{1} ") + r"\mathbf{1}^{\mathsf{T}}"
        case Op.ZERO | Op.ONES:
            return r"\mathbf{0}" if node.op == Op.ZERO else r"\mathbf{1}"
        case Op.EQUATION:
            return f"{latex(args[0])} = {latex(args[1])}"
        case Op.ADD:
            first = _operand(args[0]) if args[0].op == Op.ADD else latex(args[0])
            return first + "".join(
                f" - {_operand(term.args[0])}" if term.op == Op.NEG else f" + {_operand(term)}"
                for term in args[1:]
            )
        case Op.NEG:
            return "-" + _operand(args[0])
        case Op.GROUP:
            return latex(node.bare) if _is_fraction(node.bare) else bracket(latex(node.bare))
        case Op.MUL:
            return _product(_factors(node))
        case Op.DIV:
            return rf"\frac{{{latex(args[0].bare)}}}{{{latex(args[1].bare)}}}"
        case Op.POW:
            return f"{_base(args[0])}^{{{latex(args[1].bare)}}}"
        case Op.TRANSPOSE:
            return _base(args[0]) + r"^{\mathsf{T}}"
        case Op.PSEUDOINVERSE:
            return _base(args[0]) + "^{+}"
        case Op.SUM | Op.PRODUCT:
            limits = f"_{{{name_latex(node.value)}={latex(args[1])}}}^{{{latex(args[2])}}}"
            body = args[0]
            inner = _product(_factors(body), nested=True) if body.op == Op.MUL else _operand(body)
            return (r"\sum" if node.op == Op.SUM else r"\prod") + f"{limits} {inner}"
        case Op.ENTRY:
            return _entry(node)
        case Op.ROW:
            return name_latex(node.label, bold=True) + _subscript(args[1:])
        case Op.MATRIX:
            return matrix_latex(in_rows([latex(arg) for arg in args], node.value))
        case Op.DIFF:
            return _derivative_latex(node)
        case Op.NORM:
            return rf"\left\| {latex(args[0].bare)} \right\|"
        case Op.FUNCTION:
            return _function(node)
        case Op.PI:
            return r"\pi"
        case Op.EXPECT:
            return r"\mathbb{E}" + bracket(latex(args[0].bare), "[]")
        case Op.VAR | Op.COV | Op.DIAG:
            name = node.op.value if node.op == Op.DIAG else node.op.value.title()
            return rf"\operatorname{{{name}}}" + bracket(", ".join(latex(a.bare) for a in args))
        case Op.DET:
            return rf"\det {_base(args[0])}"
        case Op.NAMED:
            return _named(node)
        case _:
            assert_never(node.op)


def _function(node: Node) -> str:
    inner = latex(node.args[0].bare)
    if known := FUNCTIONS.get(node.value):
        fence = known.fence
        return fence[0] + inner + fence[1] if fence else known.command + bracket(inner)
    return rf"\operatorname{{{re.sub('[^A-Za-z0-9]', '', node.value)}}}{bracket(inner)}"


def _named(node: Node) -> str:
    args = node.args
    name, is_subscript = node.value
    text = name if "\\" in name else name_latex(name, bold=node.shape != SCALAR)
    if is_subscript:
        return _below(text, args[1:])
    return text + (bracket(", ".join(map(latex, args[1:]))) if args[1:] else "")


def _is_fraction(node: Node) -> bool:
    return node.op == Op.DIV or (node.op == Op.NUMBER and r"\frac" in latex(node))


def _operand(node: Node) -> str:
    return bracket(latex(node)) if node.op in (Op.ADD, Op.NEG) else latex(node)


def _base(node: Node) -> str:
    """Something that can carry an exponent without changing what the exponent belongs to."""
    text = latex(node)
    if _is_fraction(node.bare) or node.op in (Op.ADD, Op.NEG, Op.MUL, *RANGES, Op.DIFF, Op.DET):
        return bracket(text)
    if node.op == Op.FUNCTION and node.value != "abs":
        return bracket(text)
    if node.op in (Op.POW, Op.TRANSPOSE) or text.endswith(("^{*}", "^{+}", r"^{\mathsf{T}}")):
        return bracket(text)
    return text


def _factors(node: Node) -> list[Node]:
    """A product on the right keeps its brackets if it is a number made of matrices."""
    if node.op != Op.MUL:
        return [node]
    left, right = node.args
    keeps = any(arg.shape != SCALAR for arg in right.args) and right.shape == SCALAR
    return _factors(left) + ([right] if keeps else _factors(right))


def _product(factors: list[Node], nested: bool = False) -> str:
    """A sum is bracketed unless it is the only one and nothing follows it."""
    crowded = nested or sum(factor.bare.op == Op.SUM for factor in factors) > 1
    text = ""
    for place, factor in enumerate(factors):
        is_last = place == len(factors) - 1
        piece = _operand(factor)
        is_sum = factor.op in (*RANGES, Op.DET)
        is_open = is_sum or piece.startswith(r"\frac{\partial}")
        if factor.op == Op.MUL or (is_sum and crowded) or (is_open and not is_last):
            piece = bracket(piece)
        after_number = place > 0 and factors[place - 1].bare.op == Op.NUMBER
        needs_dot = piece[0] in ".0123456789" or (after_number and piece.startswith(r"\frac"))
        if text:
            looks_called = factor.op == Op.GROUP and _is_callable(factors[place - 1])
            text += r" \cdot " if needs_dot or looks_called else " "
        text += piece
    return text


def _is_callable(node: Node) -> bool:
    """Whether a bracket after this name would look like its argument, as in E (w + b)."""
    return node.op == Op.NAMED and node.shape == SCALAR and node.value[0][0].isupper()


def _subscript(places: tuple[Node, ...]) -> str:
    texts = [latex(place.bare) for place in places]
    return "_{" + ("" if all(len(text) == 1 for text in texts) else ",").join(texts) + "}"


def _below(text: str, places: tuple[Node, ...]) -> str:
    return (bracket(text) if "_" in text else text) + _subscript(places)


def _entry(node: Node) -> str:
    base, places = node.args[0], node.args[1:]
    if base.shape[1] == ONE and len(places) == 2 and latex(places[1]) == "1":
        places = places[:1]
    if base.op == Op.IDENTITY:
        return r"\delta" + _subscript(places)
    if base.op == Op.SYMBOL:
        return _below(name_latex(base.value), places)
    text = latex(base)
    return (text if base.op in (Op.GROUP, Op.MATRIX) else bracket(text)) + _subscript(places)


def _derivative_latex(node: Node) -> str:
    variables: list[Node] = []
    while node.op == Op.DIFF:
        variables.append(node.args[1])
        node = node.args[0].bare
    top = r"\partial" + (f"^{{{len(variables)}}}" if variables[1:] else "")
    if variables[1:] and len(set(variables)) == 1 and variables[0].shape == SCALAR:
        bottom = rf"\partial {_base(variables[0])}^{{{len(variables)}}}"
    else:
        parts = [rf"\partial {latex(variable)}" for variable in variables]
        if variables[1:] and all(variable.shape != SCALAR for variable in variables):
            parts[-1] += r"^{\mathsf{T}}"
        bottom = r" \, ".join(parts)
    if node.op in (Op.NAMED, Op.SYMBOL, Op.ENTRY):
        return rf"\frac{{{top} {latex(node)}}}{{{bottom}}}"
    operand = latex(node) if node.op in (*RANGES, Op.POW, Op.FUNCTION) else bracket(latex(node))
    return rf"\frac{{{top}}}{{{bottom}}} {operand}"
