"""Abbreviations that books use without defining them, written out in the course's notation."""

from ..shapes import SCALAR
from ..tree import Node
from .names import SYMBOLS
from .scanner import stem_of
from .usage import Usage

SPREADS = {
    "xx": "sum((x_i - xbar)^2)",
    "xy": "sum((x_i - xbar)(y_i - ybar))",
    "yy": "sum((y_i - ybar)^2)",
}
TOTALS = {
    **{f"{s}_{of}": text for s in ("S", "SS", "L", "l") for of, text in SPREADS.items()},
    **dict.fromkeys(("SST", "TSS"), SPREADS["yy"]),
}
SLOPE = f"{SPREADS['xy']}/{SPREADS['xx']}"
STEMS = ("beta", "theta", "w", "b")
LINES = [(f"{stem}{hat}_1", f"{stem}{hat}_0") for hat in ("_hat", "") for stem in STEMS] + [
    ("w_hat", "b_hat"),
    ("w_star", "b_star"),
    ("w", "b"),
]
PREDICTIONS = ("y_hat", "Y_hat")
RESIDUALS = ("e", "e_hat", "u_hat", "epsilon_hat")
MODELS = ("f", "h")


def fitted_value(name: str, node: Node, usage: Usage) -> str | None:
    """The least-squares value of a slope or an intercept with a hat, or beside ŷ or e."""
    has_fit = stem_of(name) in STEMS and usage.has(*PREDICTIONS, *RESIDUALS)
    if usage.answers or not (has_fit or "_hat" in name):
        return None
    if node.shape != SCALAR:
        is_fitted = usage.has_design and (has_fit or name not in SYMBOLS)
        return "(X^T X)^-1 X^T Y" if is_fitted else None
    pairs = [("b_hat", "a_hat")] if usage.has("a_hat") else [*LINES, ("beta_hat", "alpha_hat")]
    if any(name == slope for slope, _ in pairs):
        return SLOPE
    return f"ybar - ({SLOPE}) xbar" if any(name == other for _, other in pairs) else None


def written_out(name: str, has_index: bool, usage: Usage) -> str | None:
    """A sum of squares, a prediction or a residual, in the letters that the writer uses."""
    if name in TOTALS:
        return None if has_index else TOTALS[name]
    if usage.has("log", "ln", "exp") or not (has_index or usage.has_vectors):
        return None  # the model may be another
    if name in RESIDUALS and not (name == "e" and usage.is_random):
        return "y_i - y_hat_i" if has_index else "Y - y_hat"
    return _prediction(has_index, usage) if name in PREDICTIONS else None


def _prediction(has_index: bool, usage: Usage) -> str | None:
    if usage.written & {"a", "alpha", "a_hat", "alpha_hat"} and not usage.answers:
        return None  # nothing says which letter is the slope
    if has_index and not usage.has_vectors:
        for slope, intercept in LINES:
            if usage.has(slope, intercept):
                has_intercept = usage.has(intercept) or not usage.answers
                return f"{slope} x_i + {intercept}" if has_intercept else f"{slope} x_i"
    weights = ("beta_hat", "beta", "theta", "w_hat", "w", "b")
    if column := next((name for name in weights if usage.has(name)), None):
        if not has_index:
            return f"X {column}"
        return f"{column}^T x_i" + (" + b" if usage.has("b") and column != "b" else "")
    return f"ybar + ({SLOPE}) (x_i - xbar)" if has_index else "X (X^T X)^-1 X^T Y"
