"""A student's lines as the rows of a board."""

from collections.abc import Sequence

from ..proof import condition_text
from ..steps.rows import Row
from .line import Line


def rows_of(lines: Sequence[Line]) -> list[Row]:
    """Each condition is shown on the line in which it arises."""
    rows: list[Row] = []
    for line, above in zip(lines, [None, *lines], strict=False):
        continues = line.latex.startswith("= ")
        left, sign, right = f" {line.latex}".partition(" = ")
        new = [need for need in line.needs if not (above and need in above.needs)]
        rows.append(
            Row(
                rows[-1].left if continues else left.strip(),
                f"= {right}" if sign else "",
                line.reason,
                line.number or None,
                conditions=tuple(map(condition_text, new)),
                is_result=line.is_result,
                continues=continues,
                follows=bool(
                    above and above.part == line.part and (line.move or continues or line.found)
                ),
            )
        )
    return rows
