"""Reads the header of each save in a folder, opening only the files that changed since last time.

Nothing depends on the cache: if it is lost or damaged, the saves are read again.
"""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.json import encode

from app.storage.atomic import WriteFailed, write_atomic
from app.storage.saves.migrations import SAVE_FORMAT
from app.storage.saves.savefile import SAVE_LIMIT, BadSave, Header, read_document
from app.storage.versioned import parse
from generation.generator import GAMES
from generation.textfile import Inaccessible, Unreadable, read_bytes


class CachedHeader(Struct, frozen=True, array_like=True, gc=False):
    stamp: tuple[int, int, int]
    """The file's size, and the times that its data and its metadata last changed."""
    header: Header
    run_id: str
    """The `id` in its setup, for a game that has one. The House knows a climb by it."""


class Headers(NamedTuple):
    """Both are by file name, in order."""

    sound: dict[str, CachedHeader]
    problems: dict[str, str]


class _SetupId(Struct):
    id: str = ""


def read_headers(folder: Path, game: str) -> Headers:
    """Of the saves named for `game`, and of any that a user has renamed. Raises `Inaccessible`."""
    # Another version may not be able to read the same saves, so each format has its own cache.
    cache = folder / ".index" / f"{game}.{SAVE_FORMAT.newest}.cache"
    cached: dict[str, CachedHeader] = {}
    with suppress(Unreadable):
        cached = _parse_cache(read_bytes(cache, SAVE_LIMIT))
    found = Headers({}, {})
    for file in sorted(_save_files(folder, game), key=lambda file: file.name):
        try:
            found.sound[file.name] = _read_if_changed(file, cached.get(file.name))
        except BadSave as error:
            found.problems[file.name] = str(error)
    if found.sound != cached:
        with suppress(WriteFailed, UnicodeError):  # JSON cannot hold every file name.
            write_atomic(cache, encode(found.sound))
    return found


@lru_cache(maxsize=4)  # Beginning a climb asks several times in a row.
def _parse_cache(data: bytes) -> dict[str, CachedHeader]:
    return parse(data, dict[str, CachedHeader])


def _save_files(folder: Path, game: str) -> list[os.DirEntry[str]]:
    skipped = (".", *(f"{other}-" for other in GAMES if other != game))
    try:
        with os.scandir(folder) as files:
            return [
                file
                for file in files
                if not (name := file.name).startswith(skipped)
                if name.endswith(".json") and "-" in name
            ]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise Inaccessible(error) from None


def _read_if_changed(file: os.DirEntry[str], cached: CachedHeader | None) -> CachedHeader:
    try:
        status = file.stat()
        stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns
        if cached and cached.stamp == stamp:
            return cached
        document = read_document(Path(file))
        return CachedHeader(stamp, document.header(), parse(document.setup, _SetupId).id)
    except OSError as error:
        raise BadSave(f"{file.path}: {Inaccessible(error)}") from None
    except Unreadable as error:
        raise BadSave(f"{file.path}: {error}") from None
