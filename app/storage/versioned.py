"""Reads the JSON files that carry a `format` number: saves, the House, pins and drafts."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from generation.content.versions import Newer
from generation.errors import UndercroftError
from generation.textfile import Unreadable
from generation.words import printable

T = TypeVar("T")


class _Format(Struct):
    format: Annotated[int, Meta(ge=1)]


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, ValueError, RecursionError, UndercroftError) as error:
        raise Unreadable(f"it is damaged ({printable(error).replace('`', ''):.160})") from None


def parse(data: bytes | str | Raw, kind: type[T], *, strict: bool = True) -> T:
    with reporting_damage():
        return msgspec.json.decode(data, type=kind, strict=strict)


def parse_versioned(data: bytes | str, kind: type[T], newest: int, *, strict: bool = True) -> T:
    """The number is read first, since a newer file may have any shape."""
    if not data.strip():
        raise Unreadable("it is empty")
    if (found := parse(data, _Format, strict=False).format) > newest:
        raise Newer(f"format {found}")
    return parse(data, kind, strict=strict)
