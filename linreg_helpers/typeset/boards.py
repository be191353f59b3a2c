"""The rows of a board as HTML. lines.css lays them out, and lines.js fits them to the screen."""

from collections.abc import Sequence
from html import escape

from ..language import tr
from ..steps.blackboard import with_numbers
from ..steps.rows import Row
from .mathml import wrapping
from .prose import prose


def line_html(row: Row, above: Row | None = None) -> str:
    """One line of a board. What has changed since the row `above` is marked."""
    old_left = old_right = None
    if above and row.follows:
        old_left = None if row.continues else above.left or None
        old_right = above.right or f"= {above.left}"
    left = wrapping(row.left, changed_from=old_left) if row.left else ""
    right = wrapping(row.right, changed_from=old_right) if row.right else ""
    written = _div("left" if row.shown_left else "left linreg-repeated", left) + _div(
        "right", right
    )
    conditions = "".join(_div("condition", prose(condition)) for condition in row.conditions)
    notes = _div("notes", prose(" · ".join(row.notes)))
    label = escape(str(row.number or ""))
    parts = [
        _div("written", written),
        _div("line-number", label and f"({label})"),
        _div("reason", prose(row.reason) + conditions + notes),
        _on_the_blackboard(row),
    ]
    kind = "linreg-line linreg-result" if row.is_result else "linreg-line"
    cited = label and f' data-equation="{label}"'
    return f'<div class="{kind}"{cited}>{"".join(parts)}</div>'


def board_html(rows: Sequence[Row]) -> str:
    """A whole board that needs no script."""
    lines = "".join(map(line_html, rows, [None, *rows]))
    return _div("board linreg-math", _div("lines", lines))


def _on_the_blackboard(row: Row) -> str:
    """The line with the blackboard numbers put in, and the button that shows it."""
    parts = with_numbers(row.tree) if row.tree else []
    if not parts:
        return ""
    about = escape(tr("With the blackboard numbers: x = (1, 2, 3), y = (1, 2, 2)"))
    button = (
        f'<button type="button" class="linreg-try" title="{about}" aria-label="{about}"'
        ' aria-pressed="false">123</button>'
    )
    numbers = "".join(map(wrapping, parts))
    return f'{button}<div class="linreg-numbers" hidden><small>{about}</small>{numbers}</div>'


def _div(name: str, content: str) -> str:
    return f'<div class="linreg-{name}">{content}</div>'
