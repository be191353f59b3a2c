"""The course's notation, defined once."""

from sympy import IndexedBase, MatrixSymbol, Symbol, symbols

m = Symbol("m", integer=True, positive=True)
n = Symbol("n", integer=True, positive=True)
i, j = symbols("i j", integer=True)
x = IndexedBase("x", real=True)
y = IndexedBase("y", real=True)
w, b = symbols("w b", real=True)

X = MatrixSymbol("X", m, n)
Y = MatrixSymbol("Y", m, 1)
w_hat = MatrixSymbol("w_hat", n, 1)
v = MatrixSymbol("v", n, 1)
A = MatrixSymbol("A", n, n)
