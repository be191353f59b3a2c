"""Marks what is new in a line of a derivation."""

from difflib import SequenceMatcher
from itertools import chain
from xml.etree.ElementTree import Element

from .mending import BRACKETS

SEPARATORS = BRACKETS | {"="}
SIGNS = {"+", "−"}


def mark_changes(earlier: Element, line: Element) -> None:
    """Give class "changed" to the symbols of each term of `line` that `earlier` lacks."""
    before, after = ([*filter(None, _terms(root))] for root in (earlier, line))
    old, new = ([tuple(n.text for n in term) for term in terms] for terms in (before, after))
    for action, _, _, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if action != "equal":
            for node in chain.from_iterable(after[start:end]):
                node.set("class", "changed")


def _terms(node: Element) -> list[list[Element]]:
    """The symbols in reading order, in runs that signs, brackets, sums and fractions cut apart."""
    if node.tag == "munderover" or node.text in SEPARATORS:
        return [[], [leaf for leaf in node.iter() if leaf.text], []]
    if node.text in SIGNS:  # which belongs to the term after it
        return [[], [node]]
    terms = [[node] if node.text else []]
    for child in node:
        first, *rest = _terms(child)
        terms[-1] += first
        terms += rest + [[]] * (node.tag in ("mfrac", "mtr"))
    return terms
