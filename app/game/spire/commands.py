"""The Spire's own commands and events."""

from app.game.core.commands import ChooseTalent, Drop, Equip, Resign, Scout, Unequip, Use
from app.game.core.events import Event, Roll
from app.game.core.narration import Line, Tone, tell
from app.game.core.run import Command, Outcome


class Choose(Command, frozen=True):
    option: str
    """The id of one of `Climb.options()`."""


class Go(Command, frozen=True):
    """To any cleared room, or through any door of one."""

    room: int


class Aim(Command, frozen=True):
    foe: int
    """Its actor's id. Aiming takes no turn."""


SpireCommand = Choose | Go | Aim | ChooseTalent | Scout | Resign | Equip | Unequip | Use | Drop


class Told(Event, frozen=True):
    """A line for the log, worded by a room's rules."""

    text: str
    tone: Tone = "plain"
    roll: Roll | None = None


class Entered(Event, frozen=True):
    room: int
    type: str


class Arrived(Event, frozen=True):
    depth: int
    domain: str


class Cleared(Event, frozen=True):
    room: int


class Scarred(Event, frozen=True):
    mana: int


class PageFound(Event, frozen=True):
    id: str
    name: str
    tells_weakness: bool


class Ended(Event, frozen=True):
    outcome: Outcome


@tell.register
def _(event: Told) -> Line:
    return Line(event.text, event.tone, event.roll)


@tell.register
def _(event: Arrived) -> Line:
    return Line(f"You rise to floor {event.depth}, in the {event.domain} Domain.", "good")


@tell.register
def _(event: Scarred) -> Line:
    return Line(f"A mana scar: your maximum mana falls by {event.mana}.", "bad")


@tell.register
def _(event: PageFound) -> Line:
    weakness = " It tells the Guardian's weakness." * event.tells_weakness
    return Line(f'You find a page, "{event.name}".{weakness}', "good")
