"""Lists the saves in a folder: runs to continue, past runs, and files that cannot be read."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from app.storage.saves.header_cache import HeaderCache
from app.storage.saves.savefile import BadSave, Header, read_document
from app.storage.saves.slot import fallback_path
from generation.generator import GAMES
from generation.textfile import Inaccessible


@dataclass(frozen=True)
class Saved:
    """A save that is sound."""

    path: Path
    header: Header
    run_id: str = ""
    """The `id` in its setup, for a game that has one. The House knows a climb by it."""


@dataclass(frozen=True)
class Damaged:
    """A save that cannot be read, or the folder of saves if that cannot be."""

    path: Path
    problem: str
    fallback: Saved | None


@dataclass(frozen=True)
class SaveIndex:
    """Each list has the newest first."""

    living: list[Saved] = field(default_factory=list)
    ended: list[Saved] = field(default_factory=list)
    damaged: list[Damaged] = field(default_factory=list)

    def latest(self) -> Saved | Damaged | None:
        """The run that `--continue` means, though it may not open."""
        candidates: list[Saved | Damaged] = [*self.living[:1], *self.damaged]
        return max(candidates, key=lambda each: _modified(each.path), default=None)


def read_save_index(folder: Path, game: str) -> SaveIndex:
    """It never raises: whatever cannot be read is listed under `damaged`."""
    try:
        files = _save_files(folder, game)
    except (FileNotFoundError, NotADirectoryError):
        return SaveIndex()
    except OSError as error:
        return SaveIndex(damaged=[Damaged(folder, f"{folder}: {Inaccessible(error)}", None)])
    index, cache = SaveIndex(), HeaderCache(folder, game)
    for file in files:
        path = folder / file.name
        try:
            cached = cache.read(file)
        except BadSave as error:
            if file.name.startswith(f"{game}-"):
                index.damaged.append(Damaged(path, str(error), fallback_of(path)))
            continue
        if cached.header.game == game:
            runs = index.ended if cached.header.ended else index.living
            runs.append(Saved(path, cached.header, cached.run_id))
    cache.write()
    for runs in (index.living, index.ended):
        runs.sort(key=lambda saved: saved.header.saved, reverse=True)
    return index


def _save_files(folder: Path, game: str) -> list[os.DirEntry[str]]:
    """Those named for `game`, and those that a user has renamed, which may be of any game."""
    skipped = (".", *(f"{other}-" for other in GAMES if other != game))
    with os.scandir(folder) as entries:
        files = [e for e in entries if e.name.endswith(".json") and not e.name.startswith(skipped)]
    return sorted((e for e in files if "-" in e.name), key=lambda e: e.name, reverse=True)


def fallback_of(path: Path) -> Saved | None:
    """The save before the one at `path`. An ended run has none."""
    try:
        header = read_document(fallback_path(path)).header()
    except BadSave:
        return None
    return None if header.ended else Saved(fallback_path(path), header)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
