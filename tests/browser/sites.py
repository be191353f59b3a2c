"""Small notebooks, exported by the project's own command."""

import nbformat

from linreg_helpers.command import main
from linreg_helpers.language import in_language


def cell(source, role=None, kind="code"):
    made = getattr(nbformat.v4, f"new_{kind}_cell")(source)
    if role:
        made.metadata.slideshow = {"slide_type": role}
    return made


def text(source, role=None):
    return cell(source, role, "markdown")


def write(path, *cells, **metadata):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells), metadata=kernel | metadata), path)
    return path


def export(site, *arguments):
    with in_language("en"):
        main(["export", "--out", str(site), *map(str, arguments)])
    return site


def exported(folder, name, *cells):
    """The page of a notebook with these cells."""
    return export(folder / "site", write(folder / f"{name}.ipynb", *cells)) / f"{name}.html"


def visit(page, path, place=""):
    page.goto(path.as_uri() + place)
    page.locator("body[data-ready]").wait_for(state="attached")
    return page
