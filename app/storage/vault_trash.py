"""Deleted and overwritten vaults and maps, kept until the user empties the folder."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from app.storage.atomic import WriteFailed, write_atomic
from app.storage.home import Home
from generation.errors import UndercroftError
from generation.textfile import read_bytes
from generation.words import numbered

_NOTE = "origin.txt"
_NOTE_LIMIT = 8 << 10


class Trashed(NamedTuple):
    file: Path
    origin: Path
    when: float


class Trash:
    """A folder for each vault, holding the file as it was and a note of where it came from."""

    def __init__(self, home: Home, maps: bool = False) -> None:
        self.folder = (home.maps if maps else home.vaults) / ".trash"

    def throw(self, path: Path, *, keep: bool = False) -> None:
        """With `keep`, the file stays where it is as well."""
        box = self.folder / f"{time.time_ns()}-{os.urandom(2).hex()}"
        write_atomic(box / _NOTE, os.fsencode(path.absolute()))
        try:
            (shutil.copyfile if keep else shutil.move)(path, box / path.name)
        except OSError as error:
            shutil.rmtree(box, ignore_errors=True)
            raise WriteFailed(f"{path}: it cannot be moved: {error.strerror or error}") from None

    def contents(self) -> list[Trashed]:
        """The latest first."""
        found = []
        notes: list[Path] = []
        with suppress(OSError):
            notes = sorted(self.folder.glob(f"*/{_NOTE}"), reverse=True)
        for note in notes:
            with suppress(UndercroftError, OSError, ValueError):
                origin = Path(os.fsdecode(read_bytes(note, _NOTE_LIMIT)).strip("\r\n"))
                if os.path.lexists(file := note.with_name(origin.name)):
                    found.append(Trashed(file, origin, note.stat().st_mtime))
        return found

    def restore(self, trashed: Trashed) -> Path:
        """Put it back, beside whatever has taken its place."""
        origin = trashed.origin
        names = map(origin.with_stem, numbered(origin.stem))
        target = next(path for path in names if not os.path.lexists(path))
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(trashed.file, target)
        except OSError as error:
            raise WriteFailed.because(target, error) from None
        shutil.rmtree(trashed.file.parent, ignore_errors=True)
        return target
