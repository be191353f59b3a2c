"""The operations that a formula is made of."""

from enum import StrEnum, auto


class Op(StrEnum):
    NUMBER = auto()
    SYMBOL = auto()
    SIZE = auto()
    INDEX = auto()
    IDENTITY = auto()
    ZERO = auto()
    ONES = auto()
    ADD = auto()
    MUL = auto()
    DIV = auto()
    POW = auto()
    EQUATION = auto()
    NEG = auto()
    GROUP = auto()
    TRANSPOSE = auto()
    NORM = auto()
    ABS = auto()
    SQRT = auto()
    DET = auto()
    SUM = auto()
    ENTRY = auto()
    ROW = auto()
    MATRIX = auto()
    DIFF = auto()
    NAMED = auto()
