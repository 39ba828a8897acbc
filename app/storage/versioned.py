"""Reads the JSON files that carry a `format` number: saves, the House, pins and drafts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from generation.content.versions import Newer
from generation.errors import UndercroftError
from generation.textfile import Unreadable
from generation.words import printable

T = TypeVar("T")

Migration = Callable[[dict[str, Any]], None]
"""Changes a decoded file, in place, from one format to the next."""


class _FormatOnly(Struct):
    format: Annotated[int, Meta(ge=1)]


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Turns any failure to decode into `Unreadable`, with a message of one short line."""
    try:
        yield
    except (msgspec.DecodeError, ValueError, RecursionError, UndercroftError) as error:
        raise Unreadable(f"it is damaged ({printable(error).replace('`', ''):.160})") from None


def parse(data: bytes | str | Raw, kind: type[T], *, strict: bool = True) -> T:
    with reporting_damage():
        return msgspec.json.decode(data, type=kind, strict=strict)


class FileFormat:
    """One kind of file. Its first migration turns format 1 into 2, its second 2 into 3, ..."""

    def __init__(self, *migrations: Migration) -> None:
        self._migrations = migrations
        self.newest = len(migrations) + 1

    def require_known(self, data: bytes | str) -> int:
        """Returns the file's format, or raises `Newer` if this version cannot read it."""
        if not data.strip():
            raise Unreadable("it is empty")
        # The number is read on its own, since a newer file may have any shape.
        if (found := parse(data, _FormatOnly, strict=False).format) > self.newest:
            raise Newer(f"format {found}")
        return found

    def parse(self, data: bytes | str, kind: type[T], *, strict: bool = True) -> T:
        """Decode a file of any known format as `kind`, the type of the newest."""
        if pending := self._migrations[self.require_known(data) - 1 :]:
            values = parse(data, dict[str, Any])
            try:
                for migrate in pending:
                    migrate(values)
            except (LookupError, TypeError, AttributeError) as error:
                raise Unreadable(f"it is damaged (a part is missing: {error!r:.80})") from None
            data = msgspec.json.encode(values | {"format": self.newest})
        return parse(data, kind, strict=strict)
