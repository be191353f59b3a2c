"""Cut the fonts in linreg_helpers/assets from their full versions.

    python -m tools.make_fonts NotoSansCJK-Regular.ttc latinmodern-math.otf Inter-Regular.otf

Debian has them in fonts-noto-cjk, fonts-lmodern and fonts-inter. Name only those that are to be cut
again. The cuts get new names, as their licences ask.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTCollection, TTFont

from linreg_helpers.typeset.mending import ACCENTS

PACKAGE = Path(__file__).parents[1] / "linreg_helpers"
MATH_RANGES = [
    (0x20, 0x17F),  # Latin
    (0x2C6, 0x3F6),  # accents and Greek
    (0x2016, 0x22FF),  # punctuation, arrows and operators
    (0x239B, 0x23E1),  # pieces of tall brackets and wide braces
    (0x27E6, 0x27FF),  # angle brackets and long arrows
    (0x1D400, 0x1D4B5),  # bold and italic letters, and script capitals
    (0x1D538, 0x1D550),  # double-struck capitals, for the expectation
    (0x1D5A0, 0x1D5D3),  # sans-serif letters, for the transpose
    (0x1D6A8, 0x1D755),  # bold and italic Greek
    (0x1D7CE, 0x1D7D7),  # bold digits
]
TEXT_RANGES = [
    (0x20, 0xFF),  # Latin
    (0x174, 0x177),  # ŵ and ŷ
    (0x232, 0x233),  # ȳ
    (0x302, 0x304),  # hats and bars
    (0x391, 0x3C9),  # Greek
    (0x2010, 0x2026),  # punctuation
    (0x2070, 0x2089),  # raised and lowered digits
    (0x2190, 0x2193),  # arrows
    (0x2212, 0x2212),  # minus
    (0x2713, 0x2717),  # tick and cross
]


def characters_in(ranges: list[tuple[int, int]]) -> set[int]:
    return {code for low, high in ranges for code in range(low, high + 1)}


def chinese_characters() -> set[int]:
    """The 3,755 commonest characters (GB 2312, level 1), punctuation, and all that we use."""
    rows = [0xA1, 0xA3, *range(0xB0, 0xD8)]
    codes = [bytes([row, cell]) for row in rows for cell in range(0xA1, 0xFF)]
    text = "".join(code.decode("gb2312", "ignore") for code in codes)
    text += "".join(path.read_text("utf-8") for path in PACKAGE.glob("locale/zh/*.po"))
    return {ord(character) for character in text if ord(character) >= 0x2E80}


def lower_accents(font: TTFont) -> None:
    """Stand accents on the baseline. WebKit sets them by that, and other browsers by their ink."""
    glyphs, outlines = font.getGlyphSet(), font["CFF "].cff[0].CharStrings
    for name in (font.getBestCmap()[ord(accent)] for accent in ACCENTS.values()):
        bounds, private = BoundsPen(glyphs), outlines[name].private
        glyphs[name].draw(bounds)
        pen = T2CharStringPen(glyphs[name].width - private.nominalWidthX, glyphs)
        glyphs[name].draw(TransformPen(pen, (1, 0, 0, 1, 0, -bounds.bounds[1])))
        outlines[name] = pen.getCharString(private, outlines[name].globalSubrs)


def cut(font: TTFont, characters: set[int], name: str, features: list[str], file: str) -> None:
    options = subset.Options(layout_features=features, hinting=False, name_IDs=[0, 1, 2, 4, 6])
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    compact = name.replace(" ", "")
    for record in font["name"].names:
        record.string = {1: name, 4: name, 6: compact}.get(record.nameID, record.string)
    font["CFF "].cff.fontNames = [compact]
    font.flavor = "woff" if file.endswith(".woff") else None
    font.save(PACKAGE / "assets" / file)


def cut_chinese(path: Path) -> None:
    fonts = TTCollection(path).fonts
    noto = next(font for font in fonts if font["name"].getDebugName(1) == "Noto Sans CJK SC")
    cut(noto, chinese_characters(), "Linreg Hans", [], "hans.otf")


def cut_mathematics(path: Path) -> None:
    latin_modern = TTFont(path)
    # Browsers apply this drop to letters too, which would set the i of yᵢ below that of xᵢ.
    latin_modern["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 40
    lower_accents(latin_modern)
    cut(latin_modern, characters_in(MATH_RANGES), "Linreg Math", ["dtls"], "math.woff")


def cut_text(path: Path) -> None:
    """The other two styles are taken from the same folder."""
    for style in ("Regular", "Italic", "SemiBold"):
        inter, features = TTFont(path.with_stem(f"Inter-{style}")), ["kern", "mark", "tnum"]
        file = f"text-{style.lower()}.woff"
        cut(inter, characters_in(TEXT_RANGES), "Linreg Text", features, file)


CUTS = {
    "NotoSansCJK-Regular": cut_chinese,
    "latinmodern-math": cut_mathematics,
    "Inter-Regular": cut_text,
}

if __name__ == "__main__":
    for given in map(Path, sys.argv[1:]):
        CUTS[given.stem](given)
