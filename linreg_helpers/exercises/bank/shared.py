"""The data that several exercises use."""

BLACKBOARD = {"x": [1, 2, 3], "y": [1, 2, 2]}
