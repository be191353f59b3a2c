"""LaTeX as MathML that every browser draws, or else a refusal: never another formula.

latex2mathml reads the LaTeX. It passes over what it does not understand, and writes MathML of which
browsers ignore a part. So its input and output are checked here, and `mending` redraws that part.
"""

import re
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import Converter

from ..errors import InputError
from .changes import mark_changes
from .mending import mend
from .wrapping import in_pieces

Macros = dict[str, tuple[list[str], int]]  # what \newcommand has defined, in latex2mathml's form

RESPELLINGS = [
    # As a group of its own, a matrix can carry a transpose, and its brackets grow to its height.
    (r"\\begin\{[pbBvV]matrix\}", r"{\g<0>"),
    (r"\\end\{[pbBvV]matrix\}", r"\g<0>}"),
    (r"\\(begin|end)\{(aligned|align)\}", r"\\\1{align*}"),
    (r"\\(begin|end)\{(gathered|gather\*?)\}", r"\\\1{displaylines}"),
    (r"\\begin\{eqnarray\*?\}", r"\\begin{array}{rcl}"),
    (r"\\end\{eqnarray\*?\}", r"\\end{array}"),
    (r"\\(begin|end)\{equation\*?\}|\\label\{.*?\}|\\nonumber|\\notag", ""),
    (r"(?<=\\\\)\[[-\d. ]+[a-z]{2}\]", ""),  # extra space between rows
    (r"\\tag\b", r"\\qquad\g<0>"),
    (r"\\arg(?![a-z])", r"\\operatorname{arg}"),
    (r"\\mathrm\{", r"\\mathrm {"),  # or a single letter stays italic
    (r"\\not\s*=", r"\\neq "),
    (r"\\text(?=\{[^}]*(?<!\\)\$)", r"\\hbox"),  # which may hold a formula
    (r"\\operatorname\*?(\{[^{}]*[^{}a-zA-Z ][^{}]*\})", r"\\mathop{\\mathrm\1}"),
]
# What latex2mathml would accept, and then draw as something else.
MISREAD = re.compile(
    r"\\begin\{(?!([pbBvV]|small)?matrix\}|(align\*|array|cases|split|displaylines)\}).*?\}"
    r"|\\begin\{array\}\s*\{(\|.*?\}|[^}]*[^}lcr| ].*?\}|[^}]*\}\s*\\hline)"
    r"|\\math(?!(bb|bf|cal|frak|it|rm|scr|sf|tt|ring|op|bin|rel|ord|strut)(?![a-z]))[a-z]+"
    r"|\\(href|style|sideset|fcolorbox|unicode|[clr]lap)(?![a-z])"
)
PARTS = {"msubsup": 3, "munderover": 3} | dict.fromkeys(
    ["mfrac", "mroot", "msub", "msup", "munder", "mover"], 2
)


class Undrawable(InputError):
    def __init__(self, part: str) -> None:
        super().__init__(f"{part} cannot be drawn. Write it in plainer LaTeX.")
        self.part = part


def formula(latex: str, block: bool = False, macros: Macros | None = None) -> str:
    """MathML. Formulas that are given the same `macros` share their definitions."""
    return tostring(_tree(latex, block, macros), encoding="unicode", method="html")


def wrapping(
    latex: str, block: bool = True, changed_from: str | None = None, macros: Macros | None = None
) -> str:
    """A formula in pieces, between which a line may break.

    With `changed_from`, each term that is new since that line has class "changed".
    """
    root = _tree(latex, block, macros)
    if changed_from is not None:
        mark_changes(_tree(changed_from, block, macros), root)
    return tostring(in_pieces(root), encoding="unicode", method="html")


def _tree(latex: str, block: bool, macros: Macros | None) -> Element:
    converter = Converter(display="block" if block else "inline")
    if macros is not None:
        converter.macros = macros
    root = _read(latex, converter)
    if root.find("mrow/mspace[@linebreak]") is not None:
        root = _read(rf"\begin{{gathered}}{latex}\end{{gathered}}", converter)
    for node in root.iter():
        _check(node, latex)
    mend(root)
    return root


def _read(latex: str, converter: Converter) -> Element:
    spelled = latex
    for pattern, replacement in RESPELLINGS:
        spelled = re.sub(pattern, replacement, spelled)
    if misread := MISREAD.search(spelled):
        raise Undrawable(misread[0])
    unescaped = re.sub(r"\\.", "", spelled)
    if unescaped.count("{") != unescaped.count("}"):
        raise Undrawable(latex)
    try:
        return converter.convert_to_element(spelled.strip() or "{}")
    except Exception as error:  # latex2mathml's errors share no base class
        raise Undrawable(latex) from error


def _check(node: Element, latex: str) -> None:
    """What latex2mathml did not understand, it has left in the tree as text."""
    if command := re.search(r"\\[a-zA-Z]+", node.text or ""):
        is_a_sized_bracket = node.get("minsize") is not None
        if not is_a_sized_bracket:
            raise Undrawable(command[0])
    is_astray = node.tag == "mi" and node.text in ("&", "}", "#") or node.get("linebreak")
    if is_astray or len(node) != PARTS.get(node.tag, len(node)):
        raise Undrawable(latex)
