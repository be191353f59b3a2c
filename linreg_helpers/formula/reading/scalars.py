"""The roles in which a letter is a single number: a size, a weight, or any other."""

from dataclasses import replace

from ...language import tr
from ..as_latex import latex, name_latex
from ..operation_table import Op
from ..shapes import SCALAR
from ..tree import Node, size
from . import costs
from .names import COEFFICIENTS, SYMBOLS, WEIGHT_LETTERS, stem_of
from .options import Option
from .scanner import GREEK_NAMES, Token
from .usage import Usage

NUMBERED = (*WEIGHT_LETTERS, "a", "b", "c", "alpha", "gamma", "lambda", "mu")  # as in β₀ and β₁
NUMBERS = (*NUMBERED, *GREEK_NAMES.values(), "k", "p", "q", "z")
OTHER_NAMES = {  # of the slope, the intercept, the learning rate and the penalty
    "w": ("w", "beta_1", "theta_1", "w_1", "b_1", "a_1", "beta", "theta", "omega", "W", "a", "k"),
    "b": ("b", "beta_0", "theta_0", "w_0", "b_0", "a_0", "alpha", "a", "c"),
    "eta": ("eta", "alpha", "gamma"),
    "lambda": ("lambda", "alpha"),
}


def math(name: str) -> str:
    return f"${name_latex(name)}$"


def taken_for(name: str, node: Node, cost: float = 0, remote: bool = False) -> Option:
    note = tr("{letter} was taken for {meaning}.", letter=math(name), meaning=f"${latex(node)}$")
    return Option(replace(node, label=name), cost, note, remote)


def unmarked(name: str) -> str:
    """Without the hat or star that marks the best value."""
    return name.replace("_hat", "").replace("_star", "")


def may_stand_for(name: str, node: Node, usage: Usage) -> bool:
    """Beside noise, an estimate such as β̂ is never another name for the true β."""
    letter = node.label or node.value
    return not usage.has_noise or (name == unmarked(name)) == (letter == unmarked(letter))


def own_number(name: str) -> Option:
    note = tr("{letter} was taken for a number.", letter=math(name))
    return Option(Node(Op.SYMBOL, value=name), costs.NUMBER, note)


def as_size(name: str, usage: Usage) -> list[Option]:
    if name in ("m", "d"):
        return [Option(SYMBOLS[name])]
    is_limit = name in ("p", "D", "K", "M") and name in usage.scripts
    if not (name in ("n", "N") or is_limit or (name in ("p", "k") and usage.has_design)):
        return []
    samples, features, weights = (
        Option(size(meaning, "" if meaning == name else name), 0, note)
        for meaning, note in {
            "m": tr("{letter} was taken for the number of samples.", letter=math(name)),
            "d": tr("{letter} was taken for the number of features.", letter=math(name)),
            "n": tr("{letter} was taken for $d + 1$, the number of weights.", letter=math(name)),
        }.items()
    )
    if name not in ("n", "N") and not is_limit:  # as in (n − p) σ²
        return [] if usage.answers else [way._replace(remote=True) for way in (weights, features)]
    if is_limit:
        return [
            features,
            weights._replace(cost=costs.P_AS_WEIGHTS),
            samples._replace(cost=costs.P_AS_SAMPLES),
        ]
    features = features._replace(cost=costs.N_AS_FEATURES)
    is_only_count = usage.answers and not usage.written & {"m", "d", "N"}
    if name == "N" or not usage.has_features or is_only_count:
        return [samples, weights._replace(cost=costs.N_AS_THE_OTHER_COUNT), features]
    others = [samples._replace(cost=costs.N_AS_THE_OTHER_COUNT), features]
    return [weights, *others, samples._replace(remote=True)]


def as_number(token: Token, usage: Usage) -> list[Option]:
    """The course's number, an exercise's under another name, or a new one."""
    name, course = token.text, SYMBOLS.get(token.text)
    if token.font or (token.stem in COEFFICIENTS and name in usage.columns):
        return []
    if name == "m":
        return _as_slope(usage)
    options = stand_ins(name, usage)
    if course and course.shape == SCALAR and course.op in (Op.SYMBOL, Op.PI):
        is_column = name == "w" and usage.answers and usage.has_design and not usage.has("b")
        is_column = is_column and "w" not in usage.symbols
        return options if is_column else [*options, Option(course, costs.NUMBER)]
    if name == "v" and not (usage.answers or usage.has_design or usage.has("ᵀ", "'", "A", "z")):
        return [own_number(name)._replace(cost=costs.UNLIKELY_NUMBER)]
    if usage.answers or token.stem not in NUMBERS or token.stem == "W" or name.endswith("_vec"):
        return options
    if name == "w_hat":
        is_number = usage.has("b_hat") or name in usage.slopes
        is_number |= usage.has_noise and not usage.has_vectors
    else:
        is_number = not (usage.has_vectors and (course or name in usage.columns))
    return [*options, own_number(name)] if is_number else options


def _as_slope(usage: Usage) -> list[Option]:
    """The m of y = m x + c."""
    if "m" in usage.scripts or "m" not in usage.slopes | usage.varied or usage.has_design:
        return []
    slope = usage.symbols.get("w", Node(Op.SYMBOL, value="slope"))
    option = Option(replace(slope, label="m"), 0, tr("$m$ was taken for the slope."))
    if usage.written & {"n", "N"} or "m" in usage.varied:
        return [option._replace(cost=costs.M_AS_SLOPE), Option(SYMBOLS["m"], remote=True)]
    return [option._replace(remote=True)] if usage.answers else []


def stand_ins(name: str, usage: Usage) -> list[Option]:
    """The numbers that other books call by this name. In a + b x, the slope is the one before x."""
    families = [family for family, members in OTHER_NAMES.items() if unmarked(name) in members]
    if not usage.answers:
        stem = stem_of(name)
        others = [f for f in families if f in usage.written and not usage.meet(f, stem)]
        is_new = name not in SYMBOLS and name == unmarked(name)
        return [taken_for(name, SYMBOLS[f], remote=True) for f in others if is_new]
    if name in usage.symbols and name != "b":
        return []
    options = []
    for family in [*families, "w"] if unmarked(name) == "b" else families:
        known = [
            node
            for other, node in usage.symbols.items()
            if unmarked(other) in OTHER_NAMES[family] and node.shape == SCALAR and other != name
            if may_stand_for(name, node, usage)
        ]
        if not known:
            continue
        node = min(known, key=lambda n: (n.value == unmarked(n.value)) != (name == unmarked(name)))
        cost = costs.STANDS_BEFORE_X if family == "w" and name in usage.slopes else 0
        if family == "w" and unmarked(name) == "b":
            is_pair = bool({unmarked(other) for other in usage.written} & {"a", "alpha"})
            if is_pair or not ("b" in usage.symbols or "w" in usage.written):
                options.append(taken_for(name, node, costs.B_AS_SLOPE + cost))
        else:
            options.append(taken_for(name, node, cost))
    return options
