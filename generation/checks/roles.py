"""Checks on a floor whose rooms have roles, as the Realm's dungeons do."""

from collections.abc import Iterator
from itertools import combinations

from generation.checks.base import Fault
from generation.checks.registry import has_stage, register_check
from generation.checks.survey import RecipeSurvey, Survey
from generation.model.floor import ROLES, STAIRS_DOWN, STAIRS_UP
from generation.model.things import Chest, Door, Lever, Monster, Plate, Rest, Thing, Trap

_HELD: dict[str, tuple[type[Thing], ...]] = {
    "enemies": (Monster,),
    "treasure": (Chest,),
    "trap": (Trap,),
    "puzzle": (Lever, Plate),
    "rest": (Rest,),
}


@register_check("roles", when=lambda recipe: "roles" in (recipe.checks or ()))
def roles(survey: Survey) -> Iterator[Fault]:
    """One entry room, one boss chamber, and at least one room each of enemies, treasure, traps,
    puzzle and rest. Each holds what its role says, and treasure is a tier above the dungeon.
    """
    floor, grid, glyphs = survey.floor, survey.grid, "".join(survey.floor.rows)
    for role in ROLES:
        rooms = survey.with_role(role)
        if not rooms or (role in ("entry", "boss") and len(rooms) > 1):
            yield Fault(f"{len(rooms)} rooms have the role {role}", rooms=tuple(rooms))
        held = grid.union(map(survey.tiles_of, _HELD[role])) if role in _HELD else survey.start
        for index in rooms if role != "boss" else ():
            if not held.overlaps(survey.rooms[index]):
                yield Fault(f"room {index} does not hold its {role}", rooms=(index,))
    if glyphs.count(STAIRS_UP) != 1 or STAIRS_DOWN in glyphs or survey.way_up != floor.entry:
        yield Fault("the entry is not the one and only stair", (floor.entry,))
    treasure = grid.union(survey.rooms[index] for index in survey.with_role("treasure"))
    for chest in survey.all(Chest):
        if chest.at in treasure and chest.loot_tier != floor.tier + 1:
            yield Fault("a treasure chest is not a tier above the dungeon", (chest.at,))


@register_check("boss", when=lambda recipe: recipe.monsters.boss is not None)
def boss(survey: RecipeSurvey) -> Iterator[Fault]:
    """One boss, the recipe's, in the room that is the longest walk from the entry."""
    wanted = survey.recipe.monsters.boss
    rooms = survey.floor.rooms
    chambers = [index for index in survey.furthest if rooms[index].role in (None, "boss")]
    chamber_tiles = survey.grid.union(survey.rooms[index] for index in chambers)
    # A common monster may stand in as the boss, and others of its kind are then no fault.
    stand_ins = [each for each in survey.all(Monster) if each.id == wanted and not each.boss]
    bosses = [each for each in survey.all(Monster) if each.boss]
    bosses += sorted(stand_ins, key=lambda each: each.at not in chamber_tiles)[:1]
    if len(bosses) != 1:
        yield Fault(f"there are {len(bosses)} bosses", tuple(each.at for each in bosses))
    for each in bosses:
        if each.id != wanted:
            yield Fault(f"{each.id} is not this dungeon's boss", (each.at,))
        if each.at not in chamber_tiles:
            furthest = tuple(survey.furthest)
            yield Fault("the boss's chamber is not the furthest room", (each.at,), furthest)


@register_check("keys", when=has_stage("puzzle"))
def puzzle(survey: Survey) -> Iterator[Fault]:
    """Some door is sealed, and outside vaults no lever or plate works two doors."""
    sealed = [door for door in survey.all(Door) if door.state == "sealed"]
    if not sealed:
        yield Fault("no door is sealed, so there is no puzzle")
    for one, other in combinations(sealed, 2):
        if one.wire == other.wire and one.at not in survey.vault_tiles:
            yield Fault(f"two doors share the {one.wire}", (one.at, other.at))


@register_check(
    "enemies", when=lambda recipe: recipe.game == "realm" and bool(recipe.monsters.pool)
)
def enemies(survey: RecipeSurvey) -> Iterator[Fault]:
    """All enemies come from the template's pool, and none of them lives in the overworld."""
    outdoors = {member for camp in survey.content.realm.camps.values() for member in camp.members}
    for monster in survey.all(Monster):
        if monster.id in outdoors:
            yield Fault(f"{monster.id} lives in the overworld", (monster.at,))
        elif not monster.boss and monster.id not in survey.recipe.monsters.pool:
            yield Fault(f"{monster.id} is not in the template's pool", (monster.at,))
