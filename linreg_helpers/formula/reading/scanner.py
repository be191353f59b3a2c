"""Turns typed text into tokens, each of which remembers its place."""

import re
from collections.abc import Collection
from typing import NamedTuple

from ...language import tr
from ..faults import FormulaError, LimitError
from ..variables import INDICES
from . import spelling
from .functions import FUNCTION_NAMES, SUMS
from .names import stem_of
from .spelling import GREEK, LETTER, MARKS, Spelling

MAX_LENGTH = 1000

CLOSING = {"(": ")", "{": "}", "[": "]", "⟨": "⟩"}
OPENERS = ("Σ", "∏", "∂", "∇", "⅟", *CLOSING)
DEES = ("d", "∂")
BARS = ("‖", "|")
PRIMED_INDICES = tuple(f"{letter}'" for letter in INDICES)

SIGN = re.compile(r"[-+*·/÷^()\[\]{}⟨⟩,;:=≠<>≤≥≈⇒_'.Σ∏‖|∂∇ᵀ†⅟]")
NUMBER = re.compile(r"(?:[0-9]+\.[0-9]+|\.[0-9]+|[0-9]+)(?:[eE][-+]?[0-9]+)?")
ACCENTS = ("hat", "bar", "tilde", "vec", "col", "star", "plus")
ACCENT = re.compile(f"_?({'|'.join(ACCENTS)})|([{MARKS}])")
MARK_NAMES = {
    spelling.HAT: "hat",
    spelling.BAR: "bar",
    spelling.TILDE: "tilde",
    spelling.STAR: "star",
    spelling.BOLD: "bold",
    spelling.UPRIGHT: "upright",
}
GREEK_NAMES = {letter: name for name, letter in GREEK.items()}
SHORT = {"lam": "lambda", "eps": "epsilon"}
WORDS = {*FUNCTION_NAMES, *SUMS, *SHORT, "frac", *GREEK} - {"xi", "nu"}  # those are xᵢ and n·u
FOREIGN = "lNTWpq"  # letters that may stand in a run although the course has no symbol for them


class Token(NamedTuple):
    kind: str  # "number", "name", "word" (an unknown one), "sign" or "end"
    text: str  # a name has its accents, as in `w_hat_star`
    at: int
    joined: bool  # no space stands before it
    font: str = ""  # "bold" or "upright", which is bold too

    @property
    def stem(self) -> str:
        return stem_of(self.text) or self.text


def scan(typed: str, known: Collection[str]) -> list[Token]:
    if len(typed) > MAX_LENGTH:
        raise LimitError(
            tr("A formula may have at most {limit} characters.", limit=MAX_LENGTH), MAX_LENGTH
        )
    plain = Spelling(typed)
    text, words, tokens, at = plain.text, Words(known), [], 0
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        if found := NUMBER.match(text, at) or SIGN.match(text, at):
            pieces = [("number" if found[0][-1].isdigit() else "sign", found[0], "", found.end())]
        elif re.match(LETTER, text[at]):
            pieces = _primed_index(text, at) or words.run(text, at)
        else:
            raise FormulaError(_complaint(text[at:]), plain.origin[at])
        for kind, piece, font, end in pieces:
            joined = at > 0 and not text[at - 1].isspace()
            piece = spelling.FRACTION if piece == "frac" else piece
            tokens.append(Token(kind, piece, plain.origin[at], joined, font))
            at = end
    return [*tokens, Token("end", "", len(typed), False)]


def names_written(typed: str, known: Collection[str]) -> list[str]:
    """In their order. The d of a derivative is taken off a word such as dcost."""
    tokens = (token for token in scan(typed, known) if token.kind in ("name", "word"))
    return [t.text.removeprefix("d") if t.kind == "word" else t.text for t in tokens]


def _primed_index(text: str, at: int) -> list[tuple[str, str, str, int]]:
    """The i′ of x_{i'}. Outside the braces of a subscript, a prime is a transpose."""
    name = text[at : at + 2]
    is_index = name in PRIMED_INDICES and re.search(r"_\{[^{}]*$", text[:at])
    return [("name", name, "", at + 2)] if is_index else []


def _complaint(rest: str) -> str:
    if rest.startswith(spelling.DOTS):
        return tr("Dots leave terms to be guessed. Write the terms out, or use sum( ).")
    if command := re.match(r"\\([A-Za-z]{1,30})", rest):
        return tr("The LaTeX command “{name}” cannot be read here.", name=command[1])
    return tr("This character has no meaning in a formula.")


def _parts(name: str) -> tuple[str, frozenset[str], str]:
    """The stem, accents and subscript of a name such as `w_hat_next`."""
    stem, *endings = name.split("_")
    below = "".join(ending for ending in endings if ending not in ACCENTS)
    return stem, frozenset(endings).intersection(ACCENTS), below


