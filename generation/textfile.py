"""Reads the text and TOML files that people edit, however their editor saved them."""

import codecs
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from generation.errors import UndercroftError

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Unreadable(UndercroftError):
    """Why a file cannot be read. The caller adds the file's name."""


class Decoded(NamedTuple):
    """Text with its line ends untouched, and what it takes to write it back the same way."""

    text: str
    encoding: str
    mark: bytes


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Unreadable("it is not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Unreadable(f"it cannot be read: {error.strerror}") from None
    if len(data) > limit:
        size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise Unreadable(f"it is over the limit of {size}")
    return data


def decode(data: bytes) -> Decoded:
    """UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252."""
    for mark, encoding in _candidates(data):
        try:
            text = data[len(mark) :].decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return Decoded(text, encoding, mark)
    raise Unreadable("it is not a text file; save it as UTF-8")


def _candidates(data: bytes) -> list[tuple[bytes, str]]:
    if marked := [(mark, encoding) for mark, encoding in _MARKS if data.startswith(mark)]:
        return marked
    for zeros, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if zeros.count(0) > 0.75 * len(zeros):
            return [(b"", encoding)]
    return [(b"", "utf-8"), (b"", "cp1252")]


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except RecursionError:
        raise Unreadable("it is nested too deeply") from None
    except ValueError as error:
        raise Unreadable(f"it is not valid TOML: {error}") from None


def read_toml(path: Path, limit: int) -> dict[str, Any]:
    return parse_toml(decode(read_bytes(path, limit)).text)
