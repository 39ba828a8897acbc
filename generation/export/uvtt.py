"""Universal VTT: a picture for the players, with the walls, doors and lights that go with it."""

import base64
import json
import math
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from generation.content.model import Content
from generation.export import png
from generation.export.outlines import outlines
from generation.export.picture.overworld import draw_overworld
from generation.export.picture.primitives import Colour, Picture, Point, centre
from generation.export.picture.terrain import glow_colour
from generation.export.picture.things import draw_things
from generation.export.picture.walls import draw_walls_and_ground, print_colours
from generation.export.player_view import as_players_see_it, for_players
from generation.export.regions import discoverable_tiles, passage_runs_north, terrain_layers
from generation.export.request import ExportRequest
from generation.model.floor import WALL, Floor
from generation.model.geometry import EAST, SOUTH, Box, Pos, manhattan, step
from generation.model.things import Door, Secret
from generation.model.tiles import TileSet, grid_of
from generation.realm.model import WALKABLE, Overworld

_PIXELS_PER_TILE = 70
_LONGEST_IMAGE_SIDE = 6400
"""A larger floor gets fewer pixels to a tile: 50 for the largest."""
_DAYLIGHT, _DARKNESS = "ffffffff", "ff404040"
_SECRET_DOOR_OFFSET = 0.49

Json = dict[str, Any]


def files(floor: Floor, request: ExportRequest) -> dict[str, bytes]:
    content, grid = request.sources.content, grid_of(len(floor.rows[0]), len(floor.rows))
    if outdoors := isinstance(floor, Overworld):
        inside, screens = grid.matching(floor.rows, WALKABLE), grid.empty
    else:
        opaque = [layer for layer in terrain_layers(floor, content) if layer[0].blocks_sight]
        inside = grid.union(tiles for terrain, tiles in opaque if not terrain.passable).inverse()
        screens = grid.union(tiles for terrain, tiles in opaque if terrain.passable)
    picture, pixels = tabletop_picture(floor, content), pixels_per_tile(floor)
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point((picture.width, picture.height)),
            "pixels_per_grid": pixels,
        },
        "line_of_sight": _walls_round(inside),
        "objects_line_of_sight": _walls_round(screens),
        "portals": [] if outdoors else list(_portals(floor)),
        "environment": {
            "baked_lighting": False,
            "ambient_light": _DAYLIGHT if outdoors else _DARKNESS,
        },
        "lights": [] if outdoors else list(_lights(floor, content)),
        "image": base64.b64encode(png.encode(picture, pixels)).decode(),
    }
    return {request.name: json.dumps(document).encode() + b"\n"}


def _walls_round(tiles: TileSet) -> list[list[Json]]:
    return [[_point(corner) for corner in loop] for loop in outlines(set(tiles))]


def pixels_per_tile(floor: Floor) -> int:
    return min(_PIXELS_PER_TILE, _LONGEST_IMAGE_SIDE // max(floor.grid.width, floor.grid.height))


def tabletop_picture(floor: Floor, content: Content, grid: bool = True) -> Picture:
    """The players look at it, so a secret door is drawn as wall, and monsters are left to tokens.

    What lies behind a secret door is drawn: the tabletop's own walls hide it until it is found.
    An open door is drawn shut, as it is exported.
    """
    if isinstance(floor, Overworld):
        return draw_overworld(for_players(floor), grid)
    visible = tuple(
        Door(thing.at, "closed") if isinstance(thing, Door) and thing.state == "open" else thing
        for thing in filter(None, map(as_players_see_it, floor.things))
    )
    secrets = [thing.at for thing in floor.things if isinstance(thing, Secret)]
    ground = draw_walls_and_ground(floor, content, as_wall=secrets, grid=grid)
    things, _ = draw_things(replace(floor, things=visible), content, lettered=False)
    return Picture(len(floor.rows[0]), len(floor.rows), [*ground, *things])


def _portals(floor: Floor) -> Iterator[Json]:
    """All are shut, because importers make a window of one that is not."""
    known = discoverable_tiles(floor)
    for thing in floor.things:
        if isinstance(thing, Door | Secret):
            onward = SOUTH if passage_runs_north(floor, thing.at) else EAST
            # A secret door lies flush with the wall, where a recess would give it away.
            sides = (step(thing.at, onward) in known) - (step(thing.at, onward, -1) in known)
            shift = _SECRET_DOOR_OFFSET * sides * isinstance(thing, Secret)
            x, y = (n + way * shift for n, way in zip(centre(thing.at), onward, strict=True))
            across, down = onward[1] / 2, onward[0] / 2
            yield {
                "position": _point((x, y)),
                "bounds": [_point((x - across, y - down)), _point((x + across, y + down))],
                "rotation": 0 if across else round(math.pi / 2, 6),
                "closed": True,
                "freestanding": False,
            }


def _lights(floor: Floor, content: Content) -> Iterator[Json]:
    """One in each lit room, and one on every few tiles of a terrain that gives light."""
    known, colour = discoverable_tiles(floor), print_colours(floor, content).light
    for room in (room for room in floor.rooms if not room.dark):
        lit = room.area(floor.grid) & known
        if candidates := [at for at in lit if floor.glyph_at(at) != WALL]:
            middle = min(candidates, key=lambda at: manhattan(at, room.box.centre))
            yield _light(middle, max(room.box.width, room.box.height, 4), colour)
    for terrain, unlit in terrain_layers(floor, content):
        while terrain.light and unlit:
            at = unlit[0]
            yield _light(at, terrain.light + 1, glow_colour(terrain))
            unlit -= unlit.grid.box(Box(*at, 1, 1).grown(terrain.light))


def _light(at: Pos, reach: int, colour: Colour) -> Json:
    place = {"position": _point(centre(at)), "range": reach}
    return {**place, "intensity": 1, "color": f"ff{colour[1:]}", "shadows": True}


def _point(at: Point) -> Json:
    return {"x": round(at[0], 3), "y": round(at[1], 3)}
