"""What a hero on a grid can be asked to do."""

from app.game.core.actor import Place
from app.game.core.commands import Drop, Enchant, Equip, Unequip, Use
from app.game.core.run import Command
from app.game.core.trade import Service
from generation.model.geometry import Direction, Pos


class Move(Command, frozen=True):
    """Step, or attack or use what is in the way. `sure` allows a step into harmful terrain."""

    direction: Direction
    sure: bool = False


class Turn(Command, frozen=True):
    direction: Direction


class Wait(Command, frozen=True):
    pass


class Search(Command, frozen=True):
    pass


class Interact(Command, frozen=True):
    """Use the faced tile. `choice` is one of the options of the question that this raised."""

    choice: str | None = None


class PickUp(Command, frozen=True):
    pass


class Cast(Command, frozen=True):
    skill: str
    at: Pos | None = None


class Fire(Command, frozen=True):
    at: Pos


class Throw(Command, frozen=True):
    index: int
    at: Pos


class Zap(Command, frozen=True):
    index: int
    """The wand's place in the pack."""
    at: Pos | None = None


class Buy(Command, frozen=True):
    index: int
    """The item's place in the faced trader's stock."""


class Sell(Command, frozen=True):
    index: int


class BuyService(Command, frozen=True):
    """From the faced trader."""

    service: Service
    place: Place


class TakePrize(Command, frozen=True):
    """For a hero who stands on one of a set of prizes. It may be any of the set."""

    at: Pos


GridCommand = (
    Move | Turn | Wait | Search | Interact | PickUp | Cast | Fire | Throw | Buy | Sell
    | Zap | Enchant | BuyService | TakePrize
    | Equip | Unequip | Use | Drop
)  # fmt: skip
