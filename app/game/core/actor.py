"""A hero or a monster, and what it carries. Only state: the rules are in other modules."""

from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from generation.content.fields import Attribute, Stat
from generation.content.triggers import Period

Slot = Literal["weapon", "bow", "armour", "shield", "helm", "boots", "ring", "ring2", "amulet"]
Place = int | Slot
"""An index in the pack, or where an item is worn."""


Killer = Literal["hero", "monster", "trap", "terrain"]
"""`terrain` takes in fire, gas, falls and barrels, whoever set them off."""


class StatusEffect(Struct):
    id: str
    turns: int
    cause: str = ""
    by: Killer | None = None


class Item(Struct, omit_defaults=True, eq=False):
    """One item or a stack. Two are equal whatever their letters."""

    MENU_ONLY: ClassVar[tuple[str, ...]] = ("letter",)
    """Fields that only arrange menus. No rule reads them, and a replay does not compare them."""

    id: str
    count: int = 1
    plus: int = 0
    rune: str = ""
    curse_lifted: bool = False
    """Whether an enchantment has let it come off in spite of its curse."""
    charges_used: int = 0
    """The charges that a wand has used and not yet regained."""
    recharge_turns: int = 0
    """The turns that a wand has put towards its next charge."""
    letter: str = ""
    """Its key in its owner's menus. Read it with `inventory.letter_of`."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Item):
            return NotImplemented
        return astuple(replace(self, letter=other.letter)) == astuple(other)


class Actor(Struct, kw_only=True, omit_defaults=True, eq=False):
    id: int
    kind: str
    """The id of its class if it is a hero, or else of its monster."""
    name: str
    hero: bool = False
    level: int = 1
    xp: int = 0
    hp: int = 1
    mana: int = 0
    aware: bool = True
    phase: int = 0
    attributes: dict[Attribute, int] = {}
    gifts: dict[Stat, int] = {}
    """Lasting bonuses gained in play."""
    bonuses: dict[Stat, int] = {}
    """Every bonus from every source, summed by `stats.refresh`."""
    statuses: list[StatusEffect] = []
    skills: list[str] = []
    traits: list[str] = []
    """Its talents, relics and other entries of `[traits]`, in the order gained."""
    moments: tuple[str, ...] = ()
    """Those at which it has a trigger, gathered by `stats.refresh`."""
    cooldowns: dict[str, int] = {}
    """Of skills by their ids, and of triggers by their keys, which have a dot in them."""
    spent_triggers: dict[str, Period] = {}
    trigger_counts: dict[str, int] = {}
    gear: dict[Slot, Item] = {}
    pack: list[Item] = []
    gold: int = 0
    enchantments: int = 0
    """Those gained, and not yet put on an item."""
    enchantments_bought: int = 0
    disguises: dict[str, str] = {}
    """The name that it sees for each potion and scroll that it has not yet identified."""
    hp_fraction: int = 0
    """Hundredths of a point, carried over from one turn's regeneration to the next."""
    mana_fraction: int = 0

    def stat(self, name: Stat) -> int:
        return self.bonuses.get(name, 0)

    def has(self, flag: Stat) -> bool:
        return self.bonuses.get(flag, 0) > 0

    def score(self, attribute: Attribute) -> int:
        return self.attributes.get(attribute, 10) + self.stat(attribute)

    def modifier(self, attribute: Attribute) -> int:
        return (self.score(attribute) - 10) // 2

    def status(self, status_id: str) -> StatusEffect | None:
        return next((status for status in self.statuses if status.id == status_id), None)

    @property
    def on_hero_side(self) -> bool:
        return self.hero or self.bonuses.get("allied", 0) > 0

    @property
    def alive(self) -> bool:
        return self.hp > 0

    @property
    def max_hp(self) -> int:
        return max(1, self.bonuses.get("max_hp", 0))

    @property
    def max_mana(self) -> int:
        return max(0, self.stat("max_mana"))

    @property
    def health(self) -> float:
        return self.hp / self.max_hp
