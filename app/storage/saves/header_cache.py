"""Remembers each save's header, so that listing the runs reads only the files that changed."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.json import encode

from app.storage.atomic import WriteFailed, write_atomic
from app.storage.saves.migrations import SAVE_FORMAT
from app.storage.saves.savefile import SAVE_LIMIT, BadSave, Header, read_document
from app.storage.versioned import parse
from generation.textfile import Inaccessible, Unreadable, read_bytes


class CachedHeader(Struct, array_like=True, gc=False):
    stamp: tuple[int, int, int]
    """The file's size, and the times that its data and its metadata last changed."""
    header: Header
    run_id: str


class _SetupId(Struct):
    id: str = ""


class HeaderCache:
    """Nothing depends on its file: if that is lost or damaged, the saves are read again."""

    def __init__(self, saves: Path, game: str) -> None:
        # Another version may not be able to read the same saves, so each format has its own.
        self._path = saves / ".index" / f"{game}.{SAVE_FORMAT.newest}.cache"
        self._stored: dict[str, CachedHeader] = {}
        self._current: dict[str, CachedHeader] = {}
        with suppress(Unreadable):
            self._stored = parse(read_bytes(self._path, SAVE_LIMIT), dict[str, CachedHeader])

    def read(self, file: os.DirEntry[str]) -> CachedHeader:
        """Raises `BadSave`. A bad save is never cached."""
        try:
            status = file.stat()
            stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns
            cached = self._stored.get(file.name)
            if cached is None or cached.stamp != stamp:
                document = read_document(Path(file))
                cached = CachedHeader(stamp, document.header(), parse(document.setup, _SetupId).id)
        except OSError as error:
            raise BadSave(f"{file.path}: {Inaccessible(error)}") from None
        except Unreadable as error:
            raise BadSave(f"{file.path}: {error}") from None
        self._current[file.name] = cached
        return cached

    def write(self) -> None:
        """Store the headers that were asked for, and forget the others."""
        if self._current != self._stored:
            with suppress(WriteFailed, UnicodeError):  # JSON cannot hold every file name.
                write_atomic(self._path, encode(self._current))
