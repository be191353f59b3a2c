"""What a page says of itself, so that the other pages of its site can list it and cite it."""

import re
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

from ..language import get_language
from .document import Head, json_in

INDEX = "index.html"
# In the order in which a site lists them.
Kind = Literal["lesson", "workbench", "lecture", "formula_sheet", "glossary", "index"]


@dataclass
class About:
    title: str
    kind: Kind
    origin: str  # tells apart two pages of one name
    description: str = ""  # Markdown
    is_shipped: bool = False  # part of the course, and not a lecturer's own
    language: str = field(default_factory=get_language)
    sections: dict[str, str] = field(default_factory=dict)  # HTML, by the heading's id
    equations: dict[str, str] = field(default_factory=dict)  # HTML, by number
    exercises: list[dict[str, Any]] = field(default_factory=list)  # for progress.js
    source: str = ""  # of the index: the address at which a reader gets the notebooks


def about_page(path: Path, head: Head) -> About:
    """A page of an earlier version has only its head, and is listed as a lesson."""
    said = {"title": head.title, "kind": "lesson", "origin": "", "language": head.language}
    said |= json_in(path.read_text("utf-8", "replace"), "about") or {}
    known: dict[str, Any] = {
        part.name: said[part.name] for part in fields(About) if part.name in said
    }
    return About(**known)


def ordinal_and_name(title: str) -> tuple[str, str]:
    """The two parts of "3 · Set to zero and solve". Any other title has the ordinal ""."""
    found = re.fullmatch(r"(\d+) · (.+)", title, re.DOTALL)
    return (found[1], found[2]) if found else ("", title)
