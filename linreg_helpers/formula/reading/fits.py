"""What ŷ, a residual and a letter with a hat or a star stand for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...language import tr
from ..faults import FormulaError
from ..meanings import NOISE
from ..operation_table import Op
from ..shapes import SCALAR
from ..tree import Node
from ..variables import column
from .customs import SPREADS
from .names import SYMBOLS, stem_of
from .scalars import unmarked
from .scanner import Token
from .usage import Usage

SLOPE = f"{SPREADS['xy']}/{SPREADS['xx']}"
INTERCEPT = f"ybar - ({SLOPE}) xbar"
WEIGHTS = "(X^T X)^-1 X^T Y"
STEMS = ("beta", "theta", "w", "b")
LINES = [(f"{stem}{hat}_1", f"{stem}{hat}_0") for hat in ("_hat", "") for stem in STEMS] + [
    ("w_hat", "b_hat"),
    ("w_star", "b_star"),
    ("w", "b"),
]
PREDICTIONS = ("y_hat", "Y_hat")
RESIDUALS = ("e", "e_hat", "u_hat", "epsilon_hat")


class NoiseModel(NamedTuple):
    """The letters of the true values in a model such as yᵢ = w xᵢ + b + εᵢ.

    All are empty for a model of any other form, whose fit is not known.
    """

    slope: str = ""
    intercept: str = ""
    weights: str = ""

    @property
    def estimates(self) -> dict[str, str]:
        """The least-squares value of each letter."""
        found = {
            self.slope: SLOPE if self.intercept else "sum(x_i y_i)/sum(x_i^2)",
            self.intercept: INTERCEPT if self.slope else "ybar",
            self.weights: WEIGHTS,
        }
        return {letter: text for letter, text in found.items() if letter}


def may_be_a_model(tokens: list[Token], usage: Usage) -> bool:
    """Whether the text begins with y or E[y, and is worth reading before the others."""
    texts = [token.text for token in tokens]
    begins = texts[2:3] if texts[0] in ("E", "Expect") else texts[:1]
    is_equation = begins in (["y"], ["Y"]) and "=" in texts
    return usage.is_random and not usage.answers and is_equation and not {*texts} & {*PREDICTIONS}


def model_in(lines: Sequence[Node]) -> NoiseModel | None:
    """Of the last line that gives y as a sum with noise in it, or that gives the mean of y."""
    for left, right in (line.args[:2] for line in lines[::-1] if line.op == Op.EQUATION):
        is_mean = left.op == Op.EXPECT
        if _column_of(left.args[0] if is_mean else left) == "y":
            terms = list(_terms(right))
            rest = [term for term in terms if _column_of(term) not in (NOISE, "u")]
            if is_mean or any(part.value == NOISE for part in right.walk()) or rest != terms:
                return _model_of(rest)
    return None


def _column_of(node: Node) -> str:
    """The x of xᵢ, or of the whole column."""
    whole = node.args[0] if node.op == Op.ENTRY else node
    return whole.value if whole == column(whole.value) else ""


def _terms(node: Node) -> Iterator[Node]:
    if node.meaning.op == Op.ADD:
        yield from (term for arg in node.meaning.args for term in _terms(arg))
    else:
        yield node.meaning


def _model_of(terms: list[Node]) -> NoiseModel:
    found: dict[str, str] = {}
    for term in terms:
        role, letter = _role_of(term)
        if not role or role in found:
            return NoiseModel()
        found[role] = letter.label or letter.value
    return NoiseModel() if "weights" in found and len(found) > 1 else NoiseModel(**found)


def _role_of(term: Node) -> tuple[str, Node]:
    """The field of a `NoiseModel` that the term fills, with its letter."""
    if term.op == Op.SYMBOL and term.shape == SCALAR:
        return "intercept", term
    factors = [f.args[0] if f.op == Op.TRANSPOSE else f for f in term.args if term.op == Op.MUL]
    for letter, data in (factors, factors[::-1]) if factors else ():
        table = data.args[0] if data.op == Op.ROW else data
        if letter.op == Op.SYMBOL and letter.shape == SCALAR and _column_of(data) == "x":
            return "slope", letter
        if letter.op == Op.SYMBOL and letter.shape != SCALAR and table.value == "X":
            return "weights", letter
    return "", term


def is_estimate(token: Token, name: str, usage: Usage) -> bool:
    """Whether a letter stands only in lines about means and variances, so that none defines it."""
    if not usage.is_random or name in usage.seen:
        return False
    return usage.answers or all(text & usage.moments for text in usage.texts if token.text in text)


def estimate_in(model: NoiseModel, name: str) -> str | None:
    """The least-squares value for which a letter stands, as β̂₁, β₁* or b₁ does for that of β₁."""
    if name in model:
        return None
    true = [unmarked(name)] if name != unmarked(name) else []
    true += [name.replace("b", "beta", 1)] if stem_of(name) == "b" else []
    return next((text for own, text in model.estimates.items() if unmarked(own) in true), None)


def fitted_value(name: str, node: Node, usage: Usage) -> str | None:
    """With no model: the least-squares value of a weight that has a hat, or is beside ŷ or e."""
    has_fit = stem_of(name) in STEMS and usage.has(*PREDICTIONS, *RESIDUALS)
    if usage.answers or not ((has_fit and not usage.has_noise) or "_hat" in name):
        return None
    if node.shape != SCALAR:
        return WEIGHTS if usage.has_design and (has_fit or name not in SYMBOLS) else None
    pairs = [("b_hat", "a_hat")] if usage.has("a_hat") else [*LINES, ("beta_hat", "alpha_hat")]
    if any(name == slope for slope, _ in pairs):
        return SLOPE
    return INTERCEPT if any(name == other for _, other in pairs) else None


def written_out(name: str, has_index: bool, usage: Usage, model: NoiseModel | None) -> str | None:
    """A prediction or a residual. Beside noise, it belongs to the fitted line."""
    if name not in (*PREDICTIONS, *RESIDUALS) or usage.is_noise(name):
        return None
    if usage.has("log", "ln", "exp") or not (has_index or usage.has_vectors):
        return None  # the model may be another
    if name in RESIDUALS:
        return "y_i - y_hat_i" if has_index else "Y - y_hat"
    if model is not None:
        return _fitted_in(model, has_index, usage)
    return prediction(has_index, usage, only_fitted=usage.has_noise or usage.has("sigma"))


def _fitted_in(model: NoiseModel, has_index: bool, usage: Usage) -> str:
    """The model with estimates for its true values: the writer's own, or those of least squares."""

    def estimate(letter: str) -> str:
        stem, _, below = unmarked(letter).partition("_")
        marked = (
            "_".join(filter(None, [stem, mark, below])) for mark in ("hat", "star", "hat_star")
        )
        written = (name for name in marked if name != letter and usage.has(name))
        return next(written, f"({model.estimates[letter]})")

    if model.weights:
        return f"(X {estimate(model.weights)})" + ("_i" if has_index else "")
    if not (model.estimates and has_index):
        raise FormulaError(
            tr("The fitted values of this model are not known. Define them with names=…")
        )
    terms = [f"{estimate(model.slope)} x_i"] if model.slope else []
    return " + ".join([*terms, estimate(model.intercept)] if model.intercept else terms)


def prediction(has_index: bool, usage: Usage, only_fitted: bool = False) -> str | None:
    """In the weights that the writer uses. If there are none, in those of least squares."""
    if usage.written & {"a", "alpha", "a_hat", "alpha_hat"} and not usage.answers:
        return None  # nothing says which letter is the slope

    def is_used(*names: str) -> bool:
        return usage.has(*(name for name in names if not only_fitted or name != unmarked(name)))

    if has_index and not usage.has_vectors:
        for slope, intercept in LINES:
            if is_used(slope, intercept):
                has_intercept = usage.has(intercept) or not usage.answers
                return f"{slope} x_i + {intercept}" if has_intercept else f"{slope} x_i"
    if weights := next(filter(is_used, ("beta_hat", "beta", "theta", "w_hat", "w", "b")), None):
        if not has_index:
            return f"X {weights}"
        return f"{weights}^T x_i" + (" + b" if is_used("b") and weights != "b" else "")
    return f"ybar + ({SLOPE}) (x_i - xbar)" if has_index else f"X {WEIGHTS}"
