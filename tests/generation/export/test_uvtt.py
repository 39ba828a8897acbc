import base64
import io
import json
import math
from functools import cache
from itertools import pairwise
from random import Random

import pytest
from PIL import Image

from generation.export.outlines import outlines
from generation.model.things import Door, Secret
from tests.app.game.scenes import floor_from
from tests.generation.export.scenes import GUARDED, enclosed, exported, stored_floor, walls_of


@cache
def tabletop(floor):
    return json.loads(exported(floor, "uvtt"))


def tiles_of(floor, solid):
    rows = enumerate(floor.rows)
    return {(x, y) for y, row in rows for x, glyph in enumerate(row) if glyph not in solid}


@pytest.mark.parametrize("seed", range(20))
def test_outlines_enclose_exactly_any_set_of_tiles(seed):
    random = Random(seed)
    tiles = {(x, y) for x in range(9) for y in range(9) if random.random() < 0.55}
    loops = outlines(tiles)
    assert all(loop[0] == loop[-1] for loop in loops)
    assert all(a[0] == b[0] or a[1] == b[1] for loop in loops for a, b in pairwise(loop))
    assert enclosed(loops, 9, 9) == tiles


@pytest.mark.parametrize(("game", "depth"), [("crawl", 11), ("realm", 1)])
def test_walls_enclose_the_floor_and_the_image_lines_up(game, depth):
    floor = stored_floor(game, depth)
    document, size = tabletop(floor), len(floor.rows)
    assert enclosed(walls_of(document), size, size) == tiles_of(floor, "#")
    pixels = document["resolution"]["pixels_per_grid"]
    image = Image.open(io.BytesIO(base64.b64decode(document["image"]))).convert("L")
    assert document["resolution"]["map_size"] == {"x": size, "y": size}
    assert image.size == (size * pixels, size * pixels)
    secrets = {thing.at for thing in floor.things if isinstance(thing, Secret)}
    ground = tiles_of(floor, "#~") - secrets
    for x, y in ground - {thing.at for thing in floor.things} - tiles_of(floor, "#."):
        assert image.getpixel(((x + 0.5) * pixels, (y + 0.5) * pixels)) > 230
        across = [image.getpixel((x * pixels + n, (y + 0.5) * pixels)) for n in range(-2, 3)]
        assert (min(across) < 80) == (floor.glyph_at((x - 1, y)) == "#" or (x - 1, y) in secrets)


def test_each_door_spans_its_passage_from_wall_to_wall():
    floor = stored_floor("crawl", 11)
    document = tabletop(floor)
    doors = [thing for thing in floor.things if isinstance(thing, Door | Secret)]
    for door, portal in zip(doors, document["portals"], strict=True):
        (ax, ay), (bx, by) = ((end["x"], end["y"]) for end in portal["bounds"])
        assert (int(portal["position"]["x"]), int(portal["position"]["y"])) == door.at
        jambs = (
            (2 * ax - (ax + bx) / 2, 2 * ay - (ay + by) / 2),
            (1.5 * bx - ax / 2, 1.5 * by - ay / 2),
        )
        assert [floor.glyph_at((int(x), int(y))) for x, y in jambs] == ["#", "#"]
        assert portal["rotation"] == pytest.approx(math.atan2(by - ay, bx - ax))
        assert portal["closed"]
    lit = [
        (int(light["position"]["x"]), int(light["position"]["y"])) for light in document["lights"]
    ]
    assert len(lit) >= len(floor.rooms)
    assert set(lit) <= tiles_of(floor, "#")


def test_a_secret_door_is_flush_with_the_wall_that_the_players_see():
    assert tabletop(GUARDED)["portals"][1]["bounds"] == [{"x": 4.01, "y": 3}, {"x": 4.01, "y": 4}]


def test_the_overworld_s_walls_enclose_what_can_be_walked():
    world = stored_floor("realm", 0)
    solid = [glyph for glyph, meaning in world.legend.items() if not meaning.walkable]
    loops = walls_of(json.loads(exported(world, "uvtt")))
    assert enclosed(loops, len(world.rows[0]), len(world.rows)) == tiles_of(world, solid)


def test_an_open_door_is_drawn_shut_as_it_is_exported():
    def with_door(glyph):
        return exported(floor_from(f"#####\n#<{glyph}.#\n#####"), "uvtt")

    assert with_door("'") == with_door("+") != with_door(".")
