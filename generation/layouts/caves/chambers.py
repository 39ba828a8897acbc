"""Shares the rock out among the chambers, and hollows them by a cellular rule."""

from math import sqrt

from generation.layouts.cellular import disc, scatter, smoothed
from generation.model.geometry import DIRECTIONS, Box, Pos
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.words import counted

_CLOSEST = 4
"""The tiles between two centres, which leave each a square of nine in its own ring of wall."""
_SPREADS = (0.55, 0.7, 0.8, 0.9, 1.0, 1.35)
"""How far a chamber keeps others off, against the mean. So a few are much larger."""
_SMOOTHINGS = 3
_ROCK_SAMPLES = 4
_OPEN_IN_SMALL, _OPEN_IN_LARGE = 0.63, 0.56
_LARGE_TERRITORY = 400


def hollow_chambers(draft: FloorDraft, rng: DeterministicRNG) -> None:
    grid, rock = draft.grid, draft.grid.everything - draft.footprints
    centres = _scatter_centres(draft, rng, rock)
    centre_tiles = grid.tiles(at for at, _ in centres)
    territories = _grow_territories(rng, centres, rock)
    insides = [tiles - (tiles.inverse().grown() | grid.interior.inverse()) for tiles in territories]
    # Bites out of the edge keep the caves from running straight along it.
    bites = scatter(rng, grid.interior.inverse(), 0.22).grown()
    allowed = grid.union(insides) - (bites.neighbours() if min(draft.recipe.size) > 24 else bites)
    large = allowed & grid.union(tiles for tiles in insides if len(tiles) > _LARGE_TERRITORY)
    more = min(draft.failures, 8) / 50 + (draft.recipe.caves.openness - 50) / 400
    caves = scatter(rng, allowed - large, min(_OPEN_IN_SMALL + more, 0.95))
    caves |= scatter(rng, large, _OPEN_IN_LARGE + more)
    # Rock that shows on every side of a seam would wear each chamber down to a round blob.
    seams = scatter(rng, grid.interior - allowed, 0.4)
    cores = centre_tiles.grown()
    draft.preview(f"Marked {counted(len(centres), 'chamber')}, and filled each with noise.", caves)
    for done in range(1, _SMOOTHINGS + 1):
        caves = (smoothed(caves | seams) & allowed) | cores
        seams = seams if done == 1 else grid.empty
        draft.preview(f"Smoothed the noise: a tile follows most of those round it ({done}).", caves)
    caves = _roughen(rng, caves, allowed, centre_tiles)
    for (centre, _), territory in zip(centres, territories, strict=True):
        _add_chamber(draft, grid.tile(centre).flood(caves), territory)


def _scatter_centres(
    draft: FloorDraft, rng: DeterministicRNG, rock: TileSet
) -> list[tuple[Pos, int]]:
    """Each with the radius that it keeps clear. They come closer as the rock fills up."""
    grid, count = draft.grid, draft.room_count - len(draft.rooms)
    side = _CLOSEST + 1
    possible = rock.corners_of(side, side).shifted(side // 2, side // 2)
    roomy = possible & possible.shrunk().shrunk()
    spacing = sqrt(len(rock) / count)
    centres: list[tuple[Pos, int]] = []
    while len(centres) < count and possible:
        if not roomy:
            spacing *= 0.75
            roomy = possible - grid.union(disc(grid, at, int(spacing)) for at, _ in centres)
            continue
        centre, radius = rng.choice(roomy), int(spacing * rng.choice(_SPREADS))
        possible -= grid.box(Box(*centre, 1, 1).grown(_CLOSEST))
        roomy = (roomy & possible) - disc(grid, centre, radius)
        centres.append((centre, radius))
    if len(centres) < draft.fewest_rooms - len(draft.rooms):
        raise Retry(f"the rock holds only {len(centres)} of {count} chambers")
    return centres


def _grow_territories(
    rng: DeterministicRNG, centres: list[tuple[Pos, int]], rock: TileSet
) -> list[TileSet]:
    """They spread from the centres, unevenly, until they meet."""
    grid = rock.grid
    territories = [grid.box(Box(*at, 1, 1).grown(_CLOSEST // 2)) for at, _ in centres]
    free = rock - grid.union(territories)
    for index, (centre, radius) in enumerate(centres):
        territories[index] |= disc(grid, centre, radius // 2) & free
        free -= territories[index]
    soft = [scatter(rng, rock, 0.7) for _ in range(_ROCK_SAMPLES)]
    growing, turn = list(range(len(centres))), 0
    while growing:
        yielding, still_growing = soft[turn % _ROCK_SAMPLES], []
        for index in growing:
            gained = territories[index].neighbours() & free
            if gained:
                gained |= gained.grown() & free & yielding
                territories[index] |= gained
                free -= gained
                still_growing.append(index)
        growing, turn = still_growing, turn + 1
    return territories


def _roughen(
    rng: DeterministicRNG, caves: TileSet, allowed: TileSet, centre_tiles: TileSet
) -> TileSet:
    """Break each straight stretch of wall, with a hollow where rock allows and else a spur."""
    for dx, dy in DIRECTIONS:
        for _ in range(2):
            edge = caves - caves.shifted(-dx, -dy)
            three = edge & edge.shifted(dy, dx) & edge.shifted(-dy, -dx)
            breaks = scatter(rng, three & three.shifted(dy, dx) & three.shifted(-dy, -dx), 0.5)
            hollows = breaks.shifted(dx, dy) & allowed
            deep = caves & caves.shifted(dy, dx) & caves.shifted(-dy, -dx)
            spurs = (breaks - hollows.shifted(-dx, -dy) - centre_tiles) & deep.shifted(dx, dy)
            caves = (caves | hollows) - spurs
    return caves


def _add_chamber(draft: FloorDraft, ground: TileSet, territory: TileSet) -> None:
    room = draft.dig_room(ground)
    draft.territories[room.index] = territory
    text = f"Took the hollow round one centre as chamber {room.index}, of {len(ground)} tiles."
    draft.note(text, ground, (room.index,))


def territory_of(draft: FloorDraft, room: DraftRoom) -> TileSet:
    """The rock that a room's tunnels may pass through. A vault has only its entrances."""
    return draft.territories.get(room.index, room.openings)
