"""Six results that every course proves, each in its own book's notation."""

# A formula stays on one line.
# ruff: noqa: E501

import pytest

import linreg_helpers as lh

WOOLDRIDGE = {
    r"\hat\beta_1": r"\frac{\sum_{i=1}^n (x_i - \bar x)(y_i - \bar y)}{\sum_{i=1}^n (x_i - \bar x)^2}",
    r"\hat\beta_0": r"\bar y - \hat\beta_1 \bar x",
    r"\hat y_i": r"\hat\beta_0 + \hat\beta_1 x_i",
    r"\hat u_i": r"y_i - \hat y_i",
    "SST": r"\sum_{i=1}^n (y_i - \bar y)^2",
    "SSE": r"\sum_{i=1}^n (\hat y_i - \bar y)^2",
    "SSR": r"\sum_{i=1}^n \hat u_i^2",
}  # fmt: skip
ISLR = WOOLDRIDGE | {
    "RSS": r"\sum_{i=1}^n (y_i - \hat y_i)^2",
    "R^2": r"\frac{\mathrm{TSS} - \mathrm{RSS}}{\mathrm{TSS}}",
    "r": r"\frac{\sum_{i=1}^n (x_i - \bar x)(y_i - \bar y)}"
    r"{\sqrt{\sum_{i=1}^n (x_i - \bar x)^2} \sqrt{\sum_{i=1}^n (y_i - \bar y)^2}}",
}
ESL = {"H": r"\mathbf{X}(\mathbf{X}^T\mathbf{X})^{-1}\mathbf{X}^T"}
WEIGHTED = lh.notation(
    count="n",
    data="w",
    unknowns="a b",
    positive="w",
    names={
        "Q": r"\sum w_i (y_i - a - b x_i)^2",
        r"\bar x_w": r"\sum w_i x_i / \sum w_i",
        r"\bar y_w": r"\sum w_i y_i / \sum w_i",
    },
)
MATRICES = lh.notation(
    count="n", matrices={"X": "n x p", "beta": "p", "W": "n x n"}, diagonal="W", positive="W"
)
CS229 = {
    r"J(\theta)": r"\frac12 (X\theta - \vec y)^T (X\theta - \vec y)",
    "H": r"\nabla_\theta^2 J",
}
LOGISTIC = {
    "g(z)": r"\frac{1}{1 + e^{-z}}",
    r"\ell(\theta)": r"\sum_{i=1}^n \left(y^{(i)} \log g(\theta^T x^{(i)})"
    r" + (1 - y^{(i)}) \log(1 - g(\theta^T x^{(i)}))\right)",
}

RESULTS = {
    "SST = SSR + SSE": (["SST = SSR + SSE"], "SST = SSR - SSE", WOOLDRIDGE),
    "R² = r²": (["R^2 = r^2"], "R^2 = 1 - r^2", ISLR),
    "the hat matrix": ([r"\mathbf{H}^T = \mathbf{H}", "H H = H", "(I - H)^2 = I - H"], "H = I", ESL),
    "weights, in sums": (
        [
            (r"\frac{\partial Q}{\partial a} = 0", r"a = \bar y_w - b \bar x_w"),
            r"\partial Q/\partial b = -2 \sum w_i x_i (y_i - a - b x_i)",
            (
                r"\sum w_i x_i (y_i - (\bar y_w - b \bar x_w) - b x_i) = 0",
                r"b = \frac{\sum w_i (x_i - \bar x_w)(y_i - \bar y_w)}{\sum w_i (x_i - \bar x_w)^2}",
            ),
        ],
        (r"\frac{\partial Q}{\partial a} = 0", r"a = \bar y - b \bar x"),
        WEIGHTED,
    ),
    "weights, in matrices": (
        [(r"\nabla_\beta (y - X\beta)^T W (y - X\beta) = 0", r"\beta = (X^T W X)^{-1} X^T W y")],
        (r"\nabla_\beta (y - X\beta)^T W (y - X\beta) = 0", r"\beta = (X^T X)^{-1} X^T y"),
        MATRICES,
    ),
    "one Newton step": (
        [r"\theta - H^{-1} \nabla_\theta J(\theta) = (X^T X)^{-1} X^T \vec y"],
        r"\theta + H^{-1} \nabla_\theta J(\theta) = (X^T X)^{-1} X^T \vec y",
        CS229,
    ),
    "the logistic loss": (
        [
            r"\frac{\partial}{\partial\theta_j} \ell(\theta)"
            r" = \sum_{i=1}^n (y^{(i)} - g(\theta^T x^{(i)})) x_j^{(i)}",
            r"\nabla_\theta \ell(\theta) = \sum_{i=1}^n (y^{(i)} - \sigma(\theta^T x^{(i)})) x^{(i)}",
        ],
        r"\nabla_\theta \ell(\theta) = \sum_{i=1}^n (g(\theta^T x^{(i)}) - y^{(i)}) x^{(i)}",
        LOGISTIC,
    ),
}  # fmt: skip


@pytest.mark.parametrize("result", RESULTS)
def test_it_is_proved_and_a_false_variant_is_refuted(result):
    def verdict(claim):
        return lh.check(*([claim] if isinstance(claim, str) else claim), names=names)

    claims, false, names = RESULTS[result]
    for claim in claims:
        assert verdict(claim), (claim, verdict(claim))
    assert verdict(false).status == "refuted", verdict(false)
