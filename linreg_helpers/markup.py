"""Users' text in HTML, exactly as they typed it."""

import re
from html import escape


def as_html(text: str) -> str:
    """HTML that shows `text` literally: no tag is obeyed and no formula is typeset.

    The classes ask MathJax to stay out, but not every front end honours them. None matches a
    delimiter across elements, so each `$` and each backslash also sits in an element of its own.
    The result is element content, not an attribute's value.
    """
    literal = escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
    return f'<span class="tex2jax_ignore mathjax_ignore">{literal}</span>'


def as_markdown(text: str) -> str:
    """The same for Markdown, where punctuation would otherwise be emphasis, a link or a formula."""

    def literal(mark: re.Match[str]) -> str:
        return f"<span>&#{ord(mark[0])};</span>"

    return re.sub(r"[!-/:-@\[-`{-~\r\n]", literal, text)
