"""The Spire's House on disk.

A climb's own save is written first, and records what it took out and brought home. The House then
lists the climb's id in the same write that changes its treasury and store. Whenever the House is
opened it applies any save that it has not listed, so a crash between the two writes neither loses
nor doubles anything.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.json import encode

from app.game.core.commands import Refusal
from app.game.spire.climb import Climb
from app.game.spire.house import House
from app.storage.atomic import WriteFailed, write_atomic
from app.storage.locks import locked
from app.storage.saves.header_cache import read_headers
from app.storage.saves.migrations import HOUSE_FORMAT
from app.storage.saves.run import load_run
from app.storage.saves.savefile import SAVE_LIMIT, BadSave
from app.storage.saves.slot import Slot, fallback_path
from generation.content.versions import Newer
from generation.errors import UndercroftError
from generation.textfile import Inaccessible, Unreadable, decode, read_bytes_if_present


class BadHouse(UndercroftError):
    """A House that is damaged, or from a newer Undercroft. It is never overwritten."""


class HouseFile:
    def __init__(self, saves: Path) -> None:
        self.path = saves / "house.json"

    def read(self) -> House:
        """The House with every saved climb applied, even if that cannot be written just now."""
        house = self._stored()
        before = encode(house)
        self._apply_missed_climbs(house)
        if encode(house) != before:
            with suppress(WriteFailed), self.changing() as house:
                pass
        return house

    @contextmanager
    def changing(self) -> Iterator[House]:
        """Hold the lock, and write the House back unless the block raises."""
        with locked(self.path):
            house = self._stored()
            self._apply_missed_climbs(house)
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
            _apply_climb(house, slot.run.game)

    def _stored(self) -> House:
        try:
            if (data := read_bytes_if_present(self.path, SAVE_LIMIT)) is None:
                return House()
            return HOUSE_FORMAT.parse(decode(data).text, House, strict=False)
        except (Newer, Inaccessible) as error:
            raise BadHouse(f"{self.path}: {error}") from None
        except Unreadable as error:
            backup = fallback_path(self.path)
            cure = (
                f"put {backup.name}, the House before its last change, in its place"
                if backup.exists()
                else "move it away, and a new House is built from the saved climbs"
            )
            raise BadHouse(f"{self.path}: {error}; mend it, or {cure}") from None

    def _apply_missed_climbs(self, house: House) -> None:
        try:
            saves = read_headers(self.path.parent, "spire").sound
        except Inaccessible as error:
            raise BadHouse(f"{self.path.parent}: {error}") from None
        banked, departed = set(house.banked), set(house.departed)
        for name, save in saves.items():
            is_climb = name.startswith("spire-") and save.header.game == "spire" and save.run_id
            if is_climb and save.run_id not in (banked if save.header.ended else departed):
                with suppress(BadSave):  # Its problem is shown when it is opened.
                    _apply_climb(house, load_run(self.path.parent / name).game)


def _apply_climb(house: House, climb: Climb) -> None:
    if climb.setup.id:
        house.send_out(climb.setup.id, climb.setup.kit)
        if climb.state.outcome != "alive":
            house.bank(climb.setup.id, climb.bequest())
