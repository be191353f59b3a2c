"""What an author declares: a notation, and names such as E(w, b), rᵢ or R²."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sympy

from ... import symbols
from ...errors import InputError
from ...language import tr
from ..as_latex import latex
from ..as_sympy import to_sympy
from ..faults import FormulaError
from ..operation_table import Op
from ..tree import Node, index
from ..variables import INDICES, MAX_SIDE, size_symbol, variable
from .formulas import Formula, read, together
from .names import COUNT, Definition, Names
from .scanner import ACCENTS, GREEK_NAMES, MARK_NAMES
from .spelling import Spelling

LetterList = str | Iterable[Any]  # "alpha beta", or a list of names and SymPy symbols

HEAD = re.compile(r"\s*([^()]+?)(?:_\{?([ijkl]{1,2})\}?|(?:_\{?)?\s*\((.+)\)\}?)?\s*")
NAME = re.compile(rf"([A-Za-z]+?)((?:_?(?:{'|'.join(ACCENTS)}))*)_?((?<=_)[A-Za-z0-9_]+|[0-9]*)")


@dataclass(frozen=True, repr=False)
class Notation:
    """Pass it as `names=`. `notation["beta_0"]` is the SymPy object of a name."""

    names: Names
    rows: tuple[tuple[str, str], ...]  # each symbol in LaTeX, and what it is

    def __getitem__(self, name: str) -> sympy.Basic:
        meaning = self.names.get(plain_name(name))
        if isinstance(meaning, Node) and meaning.source is not None:
            return meaning.source
        return to_sympy(read(name, self.names))

    def _repr_markdown_(self) -> str:
        return "\n".join(f"- ${symbol}$: {meaning}" for symbol, meaning in self.rows)

    def __repr__(self) -> str:
        return "\n".join(f"{symbol}: {meaning}" for symbol, meaning in self.rows)


def notation(
    *,
    count: str = "m",
    unknowns: LetterList = "",
    data: LetterList = "",
    matrices: Mapping[str, str] | None = None,
    symmetric: LetterList = "",
    diagonal: LetterList = "",
    positive: LetterList = "",
    names: Any = None,
) -> Notation:
    """Declare letters once, for `names=` in steps, exercises and `check`.

    `count` is the letter for the number of samples, `unknowns` are numbers, and `data` are further
    columns with an entry for each sample. `matrices` gives sizes, such as {"Z": "n x q"}, or
    {"gamma": "q"} for a column. `names` holds definitions in these letters.
    """
    count = plain_name(str(count))
    samples = symbols.m if count == "m" else size_symbol(count)
    above_zero, mirrored, diagonals = (_listed(s).keys() for s in (positive, symmetric, diagonal))
    shapes = {plain_name(name): _shape(text) for name, text in (matrices or {}).items()}
    columns, numbers = _listed(data), _listed(unknowns)
    for name in above_zero - {*shapes, *columns, *numbers}:
        (columns if name in ("x", "y") else numbers)[name] = None
    for name in {*mirrored, *diagonals}:
        if name not in shapes or shapes[name][0] != shapes[name][1]:
            raise InputError(tr("Give {name} a square size in matrices=.", name=name))
    sizes = {str(s): s for shape in shapes.values() for s in sympy.Tuple(*shape).free_symbols}
    sizes.pop(count, None)
    letters = [count, *sizes, *numbers, *columns, *shapes]
    for name in letters:
        is_reserved = name in tuple(INDICES) or (name == "m" and name in sizes)
        if is_reserved or letters.count(name) > 1:
            raise InputError(tr("The letter {name} already has a meaning here.", name=name))

    def facts(name: str) -> dict[str, bool]:
        return {"positive": True} if name in above_zero else {"real": True}

    known: Names = dict.fromkeys((COUNT, "m", count), variable(samples, count))
    rows = [(count, tr("the number of samples")), *((name, tr("a size")) for name in sizes)]
    known |= {name: Node(Op.SIZE, value=name, source=size) for name, size in sizes.items()}
    for name, given in numbers.items():
        known[name] = _unknown(given or sympy.Symbol(name, **facts(name)))
        rows.append((name, tr("a positive number") if name in above_zero else tr("a number")))
    for name, given in columns.items():
        known[name] = variable(given or sympy.IndexedBase(name, **facts(name)))
        each = tr("a positive number for each sample") if name in above_zero else ""
        rows.append((name, each or tr("a number for each sample")))
    for name, (down, across) in shapes.items():
        kind, text = _kind(down, across, name in mirrored, name in diagonals, name in above_zero)
        known[name] = variable(kind(name, down, across), count)
        rows.append((name, text))
    shown = [(latex(read(f"{n}_i" if n in columns else n, known)), text) for n, text in rows]
    everything = read_names(known, names)
    for name, meaning in everything.items():
        if isinstance(meaning, Definition) and name not in known:
            shown.append((latex(meaning.use(name, meaning.parameters)), f"${latex(meaning.body)}$"))
    return Notation(everything, tuple(shown))


def _kind(
    down: sympy.Expr, across: sympy.Expr, symmetric: bool, diagonal: bool, positive: bool
) -> tuple[type[sympy.MatrixSymbol], str]:
    """A matrix's class, and its description."""
    shape = rf"${sympy.latex(down)} \times {sympy.latex(across)}$"
    if positive and not diagonal:
        raise InputError(tr("Of matrices, only a diagonal one can be declared positive."))
    if positive:
        text = tr("{shape}, with a positive diagonal and zeros elsewhere", shape=shape)
        return symbols.PositiveDiagonal, text
    if diagonal:
        return symbols.Diagonal, tr("{shape}, diagonal", shape=shape)
    if symmetric:
        return symbols.Symmetric, tr("{shape}, symmetric", shape=shape)
    return sympy.MatrixSymbol if down == across else symbols.Rectangular, shape


