"""The roles in which a letter is a column or a matrix, or is an entry of one."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ...language import tr
from ..as_latex import latex, name_latex
from ..operation_table import Op
from ..shapes import ONE, SCALAR
from ..tree import Node
from ..variables import ATTRIBUTES, column
from .names import SYMBOLS, WEIGHT_LETTERS, stem_of
from .options import Option
from .scalars import NUMBERS, math, may_stand_for, taken_for, unmarked
from .scanner import Token
from .usage import Usage

if TYPE_CHECKING:
    from .letters import Letters

FURTHER_DATA = ("t", "u", "r", "epsilon")  # letters that books use for a whole column of data


def as_vector(token: Token, letters: "Letters") -> list[Option]:
    name, usage = token.text, letters.usage
    whole = tr("{letter} was taken for the column of all the samples.", letter=math(name))
    if name in ("x", "y"):
        data = replace(letters.course("Y" if name == "y" else "x_col"), label=f"{name}_col")
        note = "" if token.font else tr("$x$ was taken for the attributes of one sample.")
        longer = replace(SYMBOLS["v"], value="x_hat", label="x", source=None)
        cost = 0 if token.font == "bold" else 1.5
        rows = [Option(letters.course("x_vec"), cost, note), Option(longer, cost + 0.5, note)]
        return [Option(data, 1, "" if token.font else whole), *(rows if name == "x" else [])]
    is_b_column = token.font or name in usage.columns or ("A" in usage.bare and "x" in usage.bare)
    if token.stem in WEIGHT_LETTERS or (token.stem == "b" and is_b_column):
        return [Option(SYMBOLS[name])] if name == "w_vec" else as_weights(token, letters)
    if name == "Phi":
        return [taken_for(name, letters.course("X"), -1)]
    if name in FURTHER_DATA:
        cost = 0 if token.font or name in ("r", "epsilon", *usage.columns) else 1
        is_whole = usage.has_vectors or (usage.has_noise and name in usage.indexed)
        found = as_data(token, usage) if is_whole else []
        return [Option(replace(o.value, label=f"{name}_col"), cost, o.note) for o in found]
    return [Option(SYMBOLS[name], 1)] if name in SYMBOLS and SYMBOLS[name].shape != SCALAR else []


def as_weights(token: Token, letters: "Letters") -> list[Option]:
    """w, β or θ as a column: d + 1 weights beside X, or d beside an intercept."""
    name, usage = token.text, letters.usage
    is_column = token.font or name in (*usage.columns, "w_hat", "w_hat_star")
    if not (is_column or usage.has_vectors or name in usage.indexed):
        return []
    if name == "W" and not usage.has_design:
        return []
    known = [
        node
        for other, node in usage.symbols.items()
        if stem_of(other) in WEIGHT_LETTERS and node.shape[0] != ONE == node.shape[1]
        if not usage.meet(name, other) and may_stand_for(name, node, usage)
    ]
    if usage.answers and known and (name == "w" or name not in usage.symbols):
        is_best = name != unmarked(name) and name != "w_hat"
        known.sort(key=lambda node: ("star" in node.value or "a_hat" in node.value) != is_best)
        return [taken_for(name, node, rank - 1) for rank, node in enumerate(known)]
    if name == "w_hat" and usage.is_random and usage.seen.get("w") == SYMBOLS[name]:
        return [Option(replace(SYMBOLS["w_hat_star"], label=name))]  # w is the true value
    if name in ("w_hat", "w_hat_star"):
        return [Option(SYMBOLS[name], 0.75)]

    is_likely = usage.has_design and (name != "w" or name in usage.bracketed)
    cost = 0 if is_column or is_likely or name in usage.indexed - {"w"} else 1
    is_short = not usage.has_design or usage.has(f"{token.stem}_0", "w_vec", "x_vec", "b")
    long = Node(Op.SYMBOL, value=name, shape=(letters.course("X").shape[1], ONE))
    short = Node(Op.SYMBOL, value=name, shape=SYMBOLS["w_vec"].shape)
    if name == "w":
        short = replace(letters.course("w_vec"), label="w")
        is_other = usage.meet("w", "w_hat") or "b" in usage.written  # ŵ holds b
        is_other |= usage.is_random and usage.has("w_hat")  # ŵ estimates w
        if long.shape == letters.course("w_hat").shape and not is_other:
            long = replace(letters.course("w_hat"), label="w")
    note = (
        "" if token.font else tr("{letter} was taken for a column of weights.", letter=math(name))
    )
    options = [Option(long, cost, note), Option(short, cost + (-0.25 if is_short else 0.25), note)]
    if name == "W":
        facts = frozenset(["symmetric", "diagonal"])
        matrix = Node(Op.SYMBOL, value="W", shape=(("m",), ("m",)), facts=facts)
        options.append(Option(matrix, 0.4, tr("$W$ was taken for a diagonal matrix of weights.")))
    if name != "w" and "w_hat" in usage.written and not usage.meet(name, "w_hat"):
        options.append(taken_for(name, SYMBOLS["w_hat"], remote=True))
    return options


def as_data(token: Token, usage: Usage) -> list[Option]:
    """A further column, with one number for each sample."""
    name = token.text
    if (known := usage.symbols.get(name)) and known.shape == column(name).shape:
        return [Option(known)]
    if name == "epsilon":
        return [Option(SYMBOLS[name])]
    if usage.is_noise(name):
        return [taken_for(name, SYMBOLS["epsilon"])]
    if usage.answers:
        return [taken_for(name, SYMBOLS["y"])] if name == "t" and "y" in usage.symbols else []
    if name == "r":
        return [Option(SYMBOLS["r"], 0, tr("The $r_i$ were taken for positive weights."))]
    if not (len(name) == 1 or name in NUMBERS):
        return []
    note = tr("{letter} was taken for a further column of data.", letter=math(name))
    return [Option(column(name), 0, note)]


def as_table(token: Token, letters: "Letters") -> list[Option]:
    """The matrix of which a letter with two subscripts is an entry."""
    name = token.text
    if name == "delta":
        tables = [Node(Op.IDENTITY, shape=((side,), (side,))) for side in "mnd"]
    elif name in ("x", "x_hat"):
        tables = [ATTRIBUTES, letters.course("X")] if name == "x" else [letters.course("X")]
        tables.sort(key=lambda table: table.value not in letters.usage.symbols)
    else:
        matrix = name if name == "X_plus" else name.upper()
        tables = [letters.course(matrix)] if matrix in (*letters.names, *SYMBOLS) else []
    return [Option(table, cost) for cost, table in enumerate(tables)]


def as_list(token: Token, place: Node, letters: "Letters") -> list[Option]:
    """The column of which a letter with one subscript is an entry, or the matrix of a row."""
    name, usage = token.text, letters.usage
    is_sample = bool(place.free) and not place.free & {"j", "k", "l"}
    if name in ("y", "Y"):
        return [Option(letters.course(name))]
    if name in ("x_hat", "x_vec"):
        table = letters.course("x_vec") if place.free & {"k", "l"} else ATTRIBUTES
        return [Option(letters.course("X") if name == "x_hat" else table)]
    if name in ("x", "X"):
        return _as_sample(token, place, letters)
    cost: float = 0 if is_sample or not usage.has_vectors else 1
    data = [option._replace(cost=cost) for option in as_data(token, usage)]
    if data and f"{name}_bar" in usage.written:
        return data
    if name == "w" and not (letters.is_column("w") or ("w" in usage.bare and usage.has_design)):
        return [Option(letters.course("w_vec"), -0.5), *data]
    if token.stem in WEIGHT_LETTERS or name in ("a", "v", "z", "x_col", "ones"):
        cost = 0.5 if is_sample and name not in (*SYMBOLS, *usage.columns) else -1
        return [Option(None, cost), *data]
    return data


def _as_sample(token: Token, place: Node, letters: "Letters") -> list[Option]:
    usage, letter = letters.usage, f"${name_latex(token.text)}_{{{latex(place)}}}$"
    note = tr("{letter} was taken for the attributes of one sample.", letter=letter)
    is_long = usage.has_design and not usage.has("b", "beta_0", "w_vec")
    rows = [
        Option(ATTRIBUTES, 1.5 if is_long else 1, "" if token.font else note),
        Option(letters.course("X"), 1.25, note),
    ]
    if token.font:
        return rows
    datum = tr("{letter} was taken for {meaning}.", letter=letter, meaning="$x_i$")
    attribute = tr("{letter} was taken for one attribute.", letter=letter)
    return [
        Option(letters.course("x"), 0, datum if token.text == "X" else ""),
        Option(letters.course("x_vec"), 2 if place.free == {"i"} else 0.5, attribute),
        *(rows if usage.has_vectors else []),
    ]
