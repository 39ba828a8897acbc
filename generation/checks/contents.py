"""Checks on what a floor holds."""

from collections import Counter
from collections.abc import Iterator

from generation.checks.base import Fault
from generation.checks.registry import has_stage, register_check
from generation.checks.survey import RecipeSurvey, faults_at
from generation.checks.terrain import flying_or_swimming
from generation.content.creatures import MOST_IN_A_ROOM
from generation.content.plan import ANY_ROOM, PlanRoom
from generation.model.geometry import Pos
from generation.model.things import Chest, Door, Key, Loot, Monster, Pit, Plate, Trader
from generation.stages.features import LANDMARKS
from generation.stages.monsters import size_in_rooms
from generation.stages.odds import ids_in, loot_table, trap_pool


@register_check("doors", when=has_stage("doors", "puzzle"))
def doors(survey: RecipeSurvey) -> Iterator[Fault]:
    """As many doors as the recipe asks for, each between two opposite walls."""
    asked, count = survey.recipe.doors.count, len(survey.all(Door))
    if asked and not asked.holds(count):
        yield Fault(f"there are {count} doors, not {asked}")
    unframed = survey.tiles_of(Door) - survey.walls.flanked()
    yield from faults_at(unframed, "a door is not between two walls")


@register_check("secrets", when=has_stage("secrets"))
def secrets(survey: RecipeSurvey) -> Iterator[Fault]:
    """A secret wall, if the recipe requires one. Each has floor on two opposite sides. Outside a
    vault, it hides a closet with a reward, or a shortcut that has one at each end. Where rooms
    share walls, it may also be a door through one.
    """
    walls = survey.secrets
    if survey.recipe.secrets.required and not walls:
        yield Fault("there is no secret wall")
    yield from faults_at(walls - survey.ground.flanked(), "a secret wall leads nowhere")
    hidden = survey.ground - survey.in_the_open - walls
    rewards = survey.tiles_of(Chest) | survey.tiles_of(Loot)
    if not survey.recipe.has_straight_corridors:
        walls -= survey.in_the_open.flanked()
    for at in (
        walls - survey.vault_tiles - survey.corridor_tiles if "loot" in survey.recipe.stages else ()
    ):
        behind = (survey.grid.tile(at).neighbours() & hidden).flood(hidden)
        if not behind.overlaps(rewards) and len(behind.neighbours() & survey.secrets) < 2:
            yield Fault("a secret wall hides neither a reward nor a shortcut", (at,))


@register_check("traps", when=has_stage("traps"))
def traps(survey: RecipeSurvey) -> Iterator[Fault]:
    """As many pits as the recipe asks for, hidden, in corridors. If it asks for plates, one fires
    a trap. Every plate fires a trap of the tier or works a door.
    """
    asked, pits = survey.recipe.traps, survey.tiles_of(Pit) - survey.vault_tiles
    if asked.pits and not asked.pits.holds(len(pits)):
        yield Fault(f"there are {len(pits)} pits, not {asked.pits}", tuple(pits))
    in_sight = survey.grid.tiles(pit.at for pit in survey.all(Pit) if not pit.hidden)
    astray = (pits & in_sight) | (pits - survey.corridor_tiles)
    yield from faults_at(astray, "a pit is not hidden in a corridor")
    plates = survey.all(Plate)
    if asked.plates and asked.plates.low and not any(plate.trap for plate in plates):
        yield Fault("no plate fires a trap")
    for plate in plates:
        fires = plate.trap is not None and (
            plate.trap in (trap.id for trap in trap_pool(survey.content, survey.recipe))
            or plate.trap in _named_by_vault(survey, plate.at)
        )
        if fires == bool(plate.wire):
            yield Fault("a plate must fire a trap of the tier or work a door", (plate.at,))


@register_check("features", when=has_stage("features"))
def features(survey: RecipeSurvey) -> Iterator[Fault]:
    """At least one chest, and the recipe's landmark. Unless the recipe chooses that, it is a
    fountain in tiers 1 and 2 and a shrine below, and the floor has none of the other.
    """
    recipe = survey.recipe
    if not survey.all(Chest) and (not recipe.features.chests or recipe.features.chests.low):
        yield Fault("there is no chest")
    for name, kind in LANDMARKS.items():
        if name == recipe.landmark and not survey.all(kind):
            yield Fault(f"there is no {name}")
        elif name != recipe.landmark and not (recipe.features.landmark or recipe.vaults.named):
            yield from faults_at(survey.tiles_of(kind), f"this tier has no {name}s")


