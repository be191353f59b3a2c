"""Lines as learners and books write them. The lines and their verdicts are model-labelled."""

# A formula stays on one line.
# ruff: noqa: E501

import json
from pathlib import Path

import pytest
from latex2mathml.converter import convert

from linreg_helpers.formula import FormulaError, ShapeError
from linreg_helpers.proof import check

SHARED = Path(__file__).parents[3] / "shared" / "data" / "typed_lines.json"
E = {"E": "sum((y_i - w x_i - b)^2)"}


def lines(text):
    return [line.strip() for line in text.strip().splitlines() if not line.startswith("#")]


TRUE = lines(r"""
# Forums
\sum_{i=1}^{n}(x_i-\bar{x})(y_i-\bar{y}) = \sum_{i=1}^n x_iy_i - n\bar{x}\bar{y}
\sum(x_i-\bar x) = \sum x_i - n\bar x = 0
\sum_1^n (x_i - \overline{x})^2 = \sum^n_{i=1} x^2_i - n\overline{x}^2
\displaystyle\sum\limits_{i=1}^{n}\big(x_i-\bar{x}\big)\bar{y} = 0
\frac1n\sum_i x_i = \bar x
{1 \over n}\sum x_i = {\bar x}
\tfrac{1}{2}\,\cdot\, 2\;w\! = w
\frac{1}{2} 2 w = w
\sum_{i=1}^n \left( x_i - \bar{x_i} \right) = 0
\overline{x^2} - \overline{x}^2 = \frac{1}{n}\sum (x_i - \bar{x})^2
\sum_{i=1}^n \frac{x_i}{n} = \bar{x}.
\[ \sum_i \sum_j x_i y_j = \sum_i x_i \sum_j y_j \]
\begin{align*} \sum (x_i - \bar x) &= \sum x_i - n \bar x \\ &= 0 \end{align*}
\left\{ w + b \right\}^2 = w^2 + 2wb + b^2 \tag{1}
Σ(x - x̄)(y - ȳ) = Σxy - ΣxΣy/n
ΣXY - nX̄Ȳ = Σ(X - X̄)(Y - Ȳ)
nΣx² - (Σx)² = nΣ(x - x̄)²
sum((x-xbar)*(y-ybar)) = sum(x*y) - n*xbar*ybar
np.sum((y - w*x - b)**2) = sum((y_i - w x_i - b)^2)
sum (x_i - xbar)(y_i - ybar) = sum (x_i - xbar) y_i
sum(x_i - x-bar) = 0
mean(x*y) - mean(x)*mean(y) = mean((x - xbar)(y - ybar))
Cov(x, y)/Var(x) = S_{xy}/S_{xx}
Sxx = Σx_i^2 - (Σx_i)^2/n
\frac{\partial}{\partial m}\sum_{i=1}^n (y_i - (mx_i + c))^2 = -2\sum_{i=1}^n x_i(y_i - mx_i - c)
\frac{\partial}{\partial a}\sum (y_i - a - bx_i)^2 = -2\sum (y_i - a - bx_i)
\frac{d}{dx} x^2 = 2x
(d/dw) w^3 = 3w^2
d(w^3)/dw = 3w^2
d^2/dw^2 w^3 = 6w
\frac{\mathrm{d}}{\mathrm{d}w}\left[w^2 b\right] = 2wb
\partial_w (w^2 b) = 2wb
\sum_i -2x_i(y_i - b) = -2\sum x_i y_i + 2b\sum x_i
\sum \frac{\partial}{\partial w}(y_i - wx_i)^2 = \sum 2(y_i - wx_i)\frac{\partial}{\partial w}(y_i - wx_i)
(p - q)^2 = p^2 - 2pq + q^2
1e-3 w = w/1000
sum(i=1 to n) (x_i - x_mean) = SUM(y_i - mean_y)
w^1/2 = sqrt(w)
\sum z_i = n \bar z
\sum_{i=1}^n a_i = n \bar a
\sum k_i (x_i + 1) = \sum k_i x_i + \sum k_i
\sum_{t=1}^T (y_t - \bar y) = 0
\sum_i (y_i - mx_i - b) = \sum y_i - m\sum x_i - nb
\sum_{i=1}^n (x_{2i} - \bar x_2) = 0
Var(X) = E(X^2) - E(X)^2
\frac{d}{dz}\sigma(z) = \sigma(z)(1 - \sigma(z))
e^{w + b} \ln e = e^w e^b
2½ = 5/2
{\sum }_{i=1}^m y_i = m\bar{y}\text{\hspace{1em}(式3)}
\sum\limits x_i\vphantom{1} = \kern 2pt m \Bigl({}\bar x\Bigr) \\[2pt]
\sum_{k=1}^d\theta_k x_k^{(i)} = \theta^T x^{(i)}
# ISLR and ESL
\sum_{i'=1}^n x_i x_{i^\prime} = n x_i \bar x
\sum_{i=1}^n (y_i - \hat\beta_0 - \hat\beta_1 x_i) = n(\bar y - \hat{\beta}_0 - \hat{\beta_1}\bar x)
∑ᵢ₌₁ⁿ (yᵢ − β₀ − β₁xᵢ) = n(ȳ − β₀ − β₁x̄)
sum(y_i - beta0 - beta1*x_i) = n (ybar - beta_0 - beta_1 xbar)
sum(y_i - b0 - b1 x_i) = n (ybar - b0 - b1 xbar)
\sum (y_i - \bar y)^2 = \sum (\hat y_i - \bar y)^2 + \sum (y_i - \hat y_i)^2
\sum e_i x_i = 0
\hat y_i = \hat\beta_0 + \hat\beta_1 x_i
\sum_{i=1}^N (y_i - x_i^T\beta)^2 = (\mathbf{y} - \mathbf{X}\beta)^T(\mathbf{y} - \mathbf{X}\beta)
\frac{\partial}{\partial\beta}(\mathbf y - \mathbf X\beta)^T(\mathbf y - \mathbf X\beta) = -2\mathbf{X}^T(\mathbf{y} - \mathbf{X}\beta)
\frac{\partial^2}{\partial\beta\,\partial\beta^T}\|y - X\beta\|^2 = 2X^TX
\sum_{i=1}^N \Big(y_i - \beta_0 - \sum_{j=1}^p x_{ij}\beta_j\Big)^2 = \sum_{i=1}^N (y_i - \beta_0 - x_i^T\beta)^2
\sum_{j=1}^p \beta_j^2 = \lVert\beta\rVert_2^2
\nabla_\beta \left(\|y - X\beta\|_2^2 + \lambda\|\beta\|_2^2\right) = 2(X^TX + \lambda I)\beta - 2X^Ty
X^T e = 0
# CS229
\frac{\partial}{\partial\theta_j}\frac12\sum_{i=1}^m (\theta^T x^{(i)} - y^{(i)})^2 = \sum_{i=1}^m (\theta^T x^{(i)} - y^{(i)})x_j^{(i)}
\frac{\partial}{\partial\theta_0}\frac{1}{2m}\sum_{i=1}^m (h_\theta(x^{(i)}) - y^{(i)})^2 = \frac1m\sum_{i=1}^m (h_\theta(x^{(i)}) - y^{(i)})
\frac12 (X\theta - \vec y)^T(X\theta - \vec y) = \frac12\sum_{i=1}^n (h_\theta(x^{(i)}) - y^{(i)})^2
\nabla_\theta \frac12 (X\theta - \vec{y})^T (X\theta - \vec{y}) = X^TX\theta - X^T\vec{y}
\nabla_\theta^2 \frac12\|X\theta - y\|^2 = X^TX
sum(theta0 + theta1 x^(i)) = m theta0 + theta1 sum(x^(i))
Σ(x⁽ⁱ⁾)² = Σxᵢ²
\operatorname{tr} (AB) = \mathrm{tr}(BA)
\sum_i (x^{(i)})^T x^{(i)} = \sum_i \|x^{(i)}\|^2
\frac{\partial}{\partial\theta_j} \frac12 (\theta^T x - y)^2 = (\theta^T x - y) x_j
# Bishop
\frac{\partial}{\partial w_0}\frac12\sum_{n=1}^N \{t_n - w_0 - w_1 x_n\}^2 = N w_0 + w_1\sum_{n=1}^N x_n - \sum_{n=1}^N t_n
\nabla_{\mathbf w}\frac12\|\mathbf{t} - \boldsymbol\Phi\mathbf{w}\|^2 = \boldsymbol\Phi^{\mathrm T}\boldsymbol\Phi\mathbf w - \boldsymbol\Phi^{\mathrm T}\mathbf t
\sum_{n=1}^N (t_n - \mathbf{w}^{\rm T}\mathbf{x}_n) = \sum_n t_n - \mathbf{w}^{\rm T}\sum_n \mathbf{x}_n
\sum_n t_n = N\bar t
\nabla_{\mathbf w} \sum_{n=1}^N \mathbf w^T \phi(\mathbf x_n) = \sum_n \phi_n
# Wooldridge
\sum_{i=1}^n x_i(x_i - \bar x) = \sum_{i=1}^n (x_i - \bar x)^2
n^{-1}\sum_{i=1}^n y_i = \bar y
\sum_{i=1}^n \hat u_i = 0
\sum (x_i - \bar x)(\beta_0 + \beta_1 x_i + u_i) = \beta_1\sum (x_i - \bar x)^2 + \sum (x_i - \bar x)u_i
(y - Xb)'(y - Xb) = y'y - 2b'X'y + b'X'Xb
(X'X)^{-1}X'(X\beta + u) = \beta + (X'X)^{-1}X'u
\sum (Y_i - \alpha - \beta X_i) = n(\bar Y - \alpha - \beta\bar X)
\frac{\partial}{\partial b}\sum w_i(y_i - a - bx_i)^2 = -2\sum w_i x_i(y_i - a - bx_i)
\nabla_\beta (y - X\beta)^T W (y - X\beta) = -2X^TW(y - X\beta)
\bar{\hat y} = \bar y + \bar e
\sum_{i,j=1}^n x_i x_j = n^2 \bar x^2
# Chinese notes
\sum_i (\boldsymbol w^T \boldsymbol x_i + b - y_i)^2 = \|\mathbf X \hat{\boldsymbol w} - \boldsymbol y\|^2
\sum_i (w^T x_i + b - y_i)^2 = \|X \hat w - y\|^2
\cfrac{\partial}{\partial w}\left[\sum_{i=1}^{m}\left(y_{i}-w x_{i}-b\right)^{2}\right] = 2\left(w\sum_{i=1}^{m}x_i^2-\sum_{i=1}^{m}(y_i-b)x_i\right)
\cfrac{\partial \hat{\boldsymbol w}^{\mathrm{T}}\mathbf{X}^{\mathrm{T}}\mathbf{X}\hat{\boldsymbol w}}{\partial \hat{\boldsymbol w}} = 2\mathbf{X}^{\mathrm{T}}\mathbf{X}\hat{\boldsymbol w}
\frac{\partial \boldsymbol a^{\mathrm T}\boldsymbol z}{\partial \boldsymbol z} = \boldsymbol a
\sum_{i=1}^m (f(x_i) - y_i)^2 = \sum_{i=1}^m (y_i - wx_i - b)^2
(\boldsymbol w; b)^{\mathrm T}(\boldsymbol x_i; 1) = \boldsymbol w^{\mathrm T}\boldsymbol x_i + b
sum（（x——i－xbar）……2）＝sum（x——i……2）－m xbar……2
∂/∂k Σ(y_i - kx_i - b)^2 = -2Σx_i(y_i - kx_i - b)
(XW - Y)^T(XW - Y) = W^TX^TXW - 2W^TX^TY + Y^TY
L_{xy} = \sum x_i y_i - n\bar x\bar y
𝐰ᵀ𝐱ᵢ = 𝐱ᵢᵀ𝐰
𝑤𝑥ᵢ + 𝑏 = b + w x_i
# Matrices
\nabla_x \|Ax - b\|^2 = 2A^T(Ax - b)
(X w)_i = \sum_j X_{ij} w_j
\sum_i (w^T x_i + b - y_i)^2 = \|Xw + b\mathbf{1} - y\|^2
\sum_i x_i x_i^T = X^T X
\hat y^T \hat y = y^T \hat y
X.T @ (X @ w - y) = X^T X w - X^T y
w^T x + b = x^T w + b
\langle v, z\rangle = v \cdot z
|v|^2 = v^\intercal v
\|A\|_F^2 = tr(A^T A)
\begin{bmatrix} w & b \end{bmatrix}\begin{pmatrix} 1 \\ 2 \end{pmatrix} = w + 2b
\begin{vmatrix} w & b \\ b & m \end{vmatrix} = wm - b^2
(AB)^t = B^t A^t
w^t x = x^t w
A^{-T} = (A^{-1})^T
\mathbf{1}^T y = n\bar y
\sum_j \delta_{ij} x_j = x_i
\frac{\partial}{\partial w}\|y - Xw\|^2 = 2(Xw - y)^T X
""")

