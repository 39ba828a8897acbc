"""Commands that mean the same in every game."""

from app.game.core.actor import Place, Slot
from app.game.core.run import Command


class Equip(Command, frozen=True):
    index: int
    """The item's place in the pack."""


class Unequip(Command, frozen=True):
    slot: Slot


class Use(Command, frozen=True):
    index: int


class Drop(Command, frozen=True):
    index: int


class ChooseTalent(Command, frozen=True):
    """Take a talent or a path that is on offer. It takes no time."""

    talent: str


class Enchant(Command, frozen=True):
    """Put a waiting enchantment on an item."""

    place: Place


class Scout(Command, frozen=True):
    """Mark the run as one whose floors have been looked at in the inspector."""


class Resign(Command, frozen=True):
    pass


class Refusal(Exception):
    """Raised by a rule before it has changed anything. The game turns it into `Refused`."""
