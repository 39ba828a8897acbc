import json
import os
import shutil
import subprocess

import pytest
import pytiled_parser
import pytmx
from msgspec.structs import replace
from PIL import Image

from generation.model.floor import Room
from generation.model.geometry import Box
from tests.generation.export.scenes import (
    AWKWARD_SEEDS,
    GUARDED,
    exported,
    files,
    shown,
    stored_floor,
)

STORED = [("crawl", 11), ("realm", 0), ("realm", 1)]


def written(floor, folder, name="tiled"):
    """The path of the map, which is the first of its files."""
    made = files(floor, name)
    for file, data in made.items():
        (folder / file).write_bytes(data)
    return folder / next(iter(made))


@pytest.mark.parametrize(("game", "depth"), STORED)
def test_an_independent_reader_gets_the_floor_back(game, depth, tmp_path):
    floor = stored_floor(game, depth)
    read = pytiled_parser.parse_map(written(floor, tmp_path))
    terrain, things, _ = read.layers
    cells = zip("".join(floor.rows), (gid for row in terrain.data for gid in row), strict=True)
    pairs = set(cells)
    assert len(pairs) == len({glyph for glyph, _ in pairs}) == len({gid for _, gid in pairs})
    assert read.map_size == (len(floor.rows[0]), len(floor.rows))
    assert (read.properties["seed"], read.properties["depth"]) == ("42", depth)

    def tile(each):
        return each.coordinates.x / 32, each.coordinates.y / 32 - hasattr(each, "gid")

    found = [(each.class_, tile(each)) for each in things.tiled_objects]
    assert found == [(thing.kind, thing.at) for thing in floor.things]
    ids = [each.id for layer in read.layers[1:] for each in layer.tiled_objects]
    assert sorted(ids) == list(range(1, read.next_object_id))
    tileset = read.tilesets[1]
    assert Image.open(tmp_path / tileset.image).size == (tileset.image_width, tileset.image_height)


def test_objects_carry_the_fields_of_the_json(tmp_path):
    things = pytiled_parser.parse_map(written(GUARDED, tmp_path)).layers[1].tiled_objects
    fields = {each.class_: each.properties for each in things}
    assert fields["door"] == {"state": "locked", "lock": "iron"}
    assert fields["chest"] == {"locked": True, "trapped": True, "loot_tier": 1, "items": "lockpick"}


@pytest.mark.parametrize(("game", "depth"), STORED)
def test_pytmx_reads_the_same_map_from_a_tmx(game, depth, tmp_path):
    floor = stored_floor(game, depth)
    read = pytmx.TiledMap(str(written(floor, tmp_path, "tmx")))
    document = json.loads(exported(floor, "tiled"))
    cells = [read.tiledgidmap[gid] for _, _, gid in read.get_layer_by_name("terrain")]
    assert cells == document["layers"][0]["data"]
    assert (read.properties["seed"], read.properties["depth"]) == ("42", depth)
    things = read.get_layer_by_name("things")
    assert [(t.type, (t.x / 32, t.y / 32)) for t in things] == [
        (t.kind, t.at) for t in floor.things
    ]
    assert len(read.get_layer_by_name(document["layers"][2]["name"])) > 1


def test_only_a_tmx_renames_the_properties_that_pytmx_reserves(tmp_path):
    room = Room(Box(1, 1, 2, 2), Box(0, 0, 4, 4), None, id="gate", name="Gate", tiles=((1, 1),))
    floor = replace(GUARDED, name="Cellar", rooms=(room,))
    read = pytmx.TiledMap(str(written(floor, tmp_path, "tmx")))
    assert read.get_object_by_name("ghoul").properties["monster_id"] == "ghoul"
    assert read.get_object_by_name("chest").properties["locked"] is True
    [gate] = read.get_layer_by_name("rooms")
    assert (gate.room_id, gate.room_name, len(gate.points)) == ("gate", "Gate", 4)
    things = pytiled_parser.parse_map(written(floor, tmp_path)).layers[1].tiled_objects
    assert [each.properties["id"] for each in things if each.class_ == "monster"] == ["ghoul"]


@pytest.mark.parametrize("seed", AWKWARD_SEEDS)
def test_a_seed_stays_text_in_a_tmx(seed, tmp_path):
    read = pytmx.TiledMap(str(written(replace(GUARDED, seed=seed), tmp_path, "tmx")))
    assert read.properties["seed"] == shown(seed)


@pytest.mark.parametrize(
    ("game", "depth", "solid"),
    [
        ("crawl", 11, {"wall", "barricade", "cracked wall", "chasm", "crystal"}),
        ("realm", 0, {"water", "mountain"}),
    ],
)
def test_for_godot_walls_collide_and_rectangles_are_areas(game, depth, solid, tmp_path):
    read = pytiled_parser.parse_map(written(stored_floor(game, depth), tmp_path))
    tiles = read.tilesets[1].tiles.values()
    assert {tile.class_ for tile in tiles if (tile.properties or {}).get("collides")} == solid
    shapes = {tile.class_: tile.objects.tiled_objects[0].size for tile in tiles if tile.objects}
    assert shapes == dict.fromkeys(solid, (32, 32))
    objects = [each for layer in read.layers[1:] for each in layer.tiled_objects]
    rectangles = [each for each in objects if not hasattr(each, "gid")]
    assert {each.properties["godot_node_type"] for each in rectangles} == {"area"}


def test_the_tile_ids_of_the_first_release_are_kept():
    tiles = json.loads(exported(GUARDED, "tiled"))["tilesets"][0]["tiles"]
    names = [tile["type"] for tile in tiles]
    assert names[:6] == ["wall", "floor", "lava", "stairs up", "stairs down", "door"]
    assert names.index("decor") == 31


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
@pytest.mark.parametrize("name", ["tiled", "tmx"])
def test_tiled_itself_draws_it(tmp_path, name):
    command = ["tmxrasterizer", written(GUARDED, tmp_path, name), tmp_path / "drawn.png"]
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, env=environment, check=True, capture_output=True)
    image = Image.open(tmp_path / "drawn.png").convert("RGB")
    wall, ground, lava = (
        image.getpixel((x * 32 + 8, y * 32 + 8)) for x, y in ((0, 0), (2, 1), (7, 3))
    )
    assert image.size == (320, 192)
    assert max(wall) < 128 < min(ground)
    assert lava[0] > lava[1] > lava[2]
