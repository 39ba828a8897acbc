"""A climb that is being played again."""

from collections.abc import Sequence

from app.game.core.events import Event
from app.game.spire.climb import Climb
from app.storage.saves.replay import Replay
from app.ui.tabs.spire.climb_view import ClimbView
from app.ui.widgets.log import MAX_LOGGED_EVENTS


class ClimbReplayView(ClimbView, can_focus=False):
    def __init__(self, replay: Replay[Climb]) -> None:
        super().__init__(replay.game)
        self._replay = replay

    def report(self, events: Sequence[Event], *, briefly: bool) -> None:
        self.climb = self._replay.game
        self.present(events[-MAX_LOGGED_EVENTS:] if briefly else events)
