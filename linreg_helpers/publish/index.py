"""The first page of a site."""

from html import escape
from typing import Any
from urllib.parse import quote

from ..data import penguins
from ..figures.by_eye import fit_by_eye
from ..language import tr
from ..markup import escaped
from ..typeset.prose import prose
from .about import About, ordinal_and_name
from .document import BROWSER
from .frame import framed, site_title, unsaved_notice
from .navigation import Site, in_order, progress_attribute


def index_about(site: Site, source: str) -> About:
    exercises = [exercise for about in in_order(site).values() for exercise in about.exercises]
    return About(site_title(), "index", "index", exercises=exercises, source=source)


def index_page(about: About, site: Site, checker: dict[str, Any] | None) -> str:
    """The checker starts only if there are answers that no page of this browser has judged."""
    pages = in_order(site)
    is_course = any(page.is_shipped and page.kind == "lesson" for page in pages.values())
    body = _opening(pages, is_course) + unsaved_notice()
    for name, heading, kinds in (
        ("lessons", tr("Lessons"), ["lesson"]),
        ("practice", tr("Practise and teach"), ["workbench", "lecture"]),
        ("reference", tr("Look up"), ["formula_sheet", "glossary"]),
    ):
        if cards := "".join(
            _card(file, page) for file, page in pages.items() if page.kind in kinds
        ):
            body += (
                f'<section id="{name}"><h2>{heading}</h2><ul class="cards">{cards}</ul></section>'
            )
    body += _python(about.source)
    live = [fit_by_eye(penguins(every=21)).exported()] if is_course else []
    return framed(about, body, live, checker, (BROWSER / "index.css").read_text("utf-8"))


def _opening(pages: Site, is_course: bool) -> str:
    """A site of a lecturer's own notebooks gets neither the course's promise nor its figure."""
    promise = tr(
        "Where does the formula for the best line come from? Move the line, follow each step of"
        " the derivation, and then derive $w$ and $b$ yourself. Every line that you write is"
        " checked."
    )
    first = next(iter(pages))
    return f"""<section class="opening">
<div class="words"><h1>{site_title()}</h1>{prose(promise) if is_course else ""}
<a class="continue" href="{quote(first)}" data-word="{tr("Continue")}">\
<b>{tr("Start")}</b> <span>{escaped(pages[first].title)}</span></a>
<p class="aside">{tr("There is nothing to install, and your answers stay on your device.")}</p>
</div>
{'<div class="live" data-live="0"></div>' if is_course else ""}
</section>"""


def _card(name: str, about: About) -> str:
    ordinal, title = ordinal_and_name(about.title)
    total = len(about.exercises)
    count = tr("{done} of {count} exercises finished", count=total)
    progress = (
        f'<div class="progress"><progress aria-hidden="true" value="0" max="{total}">'
        f'</progress><small data-words="{escape(count)}"></small></div>'
    )
    label = {"workbench": tr("For students"), "lecture": tr("For the lecture hall")}.get(about.kind)
    return (
        f'<li class="{about.kind}" data-title="{escape(about.title)}"{progress_attribute(about)}>'
        + (f'<b class="ordinal">{ordinal}</b>' if ordinal else "")
        + (f'<small class="kind">{label}</small>' if label else "")
        + f'<h3><a href="{quote(name)}">{escaped(title)}</a></h3>{prose(about.description)}'
        + f"{progress if about.exercises else ''}</li>"
    )


def _python(source: str) -> str:
    why = tr(
        "These pages need no Python. To fit your own data or to change the code, run the same"
        " lessons as notebooks in JupyterLab."
    )
    link = f'<a href="{escape(source)}">{escaped(source)}</a>'
    steps = [
        tr("Install Python 3.11 or newer, from python.org."),
        tr("Download the course's folder from {link}.", link=link)
        if source
        else tr("Get the course's folder from whoever gave you these pages."),
        tr("In a terminal in that folder, run `python3 start.py`. On Windows, run `py start.py`."),
        tr(
            "To take your answers with you, press **Save my answers** here, and put the file in the"
            " folder that holds the notebooks. If one is there already, press **Load answers** and"
            " choose it first."
        ),
    ]
    listed = prose("\n".join(f"1. {step}" for step in steps))
    return f'<section id="python"><h2>{tr("Run the notebooks")}</h2>{prose(why)}{listed}</section>'
