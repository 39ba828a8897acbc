"""The tables under `[realm]`: kinds of dungeon, camps, recipes and armour sets."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from generation.content.ages import AgeTables
from generation.content.crawl import RoomStyle
from generation.content.creatures import MonsterDef
from generation.content.fields import (
    Bonuses,
    Count,
    DecorId,
    ItemId,
    MonsterId,
    PaletteId,
    Positive,
    TerrainId,
    TrapId,
)
from generation.content.items import ItemDef, Rarity
from generation.content.recipe import PuzzleSettings
from generation.content.scenery import OverworldTerrainId, Terrain
from generation.content.schema import BadKey
from generation.frozen import Frozen

TIERS = (1, 2, 3, 4)
GRADES = (1, 2, 3)
PRIZED: tuple[Rarity, ...] = ("rare", "epic")
MOST_TEMPLATES = 16
_AREA_FOR_A_ROOM = 80

Grade = Annotated[int, Meta(ge=1, le=3)]
Few = Annotated[int, Meta(ge=0, le=12)]


@dataclass(frozen=True, kw_only=True)
class DungeonTemplate:
    """A kind of dungeon. Unless it is a `last` one, it has an entrance in every world."""

    id: str
    name: str
    text: str = ""
    tiers: tuple[Annotated[int, Meta(ge=1, le=4)], ...] = TIERS
    last: bool = False
    """Whether it is a last dungeon: one of these opens once every tier has been beaten."""
    palette: PaletteId
    decor: tuple[DecorId, ...] = ()

    layout: Literal["rooms", "caves", "accretion"] = "rooms"
    """Those that can keep to the Realm's straight corridors."""
    mirrored: bool = False
    """For `accretion`."""
    size: Annotated[int, Meta(ge=28, le=48)] = 32
    rooms: Annotated[int, Meta(ge=8, le=24)] = 9
    """Give or take one."""
    loops: Annotated[int, Meta(ge=0, le=6)] = 2
    style: RoomStyle = field(default_factory=RoomStyle)
    closets: Annotated[int, Meta(ge=0, le=3)] = 1
    puzzle: PuzzleSettings = field(default_factory=PuzzleSettings)

    enemies: tuple[MonsterId, ...]
    """Repeating one makes it more likely."""
    crowd: Annotated[int, Meta(ge=1, le=5)] = 2
    """How many share a room, before difficulty adds more."""
    boss: MonsterId

    traps: tuple[TrapId, ...]
    trap_count: Annotated[int, Meta(ge=1, le=16)] = 5
    lava: Few = 0
    collapsing: Few = 0
    """Pools of lava, and stretches of collapsing floor."""
    pools: dict[TerrainId, Few] = field(default_factory=dict)
    """Patches of any other terrain."""

    loot: tuple[ItemId, ...] = ()
    """Found here beside the common loot tables, in the tiers that each item names."""
    boss_loot: tuple[ItemId, ...]

    @property
    def all_pools(self) -> dict[str, int]:
        return {"lava": self.lava, **self.pools}

    def __post_init__(self) -> None:
        for key in ("tiers", "enemies", "traps", "boss_loot"):
            if not getattr(self, key):
                raise ValueError(f'"{key}" needs at least one entry')
        if self.rooms > (most := self.size**2 // _AREA_FOR_A_ROOM):
            raise ValueError(f'"rooms" may be {most} at most when "size" is {self.size}')


class CampDef(Frozen):
    id: str
    name: str
    grade: Grade
    level: Positive
    """The level at which a hero dares come near."""
    members: tuple[MonsterId, ...]
    materials: tuple[ItemId, ...]
    """Each member drops one of these."""
    band: str = "raiders"
    """What those whom it sends against the town are called."""

    def __post_init__(self) -> None:
        if not (1 <= len(self.members) <= 5 and self.materials):
            raise ValueError('a camp needs 1 to 5 "members", and at least one of "materials"')


class CraftingRecipe(Frozen):
    grade: Grade
    needs: dict[ItemId, Positive]


class SetBonus(Frozen):
    worn: Positive
    bonuses: Bonuses


class ArmourSet(Frozen):
    id: str
    name: str
    pieces: tuple[ItemId, ...]
    grants: tuple[SetBonus, ...]


class RealmTables(Frozen):
    room_size: Annotated[int, Meta(ge=-1, le=3)] = 0
    loops: Annotated[int, Meta(ge=-4, le=4)] = 0
    crowding: Annotated[int, Meta(ge=-2, le=3)] = 0
    """These three are added to what each template asks for."""
    templates: dict[str, DungeonTemplate] = field(default_factory=dict)
    camps: dict[str, CampDef] = field(default_factory=dict)
    recipes: dict[ItemId, CraftingRecipe] = field(default_factory=dict)
    sets: dict[str, ArmourSet] = field(default_factory=dict)
    wares: tuple[ItemId, ...] = ()
    """What the town sells."""
    rarity: tuple[dict[Rarity, Count], ...] = ()
    """For each tier of loot from 1 to 5, the weight of each rarity."""
    growth: Bonuses = field(default_factory=dict)
    """What an enemy gains for each point of difficulty: health in percent, the rest in
    hundredths."""
    rematch: Count = 0
    rematches: Count = 0
    """The hundredths of difficulty that a dungeon gains each time it returns, and how often."""
    terrain: dict[OverworldTerrainId, Terrain] = field(default_factory=dict)
    heal_turns: Annotated[int, Meta(ge=1)] = 130
    level_xp: tuple[Count, ...] = ()
    """These two stand in for their namesakes in `[tuning]`."""
    ages: AgeTables = field(default_factory=AgeTables)

    @property
    def usual_templates(self) -> list[DungeonTemplate]:
        """Those that a new land has entrances to, in order of id."""
        return [each for _, each in sorted(self.templates.items()) if not each.last]

    @staticmethod
    def growth_steps(difficulty: float, monster: MonsterDef) -> float:
        """How much of a dungeon's difficulty strengthens it: less if its own tier is high."""
        return max(0, difficulty - 3 * monster.tier + 2)

    def gains(self, health: int, steps: float, *, is_boss: bool) -> Bonuses:
        """What an enemy that has `health` gains from `steps` points of difficulty."""
        rates = self.growth | self.ages.boss_growth if is_boss else self.growth
        gained = {
            stat: round((health if stat == "max_hp" else 1) * rate * steps / 100)
            for stat, rate in rates.items()
        }
        if is_boss:
            grown = health + gained.get("max_hp", 0)
            gained["max_hp"] = grown * self.ages.boss_health // 100 - health
        return gained

    def cross_check(self, monsters: dict[str, MonsterDef], items: dict[str, ItemDef]) -> None:
        """Refuse what only a look at the other tables can show to be wrong."""
        outdoors = {member for camp in self.camps.values() for member in camp.members}
        if self.templates and not self.usual_templates:
            raise BadKey(("realm", "templates"), 'at least one must have "last = false"')
        count = 0
        for template in self.templates.values():
            path, count = ("realm", "templates", template.id), count + (not template.last)
            if count > MOST_TEMPLATES:
                raise BadKey(path, f"a world has room for {MOST_TEMPLATES} templates at most")
            for enemy in template.enemies:
                if enemy in outdoors:
                    raise BadKey((*path, "enemies"), f'"{enemy}" lives in the overworld')
                if monsters[enemy].boss:
                    raise BadKey((*path, "enemies"), f'"{enemy}" is a boss')
            if not monsters[template.boss].boss:
                raise BadKey((*path, "boss"), f'"{template.boss}" needs boss = true')
            if not any(items[item].rarity in PRIZED for item in template.boss_loot):
                raise BadKey((*path, "boss_loot"), "it needs an item that is rare or epic")
