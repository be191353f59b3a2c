"""Built-in data sets and users' files."""

from .builtin import anscombe, blackboard, noisy_line, penguins
from .dataset import DataSet
from .files.reader import load, read_table
from .files.table import Table

__all__ = [
    "DataSet",
    "Table",
    "anscombe",
    "blackboard",
    "load",
    "noisy_line",
    "penguins",
    "read_table",
]
