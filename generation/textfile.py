"""Reads the text and TOML files that people edit, however their editor saved them."""

import codecs
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from generation.errors import UndercroftError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
"""For writing a file back as it was: each mark, and a codec that adds no mark of its own."""
_PASTE_CURES = (
    ("^```", "remove the ``` lines round it"),
    ("= *[\u201c\u2018]", "retype its curly quotes as straight ones"),
    ("\xa0", "retype its no-break spaces as plain ones"),
)
"""What a line picks up on a web page or in a word processor, and the cure."""


class Unreadable(UndercroftError):
    """Why a file cannot be read. The caller adds the file's name."""


class Inaccessible(Unreadable):
    """The system would not open the file, so nothing is known to be wrong with its contents."""

    def __init__(self, error: OSError) -> None:
        super().__init__(f"it cannot be read: {error.strerror}")


class Decoded(NamedTuple):
    """Text with its line ends untouched, and what it takes to write it back the same way."""

    text: str
    encoding: str
    mark: bytes


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file() and os.access(path, os.R_OK):
            raise Unreadable("it is not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Inaccessible(error) from None
    if len(data) > limit:
        raise Unreadable(f"it is over the limit of {file_size(limit)}")
    return data


def file_size(count: int) -> str:
    return f"{count >> 20} MB" if count >> 20 else f"{count >> 10} KB"


def read_bytes_if_present(path: Path, limit: int) -> bytes | None:
    """None if there is no such file. A folder that cannot be searched may hold one, and raises."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Inaccessible(error) from None
    return read_bytes(path, limit)


def decode(data: bytes) -> Decoded:
    """UTF-8 or UTF-16, with or without a byte order mark, or Windows-1252."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    # The library ranks by how much each reading looks like prose, which maps and names do not.
    as_utf_8 = (m for m in matches if "utf_8" in m.could_be_from_charset and "\0" not in str(m))
    match = next(as_utf_8, matches.best())
    if match is None or "\0" in (text := str(match)):
        raise Unreadable("it is not a text file; save it as UTF-8")
    mark = next((mark for mark in _BYTE_ORDER_MARKS if data.startswith(mark)), b"")
    return Decoded(text, _BYTE_ORDER_MARKS.get(mark) or codecs.lookup(match.encoding).name, mark)


def parse_toml(text: str) -> dict[str, Any]:
    import tomli

    try:
        return tomli.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except RecursionError:
        raise Unreadable("it is nested too deeply") from None
    except ValueError as error:
        raise Unreadable(f"it is not valid TOML: {error}") from None


def paste_cure(text: str, fault: Unreadable) -> str:
    """If the line that `fault` names was spoilt by pasting, `; ` and how to mend it."""
    if not (place := re.search(r"\(at line (\d+), column \d+\)$", str(fault))):
        return ""
    line = re.split(r"\r\n?|\n", text)[int(place[1]) - 1]
    return next((f"; {cure}" for sign, cure in _PASTE_CURES if re.search(sign, line)), "")


def decode_toml(data: bytes) -> dict[str, Any]:
    text = decode(data).text
    try:
        return parse_toml(text)
    except Unreadable as fault:
        raise Unreadable(f"{fault}{paste_cure(text, fault)}") from None


def read_toml(path: Path, limit: int) -> dict[str, Any]:
    return decode_toml(read_bytes(path, limit))
