"""Packs a notebook's pictures into its page."""

import base64
import mimetypes
import re
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote

from ..errors import InputError


def data_address(kind: str, content: bytes) -> str:
    return f"data:{escape(kind)};base64,{base64.b64encode(content).decode()}"


def address(kind: str, stored: str) -> str:
    """Notebooks store an SVG output as text, and every other picture in base 64."""
    if stored.lstrip().startswith("<"):
        return data_address(kind, stored.encode())
    return f"data:{escape(kind)};base64,{escape(stored.strip())}"


def with_pictures(body: str, attachments: dict[str, dict[str, str]], notebook: Path) -> str:
    """Pack attached and local pictures into the page. One from the web becomes a link."""

    def packed(image: re.Match[str]) -> str:
        source = unquote(unescape(image[1]))
        file, kind = notebook.parent / source, mimetypes.guess_type(source)[0] or ""
        if source.startswith("data:"):
            return image[0]
        if source.startswith(("http:", "https:")):
            return f'<a href="{image[1]}">{image[1]}</a>'
        if attached := attachments.get(source.removeprefix("attachment:")):
            return image[0].replace(image[1], address(*next(iter(attached.items()))), 1)
        if not (kind.startswith("image/") and file.is_file()):
            raise InputError(
                f"{notebook.name} shows the picture {source}, which is missing or is no picture."
            )
        return image[0].replace(
            f'src="{image[1]}"', f'src="{data_address(kind, file.read_bytes())}"'
        )

    return re.sub(r'<img\b[^>]*\bsrc="([^"]*)"[^>]*>', packed, body)