FALSE = lines(r"""
\sum_{i=1}^n x_i y_i = n\bar x\bar y
\sum (x_i - \bar x) = \sum x_i - \bar x = 0
\frac{d}{dw} w^2 = w
d/dw (w b) = w
Σxy = ΣxΣy
Σ(y_i - b) = Σy_i - b
\sum x_i^2 = \left(\sum x_i\right)^2
sum(x_i^2) = sum(x_i)^2
\overline{xy} = \bar x\bar y
\sum_{i=1}^N \beta_0 = \beta_0
\beta_0 + \beta_1 = \beta_1
\frac{\partial}{\partial\theta_1}\sum (\theta_0 + \theta_1 x^{(i)} - y^{(i)})^2 = 2\sum (\theta_0 + \theta_1 x^{(i)} - y^{(i)})
\nabla_\theta \|X\theta - y\|^2 = X^T(X\theta - y)
\nabla_\theta \|X\theta - y\|^2 = (X\theta - y)^T X
\sum \hat y_i^2 = \sum y_i^2
\sum w_i x_i = \bar x \sum w_i
1/m sum(x_i) = m xbar
1e-3 = 1000
2½ = 1
""")

ASKED = lines(r"""
w b/2m = w b/(2 m)
1/2m sum(x_i) = xbar/2
diff(1/2m Σ(w x_i - y_i)^2, w) = 1/m Σ(w x_i - y_i) x_i
sum(x_i y_i)/m xbar = sum(x_i y_i)/(m xbar)
sum(y_i - b)^2 = sum((y_i - b)^2)
Var(x) = 1/n Σ(x_i - xbar)^2
\hat\beta_0 = \bar y - \hat\beta_1\bar x
\sum (y_i - \hat\beta_0 - \hat\beta_1 x_i) = 0
X^T(y - X\hat\beta) = 0
1/n X^T X = 1/m X^T X
d/dw (w^2) w = 2 w^2
d/dw Σ(y_i - w x_i)^2 + λw^2 = 2λw - 2Σx_i (y_i - w x_i)
""")

