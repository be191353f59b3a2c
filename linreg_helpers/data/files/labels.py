"""What a row's label, such as "Total" or "Mean", claims that the row is."""

import re
from functools import lru_cache

import numpy as np

from .cell_kinds import FileRow
from .grid import Grid
from .layout import Layout

_LABEL = re.compile(
    r"(?:(?P<certain>(?:grand |sub-? ?)totals?|(?:zwischen)?summe|insgesamt"
    r"|[Σ∑]|[合总小共]\s*[计和])"
    r"|(?P<total>total[es]?|suma?|somme|gesamt\w*)"
    r"|(?P<sum>(?:total|sum|overall|all)\b.*|.* (?:sub)?total|world|全国|.*[合总小]计.*)"
    r"|(?P<mean>(?:mean|average|avg|mittelwert|durchschnitt|moyenne)\b.*|平均.*|均值"
    r"|ave|.* (?:average|mean))"
    r"|(?P<max>max(?:imum)?|最大值)|(?P<min>min(?:imum)?|最小值)|(?P<median>median|中位数)"
    r"|(?P<sd>sd|st(?:d|andard)?\.? ?(?:dev(?:iation)?)?(?<!st)|标准差|standardabweichung)"
    r"|(?P<result>slope|intercept|steigung|斜率|截距|r²|range|sem|(?:st\w+\.? )?errors?|fehler"
    r"|uncertainty|误差|不确定度|(?:% )?change\b.*|differen(?:ce|z))"
    r"|(?P<variance>variance|方差)|(?P<count>count))[.:：]?",
    re.IGNORECASE,
)
SUMS = ("certain", "total", "sum")


@lru_cache(maxsize=4096)
def claim_of(cell: str) -> str | None:
    """What a label says that its row is: one of the groups of `_LABEL`, or None."""
    match = _LABEL.fullmatch(cell) if len(cell) < 48 else None
    return match.lastgroup if match else None


def labels_in(body: Grid, layout: Layout) -> dict[int, str]:
    """By line, a row's first cell that claims something, or "" if it alone has no label."""

    def claims_something(cell: str) -> bool:
        return bool(claim_of(cell)) and cell not in layout.common

    labels: dict[int, str] = {}
    if 0 not in layout.numeric and "" not in layout.common:
        labels = dict.fromkeys(body.lines[~body.column(0).that(bool)].tolist(), "")
    for position in reversed(range(min(layout.width + 1, body.used.max(initial=0)))):
        cells = body.column(position)
        claims = np.flatnonzero(cells.that(claims_something))
        labels.update(zip(body.lines[claims].tolist(), cells.at(claims), strict=True))
    return labels


def declared_totals(body: Grid, labels: dict[int, str], layout: Layout) -> np.ndarray:
    """Whether each row says so beyond doubt. A label where a number belongs names no sample."""

    def is_declared(row: FileRow) -> bool:
        label = labels[row.line]
        if claim_of(label) in (None, "result"):  # "Error" may as well stand for one value.
            return False
        astray = layout.is_spaced and len(row.cells) != layout.width
        in_numbers = row.cells.index(label) in layout.numeric and layout.has_values(row)
        return claim_of(label) == "certain" or astray or in_numbers

    return body.sums | body.rows_that(is_declared, body.on(labels))
