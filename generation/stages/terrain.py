"""The `terrain` stage: a mood, a lake or river across rooms, features within them, and darkness.

What is laid comes from `[terrain_features]` and `[terrain_mixes]`. It never retries.
"""

from math import ceil

from generation.content.terrain_settings import FeatureDef
from generation.model.geometry import manhattan
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.stages.terrain_laying import is_obstacle, lay_feature
from generation.stages.terrain_mix import FloorMix, mix_of
from generation.stages.terrain_shapes import OUTLINES, blob, meander
from generation.words import a, listed

_TRIES_FOR_A_ROOM = 8
_TILES_FOR_A_FEATURE = 90
"""A larger room gets one more feature for each this many tiles."""
_PATCH_COVER = 25


@register_stage("terrain")
def add_terrain(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Only plain rooms get any, and every way through a room stays open."""
    mix = _choose_mood(draft, rng)
    if not draft.plain_rooms:
        return
    for name, count in sorted(draft.recipe.terrain.pools.items()):
        for _ in range(count):
            for room in rng.shuffled(draft.plain_rooms):
                if lay_patch(draft, rng, name, room):
                    break
    if len(draft.plain_rooms) > 1 and (large := mix.large_features):
        for _ in range(max(1, round(draft.scale))):
            if rng.below(100) < mix.large_chance:
                _lay_across_rooms(draft, rng, draft.content.terrain_features[large.roll(rng)])
    _lay_in_rooms(draft, rng, mix)
    for room in draft.plain_rooms:
        if rng.chance(mix.dark_rooms / 100):
            room.dark = True
            draft.note(f"Put out the lights in room {room.index}.", room.ground, (room.index,))


def lay_patch(
    draft: FloorDraft, rng: DeterministicRNG, terrain_id: str, room: DraftRoom
) -> TileSet:
    """A small patch of one terrain. Return its tiles, which are none if it did not fit."""
    name = f"patch of {draft.content.terrain[terrain_id].name.lower()}"
    patch = FeatureDef(id=terrain_id, name=name, terrain=terrain_id, cover=_PATCH_COVER)
    return _lay_in_room(draft, rng, patch, room, _bare(draft))


def _bare(draft: FloorDraft) -> TileSet:
    """The plain floor, less what lies beside terrain that does damage, and might set it off."""
    bare, known = draft.ground - draft.secrets, draft.content.terrain
    for name, tiles in draft.terrain.items():
        bare -= tiles | tiles.neighbours() if known[name].damage else tiles
    return bare


def _choose_mood(draft: FloorDraft, rng: DeterministicRNG) -> FloorMix:
    mix, draft.mood = mix_of(draft), draft.recipe.terrain.mood
    if not draft.mood and rng.below(100) < mix.mood_chance and (moods := mix.moods):
        draft.mood = moods.roll(rng)
    if not draft.mood:
        return mix
    draft.note(f"Gave the floor a mood: {draft.content.moods[draft.mood].name}.")
    return mix_of(draft)


def _lay_in_rooms(draft: FloorDraft, rng: DeterministicRNG, mix: FloorMix) -> None:
    """Rooms that already have some terrain count towards the share that is asked for."""
    if not (table := mix.features):
        return
    bare, features = _bare(draft), draft.content.terrain_features
    near_terrain = draft.terrain_tiles
    near_terrain |= (near_terrain - draft.ground).neighbours()
    empty = [room for room in draft.plain_rooms if not room.ground.overlaps(near_terrain)]
    spared = len(draft.plain_rooms) - ceil(len(draft.plain_rooms) * mix.feature_rooms / 100)
    missing = len(empty) - spared
    for room in rng.shuffled(empty):
        if missing <= 0:
            break
        left = wanted = 1 + len(room.ground) // _TILES_FOR_A_FEATURE
        for _ in range(wanted * _TRIES_FOR_A_ROOM):
            if laid := _lay_in_room(draft, rng, features[table.roll(rng)], room, bare):
                bare -= laid
                if not (left := left - 1):
                    break
        missing -= left < wanted


def _lay_in_room(
    draft: FloorDraft, rng: DeterministicRNG, feature: FeatureDef, room: DraftRoom, bare: TileSet
) -> TileSet:
    if feature.shape == "pillars":
        laid = _replace_pillars(draft, feature, room, bare)
    else:
        outline = OUTLINES[feature.shape](rng, room, feature.cover)
        laid = lay_feature(draft, rng, feature, outline, room, bare)
    if laid and draft.trace:
        draft.note(f"Laid {a(feature.name)} in room {room.index}.", laid, (room.index,))
    return laid


def _replace_pillars(
    draft: FloorDraft, feature: FeatureDef, room: DraftRoom, bare: TileSet
) -> TileSet:
    """Only walls that have this room on every open side, so that breaking one opens no new way."""
    known, ground = draft.content.terrain, room.ground
    others = (draft.ground - ground) | draft.terrain_tiles
    pillars = (ground.flanked() & draft.grid.box(room.box)) - ground - others.grown()
    if not pillars or known[feature.terrain].walkable:
        return draft.grid.empty
    draft.lay_terrain(known[feature.terrain], pillars)
    if feature.fringe and not is_obstacle(known[feature.fringe]):
        fallen = pillars.shifted(0, 1) & ground & bare
        draft.lay_terrain(known[feature.fringe], fallen)
        return pillars | fallen
    return pillars


def _lay_across_rooms(draft: FloorDraft, rng: DeterministicRNG, feature: FeatureDef) -> None:
    """A stream becomes a river, and any other shape a lake. The walls between rooms stay."""
    rooms = [rng.choice(draft.plain_rooms)]
    for _ in range(min(2, len(draft.plain_rooms) - 1)):
        here = rooms[-1].box.centre
        others = (room for room in draft.plain_rooms if room not in rooms)
        rooms.append(min(others, key=lambda room: manhattan(room.box.centre, here)))
    outline = _river(draft, rng, rooms, feature) if feature.shape == "stream" else None
    outline = outline or _lake(draft, rng, rooms[0], rooms[1], feature.cover)
    bare, laid, crossed = _bare(draft), draft.grid.empty, []
    for room in draft.plain_rooms:
        if room.ground.overlaps(outline) and (
            tiles := lay_feature(draft, rng, feature, outline, room, bare)
        ):
            laid |= tiles
            crossed.append(room.index)
    if not crossed:
        return
    if not is_obstacle(terrain := draft.content.terrain[feature.terrain]):
        in_passages = outline & draft.passages & bare
        draft.lay_terrain(terrain, in_passages)
        laid |= in_passages
    where = f"room{'s' * (len(crossed) > 1)} {listed(map(str, crossed))}"
    draft.note(f"Laid {a(feature.name)} across {where}, leaving every way open.", laid, crossed)


def _river(
    draft: FloorDraft, rng: DeterministicRNG, rooms: list[DraftRoom], feature: FeatureDef
) -> TileSet:
    """Through the middle of each room, and on out of the first and the last."""
    stops = [room.box.centre for room in rooms]
    source, mouth = (
        (x + (x - inner_x) // 2, y + (y - inner_y) // 2)
        for (x, y), (inner_x, inner_y) in ((stops[0], stops[1]), (stops[-1], stops[-2]))
    )
    return meander(draft.grid, rng, [source, *stops, mouth], feature.cover)


def _lake(
    draft: FloorDraft, rng: DeterministicRNG, one: DraftRoom, other: DraftRoom, cover: int
) -> TileSet:
    """It lies between the two rooms, and reaches into both."""
    (x, y), (far_x, far_y) = one.box.centre, other.box.centre
    area = (len(one.ground) + len(other.ground)) * cover // 100
    centres = (((x * n + far_x * (6 - n)) // 6, (y * n + far_y * (6 - n)) // 6) for n in (1, 3, 5))
    return draft.grid.union(blob(draft.grid, rng, centre, area) for centre in centres)
