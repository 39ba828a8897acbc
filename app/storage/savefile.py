"""The save format. Every read goes through here, and so does every write before it is made."""

import codecs
from collections.abc import Iterable
from functools import reduce
from pathlib import Path
from typing import Annotated, Any
from zlib import crc32

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from app.game.core.run import Summary
from app.storage.versioned import parse, parse_versioned
from generation.content.versions import Newer
from generation.errors import UndercroftError
from generation.generator import GAMES
from generation.textfile import Unreadable, read_bytes

SAVE_FORMAT = 1
SAVE_LIMIT = 32 << 20
NULL = Raw(b"null")


class BadSave(UndercroftError):
    """A save that is damaged, too large, or from a newer Undercroft."""


class NewerSave(BadSave):
    """It is sound, and an upgrade is its only cure."""


class Header(Struct, frozen=True, kw_only=True):
    """What can be known of a save without its game's rules."""

    format: int = SAVE_FORMAT
    game: str
    rules: int
    saved: Annotated[float, Meta(ge=0, le=2**34)]
    """Seconds since 1970."""
    summary: Summary

    @property
    def ended(self) -> bool:
        return self.summary.outcome != "alive"


class Document(Header, frozen=True, kw_only=True):
    setup: Raw
    checkpoint: Raw = NULL
    """The state that `commands` start from, or null if they start from the beginning."""
    state: Raw
    commands: Raw
    fingerprints: list[int]
    checksum: int = 0
    """Values of the right types can still be wrong, in ways that would fail only in mid-play."""

    def sealed(self) -> "Document":
        return replace(self, checksum=_checksum(self._parts()))

    def require_intact(self) -> None:
        """A save that was merely laid out afresh, as an editor might, is intact."""
        parts = self._parts()
        tidied = (msgspec.json.encode(parse(part, object)) for part in parts)
        if self.checksum != _checksum(parts) and self.checksum != _checksum(tidied):
            raise Unreadable("it is damaged (it has changed since it was written)")

    def _parts(self) -> tuple[Raw, ...]:
        return self.setup, self.checkpoint, self.state, self.commands


def _checksum(parts: Iterable[bytes | Raw]) -> int:
    return reduce(lambda so_far, part: crc32(part, so_far), parts, 0)


def parse_document(data: bytes) -> Document:
    if len(data) > SAVE_LIMIT:
        raise Unreadable(f"it is over the limit of {SAVE_LIMIT >> 20} MB")
    document = parse_versioned(data.removeprefix(codecs.BOM_UTF8), Document, SAVE_FORMAT)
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
