"""Respells Unicode, LaTeX and a Chinese keyboard's marks in one plain spelling.

A letter stays one character, followed by a combining mark for each accent or font.
"""

import re
import unicodedata
from collections.abc import Callable

from .functions import UNBRACKETED

GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
GREEK |= {name.title(): GREEK[name].upper() for name in ("theta", "lambda", "phi", "omega")}
HAT, BAR, TILDE, STAR, BOLD, UPRIGHT = MARKS = "\u0302\u0304\u0303\u20f0\u0332\u0333"
FRACTION, DOTS = "⅟", "…"
RAISED, LOWERED = "⁰¹²³⁴-ⁿᵀᵗᵐᵈᵏʲᴺⁱ", "₀-ₜᵢⱼᵣᵤᵥᵦᵧ"

LETTER = f"[A-Za-z{''.join(GREEK.values())}]"
MARKED = f"{LETTER}[{MARKS}]*"
SCRIPT = rf"(?:\{{[^{{}}]*\}}|[0-9]+|{MARKED})"
MOMENT = r"(?:E|Expect|[Vv]ar|[Cc]ov)\s*[(\[]"
SCRIPTED = rf"[a-zα-ωΣ∏‖∇][{MARKS}]*|[XYS](?=\^\{{?2)"  # x²ᵢ is xᵢ², but Aᵀᵢⱼ is not Aᵢⱼᵀ

CHARACTERS = {
    **dict.fromkeys("−–—‐", "-"),
    **dict.fromkeys("×∗@", "*"),
    **dict.fromkeys("⋅∙•", "·"),
    **dict.fromkeys("’′‘", "'"),
    **dict.fromkeys("÷⁄∕", "/"),
    **dict.fromkeys("$￥~", " "),
    **dict.fromkeys("⟹⟺⇔∴→", "⇒"),
    **dict(zip("∑。、【】∥∣⊤†≠⩽⩾≡≔…⋯⋮", "Σ.,[]‖|ᵀ†≠≤≥==………", strict=True)),
    "\u0305": BAR,
    "\u20d7": BOLD,
    "ˆ": "^",
    "𝔼": " Expect",
    "𝟙": " ones ",
    "√": " sqrt",
    "Π": "∏",
}
COMMANDS = {
    **GREEK,
    **{f"var{name}": GREEK[name] for name in ("epsilon", "theta", "phi")},
    **{name: sign for sign, names in {
        FRACTION: "frac dfrac tfrac cfrac",
        DOTS: "dots ldots cdots vdots ddots",
        "Σ": "sum Sigma",
        "∏": "prod",
        "∂": "partial",
        "∇": "nabla",
        "·": "cdot bullet",
        "*": "times ast star",
        "/": "div",
        "÷": "over",
        "T": "top intercal",
        "'": "prime",
        "†": "dagger",
        "(": "{ lbrace",
        ")": "} rbrace",
        "[": "lbrack",
        "]": "rbrack",
        "⟨": "langle",
        "⟩": "rangle",
        "|": "vert lvert rvert mid",
        "‖": "| Vert lVert rVert",
        "=": "equiv triangleq coloneqq",
        "≠": "ne neq",
        "<": "lt",
        ">": "gt",
        "≤": "le leq leqslant",
        "≥": "ge geq geqslant",
        "≈": "approx simeq",
        "⇒": "Rightarrow Longrightarrow Leftrightarrow Longleftrightarrow implies iff therefore",
        "l": "ell",
    }.items() for name in names.split()},
    **{name: f" {name}" for name in (*UNBRACKETED, "min", "max")},
}  # fmt: skip
ACCENT_COMMANDS = {"hat": HAT, "widehat": HAT, "bar": BAR, "overline": BAR}
ACCENT_COMMANDS |= dict.fromkeys(("tilde", "widetilde"), TILDE)
FONTS = {
    **dict.fromkeys(("mathbf", "bf", "textbf", "bold"), UPRIGHT),
    **dict.fromkeys(("boldsymbol", "bm", "pmb", "vec", "underline", "overrightarrow"), BOLD),
    **dict.fromkeys(("mathrm", "rm", "mathit", "it", "mathsf", "sf", "mathcal", "cal"), ""),
    **dict.fromkeys(("text", "textrm", "textit", "mbox", "operatorname", "mathop", "mathbb"), ""),
}
DECORATED = (
    rf"\\({'|'.join([*ACCENT_COMMANDS, *FONTS])})(?![A-Za-z])\s*"
    rf"(?:\{{((?:[^{{}}\\]|\{{[^{{}}\\]*\}})*)\}}|({MARKED}|[0-9]))"
)

