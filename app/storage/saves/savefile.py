"""The save file and its checksums. Every save is parsed here, when read and before written."""

import codecs
from collections.abc import Iterable
from functools import lru_cache, reduce
from pathlib import Path
from typing import Annotated, Any
from zlib import crc32

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from app.game.core.run import Summary
from app.storage.saves.migrations import SAVE_FORMAT
from app.storage.versioned import parse, reporting_damage
from generation.content.versions import Newer
from generation.errors import UndercroftError
from generation.generator import GAMES
from generation.textfile import Unreadable, read_bytes

SAVE_LIMIT = 32 << 20
NULL = Raw(b"null")


class BadSave(UndercroftError):
    """A save that is damaged, too large, or from a newer Undercroft."""


class NewerSave(BadSave):
    """A save that is not damaged, but needs a newer Undercroft."""


class Header(Struct, frozen=True, kw_only=True):
    """What can be known of a save without its game's rules."""

    format: int = SAVE_FORMAT.newest
    game: str
    rules: int
    saved: Annotated[float, Meta(ge=0, le=2**34)]
    """Seconds since 1970."""
    summary: Summary

    @property
    def ended(self) -> bool:
        return self.summary.outcome != "alive"


class Document(Header, frozen=True, kw_only=True):
    """A whole save. The parts whose types belong to a game are left as undecoded JSON."""

    setup: Raw
    checkpoint: Raw = NULL
    """The state that `commands` start from, or null if they start from the beginning."""
    state: Raw
    commands: Raw
    fingerprints: list[int]
    checksum: int = 0
    """Of the parts as written. It catches wrong values that would fail only in mid-play."""
    value_checksums: tuple[int, ...] = ()
    """One for each part, whatever its spacing and order of keys. They are slower to check."""

    def header(self) -> Header:
        return Header(**{name: getattr(self, name) for name in Header.__struct_fields__})

    def with_checksums(self) -> "Document":
        checksum = _checksum(self._parts())
        return replace(self, checksum=checksum, value_checksums=self._value_checksums())

    def require_intact(self) -> None:
        """A save that was only reformatted, as by an editor or `jq -S`, is still intact."""
        as_written = self.checksum == _checksum(self._parts())
        if not as_written and self.value_checksums != self._value_checksums():
            raise Unreadable("it is damaged (it has changed since it was written)")

    def migrated(self) -> "Document":
        """In the newest format. The checksums are of the stored file, so check them first."""
        if self.format == SAVE_FORMAT.newest:
            return self
        return SAVE_FORMAT.parse(msgspec.json.encode(self), Document)

    def _parts(self) -> tuple[Raw, ...]:
        return self.setup, self.checkpoint, self.state, self.commands

    def _value_checksums(self) -> tuple[int, ...]:
        return tuple(_value_checksum(bytes(part)) for part in self._parts())


def _checksum(parts: Iterable[Raw]) -> int:
    return reduce(lambda so_far, part: crc32(part, so_far), parts, 0)


@lru_cache(maxsize=8)  # A run's setup and checkpoint are the same from one save to the next.
def _value_checksum(part: bytes) -> int:
    with reporting_damage():
        values = msgspec.json.Decoder(float_hook=_number).decode(part)
        return crc32(msgspec.json.encode(values, order="sorted"))


def _number(text: str) -> float:
    """Many tools write 1.0 as 1."""
    number = float(text)
    return int(number) if number.is_integer() else number


def parse_document(data: bytes) -> Document:
    """The save as it was stored, in whichever known format that is."""
    if len(data) > SAVE_LIMIT:
        raise Unreadable(f"it is over the limit of {SAVE_LIMIT >> 20} MB")
    data = data.removeprefix(codecs.BOM_UTF8)
    SAVE_FORMAT.require_known(data)
    document = parse(data, Document)
    if document.game not in GAMES:
        raise Unreadable(f"it is from an unknown game, {document.game!r}")
    return document


def parse_commands(document: Document, command: Any) -> list[Any]:
    commands = parse(document.commands, list[command])
    if len(commands) != len(document.fingerprints):
        raise Unreadable("it is damaged (its commands and fingerprints differ in number)")
    return commands


def read_document(path: Path, *, intact: bool = True) -> Document:
    try:
        document = parse_document(read_bytes(path, SAVE_LIMIT))
        if intact:
            document.require_intact()
        return document
    except Unreadable as error:
        kind = NewerSave if isinstance(error, Newer) else BadSave
        raise kind(f"{path}: {error}") from None
