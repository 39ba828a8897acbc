"""The floors that a user has pinned, each with a note."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from app.storage.atomic import WriteFailed, write_atomic
from generation.errors import UndercroftError
from generation.textfile import Unreadable, decode, read_bytes

FORMAT = 1
_LIMIT = 1 << 20
_PATIENCE_SECONDS = 2


class BadPins(UndercroftError):
    """The file is damaged or newer. It is left as it is."""


class Pin(msgspec.Struct, frozen=True):
    game: str
    seed: str
    depth: int
    note: str = ""

    @property
    def place(self) -> tuple[str, str, int]:
        """A floor is pinned at most once."""
        return self.game, self.seed, self.depth


class _Header(msgspec.Struct):
    format: int


class _File(_Header):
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
            if msgspec.json.decode(text, type=_Header, strict=False).format > FORMAT:
                raise BadPins(f"{self.path}: a newer Undercroft wrote it; upgrade to use the pins")
            pins = msgspec.json.decode(text, type=_File, strict=False).pins
        except (Unreadable, msgspec.DecodeError, RecursionError, OSError) as error:
            raise BadPins(f"{self.path}: {error}; mend it or move it away") from None
        return [pin for pin in pins if game in (None, pin.game)]

    def add(self, pin: Pin) -> None:
        self._change(lambda pins: [pin, *(old for old in pins if old.place != pin.place)])

    def remove(self, pin: Pin) -> None:
        self._change(lambda pins: [old for old in pins if old.place != pin.place])

    def _change(self, edit: Callable[[list[Pin]], list[Pin]]) -> None:
        from filelock import FileLock, Timeout

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(".pins.lock"), timeout=_PATIENCE_SECONDS):
                data = msgspec.json.format(msgspec.json.encode(_File(FORMAT, edit(self.read()))))
                if len(data) >= _LIMIT:
                    raise WriteFailed(f"{self.path}: it would pass the limit of 1 MB; unpin some")
                write_atomic(self.path, data + b"\n")
        except Timeout:
            raise WriteFailed(f"{self.path}: another Undercroft is writing it; try again") from None
        except OSError as error:
            raise WriteFailed.because(self.path, error) from None
