"""Other games' maps as vaults. A reader makes sketches, and `convert` makes each a vault."""

import re
from collections.abc import Iterable
from pathlib import Path

from generation.authored.importers import angband, plain, rexpaint, stone_soup
from generation.authored.importers.convert import Converted, convert, refit
from generation.authored.importers.sketch import FILE_LIMIT, Sketch, Unread
from generation.content.model import Content
from generation.errors import VaultError
from generation.textfile import Unreadable, decode, read_bytes

__all__ = ["Converted", "parse_maps", "read_maps", "refit"]

_KNOWN = "a Stone Soup .des file, an Angband vault.txt, a REXPaint .xp file or a grid of text"
_MOST_LINES = 1_000_000
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_maps(path: Path, content: Content, tier: int | None = None) -> list[Converted]:
    """Every map in a file, in order. With no `tier`, each takes one from its source's depth."""
    try:
        return parse_maps(read_bytes(path, FILE_LIMIT), path.name, content, tier)
    except Unreadable as fault:
        raise VaultError(f"{path}: {fault}") from None


def parse_maps(
    data: bytes, file: str, content: Content, tier: int | None = None
) -> list[Converted]:
    """The format is told from `data`. The name of the `file` only names maps that have none."""
    maps = [convert(found, file, content, tier) for found in _sketches(data, Path(file).stem)]
    if not maps:
        raise Unreadable(f"there is no map in it; give {_KNOWN}")
    return maps


def _sketches(data: bytes, stem: str) -> Iterable[Sketch | Unread]:
    if rexpaint.recognises(data):
        return [rexpaint.read(data, stem)]
    text = _text(data)
    if re.search(r"""^map ?= ?("{3}|'{3}|\[)""", text, re.MULTILINE):
        raise Unreadable("it is a vault already; copy it to your vaults folder")
    for reader in (stone_soup, angband):
        if reader.recognises(text):
            found: Iterable[Sketch | Unread] = reader.read(text, stem)
            return found
    return plain.read(text, stem)


def _text(data: bytes) -> str:
    try:
        text = decode(data).text
    except Unreadable:
        text = "\0"
    if _CONTROL.search(text):
        raise Unreadable(f"it is a binary file; give {_KNOWN}")
    if not text.strip():
        raise Unreadable("it is empty")
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    if text.count("\n") > _MOST_LINES:
        raise Unreadable(f"it is over the limit of {_MOST_LINES:,} lines")
    return text
