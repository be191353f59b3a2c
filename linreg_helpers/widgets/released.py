"""Reads what version 0.1.0 saved as widget state. Only numbers and plain text are taken from it."""

import re
import unicodedata
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

STATE_TYPE = "application/vnd.jupyter.widget-state+json"
WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
_DAMAGED = (LookupError, TypeError, AttributeError, ValueError, ParseError, RecursionError)
_SIGNS = {"∑": r"\sum", "∂": r"\partial", "−": "-", "·": r"\cdot", "⋅": r"\cdot", "⊤": "T"}
_ACCENTS = {"¯": r"\bar", "ˆ": r"\hat"}
_LAYOUTS = {
    "mfrac": r"\frac{{{}}}{{{}}}",
    "msub": "{}_{{{}}}",
    "msup": "{}^{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
}


def stored_widgets(notebook: Any) -> Any:
    with suppress(*_DAMAGED):
        return dict(notebook["metadata"]["widgets"][STATE_TYPE]["state"])
    return {}


def _latex(node: Element) -> str:
    """The accepted lines of a derivation were kept only as MathML."""
    if node.tag.endswith("mover"):
        return f"{_ACCENTS[node[1].text or '']}{{{_latex(node[0])}}}"
    parts = [_latex(child) for child in node]
    if layout := _LAYOUTS.get(node.tag.rpartition("}")[2]):
        return layout.format(*parts)
    if parts:
        return " ".join(parts)
    text = unicodedata.normalize("NFKC", node.text or "")
    return _SIGNS.get(text) or re.sub(r"[^\w.,+=/()\[\]|‖]", "", text)


def _attempts(state: Any) -> list[dict[str, str]]:
    if state["choices"]:
        chosen = state["choices"][state["chosen"]]["number"] if state["chosen"] >= 0 else None
        return [{"action": "answer", "text": str(int(chosen))}] if chosen else []
    lines = state["progress"]["lines"][1:] if state["progress"] else []
    answers = [_latex(fromstring(line["formula"])) for line in lines]
    if "text" in state["request"]:
        reply = state["reply"]
        if reply["id"] == state["request"]["id"] and reply.get("status") in ("accepted", "right"):
            answers = answers[:-1]  # the last line is still there as it was typed
        answers.append(str(state["request"]["text"]))
    attempts = [{"action": "answer", "text": text} for text in answers]
    if state["typed"] and [state["typed"]] != answers[-1:]:
        attempts.append({"action": "draft", "text": str(state["typed"])})
    return attempts


def memento_of(widgets: Any, name: str) -> Any:
    """An exercise's attempts as a list, a figure's moved values as a dictionary, or else None."""
    with suppress(*_DAMAGED):
        state = widgets[name]["state"]
        if "typed" in state:
            return _attempts(state)
        canvas = widgets[state["children"][1].removeprefix("IPY_MODEL_")]["state"]
        return {
            part: list(map(float, value)) if isinstance(value, list) else float(value)
            for part, start in canvas["scene"]["start"].items()
            if (value := canvas[f"value_{part}"]) != start
        }
    return None


def released_mementos(notebook: Any) -> dict[str, Any]:
    """By cell and place, but an exercise of the lessons by its number, which needs no output."""
    widgets, names = stored_widgets(notebook), {}
    for cell in notebook["cells"]:
        views = [output.get("data", {}).get(WIDGET_TYPE) for output in cell.get("outputs", [])]
        for place, view in enumerate(filter(None, views)):
            with suppress(*_DAMAGED):
                names[f"{cell['id']}/{place}"] = view["model_id"]
    for name, widget in widgets.items():
        with suppress(*_DAMAGED):
            number = re.findall(r"\d+\.\d+", widget["state"]["title"])[0]
            names = {place: other for place, other in names.items() if other != name}
            if memento_of(widgets, name):
                names[number] = name
    mementos = {place: memento_of(widgets, name) for place, name in names.items()}
    return {place: memento for place, memento in mementos.items() if memento}
