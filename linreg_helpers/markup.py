"""Users' text in HTML, exactly as they typed it."""

from html import escape


def as_html(text: str) -> str:
    """HTML that shows `text` literally: no tag is obeyed and no formula is typeset.

    The classes ask MathJax to stay out, but not every front end honours them. None matches a
    delimiter across elements, so each `$` and each backslash also sits in an element of its own.
    The result is element content, not an attribute's value.
    """
    literal = escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
    return f'<span class="tex2jax_ignore mathjax_ignore">{literal}</span>'