REFUSED = [
    ("min(w) = w", "no name"),
    ("cut(w + b) = cut(w) + cut(b)", "no name"),
    ("max(w, b) = w", "no name"),
    ("rank(X) = n", "no name"),
    ("f(w + b) = f(w) + f(b)", "no name"),
    ("g(x_i) = x_i", "no name"),
    ("S(w) = w", "no name"),
    ("RSS = 0", "no name"),
    ("s_{xy} = S_{xy}", "index is needed"),
    (r"\sum \tilde x_i = 0", "no name"),
    ("x - xbar = 0", "needs an index"),
    ("∂/∂θ_0 ‖Xθ - y‖² = 2 Σ(Xθ - y)_i", "count from 1"),
    ("(w^2)' = 2 w", "dE/dw"),
    (r"\frac{\partial^2 w}{\partial w} = 0", "orders"),
    ("x_1 + ... + x_m = m xbar", "Dots"),
    (r"x_1 + \cdots + x_m = m xbar", "Dots"),
    ("x_1 + …… + x_m = m xbar", "Dots"),
    (r"\2 w = w", "no meaning"),
    (r"\int w = w", "“int”"),
    ("w^2 >= 0", "inequalities"),
    ("w != 1", "inequalities"),
    ("w = 1, b = 2", "cannot go on"),
    ("Σx2 = Σx^2", "before this number"),
    ("||v||_1 = 0", "shape|index"),
    ("sum(x_i y_i) = x_i sum(y_i)", "index i is outside"),
    ("sum(x_i) y_i = sum(x_i y_i)", "index i is outside"),
    ("w^T X = X w", "shape"),
    ("X w = w X", "shape"),
    ("y - X w - b = 0", "shape"),
]


