"""The stored copy of a pinned floor, which no later generator or content can change."""

from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Raw, Struct
from msgspec.json import encode

from app.storage.atomic import write_atomic
from app.storage.saves.migrations import PINNED_FLOOR_FORMAT
from app.storage.saves.savefile import SAVE_LIMIT
from app.storage.versioned import parse
from generation.content.model import Content
from generation.model.floor import Floor
from generation.realm.model import Instance, Overworld
from generation.spire.model import SpireFloor
from generation.textfile import read_bytes

_FLOOR_TYPES: dict[str, Any] = {"spire": SpireFloor, "realm": Overworld, "instance": Instance}
"""By a floor's `kind`. Any other kind is a plain `Floor`."""


class PinnedFloor(NamedTuple):
    floor: Any
    content: Content
    """The tables that it was made with, which define everything on it."""


class PinnedFloorFile(Struct):
    format: int
    kind: str
    floor: Raw
    content: Content


def write_pinned_floor(folder: Path, pinned: PinnedFloor) -> str:
    """Returns the id that names the file. It is a hash, so the same floor is stored once."""
    floor, content = pinned
    data = encode(
        PinnedFloorFile(PINNED_FLOOR_FORMAT.newest, floor.kind, Raw(encode(floor)), content)
    )
    floor_id = sha256(data).hexdigest()[:16]
    write_atomic(folder / f"{floor_id}.json", data)
    return floor_id


def read_pinned_floor(path: Path) -> PinnedFloor:
    """Raises `Unreadable`."""
    stored = PINNED_FLOOR_FORMAT.parse(read_bytes(path, SAVE_LIMIT), PinnedFloorFile)
    return PinnedFloor(parse(stored.floor, _FLOOR_TYPES.get(stored.kind, Floor)), stored.content)
