"""What can be asked of a Realm, beyond the grid's commands."""

from app.game.core.actor import Slot
from app.game.core.commands import ChooseTalent
from app.game.core.run import Command
from app.game.grid.commands import Buy, GridCommand, Sell
from app.game.realm.state import Stance
from generation.model.geometry import Pos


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


class Build(Command, frozen=True):
    building: str


class Repair(Command, frozen=True):
    """As much of the town's walls as the hero's gold will pay for."""


class AddRune(Command, frozen=True):
    """At the runeforge. It takes the place of any rune that the piece has."""

    slot: Slot
    rune: str


class UpgradeGear(Command, frozen=True):
    """At the runeforge: one more plus."""

    slot: Slot


class Recall(Command, frozen=True):
    """Go to town at once from anywhere in the overworld. It takes a waystone."""


class SetStance(Command, frozen=True):
    stance: Stance


class PostBounty(Command, frozen=True):
    at: Pos | None = None
    """A portal or a camp. None withdraws the bounty."""


class SetNextBuilding(Command, frozen=True):
    building: str | None = None
    """What the town is to build next. None leaves it to the hero."""


TownCommand = Buy | Sell | Craft | Sleep | Build | Repair | AddRune | UpgradeGear
Order = SetStance | PostBounty | SetNextBuilding
"""The watcher's levers. They take no time."""

HeroCommand = GridCommand | ChooseTalent | TownCommand | Enter | Leave | Recall
"""What a hero can do, whether the AI or the player chooses it."""

RealmCommand = HeroCommand | Order | Advance
