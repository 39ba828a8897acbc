"""All the tables under `[spire]`, with the portraits, the lore and the House's improvements."""

from dataclasses import field
from typing import Literal

from generation.content.effects import SkillDef
from generation.content.fields import (
    Bonuses,
    ClassId,
    Colour,
    ItemId,
    MonsterId,
    Positive,
    SkillId,
    TraitId,
)
from generation.content.spire import (
    BoonId,
    ClimbTuning,
    DomainDef,
    DoorDef,
    FloorTuning,
    Hue,
    Rank,
    Words,
)
from generation.content.spire_rooms import (
    HazardDef,
    ObstacleDef,
    RiddleDef,
    SceneDef,
    WardenDef,
)
from generation.frozen import Frozen


class PortraitDef(Frozen):
    """A picture of the monster that has the same id."""

    art: str
    colour: Colour = "#d0d0d0"
    glow: str = ""
    """The characters that are drawn in `glow_colour`, such as its eyes."""
    glow_colour: Colour = "#ffffff"

    def __post_init__(self) -> None:
        if not (self.art.isascii() and 0 < len(self.rows) <= 11 and 0 < self.width <= 24):
            raise ValueError("its art must be plain ASCII, from 1 by 1 to 24 wide by 11 high")

    @property
    def rows(self) -> list[str]:
        return self.art.splitlines()

    @property
    def width(self) -> int:
        return max(map(len, self.rows))


class LoreDef(Frozen):
    """A page of the Spire's story. Pages are found in the order of their numbers."""

    id: str
    number: Positive
    name: str
    domain: Rank
    text: str
    weakness: SkillId | None = None
    """Whoever has read it may use this once in a fight with the Domain's Guardian."""


class ImprovementDef(Frozen):
    """An upgrade or an unlock of the House. Each level gives all of this once more."""

    id: str
    name: str
    text: str
    currency: Literal["gold", "knowledge"]
    costs: tuple[Positive, ...]
    bonuses: Bonuses = field(default_factory=dict)
    kit: tuple[ItemId, ...] = ()
    spell: SkillId | None = None
    perk: Literal["carry", "grace", "insight", "foresight"] | None = None
    calling: ClassId | None = None
    relics: tuple[TraitId, ...] = ()
    """These, like `calling`, are locked until the House has it."""


class SpireTables(FloorTuning):
    climb: ClimbTuning
    domains: dict[Rank, DomainDef]
    doors: dict[Hue, DoorDef]
    hazards: dict[str, HazardDef]
    obstacles: dict[str, ObstacleDef]
    wardens: dict[str, WardenDef]
    riddles: dict[str, RiddleDef]
    scenes: dict[str, SceneDef]
    boons: dict[str, SkillDef]
    prizes: dict[Literal["boost", "blessing", "attribute"], tuple[BoonId, ...]]
    improvements: dict[str, ImprovementDef]
    heirs: Words
    portraits: dict[MonsterId, PortraitDef] = field(default_factory=dict)
    lore: dict[str, LoreDef] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        for key in ("heirs", "hazards", "obstacles", "wardens"):
            if not getattr(self, key):
                raise ValueError(f'"{key}" needs at least one entry')
