"""Turns a dungeon template into a recipe, for one entrance at one difficulty."""

from typing import get_args

from generation.content.items import Rarity
from generation.content.realm import DungeonTemplate, RealmTables
from generation.content.recipe import (
    AccretionSettings,
    CorridorSettings,
    DoorSettings,
    FeatureSettings,
    LootSettings,
    MonsterSettings,
    Recipe,
    SecretSettings,
    TrapSettings,
    VaultChoice,
)
from generation.content.spans import Size, Span
from generation.content.terrain_settings import TerrainSettings
from generation.model.terrain import TILDE_ID
from generation.pipeline.registry import register_stage
from generation.stages.monsters import add_monsters
from generation.stages.terrain import add_terrain

# Seeds reroll stages by name, and 0.1.0 called the Realm's terrain and monsters stages these.
register_stage(TILDE_ID)(add_terrain)
register_stage("enemies")(add_monsters)

STAGES = (
    TILDE_ID, "roles", "puzzle", "secrets", "cracks", "features", "traps", "enemies", "props",
    "loot", "decor",
)  # fmt: skip
CHECKS = ("roles", "boss", "enemies", "corridors")

_NONE = Span(0, 0)
_SECRET_DC = 10
_DIFFICULTY_PER_ENEMY = 14
_MOST_EXTRA_ENEMIES = 2


def recipe_of(
    template: DungeonTemplate, tables: RealmTables, tier: int = 1, difficulty: float = 0
) -> Recipe:
    """Only the monsters depend on the difficulty, so the hero's level never moves a wall."""
    loops = max(template.loops + tables.loops, 0)
    extra = min(_MOST_EXTRA_ENEMIES, difficulty / _DIFFICULTY_PER_ENEMY)
    return Recipe(
        id=template.id,
        name=template.name,
        layout=template.layout,
        accretion=AccretionSettings(mirrored=template.mirrored),
        size=Size(template.size, template.size),
        rooms=Span(template.rooms - 1, template.rooms + 1),
        theme=template.palette,
        tier=tier,
        game="realm",
        vaults=VaultChoice(count=_NONE),
        stages=STAGES,
        checks=CHECKS,
        style=template.style,
        decor=template.decor,
        room_size=tables.room_size,
        corridors=CorridorSettings(
            loops=Span(loops, loops), dead_ends=Span(2, 2), straight=template.layout != "rooms"
        ),
        terrain=TerrainSettings(pools=template.all_pools),
        doors=DoorSettings(count=Span(4, 7)),
        puzzle=template.puzzle,
        secrets=SecretSettings(closets=template.closets, shortcuts=0, dc=_SECRET_DC + tier),
        cracks=template.collapsing,
        traps=TrapSettings(
            pits=_NONE,
            plates=_NONE,
            hidden=Span(template.trap_count, template.trap_count),
            pool=template.traps,
        ),
        features=FeatureSettings(landmark="rest", chests=_NONE, reward_chests=False),
        monsters=MonsterSettings(
            pool=template.enemies,
            per_room=max(1, template.crowd + tables.crowding) + extra,
            wanderers=0,
            stances=("guard", "asleep"),
            boss=template.boss,
        ),
        loot=loot_of(template, tables),
    )


def loot_of(template: DungeonTemplate, tables: RealmTables) -> LootSettings:
    shares = (
        tuple((rarity, weights.get(rarity, 0)) for rarity in get_args(Rarity))
        for weights in tables.rarity
    )
    return LootSettings(
        add_to_pool=template.loot,
        fallback=template.boss_loot,
        rarity=tuple(shares),
        floor_items=2,
        prize_rolls=1,
        second_item=100,
        runes=0,
    )
