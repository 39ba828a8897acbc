"""The Spire's House on disk.

A climb's own save is written first, and is the proof of what it took out and brought home. The
House then notes the climb's id in the same write that changes its treasury and store. Whenever it
is opened it catches up with any save that it has not noted, so a stop between the two writes
neither loses nor doubles anything.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.json import encode

from app.game.core.commands import Refusal
from app.game.spire.climb import Climb
from app.game.spire.house import House
from app.storage.atomic import WriteFailed, write_atomic
from app.storage.locks import locked
from app.storage.saves.migrations import HOUSE_FORMAT
from app.storage.saves.run import load_run
from app.storage.saves.savefile import SAVE_LIMIT, BadSave, read_document
from app.storage.saves.slot import Slot, fallback_path
from app.storage.versioned import parse
from generation.content.versions import Newer
from generation.errors import UndercroftError
from generation.textfile import Unreadable, decode, read_bytes


class BadHouse(UndercroftError):
    """A House that is damaged, or from a newer Undercroft. It is never overwritten."""


class _Named(Struct):
    id: str = ""


class HouseFile:
    def __init__(self, saves: Path) -> None:
        self.path = saves / "house.json"

    def read(self) -> House:
        """The House as it should stand, even if the disk will not take it just now."""
        house = self._stored()
        before = encode(house)
        self._catch_up(house)
        if encode(house) != before:
            with suppress(WriteFailed), self.changing() as house:
                pass
        return house

    @contextmanager
    def changing(self) -> Iterator[House]:
        """Hold the lock, and write the House back unless the block raises."""
        with locked(self.path):
            house = self._stored()
            self._catch_up(house)
            yield house
            write_atomic(self.path, encode(house), keep=fallback_path(self.path))

    def send_out(self, slot: Slot) -> None:
        """Save a new climb, and take its kit from the store."""
        setup = slot.run.setup
        with self.changing() as house:
            if any(house.store.count(item) < setup.kit.count(item) for item in setup.kit):
                raise Refusal("Another climber has just taken that from the store.")
            slot.save()
            if not slot.flush():
                raise WriteFailed(slot.problem)
            house.send_out(setup.id, setup.kit)

    def bank(self, slot: Slot) -> None:
        """Save an ended climb, and give the House what it leaves."""
        slot.close()
        with self.changing() as house:
            _note(house, slot.run.game)

    def _stored(self) -> House:
        if not self.path.exists():
            return House()
        try:
            text = decode(read_bytes(self.path, SAVE_LIMIT)).text
            return HOUSE_FORMAT.parse(text, House, strict=False)
        except Newer as error:
            raise BadHouse(f"{self.path}: {error}") from None
        except Unreadable as error:
            backup = fallback_path(self.path)
            cure = (
                f"put {backup.name}, the House before its last change, in its place"
                if backup.exists()
                else "move it away, and a new House is built from the saved climbs"
            )
            raise BadHouse(f"{self.path}: {error}; mend it, or {cure}") from None

    def _catch_up(self, house: House) -> None:
        for path in sorted(self.path.parent.glob("spire-*.json")):
            with suppress(BadSave, Unreadable):  # The list of saves names those.
                document = read_document(path)
                climb = parse(document.setup, _Named).id
                noted = house.banked if document.ended else house.departed
                if document.game == "spire" and climb and climb not in noted:
                    _note(house, load_run(path).game)


def _note(house: House, climb: Climb) -> None:
    if climb.setup.id:
        house.send_out(climb.setup.id, climb.setup.kit)
        if climb.state.outcome != "alive":
            house.bank(climb.setup.id, climb.bequest())
