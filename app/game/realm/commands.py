"""What can be asked of a Realm, beyond the grid's commands."""

from app.game.core.run import Command
from app.game.grid.commands import GridCommand


class Advance(Command, frozen=True):
    """Let one tick pass, in which the AI chooses for the hero."""


class Enter(Command, frozen=True):
    """The entrance underfoot."""


class Leave(Command, frozen=True):
    pass


class Craft(Command, frozen=True):
    item: str


class Sleep(Command, frozen=True):
    """At the town's inn."""


HeroCommand = GridCommand | Enter | Leave | Craft | Sleep
"""What a hero can do, whether the AI or the player chooses it."""

RealmCommand = HeroCommand | Advance
