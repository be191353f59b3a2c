"""Typed text: what it means, how it is typeset, and how bad input is refused."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from latex2mathml.converter import convert

from linreg_helpers.errors import InputError
from linreg_helpers.formula import FormulaError, LimitError, ShapeError, parse, readings
from linreg_helpers.formula.as_latex import latex
from linreg_helpers.proof import check

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
SUM = r"\sum_{i=1}^{m}"


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("2(m b - sum(y_i - w x_i))", "2*(m*b - Sum(y[i] - w*x[i], (i, 1, m)))"),
        ("mb", "m*b"),
        ("Σ(yi − wxi − b)²", "sum((y_i - w*x_i - b)^2)"),
        ("∑xᵢyᵢ/∑xᵢ²", "sum(x_i*y_i)/sum(x_i^2)"),
        ("Σx_i Σy_i", "sum(x_i)*sum(y_i)"),
        ("sum x_i y_i + b", "sum(x_i*y_i) + b"),
        ("sum_{i=1}^{m} x_i", "sum(x_i)"),
        ("Σ_iΣ_j(x_i-x_j)^2", "sum(sum((x_i - x_j)^2))"),
        ("ȳ − w x̄", "ybar - w*x_bar"),
        ("ｓｕｍ（ｘ＿ｉ＋２）", "sum(x_i + 2)"),
        ("X'X ŵ", "X.T*X*w_hat"),
        ("(XᵀX)⁻¹XᵀY", "inv(X^T X) X^{T} Y"),
        ("X^TX", "X.T @ X"),
        ("‖Xv‖² + ||v||^2", "norm(X v)^2 + v'v"),
        ("Σ(y_i - ŵᵀx̂ᵢ)", "sum(y_i - what^T xhat_i)"),
        ("0.5 + .25", "Rational(3, 4)"),
        ("-w^2", "-(w^2)"),
        ("2^3^2", "512"),
        ("w^-1 b", "b/w"),
        ("1/2m", "m/2"),
        ("w^* + λ", "w_star + lam"),
        ("2[w - b]", "2 w - 2 b"),
        ("m[m - b]", "m^2 - m b"),
        ("w[m - b]", "w m - w b"),
        ("Matrix([[w, b], [b, m]])", "[w, b; b, m]"),
        ("Eq(w, b)", "w ＝ b"),
        (r"\frac{1}{m} \sum_{i=1}^{m} \left(x_i - \bar{y}\right)", "xbar - ybar"),
    ],
)
def test_spellings(typed, plain):
    assert check(typed, plain)
    convert(latex(parse(typed)))


@pytest.mark.parametrize(
    ("typed", "typeset"),
    [
        ("sum((y_i - w*x_i - b)^2)", SUM + " (y_{i} - w x_{i} - b)^{2}"),
        ("2(m b - w)", "2 (m b - w)"),
        ("sum(x_i - b)", SUM + " (x_{i} - b)"),
        ("sum(x_i) b", rf"\left({SUM} x_{{i}}\right) b"),
        ("sum(x_i)^2", rf"\left({SUM} x_{{i}}\right)^{{2}}"),
        ("(b - w)/(2 m)", r"\frac{b - w}{2 m}"),
        ("(1/2)^2", r"\left(\frac{1}{2}\right)^{2}"),
        ("2*3", r"2 \cdot 3"),
        ("2 (1/2)", r"2 \cdot \frac{1}{2}"),
        ("w*-b", "w (-b)"),
        ("w - -b", "w - (-b)"),
        ("w_star^2", "(w^{*})^{2}"),
        ("A' what", r"\mathbf{A}^{\mathsf{T}} \hat{\boldsymbol{w}}"),
    ],
)
def test_typesetting_keeps_the_order_and_the_meaning(typed, typeset):
    assert latex(parse(typed)) == typeset


@pytest.mark.parametrize(
    ("typed", "position", "words"),
    [
        ("2 + xbr", 4, "“xbar”"),
        ("sun(x_i)", 0, "“sum”"),
        ("summ(x_i)", 0, "“sum”"),
        ("W + b", 0, "“w”"),
        ("sum(y_i - b) x_i", 15, "index i"),
        ("x + sum(x_i)", 0, "x_i"),
        ("2 (w + b", 8, r"“\)”"),
        ("w + b)", 5, "closes nothing"),
        ("w +", 3, "missing"),
        ("* w", 0, "missing"),
        ("w2", 1, "before this number"),
        ("w = b = 1", 6, "one equals sign"),
        ("x̄² #", 4, "character"),
        ("X^T X + X", 6, "n × n and m × n"),
        ("X Y", 2, "m × n times m × 1"),
        ("X^-1", 1, "not square"),
        ("import('os')", 0, "no name"),
    ],
)
def test_errors_point_at_the_place(typed, position, words):
    with pytest.raises(FormulaError, match=words) as caught:
        parse(typed)
    assert caught.value.position == position
    assert isinstance(caught.value, ShapeError) == typed.startswith("X")
    assert str(caught.value).endswith("^")


@pytest.mark.parametrize(
    "typed",
    [
        "9**9**9",
        "w^900",
        "((w^9)^9)^9",
        "1" * 31,
        "0." + "0" * 40 + "1",
        "w+" * 600 + "w",
        "(" * 400 + "w" + ")" * 400,
        "-" * 900 + "w",
        "w" * 900,
        "X" + "'" * 900,
        "Σ" * 900 + "w",
        "2" + "^2" * 400,
        "0*" * 400 + "0",
        "x_" * 400,
        "x[" * 400,
        "sum_i^" * 150,
        "1e999999999",
        "d/dw " * 150 + "w",
        "d(" * 100 + "w" + ")/dw" * 100,
        "ln " * 300 + "w",
        r"\frac" * 150 + "1",
        "Σ-" * 400 + "w",
        "|w+" * 2 + "(|" * 300,
    ],
    ids=lambda text: text[:12],
)
def test_limits(typed):
    with pytest.raises(FormulaError if typed.startswith("x_") else LimitError):
        parse(typed)


def test_typed_markup_stays_text():
    with pytest.raises(FormulaError) as caught:
        parse("w\n\n<script>")
    shown = caught.value._repr_markdown_().splitlines()
    assert all(line.startswith("    ") for line in shown if "<" in line)


PIECES = r"""
w b m n d i j k x y x_i y_j x[ x_ X Y A v I what xbar xhat_i xvec wvec ones 0 1 2 0.5 9 + - * / ^
^2 ^-1 ^T ' . .T ( ) ) ) [ ] { } , ; = _ _i Σ sum( sum_k Sum( ,(i,1,m)) diff( ,w) ,v) norm( det(
inv( abs( sqrt( Eq( Identity( Matrix( ‖ ² \frac \bar \hat \mathbf \sum d ∂ ∇ d/dw dE
/dw β θ _0 _1 ^{(i)} N k a e ln
σ( E[ Var( f( y_hat S_xy | · ⟨ ⟩ ∏ \over \begin{pmatrix} & \\ \end{pmatrix} …… —— ^t ^+ W t r mean(
"""
LEAVES = "w b m n i 0 1 2 x_i y_j x_1 xbar X Y A v I ones xhat_i wvec v_k"
FORMS = """
{}+{} {}-{} {}*{} {}/{} ({})^{} ({})^T ({})^-1 ({})^2 sum({}) sum_k({}) diff({},w) diff({},v)
diff({},x_i) [{},{}] [{};{}] norm({})^2 det({}) ({})_i abs({}) Sum({},(i,1,{}))
"""
grammatical = st.recursive(
    st.sampled_from(LEAVES.split()),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS.split()), inner, inner),
    max_leaves=5,
)


@seeded
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES.split()), max_size=10).map("".join))
def test_any_text_is_read_or_refused(typed):
    try:
        tree = parse(typed, free="ijkl")
    except InputError as error:
        assert error.position is None or 0 <= error.position <= len(typed)
    else:
        convert(latex(tree))
    with suppress(InputError):
        for reading in readings(typed, {}, [parse("sum(y_i - w x_i - b)")]):
            convert(reading.latex)


@seeded
@given(grammatical, grammatical)
def test_any_pair_gets_a_verdict_or_is_refused(left, right):
    try:
        assert check(left, left).status != "refuted"
        verdict = check(left, right)
    except InputError:
        return
    convert(verdict.latex)
    assert verdict._repr_markdown_() and repr(verdict)
