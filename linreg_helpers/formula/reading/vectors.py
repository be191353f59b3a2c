"""The roles in which a letter is a column or a matrix, or is an entry of one."""

from dataclasses import replace

from ...language import tr
from ..as_latex import latex, name_latex
from ..operation_table import Op
from ..shapes import ONE, SCALAR
from ..tree import Node
from ..variables import FEATURES, column
from . import costs
from .names import SYMBOLS, WEIGHT_LETTERS, stem_of
from .options import Option
from .scalars import NUMBERS, math, may_stand_for, taken_for, unmarked
from .scanner import Token
from .usage import Usage

FURTHER_DATA = ("t", "u", "r", "epsilon")  # letters that books use for a whole column of data


def as_vector(token: Token, usage: Usage) -> list[Option]:
    name = token.text
    whole = tr("{letter} was taken for the column of all the samples.", letter=math(name))
    if name in ("x", "y"):
        data = replace(usage.course("Y" if name == "y" else "x_col"), label=f"{name}_col")
        note = "" if token.font else tr("$x$ was taken for the features of one sample.")
        longer = replace(SYMBOLS["v"], value="x_hat", label="x", source=None)
        cost = 0 if token.font == "bold" else costs.X_AS_ONE_SAMPLE
        rows = [
            Option(usage.course("x_vec"), cost, note),
            Option(longer, cost + costs.WITH_A_ONE, note),
        ]
        return [
            Option(data, costs.UNMARKED_COLUMN, "" if token.font else whole),
            *(rows if name == "x" else []),
        ]
    is_b_column = token.font or name in usage.columns or ("A" in usage.bare and "x" in usage.bare)
    if token.stem in WEIGHT_LETTERS or (token.stem == "b" and is_b_column):
        return [Option(SYMBOLS[name])] if name == "w_vec" else as_weights(token, usage)
    if name == "Phi":
        return [taken_for(name, usage.course("X"), costs.PHI_AS_X)]
    if name in FURTHER_DATA:
        cost = (
            0 if token.font or name in ("r", "epsilon", *usage.columns) else costs.UNMARKED_COLUMN
        )
        is_whole = usage.has_vectors or (usage.has_noise and name in usage.indexed)
        found = as_data(token, usage) if is_whole else []
        return [Option(replace(o.value, label=f"{name}_col"), cost, o.note) for o in found]
    is_matrix = name in SYMBOLS and SYMBOLS[name].shape != SCALAR
    return [Option(SYMBOLS[name], costs.UNMARKED_COLUMN)] if is_matrix else []


def as_weights(token: Token, usage: Usage) -> list[Option]:
    """w, β or θ as a column: d + 1 weights beside X, or d beside an intercept."""
    name = token.text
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
        return [taken_for(name, node, costs.AS_BEFORE + rank) for rank, node in enumerate(known)]
    if name == "w_hat" and usage.is_random and usage.seen.get("w") == SYMBOLS[name]:
        return [Option(replace(SYMBOLS["w_hat_star"], label=name))]  # w is the true value
    if name in ("w_hat", "w_hat_star"):
        return [Option(SYMBOLS[name], costs.HAT_W_AS_COLUMN)]

    is_likely = usage.has_design and (name != "w" or name in usage.bracketed)
    cost = 0 if is_column or is_likely or name in usage.indexed - {"w"} else costs.UNMARKED_COLUMN
    is_short = not usage.has_design or usage.has(f"{token.stem}_0", "w_vec", "x_vec", "b")
    long = Node(Op.SYMBOL, value=name, shape=(usage.course("X").shape[1], ONE))
    short = Node(Op.SYMBOL, value=name, shape=SYMBOLS["w_vec"].shape)
    if name == "w":
        short = replace(usage.course("w_vec"), label="w")
        is_other = usage.meet("w", "w_hat") or "b" in usage.written  # ŵ holds b
        is_other |= usage.is_random and usage.has("w_hat")  # ŵ estimates w
        if long.shape == usage.course("w_hat").shape and not is_other:
            long = replace(usage.course("w_hat"), label="w")
    note = (
        "" if token.font else tr("{letter} was taken for a column of weights.", letter=math(name))
    )
    shorter = costs.EXPECTED_LENGTH if is_short else -costs.EXPECTED_LENGTH
    options = [Option(long, cost, note), Option(short, cost + shorter, note)]
    if name == "W":
        facts = frozenset(["symmetric", "diagonal"])
        matrix = Node(Op.SYMBOL, value="W", shape=(("m",), ("m",)), facts=facts)
        note = tr("$W$ was taken for a diagonal matrix of weights.")
        options.append(Option(matrix, costs.W_AS_DIAGONAL, note))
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