KEYBOARD = {
    r"(?<![-+,，\s])\s*……": "^",
    "——": "_",
    r"([0-9]+) ?([½⅓⅔¼¾])": r"(\1+\2)",
}
# What only lays out or numbers a line. The first kind leaves a space, and the second nothing.
SPACING = (
    r"\\(?:tag|label|eqref|[hv]space|[hv]?phantom|(?:text)?color)\*?\{[^{}]*\}",
    r"\\(?:begin|end)\{(?:align|aligned|equation|split|gather|gathered|multline|eqnarray|cases"
    r"|displaymath)\*?\}",
    r"\\(?:q?quad|enspace|enskip|(?:thin|med|thick)?space|hfill)(?![A-Za-z])",
    r"\\(?:m?kern|[hm]skip)\s*-?[0-9.]+\s*[a-z]{2}",
    r"(?<!\\)\\[()\[\] ,;:>]|\\(?:left|right)\.",
    r"\\(?:text|textrm|mbox)\{\s*(?:\([^(){}]*[0-9][^(){}]*\)\s*)?\}",  # such as (Eq. 3)
    r"\\l?eqno.*",
)
SIZING = (
    r"\\(?:left|right|middle|[bB]igg?[lrm]?|(?:no)?limits|(?:display|text|script)style|small"
    r"|[lL]arge|LARGE|[hH]uge|normalsize|nonumber|notag|boxed|(?:math)?strut)(?![A-Za-z])",
    r"(?<!\\)\\!|(?<![_^A-Za-z}])\{\}",
    r"(?<=\\\\)\[-?[0-9.]+\s*[a-z]{2}\]",  # the gap between two rows
)
LAYOUT = f"({'|'.join(SPACING)})|{'|'.join(SIZING)}"
WORDS = {
    r"\{\s*\\(bf|rm|it|sf|cal)\b\s*": r"\\1{",
    r"\\mathbb\s*(?:\{E\}|E)": " Expect",
    r"\\(?:mathbf|boldsymbol|mathbb|bm|vec)\s*(?:\{1\}|1)": " ones",
    r"\\([dtc]?frac)\s*([0-9])": r"\\1{\2}",
    r"\b(?:np|numpy|sp|sympy|math)\.(?:linalg\.)?": "",
    r"\b(hat|bar)\(([A-Za-z])\)": r"\\1{\2}",
}
MATRIX = (
    r"\\begin\{([pbv]?matrix|array)\}(?:\{[lcr]+\})?((?:(?!\\begin).)*?)(?:\\\\\s*)?\\end\{\1\}"
)
SIGNS = {
    r"\*\*": "^",
    r"==|:=": "=",
    r"\|\|": "‖",
    r"!=": "≠",
    r"<=+>|=+>": "⇒",
    r"<=": "≤",
    r">=": "≥",
    r"\.\.\.+|···|…+": DOTS,
    "&": " ",
    r"--+(?=\s*\([0-9.]+\)\s*$)": " ",  # a rule that leads to the line's number
    r"(?<!ma)([xy])\(([ij])\)": r"\1_{\2}",
    r",?\s*(?:\b(?i:so|then|hence|thus|therefore)\b|所以|因此|于是|[解可]得|[故即得则令]):?,?": "⇒",
    r",?\s*(?:\band\b|[且和])": ",",
    rf"(?<![_^}}{FRACTION}])\{{\s*({MARKED})\s*\}}(?=[_^])": r"\1",
    r"(?<=[a-z])[-^ ](hat|bar)\b": r"_\1",
    r"([xyXY])_(?:mean|avg)\b|\b(?:mean|avg)_([xyXY])\b": rf"\1\2{BAR}",
    r"(?:Σ|\bsum) ?\(([a-z] ?= ?[01]) ?(?:,|to) ?([A-Za-z])\)": r"Σ_{\1}^{\2} ",
    rf"Σ_\{{([ijkl]),\s*([ijkl])(?:=1)?\}}(\^{SCRIPT})?": r"Σ_\1\3 Σ_\2\3 ",
    r"(?<![_^])\{\s*([Σ∏])\s*\}": r"\1",
    # The features are never random, so a mean given them is the mean.
    rf"({MOMENT}[^|]*)\|\s*[xXΦ][{MARKS}]*(?:_{SCRIPT})?\s*([)\]])": r"\1\2",
    r"\^1/2(?![0-9])": "^(1/2)",
    # Subscripts come before superscripts, and accents before both.
    rf"({SCRIPTED})\s*(\^(?:{SCRIPT}|\*)|')\s*(_{SCRIPT})": r"\1\3\2",
    rf"({MARKED})(_{SCRIPT})?(?:\^\*|\^\{{\*\}}|\*(?=\s*(?:[=,)]|$)))": rf"\1{STAR}\2",
    rf"({MARKED})(_?[0-9]|_\{{[0-9]\}})(_?(?:hat|star))": r"\1\3\2",
    # A sample's number in brackets above, as in CS229.
    rf"({MARKED})_\{{?(\w)\}}?\^\{{?\((\w)\)(?:(?<=\{{...)\}})?": r"\1_{\3,\2}",
    rf"({MARKED})\^\{{\(([ijn0-9])\)\}}": r"\1_{\2}",
    rf"({MARKED})\^\{{\(([ijn0-9])\)([T2])\}}": r"\1_{\2}^\3",
    r"([xy](?:_?hat|\u0302)?)\^\(([ij])\)": r"\1_{\2}",
    rf"((?:[wxyβθ]|beta|theta)[{MARKS}]*)\^(?:t|\{{t\}})(?= ?[XxywAB])": r"\1ᵀ",
    r"\^\{-T\}|\^-T": "^{-1}ᵀ",
    rf"\^?ᵀ|\^\s*(?:T|\{{\s*T[{MARKS}]?\s*\}}|\(T\))|\.T(?![a-z])": "ᵀ",
    r"\^\+(?![0-9])|\^?†|\^\{[+†]\}": "†",
    r"\^'|\^\{'\}": "'",
}  # fmt: skip


