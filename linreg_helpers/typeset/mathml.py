"""LaTeX as the MathML that browsers draw well: latex2mathml's output, mended."""

import html
import re
import unicodedata
from difflib import SequenceMatcher
from itertools import chain
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

BRACKETS = set("()[]{}|‖")
SEPARATORS = BRACKETS | set("+−=")
BEFORE_A_SIGN = set("([{=,;<>≤≥≈")
ACCENTS = {"¯": "¯", "^": "ˆ"}
WORDS = {"\\arg": "arg", "min": "min", "max": "max", "det": "det"}
VARIANTS = {"bold": "BOLD", "bold-italic": "BOLD ITALIC"}
RESPELLINGS = [
    # As a group of its own, a matrix can carry a transpose, and its brackets grow to its height.
    (r"\\begin\{[pbvV]matrix\}", r"{\g<0>"),
    (r"\\end\{[pbvV]matrix\}", r"\g<0>}"),
    (r"\\(begin|end)\{(aligned|align|gathered|gather\*?)\}", r"\\\1{align*}"),
    (r"\\(begin|end)\{equation\*?\}|\\label\{.*?\}|\\nonumber", ""),
    (r"\\tag\{(.*?)\}", r"\\qquad \\text{(\1)}"),
]


def formula(latex: str, block: bool = False, changed_from: str | None = None) -> str:
    """MathML. With `changed_from`, each term that is new since that line has class "changed"."""
    root = _tree(latex, block)
    if changed_from is not None:
        before, after = ([*filter(None, _terms(t))] for t in (_tree(changed_from, block), root))
        old, new = ([tuple(n.text for n in term) for term in line] for line in (before, after))
        edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        for action, _, _, start, end in edits:
            for node in chain.from_iterable(after[start:end] if action != "equal" else ()):
                node.set("class", "changed")
    return tostring(root, encoding="unicode", method="html")


def _terms(node: Element) -> list[list[Element]]:
    """The symbols in reading order, in runs that signs, brackets, sums and fractions cut apart."""
    if node.tag == "munderover" or node.text in SEPARATORS:
        return [[], _leaves(node), []]
    terms = [[node] if node.text else []]
    for child in node:
        first, *rest = _terms(child)
        terms[-1] += first
        terms += rest + [[]] * (node.tag in ("mfrac", "mtr"))
    return terms


def _leaves(root: Element) -> list[Element]:
    return [node for node in root.iter() if node.text]


def _tree(latex: str, block: bool) -> Element:
    for pattern, replacement in RESPELLINGS:
        latex = re.sub(pattern, replacement, latex)
    root = convert_to_element(latex, display="block" if block else "inline")
    for leaf in _leaves(root):
        _mend_symbol(leaf)
    for node in list(root.iter()):
        _mend_scripts(node)
        if node.tag in ("mrow", "mstyle"):
            _mend_row(node)
    return root


def _mend_symbol(leaf: Element) -> None:
    text = leaf.text = html.unescape(leaf.text or "")
    variant = VARIANTS.get(leaf.get("mathvariant", ""))
    if variant and len(text) == 1 and text.isalnum():  # browsers know bold only by code point
        letter = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(text))
        variant = "BOLD" if text.isdigit() else variant
        leaf.text = unicodedata.lookup(f"MATHEMATICAL {variant} {letter}")
        del leaf.attrib["mathvariant"]
    elif text in WORDS:
        leaf.tag, leaf.text = "mo", WORDS[text]
        leaf.attrib = {"lspace": "0", "rspace": "0.17em"}
    elif text == "/":
        leaf.attrib |= {"lspace": "0", "rspace": "0"}
    elif leaf.tag == "mo" and text in BRACKETS and not leaf.get("stretchy"):
        leaf.set("stretchy", "false")


def _mend_scripts(node: Element) -> None:
    if node.tag == "msubsup" and node[0].text == "∑":
        node.tag = "munderover"
    if node.tag == "mover" and node[1].text in ACCENTS:
        node.set("accent", "true")
        node[1].text, node[1].attrib = ACCENTS[node[1].text], {"stretchy": "false"}
    if node.tag in ("msub", "msup", "msubsup", "munder", "munderover"):
        for operator in (found for script in node[1:] for found in script.iter("mo")):
            operator.attrib |= {"lspace": "0", "rspace": "0"}


def _mend_row(row: Element) -> None:
    for before, node in zip(row, row[1:], strict=False):
        if node.text == "−" and before.text in BEFORE_A_SIGN:
            node.set("form", "prefix")
        if "mtable" in (before.tag, node.tag):
            for bracket in (part for part in (before, node) if part.text in BRACKETS):
                bracket.set("stretchy", "true")
