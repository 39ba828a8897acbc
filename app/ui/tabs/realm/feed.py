"""Where the ticks come from: a live world that is being saved, or the replay of one."""

import time
from collections.abc import Sequence

from app.game.core.events import Event
from app.game.realm.commands import Advance, RealmCommand
from app.game.realm.loop import WorldLoop
from app.storage.realm import trim_journal
from app.storage.replay import Diverged, Replay
from app.storage.slot import Slot

_SECONDS_BETWEEN_SAVES = 2


class Live:
    finished = False
    problem = None

    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        self.game: WorldLoop = slot.run.game
        self._saved_at, self._unsaved = float("-inf"), True

    def do(self, command: RealmCommand) -> Sequence[Event]:
        trim_journal(self.slot.run)
        self._unsaved = True
        return self.slot.run.do(command)

    def advance(self) -> Sequence[Event]:
        return self.do(Advance())

    def autosave(self) -> None:
        """By the wall clock, since a tick may take a second or a thousandth of one."""
        if self._unsaved and time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
            self._saved_at, self._unsaved = time.monotonic(), False
            self.slot.save()


class Recorded:
    def __init__(self, replay: Replay[WorldLoop]) -> None:
        self.replay, self.game = replay, replay.game
        self.problem: str | None = None

    @property
    def finished(self) -> bool:
        return self.replay.finished or self.problem is not None

    def advance(self) -> Sequence[Event]:
        try:
            return self.replay.step()
        except Diverged as error:
            self.problem = f"The replay has left the record: {error}."
            return ()


Feed = Live | Recorded
