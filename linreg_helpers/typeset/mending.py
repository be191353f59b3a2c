"""Redraws latex2mathml's output in the MathML that all browsers know. math.css does the rest."""

import html
import re
import unicodedata
from contextlib import suppress
from xml.etree.ElementTree import Element

from latex2mathml.symbols_parser import convert_symbol

BRACKETS = set("()[]{}|‖⟨⟩")
BEFORE_A_SIGN = set("([{=,;<>≤≥≈≠")
ORDINARY = set("∂∇∞⊤′")  # symbols that are set as letters are
WITH_LIMITS = {"∑", "∏", "min", "max", "lim", "sup", "inf"}
ACCENTS = {"^": "ˆ", "~": "˜"} | {mark: mark for mark in "¯˙¨ˇ˘˚´`"}
WIDE_ACCENTS = {"ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
TALL = {"mfrac", "mtable", "msqrt", "mroot", "munder", "munderover", "msubsup"}
LARGE = {"∑", "∏", "∫"}
RULE = "―"  # of \overline and \underline


def mend(root: Element) -> None:
    for node in root.iter():
        if node.text:
            _mend_symbol(node)
    for node in list(root.iter()):
        if node.tag in ("mi", "mo") and len(node):  # \mathop{…}
            node.tag, node.attrib = "mrow", {}
        if node.tag == "menclose":
            node.tag = "mrow"
        elif node.tag in ("mover", "munder") and node[1].tag == "mo":
            _mend_accent(node)
        elif node.tag == "mtable":
            _mend_table(node)
        if node.tag in ("mrow", "mstyle", "mtd"):
            _mend_row(node)
    for node in root.iter():
        if node.tag in ("msub", "msup", "msubsup", "munder", "munderover"):
            _mend_scripts(node)


def _mend_symbol(leaf: Element) -> None:
    text = html.unescape(leaf.text or "")
    if leaf.tag == "mtext":
        leaf.text = re.sub(r"\\([$%&#_{\xa0])", r"\1", text)
        if variant := leaf.attrib.pop("mathvariant", None):
            leaf.set("data-variant", variant)
        return
    if code := text.startswith("\\") and convert_symbol(text):  # as in \big\|
        text = chr(int(code, 16))
    if leaf.get("mathvariant", "normal") != "normal":
        variant = leaf.attrib.pop("mathvariant")
        text = "".join(_styled(character, variant) for character in text)
    leaf.text = text
    if text.isascii() and text.isalpha() and (len(text) > 1 or leaf.tag == "mo"):  # ln, Var
        leaf.tag = "mo"
        leaf.attrib |= {"data-word": "", "lspace": "0", "rspace": "0"}
    elif text in ORDINARY:
        leaf.tag = "mi"
        if text == "∇":
            leaf.set("mathvariant", "normal")
    elif text == "/":
        leaf.attrib |= {"lspace": "0", "rspace": "0"}
    elif text in BRACKETS:
        leaf.tag = "mo"
        leaf.attrib.setdefault("stretchy", "true" if leaf.get("minsize") else "false")
        leaf.attrib |= {"lspace": "0", "rspace": "0", "symmetric": "true"}
    elif len(text) == 1 and (unicodedata.category(text) == "Sm" or text in ":;"):
        leaf.tag = "mo"
    elif len(text) == 1 and "Α" <= text <= "Ω":
        leaf.set("mathvariant", "normal")


def _styled(character: str, variant: str) -> str:
    """Browsers know a bold or a script letter only by its own code point."""
    letter = re.sub("LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(character, ""))
    style = variant.upper().replace("-ITALIC", "" if character.isdigit() else " ITALIC")
    for name in (f"MATHEMATICAL {style}", style.replace("FRAKTUR", "BLACK-LETTER")):
        with suppress(KeyError):
            return unicodedata.lookup(f"{name} {letter}")
    return character


def _mend_accent(node: Element) -> None:
    base, mark = node
    is_wide = sum(len(part.text or "") for part in base.iter()) > 1 and not node.get("accent")
    if mark.text == RULE:
        node.attrib["notation"] = "top" if node.tag == "mover" else "bottom"
        node.tag = "mrow"
        node.remove(mark)
    elif accent := ACCENTS.get(mark.text or ""):
        node.set("accent", "true")
        mark.text, mark.attrib = accent, {"stretchy": "false"}
        if is_wide and accent in WIDE_ACCENTS:
            mark.text, mark.attrib = WIDE_ACCENTS[accent], {"stretchy": "true"}


def _mend_table(table: Element) -> None:
    if table.get("rowspacing") == "3pt":  # as latex2mathml spaces align and split, and no other
        table.set("data-aligned", "")
    below, beside = (table.attrib.pop(name, "").split() for name in ("rowlines", "columnlines"))
    for row, line in zip(table, below, strict=False):
        for cell in row:
            cell.set("data-below", line)
    for row in table:
        for cell, line in zip(row, beside, strict=False):
            cell.set("data-beside", line)


def _mend_scripts(node: Element) -> None:
    if node.tag in ("msub", "msubsup") and node[0].text in WITH_LIMITS:
        node.tag = "munder" if node.tag == "msub" else "munderover"
        node[0].set("movablelimits", "true")
    for operator in (found for script in node[1:] for found in script.iter("mo")):
        operator.attrib |= {"lspace": "0", "rspace": "0"}


def _mend_row(row: Element) -> None:
    if not any(
        node.tag in TALL or node.text in LARGE or node.get("minsize") for node in row.iter()
    ):
        for bracket in row.findall("mo[@fence]"):  # Chromium pads a bracket that might grow
            bracket.set("stretchy", "false")
    for before, node in zip(row, row[1:], strict=False):
        first = first_symbol(node)
        if node.text == "−" and before.text in BEFORE_A_SIGN:
            node.set("form", "prefix")
        if first.get("data-word") is not None and before.tag != "mo":
            first.set("lspace", "0.17em")
        word = before[0] if before.tag in ("msub", "msup") else before
        is_close = first.text in BRACKETS or node.tag == "mo" and node.get("data-word") is None
        if word.get("data-word") is not None and not is_close:
            word.set("rspace", "0.17em")
        if "mtable" in (before.tag, node.tag):
            for bracket in (part for part in (before, node) if part.text in BRACKETS):
                bracket.set("stretchy", "true")


def first_symbol(node: Element) -> Element:
    return first_symbol(node[0]) if len(node) and node.tag != "mfrac" else node
