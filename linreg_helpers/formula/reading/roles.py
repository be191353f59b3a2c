"""One letter, one meaning. A reading that gives a letter a second one is dropped."""

from ...language import tr
from ..as_latex import name_latex
from ..faults import TwoMeanings, UnknownName
from ..operation_table import Op
from ..shapes import SCALAR
from ..tree import Node
from .scanner import Token
from .usage import Usage

TABLES = {"x_vec": "x_table", "x_hat": "X"}  # one sample's features, and those of all samples


class Roles:
    """What each letter has been taken for, in one reading of the texts that are read together."""

    def __init__(self, usage: Usage) -> None:
        self.usage = usage
        self.given: dict[str, list[tuple[Node, bool]]] = {}  # each meaning, and if it was bold
        self.owners: dict[Node, str] = {}  # within a statement, one letter for each number

    def give(self, token: Token, node: Node) -> None:
        """Raises if the letter already means something else, here or in the lines before."""
        meaning = node.args[0] if node.op in (Op.ENTRY, Op.ROW) else node
        if meaning.op not in (Op.SYMBOL, Op.SIZE):
            return
        role, roles = (meaning, bool(token.font)), self.given.setdefault(token.text, [])
        # A student's letter may stand for one of the exercise's own, as the b of a + b x does.
        before = None if meaning in self.usage.symbols.values() else self.usage.meaning(token.text)
        if any(_clash(role, other) for other in (*roles, *([(before, False)] if before else []))):
            raise two_meanings(name_latex(token.text), token.at)
        roles += [] if role in roles else [role]
        if meaning.op == Op.SYMBOL and meaning.shape == SCALAR:
            letter = meaning.label or meaning.value
            if (owner := self.owners.setdefault(meaning, letter)) != letter:
                first, second = (f"${name_latex(name)}$" for name in (owner, letter))
                message = tr(
                    "{first} and {second} would stand for the same number here. Use one of them.",
                    first=first,
                    second=second,
                )
                raise UnknownName(message, token.at)


def two_meanings(letter: str, at: int | None = None) -> TwoMeanings:
    """The letter is in LaTeX."""
    message = tr(
        "The letter {letter} would have two meanings here. Use another letter for one of them.",
        letter=f"${letter}$",
    )
    return TwoMeanings(message, at)


def _clash(first: tuple[Node, bool], second: tuple[Node, bool]) -> bool:
    """A bold letter is not the number of that name, so 𝐰 may stand beside w."""
    (one, is_bold), (other, is_other_bold) = first, second
    if one == other or TABLES.get(one.value) == other.value or TABLES.get(other.value) == one.value:
        return False
    return not ((is_bold and other.shape == SCALAR) or (is_other_bold and one.shape == SCALAR))
