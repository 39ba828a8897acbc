"""The milestones of a Realm, and the log's words for them."""

from typing import Literal

from app.game.core.events import Event
from app.game.core.narration import Line, cause_phrase, tell
from generation.content.items import Rarity
from generation.words import a

Reason = Literal["boss", "cleared", "emergency", "died", "player"]


class Milestone(Event, frozen=True):
    """Each is a line of `simulate realm --events`."""

    tick: int


class Entered(Milestone, frozen=True):
    dungeon: int
    generation: int
    level: int
    gear: int
    hp: int
    max_hp: int
    template: str
    name: str
    tier: int


class Left(Milestone, frozen=True):
    dungeon: int
    reason: Reason
    hp: int
    max_hp: int
    tier: int


class Dropped(Milestone, frozen=True):
    """A boss's prize."""

    boss: str
    item: str
    rarity: Rarity
    name: str


class Respawned(Milestone, frozen=True):
    dungeon: int
    generation: int
    name: str


class Crafted(Milestone, frozen=True):
    item: str
    grade: int
    name: str


class Woke(Milestone, frozen=True):
    """In town, after dying."""

    cause: str


class Slept(Event, frozen=True):
    pass


_LEAVINGS = {
    "boss": Line("The boss is dead and its prize taken. You step out.", "good"),
    "cleared": Line("No enemy is left. You step out.", "good"),
    "emergency": Line("You take the emergency exit!", "bad"),
    "player": Line("You climb back out."),
}


@tell.register
def _(event: Entered) -> Line:
    return Line(f"You enter the {event.name}, tier {event.tier}.", "warning")


@tell.register
def _(event: Left) -> Line | None:
    return _LEAVINGS.get(event.reason)


@tell.register
def _(event: Dropped) -> Line:
    return Line(f"It drops {a(event.rarity)} prize: {event.name}!", "good")


@tell.register
def _(event: Respawned) -> Line:
    return Line(f"The portal to the {event.name} lights again. It has changed.", "warning")


@tell.register
def _(event: Crafted) -> Line:
    return Line(f"The smith makes you the {event.name}.", "good")


@tell.register
def _(event: Woke) -> Line:
    return Line(
        f"Felled by {cause_phrase(event.cause)}, you wake in town with empty pockets.", "bad"
    )


@tell.register
def _(event: Slept) -> Line:
    return Line("You sleep at the inn, and wake whole.", "good")
