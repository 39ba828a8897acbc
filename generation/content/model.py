"""All the content tables, as one value that a run can freeze."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, cast

import msgspec

from generation.content.crawl import CrawlTables
from generation.content.creatures import ClassDef, GroupDef, MonsterDef
from generation.content.descriptions import PhraseTable
from generation.content.effects import CloudDef, SkillDef, TrapDef
from generation.content.fields import Game
from generation.content.items import ItemDef
from generation.content.patterns import Pattern
from generation.content.reactions import require_reactions_end
from generation.content.realm import RealmTables
from generation.content.recipe import Recipe
from generation.content.runes import RuneDef
from generation.content.scenery import DecorDef, Palette, PropDef
from generation.content.spire_tables import SpireTables
from generation.content.statuses import StatusDef
from generation.content.terrain import TerrainDef
from generation.content.terrain_settings import FeatureDef, MoodDef, TerrainMix
from generation.content.traits import TraitDef, TraitKind
from generation.content.tuning import Tuning

NO_SPIRE = cast(SpireTables, msgspec.UNSET)
"""Stands for `[spire]` in another game's save, whose JSON then leaves it out."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Content:
    """It is compared and hashed by identity, so it can key a cache."""

    tuning: Tuning
    monsters: dict[str, MonsterDef] = field(default_factory=dict)
    groups: dict[str, GroupDef] = field(default_factory=dict)
    items: dict[str, ItemDef] = field(default_factory=dict)
    classes: dict[str, ClassDef] = field(default_factory=dict)
    skills: dict[str, SkillDef] = field(default_factory=dict)
    traits: dict[str, TraitDef] = field(default_factory=dict)
    runes: dict[str, RuneDef] = field(default_factory=dict)
    blessings: dict[str, SkillDef] = field(default_factory=dict)
    statuses: dict[str, StatusDef] = field(default_factory=dict)
    clouds: dict[str, CloudDef] = field(default_factory=dict)
    traps: dict[str, TrapDef] = field(default_factory=dict)
    terrain: dict[str, TerrainDef] = field(default_factory=dict)
    decor: dict[str, DecorDef] = field(default_factory=dict)
    props: dict[str, PropDef] = field(default_factory=dict)
    terrain_features: dict[str, FeatureDef] = field(default_factory=dict)
    terrain_mixes: dict[str, TerrainMix] = field(default_factory=dict)
    moods: dict[str, MoodDef] = field(default_factory=dict)
    palettes: dict[str, Palette] = field(default_factory=dict)
    descriptions: dict[str, PhraseTable] = field(default_factory=dict)
    patterns: dict[str, Pattern] = field(default_factory=dict)
    recipes: dict[str, Recipe] = field(default_factory=dict)
    crawl: CrawlTables = field(default_factory=CrawlTables)
    spire: SpireTables = NO_SPIRE
    realm: RealmTables = field(default_factory=RealmTables)

    def __post_init__(self) -> None:
        self.realm.cross_check(self.monsters, self.items)
        require_reactions_end(self.terrain, self.clouds)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self, order="deterministic")).hexdigest()[:16]

    def monster_pool(self, game: Game, tier: int) -> list[MonsterDef]:
        """The monsters that may be placed at random."""
        return [
            monster
            for _, monster in sorted(self.monsters.items())
            if monster.tier == tier and game in monster.games
            if monster.weight and not (monster.boss or monster.unique)
        ]

    def loot_table(self, game: Game, tier: int) -> list[ItemDef]:
        return [
            item
            for _, item in sorted(self.items.items())
            if tier in item.tiers and game in item.games and item.weight
        ]

    def trap_pool(self, game: Game, tier: int) -> list[TrapDef]:
        return [
            trap
            for _, trap in sorted(self.traps.items())
            if tier in trap.tiers and game in trap.games
        ]

    def trait_pool(self, game: Game, *kinds: TraitKind) -> list[TraitDef]:
        """The game's traits of these kinds, in order of id."""
        return [
            trait
            for _, trait in sorted(self.traits.items())
            if trait.kind in kinds and game in trait.games
        ]

    def table(self, name: str) -> Any:
        """By the name that a reference gives it, which may be nested, as `spire.domains` is."""
        return reduce(getattr, name.split("."), self)

    def playable(self, game: Game) -> dict[str, ClassDef]:
        return {name: each for name, each in self.classes.items() if game in each.games}
