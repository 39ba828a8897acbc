"""Watches a climb played again."""

from collections.abc import Awaitable, Callable, Sequence

from app.game.core.events import Event
from app.game.spire.climb import Climb
from app.storage.replay import Replay
from app.ui.tabs.playback import Playback
from app.ui.tabs.spire.view import ClimbView


class _Replayed(ClimbView, can_focus=False):
    def __init__(self, replay: Replay[Climb]) -> None:
        super().__init__(replay.game)
        self._replay = replay

    def present(self, events: Sequence[Event]) -> None:
        self.climb = self._replay.game
        super().present(events)


class Rerun(Playback):
    def __init__(self, replay: Replay[Climb], leave: Callable[[], Awaitable[None]]) -> None:
        super().__init__(replay, _Replayed(replay), leave, speed=2)
