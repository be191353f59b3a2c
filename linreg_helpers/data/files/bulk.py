"""The middle of a long file, parsed by pandas in blocks.

The start and the end are read cell by cell, like a short file. They settle the layout and the
decimal mark. A row in the middle that may not be a sample is handed back to be read that way too.
Nothing is decided here.
"""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate, pairwise

import numpy as np

from .account import Account
from .blocks import Block, Parser
from .cell_kinds import FileRow
from .layout import Layout
from .text import SAMPLE_LINES, rows_of

MIN_BYTES = 100_000
BLOCK_BYTES = 2**22  # At most. Each call of pandas has a cost that threads cannot share.
TAIL_LINES = 30


def cut(text: bytes, skipped: int, dropped: Sequence[int]) -> list[int]:
    """Where a long text's head ends, and each block after it. The tail follows the last."""
    if dropped and dropped[0] < skipped + SAMPLE_LINES:  # The table may start below them.
        skipped += len(dropped)
    if len(text) < MIN_BYTES or skipped > len(text):
        return []
    start, end = 0, len(text)
    for _ in range(skipped + SAMPLE_LINES):
        start = text.find(b"\n", start) + 1 or len(text)
    for _ in range(TAIL_LINES):
        end = max(0, text.rfind(b"\n", 0, end))
    if start >= end:
        return []
    count = 2 * math.ceil((end - start) / BLOCK_BYTES / 2)  # Two threads then finish together.
    places = np.linspace(start, end, count + 1, dtype=int)[1:]
    return sorted({start, *(text.find(b"\n", place) + 1 for place in places)})


class Bulk:
    """`lines` numbers the samples in `blocks`. `rows` has those handed back, and the tail."""

    def __init__(
        self, text: bytes, cuts: list[int], head: list[FileRow], layout: Layout, account: Account
    ) -> None:
        body = [row for row in head if row.line >= layout.start]
        parser = Parser(text, body, layout, account.options.missing_words)
        spans = [slice(*ends) for ends in pairwise(cuts)]
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            blocks = list(pool.map(partial(Block, parser), spans))
        first, dropped = text.count(b"\n", 0, cuts[0]) + 1, np.array([*account.drop], int)
        ends = list(accumulate(block.count for block in blocks))
        lines = np.arange(first, first + ends[-1], dtype=np.int32)
        self.rows: list[FileRow] = []
        for block, own in zip(blocks, np.split(lines, ends[:-1]), strict=True):
            self.rows += block.hand_back(own, dropped)
        self.rows += rows_of(text[cuts[-1] :], parser.separator, first + len(lines))
        kept = [block.lines for block in blocks]
        self.lines = lines if sum(map(len, kept)) == len(lines) else np.concatenate(kept)
        self.blocks = [block for block in blocks if len(block.lines)]
