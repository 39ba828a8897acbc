"""Watches a hero from outside, to tell if they are ever stuck or dithering."""

from collections import Counter
from collections.abc import Sequence

from app.game.core.events import Attacked, Event, ItemHandled, SkillUsed
from app.game.grid.events import Worked
from app.game.realm.events import Entered, Left, Woke
from app.game.realm.loop import WorldLoop
from generation.model.geometry import Pos

MOST_VISITS = 4
MOST_IDLE = 400

_PROGRESS = (Attacked, SkillUsed, ItemHandled, Worked, Entered, Left, Woke)


class StuckDetector:
    """Progress is a blow, an item, a mechanism, a portal, or a tile seen for the first time."""

    def __init__(self, game: WorldLoop) -> None:
        self._game, self._since, self._at = game, game.state.tick, game.hero.at
        self._seen = game.view.seen
        self._visits: Counter[Pos] = Counter()
        self._patience = MOST_IDLE + game.config.camp_cooldown

    def fault(self, events: Sequence[Event]) -> str | None:
        """Call it after every tick, with that tick's events."""
        game = self._game
        at, seen = game.hero.at, game.view.seen
        if seen != self._seen or any(isinstance(event, _PROGRESS) for event in events):
            self._seen, self._since = seen, game.state.tick
            self._visits.clear()
        elif at != self._at:
            self._visits[at] += 1
            if self._visits[at] > MOST_VISITS:
                return "dithering"
        self._at = at
        return "stuck" if game.state.tick - self._since > self._patience else None