@pytest.mark.parametrize("line", TRUE)
def test_a_true_line_is_proved(line):
    verdict = check(line)
    assert verdict.status == "proved", verdict
    convert(verdict.latex)


@pytest.mark.parametrize("line", FALSE)
def test_a_false_line_is_refuted(line):
    assert check(line).status == "refuted"


@pytest.mark.parametrize(
    "line",
    [
        "w = S_xy/S_xx",
        "b = ybar - w xbar",
        "X^T X w = X^T y",
        "sum(y_i - w x_i - b) = 0",
        r"y = X\beta + \epsilon",
        r"E[\epsilon_i^2] = \sigma^2",
        "d/db sum((y_i - b)^2) = 0",
        r"\theta_0 = \hat\theta_0 + 1",
        "w^* = w",
        r"X w - X \hat w = 0",
    ],
)
def test_a_definition_or_a_condition_is_false_only_as_an_identity(line):
    verdict = check(line)
    assert verdict.status == "refuted" and "definition" in verdict._repr_markdown_()
    assert "definition" not in check(*line.split("="))._repr_markdown_()


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("x^Ty/x^Tx = Σx_i y_i / Σx_i^2", "proved"),
        ("sum(x(i)) = m xbar", "proved"),
        ("∂(Xw)/∂w = X^T", "proved"),
        ("∂(Ax)/∂x = A", "proved"),
        ("∂(Ax)/∂x = A^T", "undecided"),
        ("∂(Ax)/∂x = 2A", "refuted"),
        ("e'e = y'y - b'X'y", "undecided"),
        ("e'e = y'y + b'X'y", "refuted"),
        ("Σ e_i^2 = S_yy - b_1^2 S_xx", "undecided"),
        ("d/dw w^2 = 2", "refuted"),
        ("3(2) = 6", "proved"),
        ("sum(y_i)/m-2b = ybar - 2b", "proved"),
    ],
)
def test_a_book_s_habit_is_not_called_false(line, status):
    assert check(line).status == status


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("w b = b w   (3.5)", "line's number"),
        ("(2) w b = b w", "line's number"),
        ("w b = b w ---(1)", "line's number"),
        ("w^{(t+1)} = w^{(t)} - eta w^{(t)}", "step's number"),
        ("d(w^2) = 2w dw", "derivative"),
        ("e^2w = (e^w)^2", "exponent"),
        ("1/n-1 Σ(x_i - xbar)^2 = S_xx/(n-1)", "divisor"),
    ],
)
def test_what_usually_means_something_else_is_refused(line, words):
    with pytest.raises(FormulaError, match=words):
        check(line)


