"""Turns typed text into tokens, each of which remembers its place."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from ...language import tr
from ..errors import FormulaError, LimitError

MAX_LENGTH = 1000

SPELLINGS = {
    **dict.fromkeys("−–—‐", "-"),
    **dict.fromkeys("·×⋅∙∗@", "*"),
    **dict.fromkeys("’′‘", "'"),
    "÷": "/",
    "⁄": "/",
    "∑": "Σ",
    "。": ".",
    "、": ",",
    "【": "[",
    "】": "]",
    "∥": "‖",
    "λ": " lambda ",
    "η": " eta ",
    "μ": " mu ",
    "ȳ": "y_bar",
    "ŵ": "w_hat",
    "⊤": "^T",
    "\u0304": "_bar",
    "\u0305": "_bar",
    "\u0302": "_hat",
    "ᵀ": "^T",
    "⁺": "_plus",
    "½": "(1/2)",
    "\u200b": "",
    "$": " ",
}
RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₗ"
SIGN = re.compile(r"\*\*|==|\|\||[-+*/^()\[\]{},;:=_'.Σ‖]")
NUMBER = re.compile(r"[0-9]+\.[0-9]+|\.[0-9]+|[0-9]+")
WORD = re.compile(r"[A-Za-z]+(?:_[A-Za-z]{3,})*")
PHRASES = {  # marks of several characters, and the commonest LaTeX
    r"\^\*|\^\{\*\}": "_star",
    r"\^\+(?![0-9])": "_plus",
    r"\\(bar|hat) ?\{?([wxy])(?:(?<=\{.)\})?": r" \2_\1",
    r"\\sum": "Σ",
    r"\\cdot|\\times": "*",
    r"\\top": "T",
    r"\\left|\\right|\\,|\\(?=frac|lambda|eta|mu|sqrt)": " ",
}


class Token(NamedTuple):
    kind: str  # "number", "name", "sign" or "end"
    text: str
    at: int
    joined: bool  # no space stands before it


def plain(text: str) -> tuple[str, list[int]]:
    """The text in ASCII spelling, and where each of its characters came from."""
    pieces = []
    for at, letter in enumerate(text):
        piece = SPELLINGS.get(letter) or unicodedata.normalize("NFKC", letter)
        piece = "".join(SPELLINGS.get(part, part) for part in piece)
        for run, mark in ((RAISED, "^"), (LOWERED, "_")):
            if letter in run and (at == 0 or text[at - 1] not in run):
                piece = mark + piece
        if letter in RAISED and text[at + 1 : at + 2].isascii():
            piece += " "
        pieces.append(piece)
    for pattern, spelling in PHRASES.items():
        for found in re.finditer(pattern, text):
            pieces[found.start() : found.end()] = [
                found.expand(spelling),
                *[""] * (len(found[0]) - 1),
            ]
    return "".join(pieces), [at for at, piece in enumerate(pieces) for _ in piece]


def scan(typed: str, known: Collection[str]) -> list[Token]:
    if len(typed) > MAX_LENGTH:
        raise LimitError(
            tr("A formula may have at most {limit} characters.", limit=MAX_LENGTH), MAX_LENGTH
        )
    text, origin = plain(typed)
    longest_first = sorted(known, key=len, reverse=True)
    tokens: list[Token] = []
    at = 0
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        if found := NUMBER.match(text, at) or SIGN.match(text, at):
            kind, piece = "number" if found[0][-1].isdigit() else "sign", found[0]
        elif WORD.match(text, at):
            kind, piece = "name", next((n for n in longest_first if text.startswith(n, at)), "")
            if not piece or (len(piece) > 2 and text.startswith(piece + piece[-1] + "(", at)):
                raise _unknown(text, at, origin, known)
        else:
            raise FormulaError(tr("This character has no meaning in a formula."), origin[at])
        spelling = {"**": "^", "==": "=", "||": "‖"}.get(piece, piece)
        tokens.append(Token(kind, spelling, origin[at], at > 0 and not text[at - 1].isspace()))
        at += len(piece)
    return [*tokens, Token("end", "", len(typed), False)]


def _unknown(text: str, at: int, origin: list[int], known: Collection[str]) -> FormulaError:
    word = next(found for found in WORD.finditer(text) if found.end() > at)
    name, place = word[0][:30], origin[word.start()]
    close = [other for other in sorted(known) if other.lower() == name.lower()]
    if close := close or get_close_matches(name, sorted(known), n=1):
        return FormulaError(
            tr("There is no name “{name}”. Did you mean “{close}”?", name=name, close=close[0]),
            place,
        )
    return FormulaError(
        tr("There is no name “{name}”. Use names such as x_i, y_i, w, b, m, X, Y.", name=name),
        place,
    )
