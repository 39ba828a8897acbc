"""The floors that a user has pinned: a list in `pins.json`, and a copy of each in `pins/`."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from app.storage.atomic import WriteFailed, write_atomic
from app.storage.locks import locked
from app.storage.pinned_floor import PinnedFloor, read_pinned_floor, write_pinned_floor
from app.storage.saves.migrations import PINS_FORMAT
from generation.content.versions import Newer
from generation.errors import UndercroftError
from generation.textfile import Inaccessible, Unreadable, decode, read_bytes_if_present

FLOOR_HAS_CHANGED = (
    "This pin's floor has changed: it was pinned by version 0.1.0, which kept only the seed."
    " Pin it again to keep the floor that you see now."
)
_LIMIT = 1 << 20


class BadPins(UndercroftError):
    """The file is damaged or newer. It is left as it is."""


class Pin(Struct, frozen=True, forbid_unknown_fields=True):
    """An unknown key is refused, since the next write would drop it."""

    game: str
    seed: str
    depth: int
    note: str = ""
    recipe: dict[str, Any] | None = None
    """The table of the recipe that made the floor, if the game and depth do not decide it."""
    floor_id: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")] | None = None
    """Names the stored copy of its floor. A pin made by 0.1.0 has none."""

    def __hash__(self) -> int:
        return hash(self.place)

    @property
    def place(self) -> tuple[str, str, int]:
        return self.game, self.seed, self.depth

    def same_place(self, other: "Pin") -> bool:
        """A place is pinned at most once for each recipe."""
        return self.place == other.place and self.recipe == other.recipe


class PinsFile(Struct, forbid_unknown_fields=True):
    format: int
    pins: list[Pin]


class Pins:
    """Every call reads the file afresh, so two copies of the app lose none of each other's."""

    def __init__(self, saves: Path) -> None:
        self.path = saves / "pins.json"
        self._floors = saves / "pins"

    def read(self, game: str | None = None) -> list[Pin]:
        """The newest first."""
        try:
            if (data := read_bytes_if_present(self.path, _LIMIT)) is None:
                return []
            pins = PINS_FORMAT.parse(decode(data).text, PinsFile, strict=False).pins
        except (Newer, Inaccessible) as error:
            raise BadPins(f"{self.path}: {error}") from None
        except Unreadable as error:
            raise BadPins(f"{self.path}: {error}; mend it or move it away") from None
        return [pin for pin in pins if game in (None, pin.game)]

    def floor_of(self, pin: Pin) -> PinnedFloor | None:
        """The floor as it was pinned. If there is none, tell the user `FLOOR_HAS_CHANGED`."""
        if pin.floor_id is None:
            return None
        path = self._floors / f"{pin.floor_id}.json"
        try:
            return read_pinned_floor(path)
        except Newer as error:
            raise BadPins(f"{path}: {error}") from None
        except Unreadable as error:
            raise BadPins(f"{path}: {error}; pin the floor again") from None

    def add(self, pin: Pin, floor: PinnedFloor | None = None) -> None:
        """Leave `floor` out only to undo a `remove`, or to change the note of a stored pin."""
        with locked(self.path):
            others = self._without(pin)
            if floor:
                pin = replace(pin, floor_id=write_pinned_floor(self._floors, floor))
            self._write([pin, *others])

    def remove(self, pin: Pin) -> None:
        """The copy of its floor stays on disk, so that `add` can undo this."""
        with locked(self.path):
            self._write(self._without(pin))

    def _without(self, pin: Pin) -> list[Pin]:
        return [old for old in self.read() if not old.same_place(pin)]

    def _write(self, pins: list[Pin]) -> None:
        data = msgspec.json.format(msgspec.json.encode(PinsFile(PINS_FORMAT.newest, pins)))
        if len(data) >= _LIMIT:
            raise WriteFailed(f"{self.path}: it would pass the limit of 1 MB; unpin some")
        write_atomic(self.path, data + b"\n")
