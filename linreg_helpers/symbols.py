"""The course's notation, defined once."""

from sympy import (
    Expr,
    Function,
    IndexedBase,
    MatrixSlice,
    MatrixSymbol,
    S,
    Sum,
    Symbol,
    Transpose,
    symbols,
)
from sympy.printing.latex import LatexPrinter
from sympy.printing.precedence import PRECEDENCE


class Rectangular(MatrixSymbol):
    """A matrix that SymPy refuses to invert. A plain m × n symbol lets `X.I * X` become I."""

    is_square = False

    def _eval_transpose(self) -> Transpose:
        return RectangularTranspose(self)


class RectangularTranspose(Transpose):
    is_square = False
    precedence = PRECEDENCE["Pow"]  # SymPy's printers know a transpose by its class name


class Symmetric(MatrixSymbol):
    """A square matrix that equals its transpose: `Symmetric("S", n, n)`."""

    def _eval_transpose(self) -> "Symmetric":
        return self


class Diagonal(Symmetric):
    """A square matrix with zeros off its diagonal: `Diagonal("W", m, m)`."""


class PositiveDiagonal(Diagonal):
    """A diagonal matrix of positive weights."""


class Row(MatrixSlice):
    """One row of a matrix. Its height is 1 even while SymPy keeps the bracket of i − (i − 1)."""

    @property
    def shape(self) -> tuple[Expr, Expr]:
        return S.One, self.parent.cols

    def _entry(self, i: Expr, j: Expr, **_: object) -> Expr:
        """SymPy 1.15 would clip the row's index with Max and Min, which no move can work with."""
        return self.parent[self.rowslice[0], j]


class Expect(Function):
    """The mean over the noise. It stays as it is written, and so do `Var` and `Cov`."""

    nargs = 1

    def _latex(self, printer: LatexPrinter, exp: str = "") -> str:
        return rf"\mathbb{{E}}\left[{printer.doprint(self.args[0])}\right]^{{{exp}}}"


class Var(Function):
    """The variance of a number, or the covariance matrix of a column."""

    nargs = 1


class Cov(Function):
    nargs = 2


m = Symbol("m", integer=True, positive=True)  # samples
d = Symbol("d", integer=True, positive=True)  # features
n = Symbol("n", integer=True, positive=True)  # d + 1
i, j, k = symbols("i j k", integer=True)
x = IndexedBase("x", real=True)
y = IndexedBase("y", real=True)
x_bar, y_bar = symbols("x_bar y_bar", real=True)  # the means: one symbol each, so no index clashes
w, b = symbols("w b", real=True)
w_star, b_star = symbols("w_star b_star", real=True)
c, t, u = symbols("c t u", real=True)
lam, eta = symbols("lambda eta", positive=True)  # ridge's penalty, gradient descent's rate
mu = Symbol("mu", real=True)  # an eigenvalue
r = IndexedBase("r", positive=True)  # a weight for each sample
epsilon = IndexedBase("epsilon", real=True)  # the noise in each yᵢ
sigma = Symbol("sigma", positive=True)  # its standard deviation

X = Rectangular("X", m, n)
X_plus = Rectangular("X_plus", n, m)  # the pseudoinverse
Y = Rectangular("Y", m, 1)
epsilon_col = Rectangular("epsilon_col", m, 1)  # holds the εᵢ, as Y holds the yᵢ
w_hat = Rectangular("w_hat", n, 1)
w_hat_star = Rectangular("w_hat_star", n, 1)
v = Rectangular("v", n, 1)
z = Rectangular("z", n, 1)
a = Rectangular("a", n, 1)
A = MatrixSymbol("A", n, n)
B = MatrixSymbol("B", n, n)

w_vec = Rectangular("w_vec", d, 1)  # the weights without b
x_vec = Rectangular("x_vec", d, 1)  # the features of one sample

# The model and its error. The lessons derive from these, and the figures draw them.
residual = y[i] - w * x[i] - b
E = Sum(residual**2, (i, 1, m))
