"""What happened, as data. The log, the animation and the morgue are all made from these."""

from typing import Literal

from msgspec import Struct

from app.game.core.actor import Killer
from generation.content.fields import Element
from generation.model.geometry import Pos


class Event(Struct, frozen=True):
    pass


class Who(Struct, frozen=True):
    """An actor in an event, and whether the hero could see it at the time."""

    id: int
    name: str
    hero: bool
    at: Pos | None = None
    seen: bool = True


class Roll(Struct, frozen=True):
    label: str
    die: int
    bonus: int
    dc: int

    @property
    def passed(self) -> bool:
        return self.die == 20 or (self.die != 1 and self.die + self.bonus >= self.dc)

    def __str__(self) -> str:
        return f"{self.label} {self.die}{self.bonus:+} against {self.dc}".strip()


class Refused(Event, frozen=True):
    """The command could not be done, and took no time."""

    reason: str


class Attacked(Event, frozen=True):
    who: Who
    target: Who
    outcome: Literal["miss", "hit", "critical", "sneak"]
    verb: str
    roll: Roll | None
    damage: int = 0
    ranged: bool = False


class Hurt(Event, frozen=True):
    who: Who
    amount: int
    element: Element
    by_attack: bool = False
    save: Roll | None = None
    cause: str = ""
    thorns_of: Who | None = None
    """The one who was struck, if this is the damage that their thorns did in return."""
    condition: str = ""
    """The name of the condition that did it, where the element would not explain it."""


class Died(Event, frozen=True):
    who: Who
    cause: str
    by: Killer = "monster"


class Healed(Event, frozen=True):
    who: Who
    amount: int
    what: Literal["health", "mana"] = "health"


class StatusGained(Event, frozen=True):
    who: Who
    name: str
    harmful: bool
    save: Roll | None = None


class StatusResisted(Event, frozen=True):
    who: Who
    name: str
    save: Roll | None = None


class StatusEnded(Event, frozen=True):
    who: Who
    name: str


class SkillUsed(Event, frozen=True):
    who: Who
    name: str
    colour: str
    tiles: tuple[Pos, ...] = ()


class Triggered(Event, frozen=True):
    """A trigger has fired. The events of its effects come next."""

    who: Who
    name: str
    """Empty for a monster's own trigger, unless that has a name."""
    key: str
    """Such as `trait.cleave.0`: the table, the id, and its place among that entry's triggers."""
    quiet: bool = False
    tiles: tuple[Pos, ...] = ()


class TalentChosen(Event, frozen=True):
    id: str
    name: str
    path: bool = False


class GoldChanged(Event, frozen=True):
    who: Who
    gold: int


class PhaseBegan(Event, frozen=True):
    who: Who
    text: str


class Levelled(Event, frozen=True):
    level: int
    skills: tuple[str, ...]


class Raised(Event, frozen=True):
    who: Who
    stat: str
    amount: int


class Robbed(Event, frozen=True):
    who: Who
    target: Who
    gold: int


class ItemHandled(Event, frozen=True):
    verb: Literal[
        "take", "pass over", "drop", "equip", "remove", "drink", "read", "use", "throw", "buy",
        "sell", "zap",
    ]  # fmt: skip
    name: str
    gold: int = 0


class Identified(Event, frozen=True):
    disguise: str
    name: str


class Enchanted(Event, frozen=True):
    name: str


class EnchantmentGained(Event, frozen=True):
    """It is answered by `Enchant`, now or later."""

    waiting: int


class RuneGained(Event, frozen=True):
    """Both names are empty if no item could take the rune."""

    old_name: str
    name: str
    curse: bool


class ServicePaid(Event, frozen=True):
    gold: int


class Recharged(Event, frozen=True):
    name: str


class PackFull(Event, frozen=True):
    name: str
