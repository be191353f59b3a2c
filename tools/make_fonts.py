"""Cut the two fonts in linreg_helpers/assets from their full versions.

    python tools/make_fonts.py NotoSansCJK-Regular.ttc latinmodern-math.otf

Debian has them in fonts-noto-cjk and fonts-lmodern. Both cuts get new names, as their licences ask.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

PACKAGE = Path(__file__).parents[1] / "linreg_helpers"
MATH_RANGES = [
    (0x20, 0x17F),  # Latin
    (0x2C6, 0x3F6),  # accents and Greek
    (0x2016, 0x22FF),  # punctuation, arrows and operators
    (0x239B, 0x23E1),  # pieces of tall brackets and wide braces
    (0x27E6, 0x27FF),  # angle brackets and long arrows
    (0x1D400, 0x1D49B),  # bold and italic letters
    (0x1D5A0, 0x1D5B9),  # sans-serif capitals, for the transpose
    (0x1D6A8, 0x1D755),  # bold and italic Greek
    (0x1D7CE, 0x1D7D7),  # bold digits
]


def chinese_characters() -> set[int]:
    """The 3,755 commonest characters (GB 2312, level 1), punctuation, and all that we use."""
    rows = [0xA1, 0xA3, *range(0xB0, 0xD8)]
    codes = [bytes([row, cell]) for row in rows for cell in range(0xA1, 0xFF)]
    text = "".join(code.decode("gb2312", "ignore") for code in codes)
    text += "".join(path.read_text("utf-8") for path in PACKAGE.glob("locale/zh/*.po"))
    return {ord(character) for character in text if ord(character) >= 0x2E80}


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


if __name__ == "__main__":
    noto = next(
        font
        for font in TTCollection(sys.argv[1]).fonts
        if font["name"].getDebugName(1) == "Noto Sans CJK SC"
    )
    cut(noto, chinese_characters(), "Linreg Hans", [], "hans.otf")
    mathematics = {code for low, high in MATH_RANGES for code in range(low, high + 1)}
    latin_modern = TTFont(sys.argv[2])
    # Browsers apply this drop to letters too, which would set the i of yᵢ below that of xᵢ.
    latin_modern["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 40
    cut(latin_modern, mathematics, "Linreg Math", ["dtls"], "math.woff")
