"""The rules that every overworld and every dungeon obeys, for every seed."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from generation.checks.base import Check, Fault
from generation.content.model import Content
from generation.content.realm import TIERS
from generation.grid import checks as shared
from generation.grid.bits import Mask
from generation.grid.survey import Survey
from generation.model.floor import STAIRS_DOWN, STAIRS_UP
from generation.model.geometry import Pos
from generation.model.things import (
    Chest,
    Collapsing,
    Door,
    Lever,
    Monster,
    Plate,
    Rest,
    Thing,
    Trap,
)
from generation.realm.model import ROLES, WALKABLE, Instance, Overworld, Tile

FEWEST_ENTRANCES = 6

_HELD: dict[str, tuple[type[Thing], ...]] = {
    "enemies": (Monster,),
    "treasure": (Chest,),
    "trap": (Trap,),
    "puzzle": (Lever, Plate),
    "rest": (Rest,),
}


class Chart:
    """What the checks need to know of an overworld."""

    def __init__(self, world: Overworld) -> None:
        self.world, grid = world, world.grid
        self.ground = grid.glyphs(world.rows, WALKABLE)
        self.waves = list(grid.waves(grid.bit(world.town) & self.ground, self.ground))

    def walk_to(self, at: Pos) -> int | None:
        has = self.world.grid.has
        return next((steps for steps, wave in enumerate(self.waves) if has(wave, at)), None)


def reachable(chart: Chart) -> Iterator[Fault]:
    """There is a town, and at least six entrances. Every entrance and camp can be walked to."""
    world = chart.world
    if world.glyph_at(world.town) != Tile.TOWN:
        yield Fault("there is no town here", (world.town,))
    if len(world.entrances) < FEWEST_ENTRANCES:
        yield Fault(f"there are {len(world.entrances)} entrances")
    for entrance in world.entrances:
        if world.glyph_at(entrance.at) != Tile.DUNGEON_ENTRANCE:
            yield Fault(f"entrance {entrance.id} has no tile of its own", (entrance.at,))
        if chart.walk_to(entrance.at) is None:
            yield Fault(f"entrance {entrance.id} cannot be reached", (entrance.at,))
    for camp in world.camps:
        if chart.walk_to(camp.at) is None:
            yield Fault("a camp cannot be reached", (camp.at,))


def tiers(chart: Chart) -> Iterator[Fault]:
    """All four tiers occur, and an entrance of a higher tier is always a longer walk from town."""
    entrances = chart.world.entrances
    for tier in sorted(set(TIERS) - {entrance.tier for entrance in entrances}):
        yield Fault(f"no entrance is of tier {tier}")
    for entrance in entrances:
        if chart.walk_to(entrance.at) != entrance.distance:
            yield Fault(f"entrance {entrance.id} is not at its stated distance", (entrance.at,))
    for near, far in pairwise(entrances):
        level = far.distance == near.distance and far.tier != near.tier
        if level or far.distance < near.distance or far.tier < near.tier:
            yield Fault(f"entrances {near.id} and {far.id} are out of order", (near.at, far.at))


class DungeonSurvey(Survey):
    floor: Instance

    def __init__(self, floor: Instance, content: Content) -> None:
        self.content, self.template = content, content.realm.templates[floor.template]
        super().__init__(floor, (self.template.size, self.template.size))

    def footing(self) -> Mask:
        return self.in_the_open & ~self.tiles_of(Collapsing)

    def rooms_of(self, role: str) -> list[int]:
        return [index for index, room in enumerate(self.floor.rooms) if room.role == role]


def roles(survey: DungeonSurvey) -> Iterator[Fault]:
    """One entry room, one boss chamber, and at least one room each of enemies, treasure, traps,
    puzzle and rest. Each holds what its role says, and treasure is a tier above the dungeon.
    """
    floor, terrain = survey.floor, "".join(survey.floor.rows)
    for role in ROLES:
        rooms = survey.rooms_of(role)
        if not rooms or (role in ("entry", "boss") and len(rooms) > 1):
            yield Fault(f"{len(rooms)} rooms have the role {role}", rooms=tuple(rooms))
        held = sum(map(survey.tiles_of, _HELD.get(role, ()))) if role != "entry" else survey.start
        for index in rooms if role != "boss" else ():
            if not held & survey.boxes[index]:
                yield Fault(f"room {index} does not hold its {role}", rooms=(index,))
    if (
        terrain.count(STAIRS_UP) != 1
        or STAIRS_DOWN in terrain
        or floor.find(STAIRS_UP) != floor.entry
    ):
        yield Fault("the entry is not the one and only stair", (floor.entry,))
    treasure = sum(survey.boxes[index] for index in survey.rooms_of("treasure"))
    for chest in survey.all(Chest):
        if survey.grid.has(treasure, chest.at) and chest.loot_tier != floor.tier + 1:
            yield Fault("a treasure chest is not a tier above the dungeon", (chest.at,))


def boss(survey: DungeonSurvey) -> Iterator[Fault]:
    """One boss, the template's, in the room that is the longest walk from the entry."""
    bosses = [monster for monster in survey.all(Monster) if monster.boss]
    if len(bosses) != 1:
        yield Fault(f"there are {len(bosses)} bosses", tuple(each.at for each in bosses))
    chambers = set(survey.furthest) & set(survey.rooms_of("boss"))
    for each in bosses:
        if each.id != survey.template.boss:
            yield Fault(f"{each.id} is not this template's boss", (each.at,))
        if not any(survey.floor.rooms[index].box.holds(each.at) for index in chambers):
            furthest = tuple(survey.furthest)
            yield Fault("the boss's chamber is not the furthest room", (each.at,), furthest)


def connected(survey: DungeonSurvey) -> Iterator[Fault]:
    """Every room can be reached without a secret, and without lava or a collapsing floor."""
    yield from shared.connected(survey)


def keys(survey: DungeonSurvey) -> Iterator[Fault]:
    """Each puzzle's levers and plates can be reached before its door, and work no other."""
    sealed = [door for door in survey.all(Door) if door.state == "sealed"]
    if not sealed:
        yield Fault("no door is sealed, so there is no puzzle")
    for one, other in combinations(sealed, 2):
        if one.wire == other.wire:
            yield Fault(f"two doors share the {one.wire}", (one.at, other.at))
    yield from shared.keys(survey)


def enemies(survey: DungeonSurvey) -> Iterator[Fault]:
    """All enemies come from the template's pool, and none of them lives in the overworld."""
    outdoors = {member for camp in survey.content.realm.camps.values() for member in camp.members}
    for monster in survey.all(Monster):
        if monster.id in outdoors:
            yield Fault(f"{monster.id} lives in the overworld", (monster.at,))
        elif not monster.boss and monster.id not in survey.template.enemies:
            yield Fault(f"{monster.id} is not in the template's pool", (monster.at,))


WORLD_CHECKS: dict[str, Check[Chart]] = {"reachable": reachable, "tiers": tiers}
DUNGEON_CHECKS: dict[str, Check[DungeonSurvey]] = {
    check.__name__: check
    for check in (
        shared.size, roles, boss, connected, keys, enemies, shared.corridors, shared.placement,
    )
}  # fmt: skip
