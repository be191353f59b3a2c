"""What several exercises use."""

BLACKBOARD = {"x": [1, 2, 3], "y": [1, 2, 2]}
ERROR = "sum((y_i - w x_i - b)^2)"
MATRIX_ERROR = "(Y - X what)^T (Y - X what)"
