"""The language of everything that a student reads. English text is its own key in a catalogue."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from .errors import InputError

LANGUAGES = ("en", "zh")
CATALOGUES = Path(__file__).parent / "locale"
FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)
FORMULA_MARK = re.compile(r"⟨(\d+)⟩")

_current = "en"


def set_language(language: str) -> None:
    """Show labels, reasons, feedback and errors in English ("en") or Chinese ("zh")."""
    global _current
    if language not in LANGUAGES:
        raise InputError(f"There is no language {language!r}. Choose 'en' or 'zh'.")
    _current = language


def get_language() -> str:
    return _current


@contextmanager
def in_language(language: str) -> Iterator[None]:
    before = get_language()
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def packed_catalogue(language: str) -> Path:
    """Where an exported page holds `catalogue(language)` as JSON. Babel is too large for a page."""
    return CATALOGUES / f"{language}.json"


@cache
def catalogue(language: str) -> dict[str, str]:
    """Every finished translation into `language`, by its English text."""
    if packed_catalogue(language).exists():
        return json.loads(packed_catalogue(language).read_bytes())
    from babel.messages.pofile import read_po

    entries = {}
    for path in sorted((CATALOGUES / language).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                if message.id and message.string and not message.fuzzy:
                    entries[str(message.id)] = str(message.string)
    return entries


def translate(english: str, language: str) -> str:
    """A translation holds no formulas: its ⟨1⟩, ⟨2⟩, … stand for those of the English text."""
    if language == "en" or english not in catalogue(language):
        return english
    formulas = FORMULA.findall(english)
    return FORMULA_MARK.sub(lambda mark: formulas[int(mark[1]) - 1], catalogue(language)[english])


def tr(english: str, /, **values: object) -> str:
    """The message in the current language, with each `{name}` filled in.

    Pass a literal string, so that it can be collected for translation. Braces that name no value,
    as in LaTeX, are left alone.
    """
    text = translate(english, _current)
    return re.sub(r"\{(\w+)\}", lambda slot: str(values.get(slot[1], slot[0])), text)
