"""Lists the saves in a folder: runs to continue, past runs, and files that cannot be read."""

from dataclasses import field
from pathlib import Path

from app.storage.saves.header_cache import read_headers
from app.storage.saves.savefile import BadSave, Header, read_document
from app.storage.saves.slot import fallback_path
from generation.frozen import Frozen
from generation.textfile import Inaccessible


class Saved(Frozen, kw_only=False):
    """A save that is sound."""

    path: Path
    header: Header


class Damaged(Frozen, kw_only=False):
    """A save that cannot be read, or the folder of saves if that cannot be."""

    path: Path
    problem: str
    fallback: Saved | None


class SaveIndex(Frozen, kw_only=False):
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
        sound, problems = read_headers(folder, game)
    except Inaccessible as error:
        return SaveIndex(damaged=[Damaged(folder, f"{folder}: {error}", None)])
    index = SaveIndex()
    for name in sorted(sound, key=lambda name: (sound[name].header.saved, name), reverse=True):
        if (header := sound[name].header).game == game:
            (index.ended if header.ended else index.living).append(Saved(folder / name, header))
    for name in sorted(problems, reverse=True):
        if name.startswith(f"{game}-"):
            index.damaged.append(Damaged(folder / name, problems[name], fallback_of(folder / name)))
    return index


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
