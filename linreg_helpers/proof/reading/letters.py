"""What a letter stands for, when nobody has said. Its role comes from its use."""

from collections.abc import Callable
from dataclasses import replace

from ...language import tr
from ..errors import FormulaError
from ..expression.latex import latex, name_latex
from ..expression.operations import Op
from ..expression.shapes import ONE, SCALAR
from ..expression.tree import Node, build, index, number, size
from ..expression.variables import ATTRIBUTES, column, mean
from . import customs
from .choices import Choices, Option
from .notation import COUNT, COURSE, SYMBOLS, Definition, Names
from .scanner import GREEK_NAMES, Token, unknown
from .usage import Usage

WEIGHTS = ("w", "beta", "theta", "W", "omega")  # a number, or a column beside X
NUMBERED = (*WEIGHTS, "a", "b", "c", "alpha", "gamma", "lambda", "mu")
NUMBERS = (*NUMBERED, *GREEK_NAMES.values(), "p", "q", "sigma")
OTHER_NAMES = {  # for the slope, the intercept, the learning rate and the penalty
    "w": "w beta_1 theta_1 w_1 b_1 a_1 beta theta omega W a k m",
    "b": "b beta_0 theta_0 w_0 b_0 a_0 alpha a c",
    "eta": "eta alpha gamma",
    "lambda": "lambda alpha",
}


def _math(name: str, bold: bool = False) -> str:
    return f"${name_latex(name, bold)}$"


def _taken_for(name: str, node: Node, cost: float = 0, remote: bool = False) -> Option:
    note = tr("{letter} was taken for {meaning}.", letter=_math(name), meaning=f"${latex(node)}$")
    return Option(replace(node, label=name), cost, note, remote)


def _plain(name: str) -> str:
    """Without the hat or star that marks the best value."""
    return name.replace("_hat", "").replace("_star", "")


