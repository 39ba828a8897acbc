"""What happens only on a grid."""

from typing import Literal

from app.game.core.events import Event, Roll, Who
from generation.model.geometry import Direction, Pos

Rousing = Literal["wakes", "notices", "springs"]


class Question(Event, frozen=True):
    """Takes no time. It is answered by `Interact(choice)`, with one of `options`."""

    at: Pos
    options: tuple[str, ...] = ()


class LockMet(Question, frozen=True):
    """A locked door. The options are `key` and `pick`."""


class ChestMet(Question, frozen=True):
    """The options are `disarm`, `pick`, `force` and `open`."""

    locked: bool = False
    trapped: bool = False
    jammed: bool = False


class FountainMet(Question, frozen=True):
    """A fountain or a rest point. The option is `drink` or `rest`."""


class ShrineMet(Question, frozen=True):
    """The options are ids in the `blessings` table."""


class TraderMet(Question, frozen=True):
    """The options are the ids of the stock. It is answered by `Buy` and `Sell`."""


class PrizeMet(Question, frozen=True):
    """The hero stands on one of a set of prizes. It is answered by `TakePrize`."""


class MomentumChanged(Event, frozen=True):
    momentum: int
    xp_bonus: int


class PropMet(Question, frozen=True):
    """The options are `shove` and `tip`."""

    name: str = ""
    risky: tuple[str, ...] = ()
    """The options whose chain would reach the hero."""


class LavaMet(Event, frozen=True):
    """A step into any harmful terrain or cloud. It is answered by `Move(direction, sure=True)`."""

    at: Pos
    direction: Direction


HarmfulTerrainMet = LavaMet
"""The name to use in code. The class keeps its own, which was released as its name in JSON."""


class DoorMoved(Event, frozen=True):
    at: Pos
    how: Literal["opened", "closed", "unlocked", "unsealed"]
    who: Who | None = None
    seen: bool = True


class Tried(Event, frozen=True):
    what: Literal["pick", "force", "disarm"]
    roll: Roll
    broke: bool = False


class Found(Event, frozen=True):
    at: Pos
    what: str
    roll: Roll | None = None


class Noted(Event, frozen=True):
    """Something small that the hero did, or sensed."""

    what: Literal[
        "searched",
        "draught",
        "hollow",
        "edged",
        "stumbled",
        "struggled",
        "chest",
        "refreshed",
        "wanderer",
        "mapped",
        "alarm",
        "boom",
        "unlocked",
        "jammed",
        "crumbled",
    ]


class KeyTaken(Event, frozen=True):
    lock: str


class Read(Event, frozen=True):
    text: str


class StoryTold(Event, frozen=True):
    """Words that the designer wrote for first reaching a floor or a room, or for a wire."""

    text: str
    title: str = ""
    about: Literal["room", "floor", "wire"] = "room"


class GasReleased(Event, frozen=True):
    name: str


class Worked(Event, frozen=True):
    at: Pos
    what: str
    left: int
    """How many more switches its wire waits for."""


class Balked(Event, frozen=True):
    """A lever was pulled out of its turn."""

    at: Pos
    undone: int
    """How many levers sprang back."""


class Fell(Event, frozen=True):
    who: Who


class MoodAnnounced(Event, frozen=True):
    """The hero has come to a floor with a mood."""

    mood: str
    text: str


class FellIntoChasm(Event, frozen=True):
    who: Who
    terrain: str
    """Its name."""


class Reacted(Event, frozen=True):
    """One reaction in a chain. Only the tiles that the hero saw are listed."""

    name: str
    verb: str
    colour: str
    tiles: tuple[Pos, ...]
    spreading: bool = False
    """Whether it only carries on from the last turn, as a fire through grass does."""


class TerrainChanged(Event, frozen=True):
    """By an effect, its running out, or a wire. Only the tiles that the hero saw are listed."""

    how: Literal["dug", "laid", "gone", "wire"]
    name: str
    """Empty for a wire, which may lay several kinds."""
    tiles: tuple[Pos, ...]
    quiet: bool = False
    """Whether the log leaves it out, because the wire has words of its own."""


class PropShoved(Event, frozen=True):
    name: str
    how: Literal["shove", "tip"]
    tiles: tuple[Pos, ...]


class Collapsed(Event, frozen=True):
    at: Pos


class TrapFired(Event, frozen=True):
    who: Who
    text: str
    colour: str
    tiles: tuple[Pos, ...]


class Shot(Event, frozen=True):
    """The flight of an arrow or a flask, for the animation."""

    tiles: tuple[Pos, ...]
    colour: str


class Shifted(Event, frozen=True):
    who: Who
    how: Literal[
        "pushed",
        "pulled",
        "slammed",
        "teleported",
        "summoned",
        "followed",
        "scrambled",
        "crashed",
        "swapped",
        "faded",
    ]
    obstacle: str = ""
    """What it slammed into or crashed through, such as `the wall`."""


class PropPlaced(Event, frozen=True):
    at: Pos
    name: str


class Roused(Event, frozen=True):
    who: Who
    how: Rousing


class WoundUp(Event, frozen=True):
    who: Who
    name: str
    tiles: tuple[Pos, ...]
    turns: int


class Slain(Event, frozen=True):
    """A monster has been taken off the floor."""

    kind: str
    at: Pos
    boss: bool
    drops: tuple[str, ...]
