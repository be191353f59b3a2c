"""What a letter stands for, when nobody has said. Its role comes from its use."""

from collections.abc import Hashable
from dataclasses import replace
from difflib import get_close_matches

from ...language import tr
from ..faults import FormulaError, UnknownName
from ..operation_table import Op
from ..shapes import ONE, SCALAR
from ..tree import Node, build, index, size
from ..variables import FEATURES, average, mean
from . import costs, scalars, vectors
from .fits import NoiseModel
from .functions import FUNCTION_NAMES
from .names import COUNT, COURSE, Definition, Names
from .options import Choices, Option
from .roles import Roles
from .scanner import Token
from .usage import Usage

DATA_LETTERS = ("x", "y", "X", "Y")


class Letters:
    def __init__(self, names: Names, usage: Usage, choices: Choices) -> None:
        self.names, self.usage, self.pick = names, usage, choices.pick
        self.roles = Roles(usage)
        self.model: NoiseModel | None = None

    def declared(self, token: Token) -> Node | Definition | None:
        """The meaning that was given to a name. A bold letter is not the number of that name."""
        meaning = self.names.get(token.text)
        body = meaning.body if isinstance(meaning, Definition) else meaning
        if body is None or meaning is COURSE.get(token.text):
            return None
        is_course_number = token.text in COURSE and body.shape == SCALAR and not body.free
        return None if token.font and is_course_number else meaning

    @property
    def count(self) -> Node:
        """The number of samples, in the writer's letter."""
        sizes = [self.names.get(COUNT), *self.usage.seen.values()]
        found = next((s for s in sizes if isinstance(s, Node) and s == size("m")), size("m"))
        is_m_used = "m" in self.usage.bare or "m" in self.usage.seen
        if not found.label and is_m_used and "m" not in self.names:
            is_slope = self.bare(Token("name", "m", 0, False)).op == Op.SYMBOL
            return size("m", "n") if is_slope else found
        return found

    def is_index(self, name: str) -> bool:
        """k is not one in y = k x + b, or in Σ kᵢ yᵢ."""
        usage = self.usage
        is_used = "k" in usage.slopes | usage.varied | usage.indexed
        if name == "k" and (is_used or usage.answers or usage.has_noise):
            is_a_factor = "k" in usage.bare | usage.indexed
            return "k" in usage.scripts | usage.old_indices or not is_a_factor
        return name in usage.indices

    def unknown(self, token: Token) -> UnknownName:
        name = token.text[:30]
        known = sorted(
            {*COURSE, *self.names, *FUNCTION_NAMES, "sum", "xbar", "ybar"} - {name, COUNT}
        )
        close = [other for other in known if other.lower() == name.lower()]
        if not close and name[2:] and name[-1].isalpha():
            close = get_close_matches(name, known, n=1)
        if close:
            text = tr(
                "There is no name “{name}”. Did you mean “{close}”?", name=name, close=close[0]
            )
        else:
            text = tr(
                "There is no name “{name}”. Use names such as x_i, y_i, w, b, m, X, Y.", name=name
            )
        return UnknownName(text, token.at)

    def choose(self, token: Token, key: Hashable, options: list[Option]) -> Node:
        if not options:
            raise self.unknown(token)
        node = self.pick((token.text, token.font, key), options)
        if node:
            self.roles.give(token, node)
        return node

    def bare(self, token: Token, summed: bool = False) -> Node:
        """A letter with no subscript. `summed` is whether it stands in a sum."""
        name, usage = token.text, self.usage
        if self.is_index(name):
            return index(name, token.at)
        if name in DATA_LETTERS and not token.font:
            return self.choose(token, summed, self.data(token, summed))
        options = scalars.as_size(name, usage) + scalars.as_number(token, usage)
        options += vectors.as_vector(token, self.usage)
        return self.choose(token, False, self.as_before(token, options))

    def as_before(self, token: Token, options: list[Option]) -> list[Option]:
        """The role that a letter has in the lines before comes first."""
        seen = self.usage.meaning(token.text)
        if seen is None or token.text in ("x", "y"):
            return options
        if seen.shape == SCALAR and token.font:
            return options
        if any(option.value == seen and option.cost < 0 for option in options):
            return options
        is_doubtful = seen.shape == SCALAR and token.text in self.usage.columns
        is_doubtful |= token.text == "m" and any(option.cost < 0 for option in options)
        others = [option for option in options if option.value != seen or option.remote]
        return [Option(seen, 0 if is_doubtful else costs.AS_BEFORE), *others]

    def data(self, token: Token, summed: bool) -> list[Option]:
        """x or y with no index: one sample's, as in Σxy, the whole column, or any number."""
        name, usage = token.text, self.usage
        entry = build(Op.ENTRY, usage.course(name.lower()), index("i", token.at))
        cost = costs.DATUM_BESIDE_VECTORS if usage.has_vectors else 0
        options = [scalars.taken_for(name, entry, cost)] if summed else []
        if name.isupper():
            if name == "X" and "x_table" in usage.symbols and "X" not in usage.symbols:
                options.append(Option(replace(FEATURES, label="X"), costs.X_WITHOUT_ONES))
            return [*options, Option(usage.course(name), costs.UNMARKED_COLUMN)]
        if usage.has_vectors:
            options += vectors.as_vector(token, self.usage)
        is_data = summed or name in usage.indexed | usage.columns or name in usage.symbols
        is_data |= usage.answers or usage.has_design or usage.has(f"{name}_bar", f"{name}_hat")
        if not (is_data or (name == "x" and options)):
            options.append(scalars.own_number(name)._replace(cost=costs.UNLIKELY_NUMBER))
        if not options:
            raise FormulaError(tr("{name} needs an index here: write {name}_i.", name=name))
        return options

    def mean(self, token: Token, places: list[Node]) -> Node:
        """The mean over the samples. x̄ᵢ is x̄, and x̄₁ is the mean of the first feature."""
        letter = token._replace(text=token.text.removesuffix("_bar"), font="")
        known, places = self.declared(letter), [p for p in places if p != index("i")]
        if isinstance(known, Definition) and known.subscript and not places:
            entry = known.use(letter.text, (index("i"),))
        elif known is None and letter.text in DATA_LETTERS and not places:
            if not token.font or letter.text in ("y", "Y"):
                return mean(letter.text.lower())
            entry = build(Op.ROW, FEATURES, index("i"), label="x_vec")
        elif isinstance(known, Node) and known.shape != SCALAR:
            entry = build(Op.ENTRY, known, index("i"), *places)
        elif places:
            entry = self.indexed(letter, [index("i"), *places])
        else:
            base = self.choose(letter, "mean", vectors.as_data(letter, self.usage))
            entry = build(Op.ENTRY, base, index("i"))
        return average(token.text, entry, self.count, *places)

    def numbered(self, token: Token, digits: str) -> Node | None:
        """β₀ and β₁ are numbers of their own, unless β is a column. w₁ is an entry unless w₀ is."""
        name, usage, whole = token.text, self.usage, token._replace(text=f"{token.text}_{digits}")
        if token.stem not in scalars.NUMBERED or token.font or name.endswith("_vec"):
            return None
        if seen := usage.seen.get(whole.text):
            return self.choose(whole, False, [Option(seen)])
        options = scalars.stand_ins(whole.text, usage)
        if digits != "0":
            is_entry = token.stem == "w" or (name == "a" and usage.has_vectors)
            is_entry &= not (usage.has(f"{name}_0") or (usage.answers and options))
            if is_entry or name in usage.indexed or usage.is_column(name):
                return None
        own = [] if usage.answers else [scalars.own_number(whole.text)]
        return self.choose(whole, False, options + own)

    def indexed(self, token: Token, places: list[Node]) -> Node:
        """A letter with subscripts: a datum, a sample's features, or an entry."""
        key = tuple(place.free for place in places)
        if places[1:]:
            if token.text in ("x", "X") and places[0].op == Op.NUMBER and places[1] == index("i"):
                token, places = token._replace(text="x"), places[::-1]  # x₂ᵢ, as in econometrics
            return build(
                Op.ENTRY, self.choose(token, key, vectors.as_table(token, self.usage)), *places
            )
        base = self.choose(token, key, vectors.as_list(token, places[0], self.usage))
        if base is None:  # the column that the letter alone stands for
            options = self.as_before(token, vectors.as_vector(token, self.usage))
            base = self.choose(token, False, [o for o in options if o.value.shape != SCALAR])
        if base.shape[1] == ONE:
            return build(Op.ENTRY, base, *places)
        return build(Op.ROW, base, *places, label="x_vec" if base == FEATURES else "x_hat")
