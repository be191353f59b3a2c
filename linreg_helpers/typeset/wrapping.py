"""Cuts a long formula into pieces between which a line may break. Browsers do not break MathML."""

from itertools import pairwise
from xml.etree.ElementTree import Element

from .mending import first_symbol

SHORT = 14  # symbols, which fit on any phone
LONG = 24  # symbols, beyond which a line may break inside a tall bracket too
OPENING, CLOSING = set("([{"), set(")]}")
# Where a formula breaks, from the best place to the worst. A wide space is better than all these.
BEFORE = [set("⟺⟹⇔⇒→"), set("=≈≠<>≤≥"), set("+−"), set("·⋅×")]


def in_pieces(math: Element) -> Element:
    """Nested spans of `math` elements. An inner span breaks only if it is wider than a line."""
    row, style = math[0], {"displaystyle": "true" if math.get("display") == "block" else "false"}
    if len(row) == 1 and row[0].tag == "mstyle" and "displaystyle" in row[0].attrib:
        row, style = row[0], {"displaystyle": row[0].attrib["displaystyle"]}

    def piece(parts: list[Element]) -> Element:
        if _length(parts) > LONG and not _breaks(parts):
            parts = [inner for part in parts for inner in _opened(part)]
        ranks = _breaks(parts) if _length(parts) > SHORT else {}
        whole = Element("span", {"class": "linreg-piece"}) if ranks else Element("math", style)
        cuts = [place for place, rank in ranks.items() if rank == min(ranks.values())]
        for sign in (parts[cut] for cut in cuts if parts[cut].text in set().union(*BEFORE)):
            sign.set("form", "infix")  # at the start of a piece it would lose its spaces
        runs = [parts[start:end] for start, end in pairwise([0, *cuts, len(parts)])]
        whole.extend(map(piece, runs) if cuts else parts)
        return whole

    return piece(list(row))


def _length(parts: list[Element]) -> int:
    return sum(bool(leaf.text) for part in parts for leaf in part.iter())


def _breaks(parts: list[Element]) -> dict[int, tuple[int, int]]:
    """Each place before which a line may break, with its depth in brackets and how bad it is."""
    ranks, depth = {}, 0
    for place, (before, part) in enumerate(pairwise(parts), start=1):
        symbol = _base(before).text
        depth += (symbol in OPENING) - (symbol in CLOSING)
        kind = next((k for k, signs in enumerate(BEFORE) if part.text in signs), None)
        if before.tag == "mspace" and before.get("width") in ("1em", "2em"):
            ranks[place] = depth, -1
        elif kind is not None and part.get("form") != "prefix" and before.text not in OPENING:
            ranks[place] = depth, kind
        elif (symbol in CLOSING or _is_bracketed(before)) and _begins_a_factor(part):
            ranks[place] = depth, len(BEFORE)
    return ranks


def _begins_a_factor(part: Element) -> bool:
    first = first_symbol(part)
    return first.text in OPENING or first.tag == "mfrac"


def _base(part: Element) -> Element:
    """Without its exponent, and without a group that holds nothing else."""
    is_wrapped = part.tag == "msup" or (part.tag == "mrow" and len(part) == 1)
    return _base(part[0]) if is_wrapped else part


def _is_bracketed(part: Element) -> bool:
    row = _base(part)
    return row.tag == "mrow" and len(row) > 2 and row[0].text in OPENING and row[-1].text in CLOSING


def _opened(part: Element) -> list[Element]:
    """A tall bracket as a run of parts. Its two halves get one height, as they may be parted."""
    row = _base(part)
    if not _is_bracketed(part) or row.find(".//mtable") is not None or _length([row]) <= SHORT:
        return [part]
    opening, *inside, closing = row
    height = "2.3em" if row.find(".//mfrac") is not None else "1.7em"
    for bracket in (opening, closing):
        bracket.attrib |= {"minsize": height, "maxsize": height}
    holder = next(each for each in part.iter() if row in each) if row is not part else None
    if holder is not None:  # an exponent stays on the closing half
        holder[0], closing = closing, part
    is_one_row = len(inside) == 1 and inside[0].tag == "mrow" and not _is_bracketed(inside[0])
    return [opening, *(inside[0] if is_one_row else inside), closing]
