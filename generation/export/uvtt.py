"""Universal VTT: a picture for the players, with the walls, doors and lights that go with it."""

import base64
import json
import math
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from generation.export import png
from generation.export.formats import Request
from generation.export.picture.furniture import furnish
from generation.export.picture.marks import Colour, Picture, Point, centre
from generation.export.picture.masonry import Tints, masonry, tints_of
from generation.export.picture.overworld import chart
from generation.export.picture.symbols import LAVA as LAVA_COLOUR
from generation.export.players import for_players, in_plain_sight, known_tiles
from generation.export.tracing import open_tiles, outlines, runs_north
from generation.model.floor import LAVA, Floor
from generation.model.geometry import EAST, SOUTH, Pos, manhattan, step
from generation.model.things import Door, Secret
from generation.realm.model import WALKABLE, Overworld

_PIXELS_A_SQUARE = 70
_DAYLIGHT, _DARKNESS = "ffffffff", "ff404040"
_LAVA_APART = 4
_FLUSH = 0.49

Json = dict[str, Any]


def files(floor: Floor, request: Request) -> dict[str, bytes]:
    tints = tints_of(floor, request.sources.content)
    if outdoors := isinstance(floor, Overworld):
        tiles = set(floor.grid.tiles(floor.grid.glyphs(floor.rows, WALKABLE)))
        picture = chart(for_players(floor))
    else:
        tiles, picture = open_tiles(floor), _picture(floor, tints, request)
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point((picture.width, picture.height)),
            "pixels_per_grid": _PIXELS_A_SQUARE,
        },
        "line_of_sight": [[_point(corner) for corner in loop] for loop in outlines(tiles)],
        "objects_line_of_sight": [],
        "portals": list(_portals(floor)),
        "environment": {
            "baked_lighting": False,
            "ambient_light": _DAYLIGHT if outdoors else _DARKNESS,
        },
        "lights": [] if outdoors else list(_lights(floor, tints)),
        "image": base64.b64encode(png.encode(picture, _PIXELS_A_SQUARE)).decode(),
    }
    return {request.name: json.dumps(document).encode() + b"\n"}


def _picture(floor: Floor, tints: Tints, request: Request) -> Picture:
    """The players look at it, so a secret door is drawn as wall, and monsters are left to tokens.

    What lies behind a secret door is drawn: the tabletop's own walls hide it until it is found.
    """
    seen = replace(floor, things=tuple(filter(None, map(in_plain_sight, floor.things))))
    secrets = {thing.at for thing in floor.things if isinstance(thing, Secret)}
    things, _ = furnish(seen, request.sources.content, tagged=False)
    return Picture(len(floor.rows[0]), len(floor.rows), [*masonry(floor, tints, secrets), *things])


def _portals(floor: Floor) -> Iterator[Json]:
    """All are shut, because importers make a window of one that is not."""
    known = known_tiles(floor)
    for thing in floor.things:
        if isinstance(thing, Door | Secret):
            onward = SOUTH if runs_north(floor, thing.at) else EAST
            # A secret door lies flush with the wall, where a recess would give it away.
            sides = (step(thing.at, onward) in known) - (step(thing.at, onward, -1) in known)
            shift = _FLUSH * sides * isinstance(thing, Secret)
            x, y = (n + way * shift for n, way in zip(centre(thing.at), onward, strict=True))
            across, down = onward[1] / 2, onward[0] / 2
            yield {
                "position": _point((x, y)),
                "bounds": [_point((x - across, y - down)), _point((x + across, y + down))],
                "rotation": 0 if across else round(math.pi / 2, 6),
                "closed": True,
                "freestanding": False,
            }


def _lights(floor: Floor, tints: Tints) -> Iterator[Json]:
    """One in each room, and a glow from every few tiles of lava."""
    known = known_tiles(floor)
    for room in floor.rooms:
        if inside := [at for at in room.box.tiles() if at in known]:
            middle = min(inside, key=lambda at: manhattan(at, room.box.centre))
            yield _light(middle, max(room.box.width, room.box.height, 4), tints.light)
    glowing: list[Pos] = []
    for at in sorted(open_tiles(floor)):
        if floor.glyph_at(at) == LAVA and all(manhattan(at, lit) >= _LAVA_APART for lit in glowing):
            glowing.append(at)
            yield _light(at, 3, LAVA_COLOUR)


def _light(at: Pos, reach: int, colour: Colour) -> Json:
    place = {"position": _point(centre(at)), "range": reach}
    return {**place, "intensity": 1, "color": f"ff{colour[1:]}", "shadows": True}


def _point(at: Point) -> Json:
    return {"x": round(at[0], 3), "y": round(at[1], 3)}