class Words:
    """Splits a run of letters into names, taking the longest that is known."""

    def __init__(self, known: Collection[str]) -> None:
        self.known = {_parts(name): name for name in known}
        self.stems = sorted({stem for stem, *_ in self.known if stem} | WORDS, key=len)[::-1]
        self.whole = {*known, *WORDS, *GREEK, *FOREIGN}

    def run(self, text: str, start: int) -> list[tuple[str, str, str, int]]:
        """Each token's kind, text, font and end."""
        pieces, at = [], start
        while re.match(LETTER, text[at : at + 1]):
            name, font, at = self.name(text, at)
            pieces.append(("name", name, font, at))
        names = [name for _, name, *_ in pieces]
        if names[0] == "d" and text[start + 1 : start + 2].isupper():
            return pieces[:1]  # as in dE or dMSE
        if not names[1:] or self.is_product(names, text[start - 1 : start], text[at : at + 1]):
            return pieces
        return [("word", text[start:at], "", at)]

    def is_product(self, names: list[str], before: str, after: str) -> bool:
        """Letters before a bracket that look like the name of a function are never a product."""
        plain = names[:-1] if after in ("_", "^") or names[0] == "d" else names
        if any(name not in self.whole and stem_of(name) not in self.whole for name in plain):
            return False
        if any(name in FUNCTION_NAMES and name not in ("ln", "log", "sqrt") for name in names[:-1]):
            return False
        if after != "(" or names[-1] in (*FUNCTION_NAMES, *SUMS) or before == "_":
            return True
        if any(name in (*FUNCTION_NAMES, *SUMS) for name in names):
            return False
        letters = re.sub("[xyXY][ij]", "x", "".join(name for name in names if len(name) == 1))
        return not re.search("[ijl]|.[au].|^[au]..", letters)

    def name(self, text: str, at: int) -> tuple[str, str, int]:
        stem = next((stem for stem in self.stems if text.startswith(stem, at)), text[at])
        at += len(stem)
        stem = GREEK_NAMES.get(stem) or SHORT.get(stem, stem)
        marks = set()
        while found := ACCENT.match(text, at):
            marks.add(found[1] or MARK_NAMES[found[2]])
            at = found.end()
        font = "upright" if "upright" in marks else "bold" if "bold" in marks else ""
        accents = frozenset(marks.intersection(ACCENTS))
        for (other, others, below), name in sorted(self.known.items(), key=lambda k: -len(k[1])):
            if (other, others) != (stem, accents):
                continue
            if found := re.compile(_subscript_pattern(stem, below)).match(text, at):
                return name, font, found.end()
        return "_".join([stem, *(accent for accent in ACCENTS if accent in accents)]), font, at


def _subscript_pattern(stem: str, below: str) -> str:
    if not below:
        return ""
    if below == "squared":
        return r"\^(?:2|\{2\})(?![0-9])|_squared"
    letters = "[_, ]?".join(below)
    mark = "_?" if below.isdigit() or (stem.isupper() and below[1:]) else "_"
    return rf"_\{{\s*{letters}\s*\}}|{mark}{letters}(?![0-9])"


class Cursor:
    """A place in a list of tokens."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.place = tokens, 0

    @property
    def next(self) -> Token:
        return self.tokens[self.place]

    def peek(self, offset: int) -> Token:
        return self.tokens[min(self.place + offset, len(self.tokens) - 1)]

    def ahead(self, count: int) -> tuple[str, ...]:
        return tuple(token.text for token in self.tokens[self.place : self.place + count])

    def advance(self) -> Token:
        token = self.next
        self.place = min(self.place + 1, len(self.tokens) - 1)
        return token

    def take(self, *texts: str) -> Token | None:
        """The next token, if it is one of these."""
        return self.advance() if self.next.text in texts else None

    def take_all(self, *texts: str) -> bool:
        if found := self.ahead(len(texts)) == texts:
            self.place += len(texts)
        return found

    def take_script(self, mark: str, text: str) -> bool:
        """Such as `^2`, with braces or without."""
        return self.take_all(mark, text) or self.take_all(mark, "{", text, "}")

    def expect(self, text: str) -> Token:
        if token := self.take(text):
            return token
        raise FormulaError(tr("A “{sign}” is missing here.", sign=text), self.next.at)

    def find(self, start: int, *texts: str) -> int:
        """The first of these that is in no inner bracket, or else the end of this bracket."""
        depth = 0
        for place, token in enumerate(self.tokens[start:], start):
            is_closing = token.text in CLOSING.values()
            if depth == 0 and (is_closing or token.text in texts):
                return place
            depth += (token.text in CLOSING) - is_closing
        return len(self.tokens) - 1
