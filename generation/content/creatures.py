"""Monsters and hero classes."""

from dataclasses import field
from typing import Any, Literal

from generation.content.effects import Effect
from generation.content.fields import (
    Amount,
    Attribute,
    Bonuses,
    Colour,
    Count,
    Dice,
    Element,
    Game,
    Glyph,
    ItemId,
    MonsterId,
    Percent,
    Positive,
    SkillId,
    Tier,
)
from generation.content.triggers import Triggers
from generation.frozen import Frozen

MOST_IN_A_ROOM = 3
"""Unless the recipe sets `per_room`, or the room is large enough for several bands."""

Habit = Literal[
    "pack", "keeps_distance", "flees", "ambush", "opens_doors", "erratic", "stationary",
    "hit_and_run", "sleeper", "wanderer", "aquatic", "shields", "keeps_lair",
]  # fmt: skip


class Phase(Frozen):
    """A change that comes over a monster when its health falls to `below` percent."""

    below: Percent
    text: str
    opening: SkillId | None = None
    skills: tuple[SkillId, ...] = ()
    bonuses: Bonuses = field(default_factory=dict)
    triggers: Triggers = ()


class MonsterDef(Frozen):
    id: str
    name: str
    text: str = ""
    extra: dict[str, Any] = field(default_factory=dict, hash=False)
    """Free keys, such as the name of a sprite, which exports carry."""
    glyph: Glyph
    colour: Colour = "#d0d0d0"
    games: tuple[Game, ...] = ("crawl",)
    tier: Tier
    level: Positive
    """Its strength, as the depth at which it is a fair fight."""
    weight: Count = 10
    """How often it is placed. At 0 it comes only when a vault or a skill names it."""
    boss: bool = False
    unique: bool = False
    """It is never rolled. The Crawl deals it to one floor of its tier, at most once in a run."""
    rumour: str = ""
    """A warning about it, which may be cut into a quiet room of its floor."""
    hp: Positive
    mana: Count = 0
    armour: Count = 10
    accuracy: Amount = 2
    damage: Dice = "1d4"
    element: Element = "blunt"
    verb: str = "hits"
    bonuses: Bonuses = field(default_factory=dict)
    habits: tuple[Habit, ...] = ()
    skills: tuple[SkillId, ...] = ()
    on_hit: tuple[Effect, ...] = ()
    on_death: SkillId | None = None
    triggers: Triggers = ()
    phases: tuple[Phase, ...] = ()
    drops: Percent = 15
    """The chance that it drops an item from its tier's table."""
    always_drops: tuple[ItemId, ...] = ()


class GroupDef(Frozen):
    """Monsters that are placed together, wake together and shoot past each other."""

    id: str
    name: str
    text: str = ""
    rumour: str = ""
    """A warning about it, which may be cut into a quiet room of its floor."""
    games: tuple[Game, ...] = ("crawl",)
    level: Positive = 1
    """The least depth at which it appears."""
    weight: Count = 10
    front: tuple[MonsterId, ...] = ()
    """These stand between the `back` and the way in."""
    back: tuple[MonsterId, ...] = ()

    def __post_init__(self) -> None:
        if not 2 <= len(self.members) <= MOST_IN_A_ROOM:
            raise ValueError(f'"front" and "back" need 2 or {MOST_IN_A_ROOM} monsters between them')

    @property
    def members(self) -> tuple[str, ...]:
        return self.front + self.back


class ClassDef(Frozen):
    id: str
    name: str
    text: str = ""
    hero: str
    """The hero's name, unless the player gives one."""
    games: tuple[Game, ...] = ("crawl",)
    attributes: dict[Attribute, Positive]
    """The ready-made set. Rolled scores are dealt out in the same order of size."""
    casting: Attribute
    hp: Positive
    hp_per_level: Count
    mana: Count = 0
    mana_per_level: Count = 0
    accuracy_per_level: Percent = 50
    """In hundredths of a point."""
    skills: dict[SkillId, Positive] = field(default_factory=dict)
    """The level at which each is gained."""
    kit: tuple[ItemId, ...] = ()
    bonuses: Bonuses = field(default_factory=dict)
