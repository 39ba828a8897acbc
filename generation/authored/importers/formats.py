"""Tells a file's format from its content, and hands it to the reader of that format."""

import re
from collections.abc import Iterable
from pathlib import Path

from generation.authored.importers.angband import is_angband, read_angband
from generation.authored.importers.convert import Converted, convert
from generation.authored.importers.other_formats import (
    WHOLE_FLOOR_FORMATS,
    other_binary_format,
    other_text_format,
)
from generation.authored.importers.rexpaint import is_rexpaint, read_rexpaint
from generation.authored.importers.source_map import FILE_LIMIT, SkippedMap, SourceMap
from generation.authored.importers.stone_soup import is_stone_soup, read_stone_soup
from generation.authored.importers.text_grid import read_text_grids
from generation.content.model import Content
from generation.errors import VaultError
from generation.textfile import Unreadable, decode, read_bytes

_ADVICE = "give a Stone Soup .des file, an Angband vault.txt, a REXPaint .xp file or a grid of text"
_MOST_LINES = 1_000_000
_ABOVE_DATA = re.compile(r'(\s*(```|//).*\n){1,20}(?=[\s\[]*(\{\s*"|<\?xml|<map\b))')
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_TERMINAL_COLOUR = re.compile(rb"\x1b\[[0-9;]*m")
_VAULT_MAP = re.compile(r"""^map *= *("{3}|'{3}|\[)""", re.MULTILINE)
_MAP_KIND = re.compile(r"""(?im)^kind *= *["']floor["']""")
_VAULT_KEY = re.compile(r"^((name|tier|kind|format) *=|\[legend\])", re.MULTILINE)


class OtherFormat(Unreadable):
    """`what` says what the file is. The whole message adds what a vault can be read from."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what}; {_ADVICE}")
        self.what = what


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
    maps = [convert(found, file, content, tier) for found in source_maps(data, Path(file).stem)]
    if not maps:
        raise Unreadable(f"it is text, but there is no map in it; {_ADVICE}")
    return maps


def source_maps(data: bytes, default_name: str) -> Iterable[SourceMap | SkippedMap]:
    if is_rexpaint(data):
        return [read_rexpaint(data, default_name)]
    _refuse(other_binary_format(data))
    text = text_of(data)
    if _VAULT_MAP.search(text) and _VAULT_KEY.search(text):
        noun = "map" if _MAP_KIND.search(text) else "vault"
        raise Unreadable(f"it is a {noun} already; copy it to your {noun}s folder")
    if is_stone_soup(text):
        return read_stone_soup(text, default_name)
    if is_angband(text):
        return read_angband(text, default_name)
    _refuse(other_text_format(text))
    return read_text_grids(text, default_name)


def _refuse(other_format: str | None) -> None:
    if other_format in WHOLE_FLOOR_FORMATS:
        raise Unreadable(f'it is {other_format}; "undercroft map import" reads it as a whole map')
    if other_format:
        raise OtherFormat(f"it is {other_format}, which cannot be imported")


def text_of(data: bytes) -> str:
    binary = OtherFormat("it is a binary file")
    try:
        text = decode(_TERMINAL_COLOUR.sub(b"", data)).text
    except Unreadable:
        raise binary from None
    if _CONTROL.search(text):
        raise binary
    if not text.strip():
        raise Unreadable("it is empty")
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    if text.count("\n") > _MOST_LINES:
        raise Unreadable(f"it is over the limit of {_MOST_LINES:,} lines")
    return _unwrapped(text.replace("\ufeff", "").replace("\xa0", " "))


def _unwrapped(text: str) -> str:
    """JSON or XML without the code fence or the comment that it was pasted with."""
    if wrapping := _ABOVE_DATA.match(text):
        return text[wrapping.end() :].rstrip().removesuffix("```")
    return text
