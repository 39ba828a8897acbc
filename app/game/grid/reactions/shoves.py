"""Where a shoved creature or prop ends up. Play and the preview both ask here."""

from typing import Literal, NamedTuple

from app.game.grid.reactions.chain import Frame, set_off
from app.game.grid.reactions.surroundings import Surroundings
from generation.model.geometry import Direction, Pos, heading, step
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.tiles import TileSet

PropMove = Literal["shove", "tip"]
PROP_MOVES: tuple[PropMove, ...] = ("shove", "tip")
_ROLL = 4


class Slide(NamedTuple):
    tiles: list[Pos]
    """Those that it crosses, and last the one where it stops."""
    obstacle: Pos | None


def slide(
    start: Pos, way: Direction, distance: int, free: TileSet, slippery: TileSet, stops: TileSet
) -> Slide:
    """It goes `distance` tiles, and on for as long as it is on `slippery` ones."""
    tiles, at = list[Pos](), start
    while len(tiles) < distance or (tiles and at in slippery):
        if (at := step(at, way)) not in free:
            return Slide(tiles, at)
        tiles.append(at)
        if at in stops:
            break
    return Slide(tiles, None)


def shove_path(
    start: Pos, origin: Pos, distance: int, free: TileSet, slippery: TileSet, stops: TileSet
) -> Slide:
    """Straight away from `origin`. Below 0 it is a pull, which turns to keep heading for it."""
    if distance >= 0:
        return slide(start, heading(origin, start), distance, free, slippery, stops)
    tiles, at = list[Pos](), start
    while (len(tiles) < -distance or at in slippery) and not (tiles and at in stops):
        if at == origin or (at := step(at, heading(at, origin))) not in free:
            break
        tiles.append(at)
    return Slide(tiles, None)


def move_prop(
    place: Surroundings, at: Pos, way: Direction, how: PropMove, bodies: TileSet
) -> tuple[list[Pos], Frame]:
    """Its path, and what follows. It breaks if it is tipped, or rolls into something."""
    grid, layers = place.grid, place.layers()
    stairs = grid.union(
        tiles for kind, tiles in layers if kind.id in (STAIRS_UP_ID, STAIRS_DOWN_ID)
    )
    room = place.air() - place.barred - place.kept - stairs
    gaps = grid.union(tiles for kind, tiles in layers if not kind.walkable)
    slippery = grid.union(tiles for kind, tiles in layers if kind.slippery)
    if how == "tip":
        path, breaks = slide(at, way, 1, room, grid.empty, gaps).tiles, True
    else:
        path, obstacle = slide(at, way, _ROLL, room - bodies, slippery, gaps)
        breaks = obstacle is not None
    moved, end = place.copy(), path[-1] if path else at
    moved.props[end] = moved.props.pop(at)
    if moved.terrain_at(end).falls:
        del moved.props[end]
        return path, Frame(moved, [])
    after, steps = set_off(moved, ["hit"] if breaks else [], grid.tile(end))
    if breaks or end in gaps:
        after.props.pop(end, None)
    return path, Frame(after, steps)