class Spelling:
    """Text in which each character remembers its place in what was typed."""

    def __init__(self, typed: str) -> None:
        self.text, self.origin = typed, list(range(len(typed)))
        self.apply(KEYBOARD)
        self.replace(f"[{RAISED}]+|[{LOWERED}]+|[$~@]|[^ -~]", lambda found: _unicode(found[0]))
        self.apply({r"\\boxed\{(.*=.*)\}(?=[\s.,]*$)": r"\1"})
        while self.replace(LAYOUT, _dropped):
            pass
        self.apply(WORDS)
        self.replace(MATRIX, _matrix)
        self.apply({r"\\\\(?=\s*&?\s*=)|\\\\\s*$": " ", r"\\\\": ","})
        self.replace(r"\\([A-Za-z]+|.)", lambda found: COMMANDS.get(found[1], found[0]))
        while self.replace(DECORATED, _decorated):
            pass
        self.apply(SIGNS)

    def apply(self, rules: dict[str, str]) -> None:
        for pattern, template in rules.items():
            self.replace(pattern, template)

    def replace(self, pattern: str, spell: str | Callable[[re.Match[str]], str]) -> bool:
        r"""Like `re.sub`. What a template copies with `\1` keeps its place."""
        before, pieces, origin, done = self.text, [], [], 0
        for found in re.finditer(pattern, before, re.DOTALL):
            pieces.append(before[done : found.start()])
            origin += self.origin[done : found.start()]
            parts = re.split(r"\\([1-3])", spell) if isinstance(spell, str) else [spell(found)]
            for turn, part in enumerate(parts):
                if turn % 2:
                    start, end = found.span(int(part))
                    pieces.append(before[start:end])
                    origin += self.origin[start:end]
                else:
                    pieces.append(part)
                    origin += [self.origin[found.start()]] * len(part)
            done = found.end()
        self.text, self.origin = "".join(pieces) + before[done:], origin + self.origin[done:]
        return self.text != before


def _unicode(text: str) -> str:
    """One character, or a run of raised or lowered ones."""
    piece = "".join(map(_character, text))
    if re.match(f"[{LOWERED}]", text):
        return f"_{{{piece}}}"
    return f"^{{{piece}}}".replace("1T}", "1}ᵀ") if re.match(f"[{RAISED}]", text) else piece


def _character(letter: str) -> str:
    if unicodedata.category(letter) == "Cf":  # invisible, such as a mark of direction
        return ""
    if letter in CHARACTERS:
        return CHARACTERS[letter]
    piece = "".join(CHARACTERS.get(part, part) for part in unicodedata.normalize("NFKD", letter))
    if unicodedata.decomposition(letter).startswith("<fraction>"):
        return f"({piece})"
    return piece + BOLD if piece.isalpha() and "BOLD" in unicodedata.name(letter, "") else piece


def _dropped(found: re.Match[str]) -> str:
    """A space also stays between a command and a letter, which would run together."""
    follows_command = re.search(r"\\[A-Za-z]+$", found.string[: found.start()])
    runs_on = follows_command and found.string[found.end() : found.end() + 1].isalpha()
    return " " if found[1] or runs_on else ""


def _matrix(found: re.Match[str]) -> str:
    entries = found[2].replace("\\\\", ";").replace("&", ",")
    return f" det([{entries}])" if found[1] == "vmatrix" else f" [{entries}]"


def _decorated(found: re.Match[str]) -> str:
    command, inner = found[1], found[2] or found[3] or ""
    if command in FONTS:
        marked = re.sub(rf"(?<![_^]){MARKED}", lambda letter: letter[0] + FONTS[command], inner)
        is_script = found.string.endswith(("_", "^"), 0, found.start())
        return f"{{{marked}}}" if is_script and marked[1:] else marked
    if letter := re.fullmatch(rf"\{{?({MARKED})\}}?(_{SCRIPT})?", inner.strip()):
        is_mean = ACCENT_COMMANDS[command] == BAR and letter[2] in ("_i", "_{i}")
        return letter[1] + ACCENT_COMMANDS[command] + ("" if is_mean else letter[2] or "")
    return (
        f" mean({inner})"
        if ACCENT_COMMANDS[command] == BAR
        else inner + "^" + ACCENT_COMMANDS[command]
    )
