"""A folder of pages. Adding a page writes the index again, and the navigation of all the others."""

from pathlib import Path

from ..language import LANGUAGES, get_language, in_language
from ..shipped import write_whole
from .about import INDEX, About, about_page
from .checker import runtime
from .checker.program import checker_data
from .checker.scratch_page import SCRATCH, scratch_page
from .document import head_of
from .index import index_about, index_page
from .navigation import Site, with_navigation


def write_site(folder: Path, pages: dict[str, str], source: str | None) -> None:
    """`pages` are the new ones, by file name. Without a `source`, the index keeps its own."""
    for name, page in pages.items():
        write_whole(folder / name, page.encode())
    site = _pages_in(folder)
    if source is None:
        source = site[INDEX].source if INDEX in site else ""
    languages = {about.language for name, about in site.items() if name not in (INDEX, SCRATCH)}
    with in_language(languages.pop() if len(languages) == 1 else get_language()):
        checker = None
        if (folder / runtime.NAME).exists():
            checker = checker_data(get_language())
            write_whole(folder / SCRATCH, scratch_page().encode())
            site = _pages_in(folder)
        site[INDEX] = index_about(site, source)
        write_whole(folder / INDEX, index_page(site[INDEX], site, checker).encode())

    way, back, other_folder = _other_edition(folder.resolve())
    other = _pages_in(other_folder)
    _link(folder, site, (way, other))
    _link(other_folder, other, (back, site))


def _other_edition(folder: Path) -> tuple[str, str, Path]:
    """The way there, the way back, and its folder. The Chinese edition lies in a subfolder, zh."""
    if folder.name in LANGUAGES[1:]:
        return "../", f"{folder.name}/", folder.parent
    return f"{LANGUAGES[1]}/", "../", folder / LANGUAGES[1]


def _pages_in(folder: Path) -> dict[str, About]:
    heads = {path: head_of(path) for path in folder.glob("*.html")}
    return {
        path.name: about_page(path, head)
        for path, head in heads.items()
        if head and head.origin != "report"  # which names students
    }


def _link(folder: Path, site: Site, other_edition: tuple[str, Site]) -> None:
    for name, about in site.items():
        if about.origin:  # a page of an earlier version has no slots
            page = (folder / name).read_text("utf-8")
            if (linked := with_navigation(page, name, site, other_edition)) != page:
                write_whole(folder / name, linked.encode())
