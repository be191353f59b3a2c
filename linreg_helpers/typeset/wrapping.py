"""Cuts a long formula into pieces between which a line may break. Browsers do not break MathML."""

from itertools import pairwise
from xml.etree.ElementTree import Element

from .mending import first_symbol

SHORT = 14  # symbols, which fit on any phone
OPENING, CLOSING = set("([{"), set(")]}")
# Where a formula breaks, from the best place to the worst. A wide space is better than all these.
BEFORE = [set("⟺⟹⇔⇒→"), set("=≈≠<>≤≥"), set("+−"), set("·⋅×")]


def in_pieces(math: Element) -> Element:
    """Nested spans of `math` elements. An inner span breaks only if it is wider than a line."""
    return _piece(list(math[0]))


def _piece(parts: list[Element]) -> Element:
    symbols = sum(bool(leaf.text) for part in parts for leaf in part.iter())
    ranks = _breaks(parts) if symbols > SHORT else {}
    if not ranks:
        math = Element("math", displaystyle="true")
        math.extend(parts)
        return math
    cuts = [place for place, rank in ranks.items() if rank == min(ranks.values())]
    for sign in (parts[cut] for cut in cuts if parts[cut].text in set().union(*BEFORE)):
        sign.set("form", "infix")  # at the start of a piece it would lose its spaces
    span = Element("span", {"class": "linreg-piece"})
    span.extend(_piece(parts[start:end]) for start, end in pairwise([0, *cuts, len(parts)]))
    return span


def _breaks(parts: list[Element]) -> dict[int, tuple[int, int]]:
    """Each place before which a line may break, with its depth in brackets and how bad it is."""
    ranks, depth = {}, 0
    for place, (before, part) in enumerate(pairwise(parts), start=1):
        if before.tag != "mrow":  # which holds both of its brackets
            bracket = before[0].text if len(before) else before.text
            depth += (bracket in OPENING) - (bracket in CLOSING)
        kind = next((k for k, signs in enumerate(BEFORE) if part.text in signs), None)
        if before.tag == "mspace" and before.get("width") in ("1em", "2em"):
            ranks[place] = depth, -1
        elif kind is not None and part.get("form") != "prefix":
            ranks[place] = depth, kind
        elif before.tag != "mo" and len(before) > 1 and _is_tall_bracket(part):
            ranks[place] = depth, len(BEFORE)
    return ranks


def _is_tall_bracket(part: Element) -> bool:
    return bool(len(part)) and first_symbol(part).text in OPENING