def _unknown(symbol: sympy.Symbol) -> Node:
    """A declared number is no size, even if it is called m or d."""
    if (node := variable(symbol)).op == Op.SYMBOL:
        return node
    return replace(node, op=Op.SYMBOL, value=f"{symbol}_vec", label=str(symbol))


def _listed(letters: LetterList) -> dict[str, Any]:
    """Each name, with its SymPy object if one was given."""
    items = letters.replace(",", " ").split() if isinstance(letters, str) else letters
    items = [items] if isinstance(items, sympy.Basic) else items
    return {plain_name(str(item)): None if isinstance(item, str) else item for item in items}


def _shape(text: str) -> tuple[sympy.Expr, sympy.Expr]:
    """Such as "n x (p + 1)". One size alone is that of a column."""
    sides: list[sympy.Expr] = []
    for side in re.split(r"\s+(?:x|by)\s+|\s*[×,]\s*", str(text).strip()):
        parts = [part.strip("() ") for part in side.split("+")]
        if len(sides) == 2 or not all(re.fullmatch(r"[A-Za-z]|[1-9][0-9]?", p) for p in parts):
            raise InputError(tr('Write a size as "n x p", "p + 1" or "2 x 2".'))
        if sum(int(part) for part in parts if part.isdigit()) > MAX_SIDE:
            raise InputError(tr("A size in figures may be at most {limit}.", limit=MAX_SIDE))
        sides.append(sympy.Add(*(int(p) if p.isdigit() else size_symbol(p) for p in parts)))
    return sides[0], sides[1] if sides[1:] else sympy.S.One


def read_names(*sources: Any, beside: Sequence[Formula] = ()) -> Names:
    """Gather names from steps, notations, dictionaries such as {"E(w, b)": "…"}, and lists.

    The letters of a definition take the roles that they have in the formulas `beside` it.
    """
    names: Names = {}
    pending = list(sources)
    while pending:
        source = pending.pop(0)
        if isinstance(source, list | tuple):
            pending[:0] = source
        elif isinstance(source, Mapping):
            for head, meaning in source.items():
                names |= defined(head, meaning, names, beside)
        elif source is not None:
            names |= source.names
    return names


def defined(head: str, meaning: Formula, names: Names, beside: Sequence[Formula] = ()) -> Names:
    """Define `H`, `E(w, b)` or `r_i`. A lone SymPy symbol makes the name a variable."""
    if isinstance(meaning, Definition | Node) and head.isidentifier():
        return {head: meaning}
    found = HEAD.fullmatch(Spelling(head).text)
    written, subscripts, listed = found.groups() if found else ("", "", "")
    name = plain_name(written)
    is_variable = isinstance(meaning, sympy.Symbol | sympy.MatrixSymbol | sympy.IndexedBase)
    if is_variable and not (subscripts or listed):
        names = {other: names[other] for other in names if other != name}
    formulas = [meaning, *(listed.split(",") if listed else [])]
    body, *parameters = together(formulas, names, (), list, beside=beside)[0].result
    if body.op == Op.EQUATION:
        raise FormulaError(tr("A line may have only one equals sign."))
    if subscripts:
        return {name: Definition(body, tuple(map(index, subscripts)), subscript=True)}
    return {name: body if is_variable and not listed else Definition(body, tuple(parameters))}


def plain_name(text: str) -> str:
    r"""`\hat\beta_1`, `β̂₁` and `betahat1` are all `beta_hat_1`."""
    spelled = re.sub(r"\^\{?2\}?$", "_squared", Spelling(text).text.strip())
    marks = {mark: f"_{name}" if name in ACCENTS else "" for mark, name in MARK_NAMES.items()}
    spelled = spelled.translate(str.maketrans(GREEK_NAMES | marks | dict.fromkeys("{}")))
    if not (found := NAME.fullmatch(spelled)):
        raise FormulaError(tr("A name to be defined looks like H, E(w, b) or r_i."))
    stem = {"lam": "lambda"}.get(found[1], found[1])
    return "_".join(filter(None, [stem, *(a for a in ACCENTS if a in found[2]), found[3]]))
