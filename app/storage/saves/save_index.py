"""Lists the saves in a folder: runs to continue, past runs, and files that cannot be read."""

from dataclasses import dataclass, field
from pathlib import Path

from app.storage.saves.savefile import BadSave, Header, read_document
from app.storage.saves.slot import fallback_path
from generation.generator import GAMES


@dataclass(frozen=True)
class Saved:
    path: Path
    header: Header


@dataclass(frozen=True)
class Damaged:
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
    shelf = SaveIndex()
    others = tuple(f"{other}-" for other in GAMES if other != game)
    for path in sorted(folder.glob("*-*.json"), reverse=True):
        if path.name.startswith((".", *others)):
            continue
        try:
            saved = _read(path)
        except BadSave as error:
            if path.name.startswith(f"{game}-"):
                shelf.damaged.append(Damaged(path, str(error), fallback_of(path)))
            continue
        if saved.header.game == game:
            (shelf.ended if saved.header.ended else shelf.living).append(saved)
    for runs in (shelf.living, shelf.ended):
        runs.sort(key=lambda saved: saved.header.saved, reverse=True)
    return shelf


def fallback_of(path: Path) -> Saved | None:
    """The save before the one at `path`. An ended run has none."""
    try:
        saved = _read(fallback_path(path))
    except BadSave:
        return None
    return None if saved.header.ended else saved


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def _read(path: Path) -> Saved:
    document = read_document(path)
    fields = {name: getattr(document, name) for name in Header.__struct_fields__}
    return Saved(path, Header(**fields))
