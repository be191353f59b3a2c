"""Bring the catalogues in linreg_helpers/locale up to date with the English text.

    python -m tools.messages                 all of them
    python -m tools.messages data.files      only those named

New or changed English gets an empty entry, or a near match marked fuzzy. The tests fail until
each has been translated and its mark removed.
"""

import ast
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from linreg_helpers.language import CATALOGUES, LANGUAGES
from tools.editions import ROOT, SOURCES, texts_of


def messages_in(path: Path) -> list[str]:
    """The first argument of each call of `tr`, and the docstring of each move."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    reasons = [
        ast.get_docstring(node) or ""
        for node in nodes
        if isinstance(node, ast.FunctionDef)
        and any(ast.unparse(mark).endswith("move") for mark in node.decorator_list)
    ]
    calls = [
        node
        for node in nodes
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "tr"
    ]
    calls.sort(key=lambda call: call.lineno)
    return [*reasons, *(ast.literal_eval(call.args[0]) for call in calls)]


def english() -> dict[str, list[str]]:
    """The texts to translate, by catalogue: there is one for each folder and each lesson."""
    package = ROOT / "linreg_helpers"
    found = {source.stem: list(texts_of(source)) for source in SOURCES}
    for path in sorted(package.rglob("*.py")):
        name = ".".join(path.parent.relative_to(package).parts) or "command"
        found.setdefault(name, []).extend(messages_in(path))
    return {name: list(dict.fromkeys(texts)) for name, texts in found.items() if texts}


def update(language: str, chosen: list[str]) -> None:
    known = Catalog(language)
    for path in (CATALOGUES / language).glob("*.po"):
        with path.open("rb") as file:
            for message in filter(lambda message: message.id, read_po(file)):
                known[message.id] = message
    wanted = {name: texts for name, texts in english().items() if name in (chosen or [name])}
    template = Catalog()
    for text in (text for texts in wanted.values() for text in texts):
        template.add(text)
    known.update(template)
    for name, texts in wanted.items():
        catalogue = Catalog(language)
        for text in texts:
            catalogue.add(text, known[text].string, flags=known[text].flags & {"fuzzy"})
            catalogue[text].flags &= {"fuzzy"}  # Babel guesses format flags from LaTeX's braces
        with (CATALOGUES / language / f"{name}.po").open("wb") as file:
            write_po(file, catalogue, width=0, omit_header=True)
        if todo := sum(not message.string or message.fuzzy for message in catalogue if message.id):
            print(f"{language}/{name}.po: {todo} to translate")


if __name__ == "__main__":
    for language in LANGUAGES[1:]:
        (CATALOGUES / language).mkdir(parents=True, exist_ok=True)
        update(language, sys.argv[1:])
