"""Finds adventures: those that ship, and those in a user's folder."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from generation.adventure.files import MANIFEST
from generation.adventure.loader import AdventureError, id_of, manifest_of, open_files
from generation.errors import UsageError, suggest

SHIPPED = Path(__file__).parent / "shipped"


class Listing(NamedTuple):
    """What a list shows of an adventure. Only its manifest has been read."""

    id: str
    name: str
    floors: int
    path: Path
    about: str = ""
    classes: tuple[str, ...] = ()
    """Empty if any class may play."""
    teaches: bool = False
    problem: str = ""
    """Why it cannot be opened."""

    @property
    def is_shipped(self) -> bool:
        return self.path.parent == SHIPPED


def list_adventures(own_folder: Path) -> list[Listing]:
    """The shipped ones first, led by the one that teaches."""
    listings = [listing_of(path) for path in _paths(own_folder).values()]
    return sorted(listings, key=lambda a: (not a.is_shipped, not a.teaches, a.name.casefold()))


def listing_of(path: Path) -> Listing:
    try:
        found, _ = manifest_of(open_files(path, only_manifest=True), path)
    except AdventureError as fault:
        return Listing(id_of(path), id_of(path), 0, path, problem=str(fault))
    floors = len(found.floors)
    return Listing(id_of(path), found.name, floors, path, found.about, found.classes, found.teaches)


def find_adventure(name: str | Path, own_folder: Path) -> Path:
    """`name` is a folder, its manifest, a zip, or an id."""
    path, known = Path(name), _paths(own_folder)
    by_id = known.get(str(name).strip().casefold())
    with suppress(OSError):
        if path.name.casefold() == MANIFEST and path.is_file():
            return path.parent
        if path.exists() and not (by_id and path.is_dir() and not _is_adventure(path)):
            return path
    if by_id:
        return by_id
    if path.suffix or len(path.parts) > 1:
        raise AdventureError(f"{path}: there is no such file or folder")
    raise UsageError(
        f'there is no adventure "{name}"{suggest(str(name), known)};'
        ' name a folder or a zip, or see "undercroft adventure list"'
    )


def folder_holding(file: Path) -> Path | None:
    """The adventure that a map or a recipe is part of, if any."""
    return next((above for above in file.absolute().parents[:4] if _is_adventure(above)), None)


def _is_adventure(folder: Path) -> bool:
    with suppress(OSError):
        return any(child.name.casefold() == MANIFEST for child in folder.iterdir())
    return False


def _paths(own_folder: Path) -> dict[str, Path]:
    """By id. A user's replaces a shipped one, and a folder replaces the zip that was made of it."""
    return {id_of(path).casefold(): path for top in (SHIPPED, own_folder) for path in _inside(top)}


def _inside(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        children = sorted(child for child in folder.iterdir() if not child.name.startswith("."))
        yield from (child for child in children if child.suffix.lower() == ".zip")
        yield from filter(_is_adventure, children)