def as_table(token: Token, usage: Usage) -> list[Option]:
    """The matrix of which a letter with two subscripts is an entry."""
    name = token.text
    if name == "delta":
        tables = [Node(Op.IDENTITY, shape=((side,), (side,))) for side in "mnd"]
    elif name in ("x", "x_hat"):
        tables = [FEATURES, usage.course("X")] if name == "x" else [usage.course("X")]
        tables.sort(key=lambda table: table.value not in usage.symbols)
    else:
        matrix = name if name == "X_plus" else name.upper()
        tables = [usage.course(matrix)] if matrix in (*usage.names, *SYMBOLS) else []
    return [Option(table, rank * costs.OTHER_SHAPE) for rank, table in enumerate(tables)]


def as_list(token: Token, place: Node, usage: Usage) -> list[Option]:
    """The column of which a letter with one subscript is an entry, or the matrix of a row."""
    name = token.text
    is_sample = bool(place.free) and not place.free & {"j", "k", "l"}
    if name in ("y", "Y"):
        return [Option(usage.course(name))]
    if name in ("x_hat", "x_vec"):
        table = usage.course("x_vec") if place.free & {"k", "l"} else FEATURES
        return [Option(usage.course("X") if name == "x_hat" else table)]
    if name in ("x", "X"):
        return _as_sample(token, place, usage)
    cost: float = 0 if is_sample or not usage.has_vectors else costs.DATA_WITH_FEATURE_INDEX
    data = [option._replace(cost=cost) for option in as_data(token, usage)]
    if data and f"{name}_bar" in usage.written:
        return data
    if name == "w" and not (usage.is_column("w") or ("w" in usage.bare and usage.has_design)):
        return [Option(usage.course("w_vec"), costs.ENTRY_OF_W), *data]
    if token.stem in WEIGHT_LETTERS or name in ("a", "v", "z", "x_col", "ones"):
        is_data = is_sample and name not in (*SYMBOLS, *usage.columns)
        cost = costs.ENTRY_WITH_SAMPLE_INDEX if is_data else costs.ENTRY_OF_COLUMN
        return [Option(None, cost), *data]
    return data


def _as_sample(token: Token, place: Node, usage: Usage) -> list[Option]:
    letter = f"${name_latex(token.text)}_{{{latex(place)}}}$"
    note = tr("{letter} was taken for the features of one sample.", letter=letter)
    is_long = usage.has_design and not usage.has("b", "beta_0", "w_vec")
    cost = costs.ROW_OF_FEATURES_BESIDE_X if is_long else costs.ROW_OF_FEATURES
    rows = [
        Option(FEATURES, cost, "" if token.font else note),
        Option(usage.course("X"), costs.ROW_OF_X, note),
    ]
    if token.font:
        return rows
    datum = tr("{letter} was taken for {meaning}.", letter=letter, meaning="$x_i$")
    feature = tr("{letter} was taken for one feature.", letter=letter)
    cost = costs.ONE_FEATURE_AT_I if place.free == {"i"} else costs.ONE_FEATURE
    return [
        Option(usage.course("x"), 0, datum if token.text == "X" else ""),
        Option(usage.course("x_vec"), cost, feature),
        *(rows if usage.has_vectors else []),
    ]