class Letters:
    def __init__(self, names: Names, usage: Usage, choices: Choices) -> None:
        self.names, self.usage, self.pick = names, usage, choices.pick
        self.owners: dict[Node, str] = {}  # within a statement, one letter for each number

    def declared(self, token: Token) -> Node | Definition | None:
        """The meaning that was given to a name. A bold letter is not the number of that name."""
        meaning = self.names.get(token.text)
        body = meaning.body if isinstance(meaning, Definition) else meaning
        if body is None or meaning is COURSE.get(token.text):
            return None
        is_course_number = token.text in COURSE and body.shape == SCALAR and not body.free
        return None if token.font and is_course_number else meaning

    def course(self, name: str) -> Node:
        """One of the course's symbols, unless it has been given another meaning."""
        meaning = self.names.get(name, SYMBOLS[name])
        return meaning.use(name) if isinstance(meaning, Definition) else meaning

    @property
    def count(self) -> Node:
        """The number of samples, in the writer's letter."""
        sizes = [self.names.get(COUNT), *self.usage.seen.values()]
        return next((s for s in sizes if isinstance(s, Node) and s == size("m")), size("m"))

    def unknown(self, token: Token) -> FormulaError:
        return unknown(token, [name for name in (*COURSE, *self.names) if name != COUNT])

    def is_index(self, name: str) -> bool:
        if name == "k" and "k" in self.usage.slopes | (
            self.usage.bare if self.usage.answers else set()
        ):
            return "k" in self.usage.scripts or "k" in self.usage.seen
        return name in self.usage.indices

    def bare(self, token: Token, summed: bool, expand: Callable[[str], Node]) -> Node:
        """A letter with no subscript. `summed` is whether it stands in a sum."""
        name = token.text
        if self.is_index(name):
            return index(name, token.at)
        if name.endswith("_bar"):
            return self.mean(token)
        if name in ("x", "y", "X", "Y") and not token.font:
            options = self.data(token, summed)
        else:
            options = self.sizes(name) + self.numbers(token) + self.columns(token)
        if (seen := self.usage.seen.get(name)) and name not in ("x", "y") and not token.font:
            if seen.op != Op.INDEX and (seen.shape != SCALAR or name not in self.usage.columns):
                options = [Option(seen, -1), *(o for o in options if o.value != seen)]
        if not options:
            raise self.unknown(token)
        key = name, token.font, summed and name in ("x", "y", "X", "Y")
        return self.owned(token, self.fitted(name, self.pick(key, options), expand))

    def owned(self, token: Token, node: Node) -> Node:
        if node.op == Op.SYMBOL and node.shape == SCALAR:
            if self.owners.setdefault(node, node.label or node.value) != (node.label or node.value):
                raise self.unknown(token)
        return node

    def fitted(self, name: str, node: Node, expand: Callable[[str], Node]) -> Node:
        """Books put a hat on the least-squares value. It is an unknown here, but we ask."""
        text = customs.fitted_value(name, node, self.usage)
        note = tr("The letters with a hat were taken for the least-squares values.")
        if text and self.pick("fitted", [Option(False), Option(True, 0, note, remote=True)]):
            return Definition(expand(text)).use(name)
        return node

    def mean(self, token: Token) -> Node:
        stem = token.text.removesuffix("_bar")
        known = self.names.get(stem)
        if isinstance(known, Definition) and known.subscript:
            entry = known.use(stem, (index("i"),))
        elif stem in ("x", "y", "X", "Y"):
            return mean(stem.lower())
        else:
            base = known if isinstance(known, Node) and known.shape != SCALAR else None
            entry = build(Op.ENTRY, base or self.data_column(token._replace(text=stem)), index("i"))
        total = build(Op.SUM, entry, number(1), self.count, value="i")
        return Definition(build(Op.DIV, total, self.count)).use(token.text)

    def data(self, token: Token, summed: bool) -> list[Option]:
        """x or y with no index: one sample's, as in Σxy, or the whole column."""
        name, usage, letter = token.text, self.usage, _math(token.text)
        entry = build(Op.ENTRY, self.course(name.lower()), index("i", token.at))
        options = [_taken_for(name, entry, 2 if usage.is_wide else 0)] if summed else []
        if name.isupper():
            return [*options, Option(self.course(name), 1)]
        if usage.is_wide:
            note = tr("{letter} was taken for the column of all the samples.", letter=letter)
            whole = self.course("Y" if name == "y" else "x_col")
            options.append(Option(replace(whole, label=f"{name}_col"), 1, note))
            options += self.rows(name, 1.5) if name == "x" else []
        elif not (summed or usage.answers or name in usage.indexed or name in usage.symbols):
            note = tr("{letter} was taken for a number.", letter=letter)
            options.append(Option(Node(Op.SYMBOL, value=f"{name}_vec", label=name), 1, note))
        if not options:
            raise FormulaError(tr("{name} needs an index here: write {name}_i.", name=name))
        return options

    def rows(self, name: str, cost: float) -> list[Option]:
        note = tr("{letter} was taken for the attributes of one sample.", letter=_math(name))
        longer = Node(Op.SYMBOL, value="x_hat", shape=SYMBOLS["v"].shape, label=name)
        return [Option(self.course("x_vec"), cost, note), Option(longer, cost + 0.5, note)]

    def sizes(self, name: str) -> list[Option]:
        usage, letter = self.usage, _math(name)
        count = tr("{letter} was taken for the number of samples.", letter=letter)
        attributes = tr("{letter} was taken for the number of attributes.", letter=letter)
        samples, width = size("m", name), size("d", name)
        if name == "N" or (name == "n" and not usage.is_wide):
            return [Option(samples, 0, count), *[Option(width, 1, attributes)] * (name == "n")]
        if name == "n":
            weights = tr("$n$ was taken for $d + 1$, the number of weights.")
            is_count = usage.answers and not usage.written & {"m", "d", "N"}
            return [
                Option(SYMBOLS["n"], 0, weights),
                Option(samples, -1 if is_count else 1, count),
                Option(samples, 0, count, remote=not is_count),
                Option(width, 1.5, attributes),
            ]
        if name in ("p", "D", "K", "M") and name in usage.scripts:
            weights = tr("{letter} was taken for the number of weights.", letter=letter)
            return [Option(width, -1, attributes), Option(size("n", name), -0.5, weights)]
        return [Option(SYMBOLS[name])] if name in ("m", "d") else []

    def numbers(self, token: Token) -> list[Option]:
        """The letter as a number: the course's, the exercise's under another name, or its own."""
        name, usage = token.text, self.usage
        course = SYMBOLS.get(name)
        is_course = course is not None and course.shape == SCALAR
        if token.font or (token.stem in (*WEIGHTS, "b") and name in usage.columns):
            return []
        if name == "m":
            if "m" in usage.scripts or "m" not in usage.slopes:
                return []
            slope = usage.symbols.get("w") if usage.answers else None
            note = tr("$m$ was taken for the slope.")
            node = replace(slope or Node(Op.SYMBOL, value="slope"), label="m")
            is_likely = usage.has("n", "N")
            return [Option(node, -2 if is_likely else 1, note), Option(node, 0, note, remote=True)]
        options = self.stand_ins(name)
        if course is not None and is_course and course.op != Op.INDEX:
            is_weights = (
                name == "w" and usage.answers and "w" not in usage.symbols and usage.is_wide
            )
            is_own = not (name in ("n", "d") or (is_weights and not options))
            return options + [Option(course, 0.5)] * is_own
        if token.stem in (*NUMBERS, "k") or (name == "z" and not usage.is_wide):
            is_column = usage.is_wide and name in (*SYMBOLS, *usage.columns)
            if not (usage.answers or is_column or token.stem == "W" or name.endswith("_vec")):
                if name != "w_hat" or usage.has("b_hat") or name in usage.slopes:
                    note = tr("{letter} was taken for a number.", letter=_math(name))
                    options.append(Option(Node(Op.SYMBOL, value=name), 0.5, note))
        return options

    def stand_ins(self, name: str) -> list[Option]:
        """An exercise's numbers that other books call by this name."""
        usage, options = self.usage, []
        for family, listed in OTHER_NAMES.items():
            members = listed.split() + ["b"] * (
                family == "w" and bool(usage.written & {"a", "alpha"})
            )
            if _plain(name) not in members:
                continue
            if not usage.answers:
                if name not in SYMBOLS and name == _plain(name):
                    is_apart = not any({family, name.partition("_")[0]} <= t for t in usage.texts)
                    if family in usage.written and is_apart:
                        options.append(_taken_for(name, SYMBOLS[family], 0.5, remote=True))
                continue
            known = [
                node
                for other, node in usage.symbols.items()
                if _plain(other) in listed.split() and node.shape == SCALAR and other != name
            ]
            known.sort(key=lambda n: (n.value == _plain(n.value)) != (name == _plain(name)))
            is_taken = name in usage.symbols and name != "b"
            options += [] if is_taken else [_taken_for(name, node) for node in known[:1]]
        return [option._replace(cost=-1) if name == "b" else option for option in options]

    def columns(self, token: Token) -> list[Option]:
        """The letter as a column or a matrix."""
        name, usage, letter = token.text, self.usage, _math(token.text)
        if token.font and name in ("x", "y"):
            whole = Option(self.course("Y" if name == "y" else "x_col"))
            cost = 1 if token.font == "upright" and not usage.has("w", "theta", "beta") else -1
            return [whole, *(self.rows(name, cost) if name == "x" else [])]
        if token.stem in WEIGHTS or (token.stem == "b" and (token.font or name in usage.columns)):
            if name.endswith("_vec") and name in SYMBOLS:
                return [Option(SYMBOLS[name])]
            return self.weights(token)
        if name in SYMBOLS and SYMBOLS[name].shape != SCALAR and name not in ("r", "epsilon"):
            return [Option(SYMBOLS[name], 1)]
        if name == "Phi":
            return [_taken_for(name, self.course("X"), -1)]
        if name in ("t", "u", "r", "epsilon") and (token.font or usage.is_wide):
            note = tr("{letter} was taken for the column of all the samples.", letter=letter)
            is_column = token.font or name in ("r", "epsilon") or name in usage.columns
            node = self.data_column(token, noted=False)
            return [Option(replace(node, label=f"{name}_col"), 0 if is_column else 1, note)]
        return []

    def weights(self, token: Token) -> list[Option]:
        """w, β or θ as a column: d + 1 weights beside X, or d beside an intercept."""
        name, usage, letter = token.text, self.usage, _math(token.text)
        is_column = bool(token.font) or name in usage.columns or name in SYMBOLS and name != "w"
        if not (is_column or usage.is_wide or name in usage.indexed) or (
            token.stem == "W" and not usage.has_design
        ):
            return []
        is_likely = (
            is_column
            or name in usage.indexed - {"w"}
            or (usage.has_design and usage.is_wide and (name != "w" or name in usage.bracketed))
        )
        cost = 0 if is_likely else 1
        long, short = SYMBOLS["w_hat"], SYMBOLS["w_vec"]
        if isinstance(design := self.names.get("X"), Node):
            long = replace(long, shape=(design.shape[1], ONE))
        note = tr("{letter} was taken for a column of weights.", letter=letter)
        if name in ("w_hat", "w_hat_star"):
            options = [Option(SYMBOLS[name], 0.75)]
        elif (
            name == "w"
            and long == SYMBOLS["w_hat"]
            and not any({"w", "w_hat"} <= text for text in usage.texts)
        ):
            options = [Option(self._as(name, "w_hat"), cost, note)]
        else:
            options = [Option(replace(long, value=name, source=None), cost, note)]
        if name not in SYMBOLS or name == "w":
            node = (
                self._as(name, "w_vec") if name == "w" else replace(short, value=name, source=None)
            )
            is_short = not usage.has_design or usage.has(f"{token.stem}_0", "w_vec", "x_vec")
            options.append(Option(node, cost + (-0.25 if is_short else 0.25), note))
        if token.stem == "W":
            diagonal = tr("$W$ was taken for a diagonal matrix of weights.")
            facts = frozenset(["symmetric", "diagonal"])
            node = Node(Op.SYMBOL, value="W", shape=(("m",), ("m",)), facts=facts)
            options.append(Option(node, cost + 0.5, diagonal))
        known = [
            node
            for other, node in usage.symbols.items()
            if node.shape != SCALAR and other.partition("_")[0] in WEIGHTS and node.shape[1] == ONE
            if not any({name, other} <= text for text in usage.texts) and other != name
        ]
        known.sort(
            key=lambda n: (
                (n.value in ("w_hat", "w_vec") or n.value == _plain(n.value))
                != (name == _plain(name))
            )
        )
        if usage.answers and known and (name == "w" or name not in usage.symbols):
            return [_taken_for(name, node, rank - 1) for rank, node in enumerate(known)]
        if name not in SYMBOLS and "w_hat" in usage.written:
            if not any({name, "w_hat"} <= text for text in usage.texts):
                options.append(_taken_for(name, long, cost, remote=True))
        return options

    def _as(self, name: str, course_name: str) -> Node:
        node = self.course(course_name)
        return node if node.args else replace(node, label=name)

    def data_column(self, token: Token, noted: bool = True) -> Node:
        """One number for each sample, beside the xᵢ and the yᵢ."""
        name, usage = token.text, self.usage
        if name in ("u", "e") and (usage.has("epsilon") or usage.written & {"Expect", "E", "Var"}):
            option = _taken_for(name, SYMBOLS["epsilon"])
        elif name == "t" and usage.answers and "y" in usage.symbols:
            option = _taken_for(name, SYMBOLS["y"])
        elif name in usage.symbols and usage.symbols[name].shape == column(name).shape:
            option = Option(usage.symbols[name])
        elif name == "epsilon":
            option = Option(SYMBOLS[name])
        elif usage.answers or not (len(token.stem) == 1 or token.stem in NUMBERS):
            raise self.unknown(token)
        elif name == "r":
            option = Option(SYMBOLS["r"], 0, tr("The $r_i$ were taken for positive weights."))
        else:
            note = tr("{letter} was taken for a further column of data.", letter=_math(name))
            is_both = name in usage.bare and name in SYMBOLS and not usage.is_wide
            option = Option(column(f"{name}_col" if is_both else name), 0, note)
        return self.pick((name, "data"), [option if noted else option._replace(note="")])

    def numbered(self, token: Token, digits: str, expand: Callable[[str], Node]) -> Node | None:
        """β₀ and β₁ are numbers of their own, unless β is a column."""
        name, usage = token.text, self.usage
        whole = token._replace(text=f"{name}_{digits}")
        if token.stem not in NUMBERED or token.font or name.endswith("_vec"):
            return None
        seen = usage.seen.get(whole.text)
        if digits != "0" and not seen:
            has_zero = usage.has(f"{name}_0", f"{token.stem}_0")
            if name in usage.indexed | usage.columns:
                return None
            if name in ("w", "w_hat", "w_hat_star", "a") and not (
                has_zero or self.stand_ins(whole.text) and usage.answers
            ):
                if name != "a" or usage.is_wide:
                    return None
        note = tr("{letter} was taken for a number.", letter=_math(whole.text))
        own = [] if usage.answers else [Option(Node(Op.SYMBOL, value=whole.text), 0.5, note)]
        if not (options := [Option(seen)] if seen else self.stand_ins(whole.text) + own):
            raise self.unknown(whole)
        node = self.pick((whole.text, "", False), options)
        return self.owned(whole, self.fitted(whole.text, node, expand))

    def indexed(self, token: Token, places: list[Node]) -> Node:
        """A letter with subscripts: a datum, a sample's attributes, or an entry of a column."""
        name, usage = token.text, self.usage
        options = self.tables(token) if places[1:] else self.lists(token, places[0])
        op, base = self.pick((name, token.font, *(place.free for place in places)), options)
        if op == Op.ROW:
            return build(op, base, *places, label="x_vec" if base == ATTRIBUTES else "x_hat")
        if base is None:
            base = self.data_column(token)
        elif base == "weights":
            usage.indexed.add(name)
            options = [o for o in self.columns(token) if o.value.shape != SCALAR]
            if (seen := usage.seen.get(name)) and seen.shape != SCALAR:
                options = [Option(seen)]
            base = self.pick((name, token.font, False), options)
        return build(op, base, *places)

    def tables(self, token: Token) -> list[Option]:
        if token.text in ("x", "x_hat"):
            tables = [ATTRIBUTES, self.course("X")][token.text == "x_hat" :]
            return [Option((Op.ENTRY, table), cost) for cost, table in enumerate(tables)]
        if token.text == "delta":
            squares = [Node(Op.IDENTITY, shape=((side,), (side,))) for side in "mnd"]
            return [Option((Op.ENTRY, square), cost) for cost, square in enumerate(squares)]
        for name in (token.text, token.text.upper()):
            if name in (*self.names, *SYMBOLS):
                matrix = self.names.get(name) or SYMBOLS[name]
                matrix = matrix.use(name) if isinstance(matrix, Definition) else matrix
                if name.isupper() or name == token.text != "a":
                    return [Option((Op.ENTRY, matrix))]
        raise self.unknown(token)

    def lists(self, token: Token, place: Node) -> list[Option]:
        name, usage = token.text, self.usage
        letter = f"${name_latex(name)}_{{{latex(place)}}}$"
        is_attribute = bool(place.free & {"k", "l"})
        if name in ("y", "Y"):
            return [Option((Op.ENTRY, self.course(name)))]
        if name in ("x", "X", "x_hat", "x_vec"):
            note = tr("{letter} was taken for the attributes of one sample.", letter=letter)
            attribute = tr("{letter} was taken for one attribute.", letter=letter)
            is_long = usage.has_design and not usage.has("b", "beta_0", "w_vec")
            long, short = (Op.ROW, self.course("X")), (Op.ROW, ATTRIBUTES)
            entry = Op.ENTRY, self.course("x_vec")
            if name != name[0]:
                return [Option(long if name == "x_hat" else entry if is_attribute else short)]
            rows = [Option(short, 1 + is_long / 2, note), Option(long, 1.25, note)]
            if token.font:
                return [row._replace(note="") for row in rows[:1]] + rows[1:]
            datum = tr("{letter} was taken for {meaning}.", letter=letter, meaning="$x_i$")
            options = [Option((Op.ENTRY, self.course("x")), 0, datum if name == "X" else "")]
            options += [Option(entry, 2 if place.free == {"i"} else 0.5, attribute)]
            return options + rows * usage.is_wide
        is_sample = bool(place.free) and not is_attribute and place.free != {"j"}
        data = Option((Op.ENTRY, None), 0 if is_sample or not usage.is_wide else 1)
        if name == "w" and not token.font:
            if "w" in usage.columns or ("w" in usage.seen and usage.seen["w"].shape != SCALAR):
                return [Option((Op.ENTRY, "weights")), data._replace(cost=1)]
            return [Option((Op.ENTRY, self.course("w_vec"))), data._replace(cost=1)]
        if name in SYMBOLS and SYMBOLS[name].shape != SCALAR and name not in ("r", "epsilon"):
            return [Option((Op.ENTRY, SYMBOLS[name]), -1), data]
        if token.stem in WEIGHTS:
            return [Option((Op.ENTRY, "weights"), 0.5 if is_sample else -1), data]
        return [data]
