"""Makes users' names drawable: no control characters, and a font that has each of the rest."""

import re
from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from .style import FAMILIES

NOT_IN_XML = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@cache
def _is_our_own(character: str) -> bool:
    """Whether one of the two fonts that come with the course can draw it."""
    files = (font_manager.findfont(FontProperties(family=[name])) for name in FAMILIES)
    return any(FT2Font(file).get_char_index(ord(character)) for file in files)


def make_drawable(text: Text) -> set[str]:
    """Give `text` the fonts that it needs. Returns the characters that no font here has."""
    text.set_text(NOT_IN_XML.sub(" ", text.get_text()))
    missing = {each for each in text.get_text() if not (each.isascii() or _is_our_own(each))}
    borrowed = []
    while missing and (found := _font_for(frozenset(missing))):
        borrowed.append(found[0])
        missing -= found[1]
    if borrowed:
        text.set_fontfamily([FAMILIES[0], *borrowed, *FAMILIES[1:]])  # one face for a whole name
    return missing


@cache
def _font_for(characters: frozenset[str]) -> tuple[str, set[str]] | None:
    """The family on this machine that has most of the characters, and which it has."""
    offers = []
    for file in font_manager.findSystemFonts():
        with suppress(RuntimeError, OSError):  # FreeType cannot read every font that a system lists
            font = FT2Font(file)
            has = {character for character in characters if font.get_char_index(ord(character))}
            # A colour font has no outlines to draw, and a "last resort" has a box for everything.
            if has and font.scalable and not font.family_name.replace(" ", "").endswith("Resort"):
                rank = (len(has), font.style_name == "Regular", "Sans" in font.family_name)
                offers.append((rank, file, font.family_name, has))
    if not offers:
        return None
    _, file, family, has = max(offers)
    font_manager.fontManager.addfont(file)
    return family, has
