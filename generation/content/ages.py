"""The tables under `[realm.ages]`: the threat, the town's buildings, and what changes a fight."""

from dataclasses import field
from typing import Annotated, Literal

from msgspec import Meta

from generation.content.fields import (
    Bonuses,
    Colour,
    Count,
    ItemId,
    Percent,
    Positive,
    SkillId,
    TraitId,
)
from generation.frozen import Frozen

Service = Literal["warning", "recall", "mounts", "runes", "sanctuary", "ramparts"]
"""What a building can do for the hero that is not a skill or a ware."""

_Sign = Annotated[str, Meta(pattern=r"^[!-~]{2}\Z", description="two ASCII characters")]
_Few = Annotated[int, Meta(ge=0, le=8)]
_Share = Annotated[int, Meta(ge=0, le=1000)]


class BuildingDef(Frozen):
    id: str
    name: str
    text: str
    """What it lets the hero do."""
    price: Positive
    sign: _Sign
    """How it is drawn on the map."""
    colour: Colour = "#ffd8a8"
    service: Service | None = None
    skills: tuple[SkillId, ...] = ()
    """Taught to the hero once it stands."""
    wares: tuple[ItemId, ...] = ()
    """Added to the market's."""


class ModifierDef(Frozen):
    """A change to one returning dungeon, or as an age's rule, to all of them and to the land."""

    id: str
    name: str
    text: str
    foes: TraitId | None = None
    boss: TraitId | None = None
    hero: TraitId | None = None
    """The traits that it gives to a dungeon's enemies, to its boss, and to the hero."""
    elites: _Few = 0
    """How many more of a dungeon's enemies are elites."""
    gold: _Share = 0
    """Carried by each enemy, for each tier."""
    danger: _Few = 1
    """How much it puts off the hero."""

    threat: _Share = 0
    prices: _Share = 0
    """The percentages by which an age's rule speeds the threat, and raises the cost of building."""
    raiders: _Few = 0
    """How many more an age's rule puts in each band."""


class AgeTables(Frozen):
    threat_rate: Count = 0
    """How fast the threat grows: hundredths of a point in 1,000 ticks, for each lit dungeon."""
    threat_doubles: Positive = 4000
    """It grows by as much again after every this many ticks of an age."""
    band_interval: Positive = 40_000
    """A band sets out after this many ticks, divided by the threat, and sooner past 50."""
    ticks_per_damage: Positive = 40
    """The ticks that one raider takes to cost the town a point."""
    last_level: Count = 0
    """The level that a steady hero wants before the last dungeon."""
    last_difficulty: Annotated[int, Meta(ge=0, le=40)] = 0
    boss_health: Annotated[int, Meta(ge=10, le=1000)] = 100
    """As a percentage of what a boss's own table says."""
    boss_growth: Bonuses = field(default_factory=dict)
    """For a boss, these stand in for the same keys of `[realm] growth`."""
    rest_percent: Percent = 3
    """The percentage of health that a turn's rest gives back, with no foe in sight."""
    heirs: tuple[str, ...] = ()
    chiefs: tuple[str, ...] = ()
    """The names of heroes after the first, and of those who lead bands."""
    buildings: dict[str, BuildingDef] = field(default_factory=dict)
    modifiers: dict[str, ModifierDef] = field(default_factory=dict)
    rules: dict[str, ModifierDef] = field(default_factory=dict)
