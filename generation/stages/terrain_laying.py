"""Lays a feature's outline in a room, in such a way that it cuts nothing off."""

from generation.content.terrain import TerrainDef
from generation.content.terrain_settings import FeatureDef
from generation.model.geometry import DIRECTIONS, EAST, NORTH, SOUTH, WEST
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG

_FEWEST_TO_WALK_ON = 12
"""A room keeps this many tiles, and half of what it had, for stairs, chests and fights."""
_LARGEST_SWALLOWED = 3
_LONGEST_BRIDGE = 6


def is_obstacle(terrain: TerrainDef) -> bool:
    """Whether there must always be a way round it."""
    return not terrain.walkable or terrain.fragile or terrain.harmful


def lay_feature(
    draft: FloorDraft,
    rng: DeterministicRNG,
    feature: FeatureDef,
    outline: TileSet,
    room: DraftRoom,
    bare: TileSet,
) -> TileSet:
    """Lay the part of `outline` that is on the room's `bare` tiles. Return the tiles changed."""
    known, nothing = draft.content.terrain, draft.grid.empty
    bare &= room.ground
    if len(tiles := outline & bare) < 2:
        return nothing
    body = known[feature.terrain]
    if not (feature.core or feature.fringe or is_obstacle(body)):
        draft.lay_terrain(body, tiles)
        return tiles
    layers = [(body, tiles)]
    if feature.core:
        layers.append((known[feature.core], outline.shrunk() & tiles))
    if feature.fringe and not is_obstacle(known[feature.fringe]):
        beside = outline.shifted(*rng.choice(DIRECTIONS)) & bare
        layers.insert(0, (known[feature.fringe], beside | tiles))
    if wanted := [area for terrain, area in layers if is_obstacle(terrain)]:
        obstacle = _with_a_way_past(draft, room, wanted[0], bare)
        if not obstacle and is_obstacle(body):
            return nothing
        grown = obstacle - wanted[0]
        layers = [(t, (area | grown) & obstacle if is_obstacle(t) else area) for t, area in layers]
        if obstacle and feature.bridge and known[feature.bridge].walkable:
            gap = draft.grid.union(area for terrain, area in layers if not terrain.walkable)
            layers.append((known[feature.bridge], _bridge(rng, gap, room.ground - obstacle)))
    return _lay_layers(draft, layers)


def _lay_layers(draft: FloorDraft, layers: list[tuple[TerrainDef, TileSet]]) -> TileSet:
    """Later layers cover earlier ones. Nothing will be put on an obstacle that can be walked."""
    changed = draft.grid.empty
    for terrain, area in reversed(layers):
        if showing := area - changed:
            draft.lay_terrain(terrain, showing)
            changed |= showing
            if terrain.walkable and is_obstacle(terrain):
                draft.taken |= showing
    return changed


def _with_a_way_past(
    draft: FloorDraft, room: DraftRoom, obstacle: TileSet, bare: TileSet
) -> TileSet:
    """The obstacle, changed so that the rest of the room stays joined up. It may come to nothing.

    It keeps back from the ways in and from things. It swallows a scrap of floor that it would cut
    off, and is cut through to anything larger.
    """
    ground = room.ground
    kept = ((draft.ground - ground) | draft.taken).grown()
    obstacle -= kept
    obstacle &= obstacle.neighbours()
    footing = ground - draft.fragile - draft.blocked
    fewest = max(_FEWEST_TO_WALK_ON, len(ground) // 2)
    while obstacle:
        firm = footing - obstacle
        if len(firm) < fewest:
            break
        reached = draft.grid.tile(next(iter(firm & kept or firm))).flood(firm)
        if not (apart := firm - reached):
            return obstacle
        if len(apart) <= _LARGEST_SWALLOWED and apart <= bare - kept:
            obstacle |= apart
        elif ford := _shortest_crossing(reached, apart, obstacle):
            obstacle -= ford
        else:
            break
    return draft.grid.empty


def _shortest_crossing(near: TileSet, far: TileSet, obstacle: TileSet) -> TileSet:
    """The fewest tiles of `obstacle` that join the two sides, or none if nothing does."""
    waves, landing, crossing = [], far.neighbours(), near.grid.empty
    for wave in near.waves(obstacle):
        waves.append(wave)
        if wave.overlaps(landing):
            for back in reversed(waves[1:]):
                choices = back & landing
                step = near.grid.tile(choices[len(choices) // 2])
                crossing, landing = crossing | step, step.neighbours()
            break
    return crossing


def _bridge(rng: DeterministicRNG, gap: TileSet, banks: TileSet) -> TileSet:
    """A straight span from bank to bank, with the gap on both its sides. There may be none."""
    for out, back, (dx, dy) in rng.shuffled(((EAST, WEST, SOUTH), (SOUTH, NORTH, EAST))):
        open_air = gap & gap.shifted(dx, dy) & gap.shifted(-dx, -dy)
        spans = banks.rays(out, open_air, _LONGEST_BRIDGE)
        if spans := spans & banks.rays(back, open_air, _LONGEST_BRIDGE):
            plank = gap.grid.tile(rng.choice(spans))
            ends = (plank.rays(way, open_air, _LONGEST_BRIDGE) for way in (out, back))
            return plank | gap.grid.union(ends)
    return gap.grid.empty