@pytest.mark.parametrize("line", ASKED)
def test_where_readings_disagree_both_are_shown(line):
    verdict = check(line)
    assert verdict.status == "undecided" and "Which did you mean?" in verdict.obstacle, verdict
    first, second = (row for row in verdict.obstacle.splitlines() if row.startswith("- "))
    assert first != second


@pytest.mark.parametrize(("line", "words"), REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(line, words):
    with pytest.raises(FormulaError, match=words):
        check(line)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("dE/dw", "diff(E, w)"),
        ("∂E/∂b", "diff(E, b)"),
        ("(∂E)/(∂b)", "diff(E, b)"),
        ("∂E(w, b)/∂w", "diff(E, w)"),
        ("1/2 dE/dw", "diff(E, w)/2"),
        ("∂²E/∂w²", "diff(E, w, w)"),
        ("∂²E/∂w∂b", "diff(E, w, b)"),
        ("d^2E/(dw db)", "diff(E, w, b)"),
        (r"\frac{\partial E_{(w,b)}}{\partial w}", "diff(E, w)"),
        (r"\frac{\partial}{\partial b}\frac{\partial E}{\partial w}", "diff(E, w, b)"),
        ("∇E", "[diff(E, w); diff(E, b)]"),
        ("∇²E", "2 [sum(x_i^2), sum(x_i); sum(x_i), m]"),
        (r"\nabla_{b} E", "diff(E, b)"),
        ("E(w)", "E"),
    ],
)
def test_derivatives_as_on_paper(typed, plain):
    assert check(typed, plain, names=E)


