"""The floors that a user has pinned, each with a note."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from app.storage.atomic import WriteFailed, write_atomic
from app.storage.locks import locked
from app.storage.saves.migrations import PINS_FORMAT
from generation.content.versions import Newer
from generation.errors import UndercroftError
from generation.textfile import Unreadable, decode, read_bytes

_LIMIT = 1 << 20


class BadPins(UndercroftError):
    """The file is damaged or newer. It is left as it is."""


class Pin(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An unknown key is refused, since the next write would drop it."""

    game: str
    seed: str
    depth: int
    note: str = ""

    @property
    def place(self) -> tuple[str, str, int]:
        """A floor is pinned at most once."""
        return self.game, self.seed, self.depth


class PinsFile(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    pins: list[Pin]


class Pins:
    """Every call reads the file afresh, so two copies of the app lose none of each other's."""

    def __init__(self, saves: Path) -> None:
        self.path = saves / "pins.json"

    def read(self, game: str | None = None) -> list[Pin]:
        """The newest first."""
        try:
            if not self.path.exists():
                return []
            text = decode(read_bytes(self.path, _LIMIT)).text
            pins = PINS_FORMAT.parse(text, PinsFile, strict=False).pins
        except Newer as error:
            raise BadPins(f"{self.path}: {error}") from None
        except (Unreadable, OSError) as error:
            raise BadPins(f"{self.path}: {error}; mend it or move it away") from None
        return [pin for pin in pins if game in (None, pin.game)]

    def add(self, pin: Pin) -> None:
        self._change(lambda pins: [pin, *(old for old in pins if old.place != pin.place)])

    def remove(self, pin: Pin) -> None:
        self._change(lambda pins: [old for old in pins if old.place != pin.place])

    def _change(self, edit: Callable[[list[Pin]], list[Pin]]) -> None:
        with locked(self.path):
            data = msgspec.json.format(
                msgspec.json.encode(PinsFile(PINS_FORMAT.newest, edit(self.read())))
            )
            if len(data) >= _LIMIT:
                raise WriteFailed(f"{self.path}: it would pass the limit of 1 MB; unpin some")
            write_atomic(self.path, data + b"\n")
