"""From a path, bytes or an open file to bytes, and from any encoding to UTF-8."""

import codecs
import re
from os import PathLike
from pathlib import Path
from typing import IO

import chardet

from ...errors import InputError
from ...language import tr
from .account import Account, Note, Refusal
from .ways_out import WayOut

Source = str | PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str]

MEGABYTE = 10**6
MAX_BYTES = 200 * MEGABYTE
PAGE = 4096  # bytes; an even number, so that UTF-16 is cut between its units
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
WIDER = {"ascii": "utf-8", "gb2312": "gb18030", "iso8859-1": "cp1252"}
DOS_END = b"\x1a"  # Older instruments and `copy` put it after the last line.
_WEB_PAGE = re.compile(rb"\s*<(!doctype html|html|head|body|table|meta)\b", re.IGNORECASE)


def read_bytes(source: Source) -> bytes:
    if isinstance(source, str | PathLike):
        return _read_path(source)
    if isinstance(source, bytes | bytearray | memoryview):
        _check_size(memoryview(source).nbytes)
        return bytes(source)
    if not hasattr(source, "read"):
        raise InputError(
            tr(
                "A {kind} is not a file. Give a file's path, its bytes or an open file.",
                kind=type(source).__name__,
            )
        )
    try:
        content = source.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(
            tr("The open file cannot be read ({reason}). Give its path instead.", reason=error)
        ) from None
    _check_size(len(content))
    return content.encode() if isinstance(content, str) else content


def _read_path(name: str | PathLike[str]) -> bytes:
    if "\n" in str(name):
        raise InputError(tr("This text is not a path. To read it as a table, pass text.encode()."))
    if "://" in str(name):
        raise InputError(tr("Web addresses are not read. Download the file and give its path."))
    try:
        path = Path(name).expanduser()
        _check_size(size := path.stat().st_size)
        with path.open("rb") as file:
            return file.read() if size else read_bytes(file)  # A pipe tells no size.
    except FileNotFoundError:
        raise InputError(
            tr(
                "There is no file “{name}”. Check the spelling, and give its full path or put it "
                "in the folder {folder}.",
                name=name,
                folder=Path.cwd(),
            )
        ) from None
    except (OSError, RuntimeError) as error:
        raise InputError(
            tr(
                "“{name}” cannot be opened ({reason}). Give the path of a file that you may read, "
                "and close it in other programs.",
                name=name,
                reason=getattr(error, "strerror", error),
            )
        ) from None


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            tr(
                "The file is larger than the limit of {limit} MB. Save a copy with only the rows "
                "and columns that you need.",
                limit=MAX_BYTES // MEGABYTE,
            )
        )


def as_utf_8(content: bytes, account: Account) -> bytes:
    """The text, with a line feed alone at the end of each line."""
    content = content.rstrip(DOS_END)
    if not content or content.isspace():
        raise Refusal(tr("The file is empty. Save the table in it and try again."))
    encoding = account.options.encoding or _detect_encoding(content)
    content = _recoded(content, encoding)
    if _WEB_PAGE.match(content[:1000]):
        raise InputError(
            tr(
                "This is a web page, not a table. Download the data file itself, or open the page "
                "and copy its table into a spreadsheet."
            )
        )
    said = Note(
        tr("The text was read in the encoding “{name}”.", name=encoding), (WayOut("encoding"),)
    )
    if not (account.options.encoding or encoding.startswith("utf-8")):
        account.notes.append(said)
    elif not content.isascii():
        account.assumed.append(said)
    return content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _detect_encoding(content: bytes) -> str:
    # chardet weighs only the start of what it is given, and plain ASCII there tells it nothing.
    telling = None if content.isascii() else re.search(rb"[\x80-\xff]", content)
    rest = content[max(0, telling.start() // PAGE - 1) * PAGE :] if telling else content[:PAGE]
    for guess in chardet.detect_all(rest, ignore_threshold=True):
        name = codecs.lookup(guess["encoding"]).name if guess["encoding"] else ""
        if (encoding := WIDER.get(name, name)) in ENCODINGS:
            return encoding
    raise InputError(tr("The file is neither text nor a workbook. Save the table as CSV or xlsx."))


def _recoded(content: bytes, encoding: str) -> bytes:
    try:
        return content.decode(encoding).removeprefix("\ufeff").encode()
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding)
        raise Refusal(
            tr(
                "Line {line} is not text in the encoding “{name}”. Save the table as UTF-8 CSV or "
                "xlsx.",
                line=len(f"{before}?".splitlines()),
                name=encoding,
            ),
            WayOut("encoding"),
        ) from None
    except (LookupError, TypeError, UnicodeError):
        raise InputError(
            tr("There is no encoding “{name}”. Try 'utf-8', 'gbk' or 'cp1252'.", name=encoding)
        ) from None