def test_noise_in_wooldridges_letters():
    slope = {r"\hat\beta_1": "S_{xy}/S_{xx}"}
    model = [r"y_i = \beta_0 + \beta_1 x_i + u_i", "E(u_i) = 0"]
    assert check(r"E(\hat\beta_1) = \beta_1", names=slope, using=model)
    assert check(r"\mathbb{E}[\hat\beta_1] = 0", names=slope, using=model).status == "refuted"


@pytest.mark.parametrize(
    "line", ["Var(y_i) = sigma^2", r"E[\hat\beta_1] = \beta_1", "E[y_i] = w x_i"]
)
def test_noise_that_nobody_has_described_gives_no_verdict(line):
    assert check(line).status == "undecided"


def test_invisible_format_characters_are_dropped():
    for code in (0x200B, 0x202C, 0x2060, 0x2062, 0xAD, 0xFEFF):
        assert check(f"{chr(code)}su{chr(code)}m(y_i) = m ybar{chr(code)}")


def test_a_name_before_a_bracket_is_never_a_product():
    with pytest.raises(FormulaError, match="takes no arguments"):
        check("E(2 w)", "2 w E", names=E)


@pytest.mark.parametrize(
    ("line", "note"),
    [
        (r"\sum y_i = n \bar y", "$n$ was taken for the number of samples."),
        ("(X w)^T y = w^T X^T y", "$w$ was taken for a column of weights."),
        ("diff(v^T v, v) = 2 v^T", "The gradient was taken as a row"),
        ("Σw_i y_i = Σy_i w_i", "$w$ was taken for a further column of data."),
    ],
)
def test_the_verdict_says_what_a_letter_was_taken_for(line, note):
    verdict = check(line)
    assert verdict and note in verdict._repr_markdown_() and note in repr(verdict)


def test_the_sides_and_the_hypotheses_are_one_writers():
    assert check("w", "(X^T X)^-1 X^T y", using=["X^T X w = X^T y"])
    assert check(r"\sum_{i=1}^n 1", "n")
    assert check("trace(I)", "n")
    with pytest.raises(ShapeError):
        check("X w", "w")


@pytest.mark.skipif(not SHARED.exists(), reason="../shared/data is absent")
def test_the_shared_lines():
    for case in json.loads(SHARED.read_text("utf-8")):
        expected = case.pop("expect")
        try:
            status = check(**case).status
        except FormulaError:
            status = "refused"
        assert status != expected[4:] if expected.startswith("not ") else status == expected, case
