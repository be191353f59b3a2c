"""What the columns are called, and which one a user means."""

import re
import unicodedata
from numbers import Integral

from ...language import tr
from ..complaints import listed
from .account import Refusal, short
from .cell_kinds import kind
from .layout import Layout
from .ways_out import WayOut

BRACKETED = re.compile(r"[(\[（].*[)\]）]")
_UNIT_AT_END = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")


def given_name(layout: Layout, position: int) -> str:
    name = layout.names.cell(position) if layout.names else ""
    return "" if re.fullmatch(r"Unnamed: \d+", name) else re.sub(r"\s*\n\s*", " ", name)


def given_unit(layout: Layout, position: int) -> str:
    unit = layout.units.cell(position) if layout.units else ""
    return (unit[1:-1] if BRACKETED.fullmatch(unit) else unit).strip("-– ")


def with_unit(name: str, unit: str) -> str:
    return name if not unit or name.endswith((f"({unit})", f"[{unit}]")) else f"{name} ({unit})"


def listing(columns: tuple[str, ...]) -> str:
    return listed([f"{at}: “{short(name)}”" for at, name in enumerate(columns)], most=40)


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def bare(name: str) -> str:
    """The name in lower case, and without its unit."""
    return _UNIT_AT_END.sub("", _folded(name))


def find_column(wanted: object, columns: tuple[str, ...], layout: Layout, labels: list[str]) -> int:
    """`labels` are the cells of the first column."""
    if isinstance(wanted, Integral) and not isinstance(wanted, bool):
        if -len(columns) <= int(wanted) < len(columns):
            return int(wanted) % len(columns)
        raise Refusal(
            tr(
                "There is no column at position {position}. Choose by position, or by name in "
                "quotation marks, from {columns}.",
                position=wanted,
                columns=listing(columns),
            )
        )
    name, folded = str(wanted).strip(), _folded(str(wanted))
    # The strictest comparison that finds anything decides.
    comparisons = (
        lambda i: columns[i] == name,
        lambda i: _folded(columns[i]) == folded,
        lambda i: _folded(with_unit(columns[i], given_unit(layout, i))) == folded,
        lambda i: bare(columns[i]) == folded,
        lambda i: any(_folded(row.cell(i)) == folded for row in layout.heading),
    )
    for matches in comparisons:
        found = list(filter(matches, range(len(columns))))
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(
                tr(
                    "More than one column is called “{name}”. Choose by position ({positions}), or "
                    "rename them in the file.",
                    name=name,
                    positions=", ".join(map(str, found)),
                )
            )
    if kind(name) == "word" and bare(name) in map(bare, labels):
        raise Refusal(
            tr("“{name}” is the name of a row, not of a column.", name=name),
            WayOut("transpose", not layout.transposed),
        )
    raise Refusal(
        tr(
            "There is no column “{name}”. Choose by name or position from {columns}.",
            name=name,
            columns=listing(columns),
        )
    )
