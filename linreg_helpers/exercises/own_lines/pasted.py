"""Pasted text as lines of mathematics. Words and line numbers are set aside."""

import re
from typing import NamedTuple

_ONLY_LAYOUT = re.compile(
    r"(?:[\s$]|\\[][]|```\w*|\\(?:begin|end)\{(?:align|eq|split|gather)[a-z]*\*?\})*"
)
_LINE_NUMBERS = (
    re.compile(r"^\s*(?:\((\d+)\)|(\d+)[.)])\s+"),
    re.compile(r"(?:\s{2,}|\t|\s(?:--+|\.\.+)\s*)[(（](\d+)[)）]\s*$"),
)
# Words that nearly every remark has, and that are no product of the course's letters.
_ENGLISH = (
    "again also because both each expand first for from get give gives have here is into let "
    "multiply next note now our rewrite set sides since solve substitute take that the this use we "
    "where which with write yields zero divide simplify recall differentiate equations? normal"
)
_WORD = rf"(?<![\\\w])(?i:{_ENGLISH.replace(' ', '|')}|[a-z]{{2,}}ing)\b|(?![且和])[一-鿿]"
_PAUSE = r"\s,，:："
_REMARK = re.compile(rf"(?:\\text\{{|[(（\[])?\s*(?:(?:{_WORD})[{_PAUSE}]*)+[{_PAUSE}}}]*")
_MATHEMATICS = re.compile(r"[=＝<>≤≥≠+^Σ∑]| [-−] |\\(?:sum|[lgn]eq?)\b")
_UPDATE = re.compile(r"\s*(\S+?)\s*(?::=|←|<-|\\leftarrow|\\gets)\s*\1")


class PastedLine(NamedTuple):
    number: int
    text: str
    formula: str  # empty if there is nothing to check
    aside: str
    is_tangled: bool = False  # whether the words say what its formulas have to do with each other


def pasted_lines(pasted: str) -> list[PastedLine]:
    texts = {n: t for n, t in enumerate(pasted.split("\n"), 1) if not _ONLY_LAYOUT.fullmatch(t)}
    formulas = dict(texts)
    for pattern in _LINE_NUMBERS:  # A (2) could be a factor, unless it follows a (1).
        marks = [mark for text in formulas.values() if (mark := pattern.search(text))]
        counts = [int(mark[mark.lastindex or 0]) for mark in marks]
        if counts[1:] and counts == list(range(1, len(counts) + 1)):
            formulas = {n: pattern.sub("", text) for n, text in formulas.items()}
    return [PastedLine(n, text, *_without_words(formulas[n])) for n, text in texts.items()]


def _without_words(text: str) -> tuple[str, str, bool]:
    if _UPDATE.match(text):
        return "", text.strip(), False
    if not _REMARK.search(text):
        return text, "", False
    parts = text.split("$")[1::2] if "$" in text.strip("$ ") else _REMARK.split(text)
    formulas = list(filter(_MATHEMATICS.search, parts))
    if len(formulas) != 1 or not re.search("[=＝]", formulas[0]):
        return "", text.strip(), bool(formulas)
    rest = (part.strip("$ ") for part in text.split(formulas[0], 1))
    return formulas[0], " … ".join(filter(None, rest)), False
