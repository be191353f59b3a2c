"""A whole typed line: equations, chains and labels. Nothing typed is thrown away."""

import re
from dataclasses import dataclass

from ...language import tr
from ..as_latex import latex, name_latex
from ..faults import FormulaError, ShapeError, UnknownName
from ..operation_table import Op
from ..tree import Node, build
from .parser import Parser
from .scanner import CLOSING, Token

RELATIONS = {
    "=": "=",
    "≠": r"\neq",
    "<": "<",
    "≤": r"\leq",
    ">": ">",
    "≥": r"\geq",
    "≈": r"\approx",
}
LINKS = (",", ";", "⇒")
NAME = r"(?:[ad](?:1|_(?:[ad1]+|\{[ad1(,)]+\}))?(?:\^1)?(?:\(a(?:_1)?(?:,a(?:_1)?)*\))?)"
LABEL = re.compile(rf"∇|(?:∇(?:_a|_\{{a\}})?)?{NAME}|d{NAME}/d{NAME}|⅟\{{d{NAME}\}}\{{d{NAME}\}}")


@dataclass(frozen=True)
class Statement:
    """An expression, or several with = or ≤ or the like between. Their shapes may differ."""

    sides: tuple[Node, ...]
    signs: tuple[str, ...] = ()
    label: str = ""  # an unknown name before the first "=", such as "E(w,b)" or "dE/dw"
    continues: bool = False  # it begins with "="
    follows: bool = False  # "so" or an arrow stands before it

    @property
    def latex(self) -> str:
        label = re.sub(r"[A-Za-z][A-Za-z0-9_]*", _label_latex, self.label).replace("∇", r"\nabla ")
        text = f"{label} = " if self.label or self.continues else ""
        text += latex(self.sides[0])
        for sign, side in zip(self.signs, self.sides[1:], strict=True):
            text += f" {RELATIONS[sign]} {latex(side)}"
        return text.lstrip()


def _label_latex(name: re.Match[str]) -> str:
    if "/" in name.string and name[0].startswith("d"):
        return rf"\partial {name_latex(name[0][1:])}"
    return name_latex(name[0])


def read_statements(parser: Parser) -> tuple[Statement, ...]:
    statements: list[Statement] = []
    follows = bool(parser.take("⇒"))
    while True:
        parser.letters.roles.owners.clear()
        statements.append(_statement(parser, follows))
        before, comma, after = parser.peek(-1), parser.next, parser.peek(1)
        if before.kind == after.kind == "number" and comma.text == "," and after.joined:
            message = tr("Write a number with a point and no comma, as in 1000.5.")
            raise FormulaError(message, comma.at)
        links = []
        while link := parser.take(*LINKS):
            links.append(link.text)
        follows = "⇒" in links
        if not links or parser.next.kind == "end":
            require_end(parser)
            return tuple(statements)


def read_formula(parser: Parser) -> Node:
    """An expression or an equation. To a lenient parser, a chain is an equation of many sides."""
    node = parser.expression()
    while sign := parser.take("="):
        sides = node.args if parser.manner == "lenient" and node.op == Op.EQUATION else [node]
        node = parser.at(sign, build, Op.EQUATION, *sides, parser.expression())
    if parser.next.text in RELATIONS:
        raise FormulaError(tr("Only equations can be checked, not inequalities."), parser.next.at)
    if parser.peek(1).kind == "end":
        parser.take(",", ";")
    require_end(parser)
    return node


def require_end(parser: Parser) -> None:
    if parser.ahead(2) == (".", ""):  # a full stop
        parser.advance()
    if parser.next.text in CLOSING.values():
        raise FormulaError(tr("This bracket closes nothing."), parser.next.at)
    if parser.next.kind != "end":
        raise FormulaError(tr("The formula cannot go on like this."), parser.next.at)


def _statement(parser: Parser, follows: bool) -> Statement:
    continues, start, label = bool(parser.take("=")), parser.place, ""
    try:
        first = parser.expression()
    except FormulaError as error:
        end = parser.find(start, *RELATIONS, *LINKS)
        is_unknown = isinstance(error, UnknownName) or parser.tokens[start].text in ("det", "∇")
        label = _label(parser.tokens[start:end]) if is_unknown else ""
        if continues or not label or parser.tokens[end].text != "=":
            raise
        parser.place, parser.nesting, parser.sums, parser.bar = end + 1, 0, [], ""
        first = parser.expression()
    sides, signs = ([*first.args], ["="]) if first.op == Op.EQUATION else ([first], [])
    while sign := parser.take(*RELATIONS):
        sides.append(parser.expression())
        try:
            sides[-2:] = parser.at(sign, build, Op.EQUATION, *sides[-2:]).args
        except ShapeError:
            parser.mismatches += 1
        signs.append(sign.text)
    return Statement(tuple(sides), tuple(signs), label, continues, follows)


def _label(tokens: list[Token]) -> str:
    """The plain spelling of E, E(w, b), ∂E/∂w or ∇E, and nothing for anything else."""
    texts = ["d" if token.text == "∂" else token.text for token in tokens]
    kinds = {"name": "a", "word": "a", "number": "1"}
    outline = "".join(
        text if text in ("d", "⅟") else kinds.get(token.kind, text)
        for text, token in zip(texts, tokens, strict=True)
    )
    if not LABEL.fullmatch(outline):
        return ""
    return re.sub("[⅟{}]", "", "".join(texts).replace("}{d", "/d"))
