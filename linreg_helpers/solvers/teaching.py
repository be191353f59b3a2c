"""The formulas of the lessons in NumPy, exactly as they are derived.

Nothing here checks its input or guards against rounding, so that you can see what each formula
does by itself. `fit(xs, ys, method=...)` runs them with checks.
"""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray


def closed_form(xs: ArrayLike, ys: ArrayLike) -> tuple[float, float]:
    """The slope w and the intercept b for one feature. The xᵢ must not all be equal."""
    x, y = np.ravel(xs).astype(float), np.ravel(ys).astype(float)
    m = len(x)
    w = np.sum(y * (x - x.mean())) / (np.sum(x**2) - np.sum(x) ** 2 / m)  # equation (14)
    b = y.mean() - w * x.mean()  # equation (9)
    return float(w), float(b)


def design_matrix(X: ArrayLike) -> NDArray[np.float64]:
    """Equation (25): row i holds the features of sample i, and then a 1."""
    features = np.asarray(X, dtype=float)
    return np.column_stack([features, np.ones(len(features))])


def normal_equations(X: NDArray, Y: NDArray) -> NDArray:
    """ŵ = (XᵀX)⁻¹XᵀY, where the gradient (27) is zero. The columns of X must be independent."""
    return np.linalg.inv(X.T @ X) @ X.T @ Y


def qr(X: NDArray, Y: NDArray) -> NDArray:
    """The zero of (27) without forming XᵀX, which loses twice as many digits as X does.

    Write X = QR, with QᵀQ = I and R triangular. Then XᵀXŵ = XᵀY becomes Rŵ = QᵀY.
    """
    Q, R = np.linalg.qr(X)
    return np.linalg.solve(R, Q.T @ Y)


def pseudoinverse(X: NDArray, Y: NDArray, cutoff: float = 1e-15) -> NDArray:
    """ŵ = X⁺Y: of all the ŵ that minimise (24), the shortest. Any X will do.

    Singular values of X below `cutoff` times the largest count as zero.
    """
    return np.linalg.pinv(X, cutoff) @ Y


def ridge(X: NDArray, Y: NDArray, lam: float) -> NDArray:
    """The ŵ that minimises (24) plus λŵᵀŵ, which solves (XᵀX + λI)ŵ = XᵀY.

    For λ > 0 there is exactly one, whatever X is. The penalty covers all of ŵ, b included.
    """
    identity = np.eye(X.shape[1])
    return np.linalg.solve(X.T @ X + lam * identity, X.T @ Y)


def gradient(X: NDArray, Y: NDArray, w_hat: NDArray) -> NDArray:
    """Equation (27): ∂E/∂ŵ = 2Xᵀ(Xŵ − Y). For one feature its entries are (5) and (6)."""
    return 2 * X.T @ (X @ w_hat - Y)


def descent_step(X: NDArray, Y: NDArray, w_hat: NDArray, rate: float) -> NDArray:
    """One step of gradient descent on the MSE, which is E/m."""
    return w_hat - rate * gradient(X, Y, w_hat) / len(Y)


def refined(X: NDArray, Y: NDArray, steps: int = 4) -> NDArray:
    """The idea of `fit`'s default: a scaled QR, then Newton steps with (27) in fractions.

    E is quadratic, so the step ŵ − (2XᵀX)⁻¹ ∂E/∂ŵ lands on the minimum. With a rounded RᵀR for XᵀX
    it only comes closer. But the steps stop where the gradient is zero, and that is exact.
    """
    scale = np.linalg.norm(X, axis=0)
    R = np.linalg.qr(X / scale, mode="r") * scale
    exact = np.frompyfunc(Fraction, 1, 1)
    w_hat = exact(qr(X / scale, Y) / scale)
    for _ in range(steps):
        slope = gradient(exact(X), exact(Y), w_hat).astype(float)
        w_hat -= exact(np.linalg.solve(R, np.linalg.solve(R.T, slope / 2)))
    return w_hat.astype(float)
