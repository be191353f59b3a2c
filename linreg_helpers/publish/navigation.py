"""What each page shows of the rest of its site: contents, neighbours and cited equations."""

import json
import re
from html import escape
from typing import get_args
from urllib.parse import quote

from ..language import in_language, tr
from ..markup import escaped
from .about import INDEX, About, Kind, ordinal_and_name
from .document import LANGUAGE_TAGS, filled, with_chinese_font
from .frame import unsaved_notice

Site = dict[str, About]  # by file name
LANGUAGE_NAMES = {"en": "English", "zh": "中文"}


def in_order(site: Site) -> Site:
    """Without the index. The course comes before a lecturer's own, and week2 before week10."""

    def place(name: str) -> tuple[int, bool, str]:
        padded = re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.casefold())
        return get_args(Kind).index(site[name].kind), not site[name].is_shipped, padded

    return {name: site[name] for name in sorted(site, key=place) if name != INDEX}


def with_navigation(page: str, name: str, site: Site, other_edition: tuple[str, Site]) -> str:
    """`other_edition` is the way to the folder of the other language, and the pages there."""
    with in_language(site[name].language):
        parts = {
            "contents": _contents(name, site),
            "language": _language_switch(name, site[name], *other_edition),
            "ending": "" if name == INDEX else unsaved_notice() + _neighbours(name, site),
            "equations": _previews(name, site),
        }
    for part, content in parts.items():
        page = filled(page, part, content)
    return with_chinese_font(page)


def progress_attribute(about: About) -> str:
    """By this, progress.js marks a link to the page when its exercises are finished."""
    names = [f"{exercise['key']} {exercise['question']}" for exercise in about.exercises]
    return f' data-exercises="{escape(json.dumps(names))}"' if names else ""


def _contents(current: str, site: Site) -> str:
    pages = in_order(site)
    groups = {
        tr("Lessons"): [name for name in pages if pages[name].kind == "lesson"],
        tr("More"): [name for name in pages if pages[name].kind != "lesson"],
    }
    lists = [f'<a class="start" href="{INDEX}">{tr("Home")}</a>']
    for heading, names in groups.items():
        if entries := "".join(_entry(name, pages[name], name == current) for name in names):
            lists.append(f"<p>{heading}</p><ul>{entries}</ul>")
    return "".join(lists)


def _entry(name: str, about: About, is_current: bool) -> str:
    ordinal, title = ordinal_and_name(about.title)
    if about.kind == "lecture":
        title = tr("Lecture: {title}", title=title)
    label = (f"<b>{ordinal}</b> " if ordinal else "") + f"<span>{escaped(title)}</span>"
    marks = progress_attribute(about) + (' aria-current="page"' if is_current else "")
    link = f'<a href="{quote(name)}"{marks}>{label}</a>'
    if not (is_current and about.sections):
        return f"<li>{link}</li>"
    sections = "".join(
        f'<li><a href="#{quote(anchor)}">{heading}</a></li>'
        for anchor, heading in about.sections.items()
    )
    return f'<li>{link}<ul class="sections">{sections}</ul></li>'


def _language_switch(name: str, about: About, way: str, pages: Site) -> str:
    target = name if name in pages else INDEX
    if target not in pages or (language := pages[target].language) == about.language:
        return ""
    tag = LANGUAGE_TAGS[language]
    return (
        f'<a class="language" href="{way}{quote(target)}" lang="{tag}" hreflang="{tag}">'
        f"{LANGUAGE_NAMES[language]}</a>"
    )


def _neighbours(current: str, site: Site) -> str:
    names = [INDEX, *in_order(site), INDEX]
    place = names.index(current)

    def link(name: str, relation: str, label: str) -> str:
        title = tr("Home") if name == INDEX else escaped(site[name].title)
        return f'<a href="{quote(name)}" rel="{relation}"><small>{label}</small> {title}</a>'

    links = link(names[place - 1], "prev", tr("Previous page"))
    links += link(names[place + 1], "next", tr("Next page"))
    return f'<nav class="neighbours" aria-label="{tr("Previous and next page")}">{links}</nav>'


def _previews(current: str, site: Site) -> str:
    """One template for each equation that this page can cite, for citations.js."""
    templates = []
    for number, name in _homes(current, site).items():
        address = f"{'' if name == current else quote(name)}#eq-{quote(number)}"
        label = f"({escaped(number)})"
        where = tr("on this page") if name == current else escaped(site[name].title)
        templates.append(
            f'<template data-cited="{escape(number)}">{site[name].equations[number]}'
            f'<a href="{address}"><b>{label}</b> {where} →</a></template>'
        )
    return "".join(templates)


def _homes(current: str, site: Site) -> dict[str, str]:
    """The page that each number leads to. A number with two meanings elsewhere leads nowhere.

    The course gives each number one meaning, and its home is the first lesson that shows it.
    Only the course cites letters across pages: in a lecturer's notebook, (N) may be a unit.
    """
    showing: dict[str, list[str]] = {}
    for name, about in in_order(site).items():
        for number in about.equations:
            showing.setdefault(number, []).append(name)
    homes = {}
    for number, names in showing.items():
        candidates = [name for name in names if site[name].is_shipped][:1]
        if not site[current].is_shipped:
            candidates += [name for name in names if not site[name].is_shipped]
        if len(candidates) == 1 and (site[current].is_shipped or number[0].isdigit()):
            homes[number] = candidates[0]
    return homes | dict.fromkeys(site[current].equations, current)
