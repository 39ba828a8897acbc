"""The `props` stage: lurking swimmers, gas, barrels and braziers.

It follows the monsters, so that it can set things beside them, and it changes no terrain.
"""

from collections.abc import Sequence
from functools import lru_cache

from generation.content.creatures import MOST_IN_A_ROOM, MonsterDef
from generation.content.fields import Game
from generation.content.model import Content
from generation.model.geometry import DIRECTIONS, Pos, step
from generation.model.things import Gas, Monster, Prop
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.stages.monsters import tier_on_floor
from generation.stages.odds import monster_table
from generation.stages.terrain_mix import FloorMix, mix_of
from generation.words import a

_GAS_COVER = 0.4
_LURKER_CHANCE = 0.6
_SMALLEST_POOL = 3


@register_stage("props")
def add_props(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """The room that the hero arrives in is lit and has clean air."""
    mix = mix_of(draft)
    rooms = [room for room in draft.plain_rooms if room is not draft.entry_room]
    if draft.entry_room and draft.entry_room.dark:
        draft.entry_room.dark = False
        draft.note("Lit the room with the way up again.", draft.entry_room.ground)
    if draft.recipe.terrain.lesson_props:
        rooms.remove(_set_lesson(draft, rng, rooms))
    monsters = draft.grid.tiles([monster.at for monster in draft.all(Monster)])
    _add_swimmers(draft, rng, rooms, monsters)
    gassy = [room for room in rooms if rng.chance(mix.gas_rooms / 100)]
    gassy = [room for room in gassy if _add_gas(draft, rng, mix, room)]
    clear = [room for room in rooms if room not in gassy]
    _place_props(draft, rng, mix, clear, monsters)


def _tiles_for_props(draft: FloorDraft, monsters: TileSet) -> TileSet:
    """Plain floor where a prop cuts no way, and leaves the way round each trap open."""
    crowded = (draft.taken - monsters).grown() | draft.terrain_tiles
    return draft.safe_to_block() - crowded


def _place_props(
    draft: FloorDraft,
    rng: DeterministicRNG,
    mix: FloorMix,
    rooms: list[DraftRoom],
    monsters: TileSet,
) -> None:
    """Beside terrain that it reacts with, or else near monsters. Never for mere show."""
    rooms = [room for room in rooms if rng.chance(mix.prop_rooms / 100)]
    if not rooms or not (table := mix.props):
        return
    free, near_monsters = _tiles_for_props(draft, monsters), monsters.grown()
    pairs = _props_by_terrain(draft, table.entries)
    for room in rooms:
        if not (space := free & room.ground):
            continue
        if pair := next((pair for pair in pairs if pair[0].overlaps(space)), None):
            edge, terrain, props = pair
            name, spots = rng.choice(props), space & edge
            reason = f"at the edge of the {draft.content.terrain[terrain].name.lower()}"
        elif monsters.overlaps(room.ground):
            name, spots, reason = table.roll(rng), space, "near the room's monsters"
        else:
            spots = space & draft.passages.neighbours().grown().grown()
            name, reason = table.roll(rng), "near a way in, for whoever is chased through it"
        if spots:
            at = rng.choice(spots & near_monsters or spots & near_monsters.neighbours() or spots)
            draft.place(Prop(at, name), f"Stood {a(draft.content.props[name].name)} {reason}.")
            free -= draft.grid.tile(at).grown()


def _props_by_terrain(
    draft: FloorDraft, allowed: Sequence[str]
) -> list[tuple[TileSet, str, list[str]]]:
    """For each terrain whose features ask for props: the tiles at its edge, its id, and those."""
    return [
        (tiles.neighbours(), terrain, props)
        for terrain, tiles in draft.terrain.items()
        if (props := [name for name in _props_for(draft.content, terrain) if name in allowed])
    ]


@lru_cache(maxsize=256)
def _props_for(content: Content, terrain: str) -> list[str]:
    features = content.terrain_features.values()
    return sorted({name for each in features if each.terrain == terrain for name in each.props})


def _add_gas(draft: FloorDraft, rng: DeterministicRNG, mix: FloorMix, room: DraftRoom) -> bool:
    """A pocket, back from the ways in. None goes near terrain that might set it off."""
    known, about = draft.content.terrain, room.ground.grown()
    could_ignite = any(
        known[n].damage and tiles.overlaps(about) for n, tiles in draft.terrain.items()
    )
    back = room.ground - draft.passages.grown().grown()
    if could_ignite or not (gases := mix.gases) or not (at := draft.free_tile(rng, back)):
        return False
    gas = Gas(at, gases.roll(rng), max(1, int(len(room.ground) * _GAS_COVER)))
    draft.place(gas, f"Let {draft.content.clouds[gas.id].name} gather in room {room.index}.")
    return True


def _add_swimmers(
    draft: FloorDraft, rng: DeterministicRNG, rooms: list[DraftRoom], monsters: TileSet
) -> None:
    recipe, known = draft.recipe, draft.content.terrain
    waters = [tiles for name, tiles in draft.terrain.items() if known[name].swimmable]
    swimmers = _swimmers(draft.content, recipe.game, recipe.tier, recipe.monsters.pool)
    kinds = [kind for kind in swimmers if kind.id != draft.request.goal_monster]
    if not waters or not kinds or not monsters or not recipe.monsters.crowding:
        return
    deep_water = draft.grid.union(waters)
    for room in (room for room in rooms if room.ground.neighbours().overlaps(deep_water)):
        box = draft.grid.box(room.box)
        others = draft.grid.union(draft.grid.box(r.box) for r in draft.rooms if r is not room)
        pool_tiles = ((room.ground.neighbours() & deep_water).flood(deep_water) & box) - others
        has_space = room.role in (None, "enemies") and len(monsters & box) < MOST_IN_A_ROOM
        if not has_space or len(pool_tiles) < _SMALLEST_POOL or not rng.chance(_LURKER_CHANCE):
            continue
        if at := draft.free_tile(rng, pool_tiles.shrunk(), pool_tiles):
            kind = rng.choice(kinds)
            lurker = Monster(at, kind.id, tier_on_floor(draft, kind), False, "guard")
            draft.place(lurker, f"Left {a(kind.name)} lurking in room {room.index}.")


@lru_cache(maxsize=64)
def _swimmers(content: Content, game: Game, tier: int, pool: tuple[str, ...]) -> list[MonsterDef]:
    """Those of the recipe's pool, or else of the tier, or else of the tier before."""
    every = [
        m for _, m in sorted(content.monsters.items()) if m.bonuses.get("swims") and not m.boss
    ]
    if pool:
        return [kind for kind in every if kind.id in pool]
    common = [kind for kind in every if game in kind.games and not kind.unique]
    own, earlier = ([kind for kind in common if kind.tier == n] for n in (tier, tier - 1))
    return own or earlier


def _set_lesson(draft: FloorDraft, rng: DeterministicRNG, rooms: list[DraftRoom]) -> DraftRoom:
    """Give the nearest room that has space to one weak sleeper and a prop. Return that room."""
    walk = draft.distances_from(draft.entry or (0, 0))
    unlocked = (room for room in rooms if room not in draft.locked_rooms)
    for room in sorted(unlocked, key=lambda room: walk.steps_to(room.ground) or 0):
        occupants = [monster for monster in draft.all(Monster) if monster.at in room.ground]
        vacated = draft.grid.tiles(monster.at for monster in occupants)
        if not any(monster.boss for monster in occupants) and (
            places := _lesson_places(draft, rng, room, vacated)
        ):
            draft.things = [thing for thing in draft.things if thing not in occupants]
            draft.taken -= vacated
            kinds = monster_table(draft.content, draft.recipe).entries
            kind = min(kinds, key=lambda kind: (kind.level, "flying" in kind.bonuses))
            prop = draft.content.props[rng.choice(draft.recipe.terrain.lesson_props)]
            sleeper = Monster(places[1], kind.id, tier_on_floor(draft, kind), kind.boss, "asleep")
            draft.place(sleeper, f"Gave room {room.index} to one sleeping {kind.name}.")
            why = f"Stood {a(prop.name)} beside the sleeper, as a first lesson in using a room."
            draft.place(Prop(places[0], prop.id), why)
            return room
    raise Retry("no room has space for a sleeper beside a prop")


def _lesson_places(
    draft: FloorDraft, rng: DeterministicRNG, room: DraftRoom, vacated: TileSet
) -> tuple[Pos, Pos] | None:
    """For the prop and the sleeper: in a row with a free tile, from which it can be shoved."""
    free = room.ground - (draft.taken - vacated)
    space = _tiles_for_props(draft, vacated) & room.ground
    back = space - draft.passages.grown().grown()
    dry = free - draft.terrain_tiles - draft.passages.grown()
    for spots in (back, space):
        for way in rng.shuffled(DIRECTIONS):
            if in_a_row := spots & dry.shifted(-way[0], -way[1]) & free.shifted(*way):
                at = rng.choice(in_a_row)
                return at, step(at, way)
    return None
