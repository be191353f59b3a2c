"""A notebook's Markdown as its page shows it.

A paragraph whose first line is `<!-- notebook -->` is left out. A comment whose first line is
`<!-- page` is hidden in the notebook, and its text is shown.
"""

import re

from markdown_it import MarkdownIt

FOR_NOTEBOOK = re.compile(r"\s*<!--\s*notebook\s*-->")
FOR_PAGE = re.compile(r"\s*<!--\s*page[ \t]*\n.*\n\s*-->\s*", re.DOTALL)


def for_page(markdown: str) -> str:
    """The Markdown library finds the marks, so one that is quoted in code is no mark."""
    lines = markdown.split("\n")
    dropped: set[int] = set()
    for block in MarkdownIt().parse(markdown):
        if block.type != "html_block" or block.map is None:
            continue
        start, end = block.map
        if FOR_PAGE.fullmatch(block.content):
            dropped |= {start, end - 1}
        elif FOR_NOTEBOOK.match(block.content):
            margin = lines[start].partition("<!--")[0]  # "> ", in a quotation
            while end < len(lines) and lines[end].strip() not in ("", margin.strip()):
                end += 1
            dropped |= set(range(start, end))
    return "\n".join(line for place, line in enumerate(lines) if place not in dropped)
