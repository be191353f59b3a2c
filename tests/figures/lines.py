"""The lines of lessons 2 and 3, to be watched."""

import linreg_helpers as lh
from linreg_helpers.symbols import E, b, w

error = lh.define(("E(w, b)", E), "The error.")
eq5, eq6 = lh.derivative(error, w, number=5), lh.derivative(error, b, number=6)
eq7 = eq6.apply(lh.moves.set_to_zero, number=7)
eq8 = eq7.apply(lh.moves.divide_by(2), number=8)
eq9 = eq8.then("b = ybar - w xbar", "Solve for b.", number=9)
eq10 = eq5.apply(lh.moves.set_to_zero, number=10)
eq14 = lh.given("w = sum(y_i (x_i - xbar)) / (sum(x_i^2) - sum(x_i)^2 / m)", number=14)