@register_check("monsters", when=has_stage("monsters"))
def monsters(survey: RecipeSurvey) -> Iterator[Fault]:
    """Unless the recipe says how many, at most three monsters in a room (or for each hundred tiles
    of it), and on the first floor none in the entry room.
    They are of the floor's tier or the one before, or the recipe's own.
    """
    recipe, tiles = survey.recipe, survey.tiles_of(Monster)
    for index, room in enumerate(survey.rooms):
        if not (inside := tiles & room):
            continue
        is_safe = survey.floor.depth == 1 and len(survey.rooms) > 1 and room.overlaps(survey.start)
        most = 0 if is_safe else MOST_IN_A_ROOM * size_in_rooms(room)
        if len(inside) <= most or _planned(survey, index).all_monsters is not None:
            continue
        if is_safe or _is_limited(survey, index, len(inside)):
            yield from faults_at(inside, f"room {index} may hold {most} monsters at most")
    for monster in survey.all(Monster):
        if not _belongs(survey, monster):
            yield Fault(f"{monster.id} does not belong in tier {recipe.tier}", (monster.at,))


def _is_limited(survey: RecipeSurvey, index: int, count: int) -> bool:
    """A vault may hold as many as it was drawn with."""
    if vault := survey.vaults.get(survey.floor.rooms[index].vault or ""):
        glyphs = (
            g for g, options in vault.meanings.items() if any(p.kind == "monster" for p in options)
        )
        return count > sum(map("".join(vault.rows).count, glyphs))
    return survey.recipe.monsters.per_room is None


def _belongs(survey: RecipeSurvey, monster: Monster) -> bool:
    recipe, kind = survey.recipe, survey.content.monsters.get(monster.id)
    if kind and kind.tier == monster.tier and not kind.boss and recipe.tier - kind.tier in (0, 1):
        return True
    if monster.id in recipe.monsters.pool or monster.id == recipe.monsters.boss:
        return True
    if any(monster.id in (room.monsters or ()) for room in _planned_at(survey, monster.at)):
        return True
    if kind is None or kind.tier != monster.tier:
        return False
    may_be_named = recipe.vaults.named or (kind.boss and kind.tier == recipe.tier)
    return bool(may_be_named) and monster.id in _named_by_vault(survey, monster.at)


@register_check("loot", when=has_stage("loot"))
def loot(survey: RecipeSurvey) -> Iterator[Fault]:
    """Chests, floor loot and the trader's wares come from the tier's table, unless a vault names
    the item. A treasure room's chests are a tier higher.
    """
    recipe, grid = survey.recipe, survey.grid
    treasure = grid.union(survey.rooms[index] for index in survey.with_role("treasure"))
    holdings: list[tuple[Pos, tuple[str, ...], int, int]] = []
    holdings += [(it.at, (it.id,), it.loot_tier, recipe.tier) for it in survey.all(Loot)]
    holdings += [(it.at, it.items, recipe.tier, recipe.tier) for it in survey.all(Trader)]
    for chest in survey.all(Chest):
        holdings += [(chest.at, chest.items, chest.loot_tier, recipe.tier + (chest.at in treasure))]
    tables = {
        tier: ids_in(loot_table(survey.content, recipe.game, tier, recipe.loot))
        for tier in {due for *_, due in holdings}
    }
    for at, items, stated, due in holdings:
        if stated != due or not items:
            yield Fault(f"there is no loot of tier {due} here", (at,))
        if not tables[due].issuperset(items):
            planned = {item for room in _planned_at(survey, at) for item in room.items}
            for item in sorted(set(items) - tables[due] - _named_by_vault(survey, at) - planned):
                yield Fault(f"{item} is not in tier {due}'s table", (at,))


def _planned(survey: RecipeSurvey, index: int) -> PlanRoom:
    plan = survey.recipe.plan
    return plan.room(survey.floor.rooms[index].id) if plan else ANY_ROOM


def _planned_at(survey: RecipeSurvey, at: Pos) -> Iterator[PlanRoom]:
    """What a plan says of the room that holds this tile."""
    rooms = enumerate(survey.rooms if survey.recipe.plan else ())
    return (_planned(survey, index) for index, tiles in rooms if at in tiles)


def _named_by_vault(survey: RecipeSurvey, at: Pos) -> set[str | None]:
    """Every id in the legend of the vault that holds this tile."""
    return {
        name
        for room in survey.floor.rooms
        if room.box.holds(at) and (vault := survey.vaults.get(room.vault or ""))
        for options in vault.meanings.values()
        for piece in options
        for name in (piece.id, *piece.items)
    }


@register_check("placement")
def placement(survey: RecipeSurvey) -> Iterator[Fault]:
    """No two things share a tile, but for a key in its chest. None is on stairs, or on a tile that
    cannot be walked, but for a monster that flies over it or swims in it.
    """
    things = survey.floor.things
    stranded = survey.occupied - survey.ground - flying_or_swimming(survey)
    yield from faults_at(stranded, "a thing is where nobody can walk")
    yield from faults_at(survey.occupied & survey.stairs, "a thing is on the stairs")
    if len(survey.occupied) < len(things):
        for thing in things:
            if not survey.grid.holds(thing.at):
                yield Fault(f"a {thing.kind} is off the map", (thing.at,))
        holders = {chest.at for chest in survey.all(Chest) if not chest.locked}
        held = holders & {key.at for key in survey.all(Key)}
        for at, count in Counter(thing.at for thing in things).items():
            if count > 1 + (at in held):
                yield Fault(f"{count} things share a tile", (at,))
