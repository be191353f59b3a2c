"""A letter and its subscripts, which may abbreviate a formula, as ŷᵢ and S_xy do."""

from ...language import tr
from ..as_latex import latex
from ..faults import FormulaError
from ..operation_table import Op
from ..shapes import ONE, SCALAR
from ..tree import Node, build, index
from ..variables import average, column
from . import costs, customs, fits, subscripts
from .functions import side
from .names import Definition
from .options import Option
from .parser import Parser
from .scalars import unmarked
from .scanner import Token


def read_letter(parser: Parser, token: Token) -> Node:
    letters, name = parser.letters, token.text
    if meaning := letters.declared(token):
        return _declared(parser, token, meaning if isinstance(meaning, Node) else meaning.use(name))
    if name in ("I", "ones") and parser.take("_"):
        places = subscripts.read(parser)
        if places[1:] or places[0].free:
            return build(Op.ENTRY, letters.usage.course(name), *places)
        length = side(places[0])
        # Most books' X is n × d, so their I_d and I_n need not have the course's sizes.
        is_open = name == "I" and length in (("d",), ("n",))
        if is_open and parser.pick(("I", length), [Option(False), Option(True, costs.OTHER_SHAPE)]):
            return letters.usage.course(name)
        return Node(letters.usage.course(name).op, shape=(length, length if name == "I" else ONE))
    is_data = name in ("x", "y", "r", "epsilon")
    places = [] if letters.is_index(name) else subscripts.of_letter(parser, token, is_data)
    if text := _written_out(parser, name, bool(places)):
        return abbreviation(parser, name, text, places)
    if name.endswith("_bar"):
        stem = name.removesuffix("_bar")
        text = None if stem in letters.names else _written_out(parser, stem, True)
        if text and not places:
            return average(name, abbreviation(parser, stem, text, [index("i")]), letters.count)
        return letters.mean(token, places)
    is_numbered = len(places) == 1 and places[0].op == Op.NUMBER
    digits = str(places[0].value) if is_numbered else ""
    if digits and (node := _estimate(parser, token, f"{name}_{digits}")):
        return node
    if (node := _estimate(parser, token, name)) and not (places and node.shape == SCALAR):
        return subscripts.entry(node, places) if places else node
    if not places:
        if name == "x_hat":
            raise FormulaError(tr("An index is needed here, as in x_i."), parser.next.at)
        return _fitted(parser, token, name, letters.bare(token, bool(parser.sums)))
    if digits and (node := letters.numbered(token, digits)):
        return _fitted(parser, token, f"{name}_{digits}", node)
    return letters.indexed(token, places)


def read_variable(parser: Parser) -> Node:
    """The variable of a derivative. A bracket after it is not its argument."""
    if parser.next.kind != "name":
        return parser.operand().bare
    return parser.at(parser.next, read_letter, parser, parser.advance())


def _declared(parser: Parser, token: Token, node: Node) -> Node:
    """A declared column of data is written as x is."""
    is_data = node == column(node.value) and token.text.islower() and not node.label
    if node.shape != SCALAR and (places := subscripts.of_letter(parser, token, is_data)):
        return subscripts.entry(node, places)
    if is_data and parser.sums and not (token.font or parser.letters.usage.has_vectors):
        return build(Op.ENTRY, node, index("i", token.at))
    return node


def _written_out(parser: Parser, name: str, has_index: bool) -> str | None:
    """A sum of squares, a prediction or a residual, in the letters that the writer uses."""
    if name in customs.TOTALS:
        return None if has_index else customs.TOTALS[name]
    return fits.written_out(name, has_index, parser.letters.usage, parser.letters.model)


def _estimate(parser: Parser, token: Token, name: str) -> Node | None:
    """Under a noise model, β̂ is the least-squares estimate of its β, unless a line defines it."""
    model = parser.letters.model
    if model is None or not fits.is_estimate(token, name, parser.letters.usage):
        return None
    if not (text := fits.estimate_in(model, name)):
        return None
    parser.note(_fitted_note())
    return Definition(parser.expand(text)).use(name)


def _fitted(parser: Parser, token: Token, name: str, node: Node) -> Node:
    """Books put a hat on the least-squares value. Here it is an unknown first."""
    usage, model = parser.letters.usage, parser.letters.model
    text = fits.fitted_value(name, node, usage) if model is None else fits.estimate_in(model, name)
    if not text:
        return node
    is_likely = name != unmarked(name) and fits.is_estimate(token, name, usage)
    fitted = Option(True, costs.ESTIMATE if is_likely else 0, _fitted_note(), remote=not is_likely)
    options = [Option(False), fitted]
    return Definition(parser.expand(text)).use(name) if parser.pick("fitted", options) else node


def _fitted_note() -> str:
    return tr("The weights were taken for the least-squares values.")


def abbreviation(parser: Parser, name: str, text: str, places: list[Node]) -> Node:
    meaning = Definition(parser.expand(text), (index("i"),) if places else (), bool(places))
    letter, body = latex(meaning.use(name, meaning.parameters)), latex(meaning.body)
    note = tr("{letter} was taken for {meaning}.", letter=f"${letter}$", meaning=f"${body}$")
    parser.note(note)
    return meaning.use(name, tuple(places))
