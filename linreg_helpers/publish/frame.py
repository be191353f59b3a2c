"""The frame of each page of a site: its top bar, its menu, and slots for links to the rest."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ..exercises import rebuild
from ..exercises.choices import Choice
from ..language import tr
from ..widgets.display import module_source, module_style
from .about import INDEX, About
from .checker.program import answers_data
from .document import BROWSER, document, json_script, slot
from .slides.projector import slide_style, slide_words


def site_title() -> str:
    return tr("Least squares, step by step")


def framed(
    about: About,
    body: str,
    live: Sequence[dict[str, Any]] = (),
    checker: dict[str, Any] | None = None,
    style: str = "",
) -> str:
    """A whole page, whose slots navigation.py fills.

    `live` holds what `Live.exported` returns. Item n is drawn in the element with data-live="n".
    """
    modules = {item["module"]: Path(item["path"]) for item in live}
    judged = list(map(_for_judging, live))
    items = [
        {"module": item["module"], "model": item["model"], **exercise}
        for item, exercise in zip(live, judged, strict=True)
    ]
    if about.kind == "lesson":
        about = replace(about, exercises=list(filter(None, judged)))
    data = {
        "sources": {name: module_source(path) for name, path in modules.items()},
        "live": items,
        "checker": checker,
        "answers": answers_data(),
        "words": slide_words() | {"broken": tr("This part could not be drawn.")},
    }
    style = (BROWSER / "frame.css").read_text("utf-8") + style
    style += "".join(map(module_style, modules.values()))
    if about.kind == "lecture":
        kind, style, body = "linreg-slides", style + slide_style(), _lecture(body)
    else:
        kind, body = f"chapter {about.kind}", _chapter(body)
    body += slot("equations") + json_script("about", asdict(about))
    return document(about.title, body, kind, origin=about.origin, style=style, data=data)


def unsaved_notice() -> str:
    warning = tr(
        "Some of your answers are kept only in this browser, which may delete them. Safari does so"
        " after a week without a visit."
    )
    return f'<p class="unsaved"><span>{warning}</span>{_save_button()}</p>'


def _chapter(body: str) -> str:
    logo = (BROWSER / "logo.svg").read_text("utf-8")
    return f"""<header class="bar">
<a class="skip" href="#main">{tr("Skip to the text")}</a>
{_menu_button()}
<a class="home" href="{INDEX}">{logo}<span>{site_title()}</span></a>
<div class="status" role="status"></div>
</header>
{_menu(has_code='class="code"' in body)}
<main id="main">
{body}
{slot("ending")}
</main>"""


def _lecture(body: str) -> str:
    return f"""<main class="linreg-stage">{body}</main>
<nav aria-label="{tr("Slides")}">{_menu_button()}<div class="status" role="status"></div></nav>
{_menu(has_code=False)}"""


def _menu_button() -> str:
    return (
        f'<button class="menu-button" popovertarget="menu"><span>{tr("Contents")}</span></button>'
    )


def _save_button() -> str:
    return f'<button type="button" class="save">{tr("Save my answers")}</button>'


def _menu(has_code: bool) -> str:
    """On a wide screen its tools stand in the top bar, and its contents beside the text."""
    switch = f'<label><input type="checkbox" id="show-code"> {tr("Show the code")}</label>'
    return f"""<div id="menu" popover>
<nav class="tools" aria-label="{tr("Tools")}">
{switch if has_code else ""}
<small class="unsaved">{tr("Not saved to a file")}</small>
{_save_button()}
<button type="button" class="load">{tr("Load answers")}</button>
<input type="file" hidden>
{slot("language")}
<output></output>
</nav>
<nav class="contents" aria-label="{tr("Contents")}">{slot("contents")}</nav>
</div>"""


def _for_judging(item: dict[str, Any]) -> dict[str, Any]:
    """Of an exercise. A choice needs no Python: `finishing` lists the options that finish it."""
    if not item.get("recipe"):
        return {}
    exercise = rebuild(item["recipe"])
    is_prediction = isinstance(exercise, Choice) and exercise.is_prediction
    return {
        "key": exercise.key,
        "question": exercise.fingerprint,
        "recipe": None if exercise.options else item["recipe"],
        "finishing": [
            str(option.number)
            for option in exercise.options
            if is_prediction or option.feedback.status == "right"
        ],
    }
