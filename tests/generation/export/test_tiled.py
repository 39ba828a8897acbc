import os
import shutil
import subprocess

import pytest
import pytiled_parser
from PIL import Image

from generation.export.picture.symbols import LAVA
from tests.generation.export.scenes import GUARDED, files, floor_of


def written(floor, folder):
    for name, data in files(floor, "tiled").items():
        (folder / name).write_bytes(data)
    return folder / "map.tmj"


@pytest.mark.parametrize(("game", "depth"), [("crawl", 11), ("realm", 0), ("realm", 3)])
def test_an_independent_reader_gets_the_floor_back(game, depth, tmp_path):
    floor = floor_of(game, depth)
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


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
def test_tiled_itself_draws_it(tmp_path):
    command = ["tmxrasterizer", written(GUARDED, tmp_path), tmp_path / "drawn.png"]
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, env=environment, check=True, capture_output=True)
    image = Image.open(tmp_path / "drawn.png").convert("RGB")
    wall, ground, lava = (
        image.getpixel((x * 32 + 8, y * 32 + 8)) for x, y in ((0, 0), (2, 1), (7, 3))
    )
    assert image.size == (320, 192)
    assert max(wall) < 128 < min(ground)
    assert bytes(lava).hex() == LAVA[1:]
