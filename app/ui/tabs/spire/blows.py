"""What the last command did to each fighter, so that a blow can be shown where it landed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from textual.content import Content

from app.game.core.actor import Actor
from app.game.core.events import Attacked, Died, Event, Healed, Hurt
from app.ui.text import health_style, line, meter


@dataclass
class Blow:
    lost: int = 0
    gained: int = 0
    missed: bool = False
    critical: bool = False
    fatal: bool = False

    @property
    def words(self) -> str:
        """Such as `-12!`, `-7 +3` or `miss`."""
        parts = [f"-{self.lost}{'!' * self.critical}"] * bool(self.lost)
        parts += [f"+{self.gained}"] * bool(self.gained)
        return " ".join(parts) or "miss" * self.missed

    @property
    def style(self) -> str:
        return "$error" if self.lost else "$success" if self.gained else "$muted"


Blows = Mapping[int, Blow]
"""By the id of the actor."""


def blows_of(events: Iterable[Event]) -> Blows:
    blows: defaultdict[int, Blow] = defaultdict(Blow)
    for event in events:
        match event:
            case Hurt():
                blows[event.who.id].lost += event.amount
            case Healed(what="health"):
                blows[event.who.id].gained += event.amount
            case Died():
                blows[event.who.id].fatal = True
            case Attacked():
                blows[event.target.id].missed |= event.outcome == "miss"
                blows[event.target.id].critical |= event.outcome in ("critical", "sneak")
    return dict(blows)


def health_bar(actor: Actor, blow: Blow | None, width: int) -> Content:
    """The part that has just been lost is still there, crossed out."""
    bar = meter(actor.hp, actor.max_hp, width, health_style(actor.hp, actor.max_hp))
    if not (blow and blow.lost):
        return bar
    left = bar.plain.count("━")
    lost = min(width - left, max(1, round(width * blow.lost / actor.max_hp)))
    return line(bar[:left], ("×" * lost, "bold $error"), bar[left + lost :])
