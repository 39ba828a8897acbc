"""Any terrain is exported from its definition, on a floor of any size."""

import base64
import io
import json
from itertools import combinations

import pytest
from msgspec import structs
from PIL import Image, ImageChops, ImageStat

from generation.content.terrain import TerrainDef
from generation.export import png
from generation.export.picture.pages import page_of
from generation.export.picture.primitives import Circle, Picture, Shapes, Text, placed
from generation.export.picture.terrain import terrain_styles
from generation.export.picture.things import link_letters
from generation.export.request import ExportRequest
from generation.generator import load_sources
from generation.model.floor import Room
from generation.model.geometry import Box
from generation.model.text_map import draw
from generation.model.things import Gas, Key, Monster, Prop
from tests.generation.export.scenes import (
    enclosed,
    exported,
    shipped_sources,
    terrain_floor,
    walls_of,
    words_in,
)

MOD = """
[terrain.slime]
name = "Glowing <slime>"
glyph = "s"
light = 3
background = "#208020"

[terrain.fog]
name = "Fog"
glyph = "F"
blocks_sight = true
"""
MODDED = """
    #######
    #<.ss.#
    #.F.W.#
    ###C###
    #.....#
    #######
"""


@pytest.fixture
def modded(tmp_path):
    (tmp_path / "mod.toml").write_text(MOD)
    sources = load_sources(content=[tmp_path])
    return terrain_floor(MODDED, sources.content), sources


def test_no_two_terrains_look_alike_in_greyscale_even_with_many_of_one_colour():
    clones = [TerrainDef(id=f"clone{n}", name="Clone", glyph="q") for n in range(8)]
    styles = terrain_styles(shipped_sources().content, clones)
    swatches = {
        id: png.rasterise(Picture(1, 1, placed(style.swatch(), (0.5, 0.5))), 32).convert("L")
        for id, style in styles.items()
    }
    assert len(swatches) >= 13 + len(clones)
    for one, other in combinations(swatches, 2):
        difference = ImageChops.difference(swatches[one], swatches[other])
        assert ImageStat.Stat(difference).extrema[0][1] > 60, (one, other)


def test_the_key_names_just_the_terrains_that_are_there(modded):
    floor, sources = modded
    words = set(words_in(exported(floor, "svg", sources=sources)))
    assert {"Glowing <slime>", "Fog", "Deep water", "Cracked wall"} <= words
    assert not {"Ice", "Wall", "Floor"} & words


def test_a_terrain_whose_mod_is_gone_is_still_drawn(modded):
    assert "Slime" in words_in(exported(modded[0], "svg"))
    tiles = json.loads(exported(modded[0], "tiled"))["tilesets"][0]["tiles"]
    assert "slime" in [tile["type"] for tile in tiles]


def test_the_players_do_not_see_what_lies_behind_a_breakable_wall():
    def drawn(last_row):
        floor = terrain_floor(f"#####\n#<.w#\n##C##\n{last_row}\n#####")
        return exported(floor, "svg", player=True)

    assert drawn("#.i.#") == drawn("#####")
    assert {"Cracked wall", "Shallow water"} <= set(words_in(drawn("#.i.#")))


def test_tabletop_walls_and_lights_follow_the_definitions(modded):
    floor, sources = modded
    document = json.loads(exported(floor, "uvtt", sources=sources))
    rooms = {(x, y) for x in range(1, 6) for y in (1, 2, 4)}
    assert enclosed(walls_of(document), 7, 6) == rooms
    assert enclosed(walls_of(document, "objects_line_of_sight"), 7, 6) == {(2, 2)}
    [light] = document["lights"]
    assert (light["position"], light["range"]) == ({"x": 3.5, "y": 1.5}, 4)
    red, green, blue = bytes.fromhex(light["color"][2:])
    assert green > max(red, blue)


def test_a_tiled_map_gives_every_tile_its_terrain(modded):
    floor, sources = modded
    document = json.loads(exported(floor, "tiled", sources=sources))
    tiles = document["tilesets"][0]["tiles"]
    found = [tiles[gid - 1]["properties"][0]["value"] for gid in document["layers"][0]["data"]]
    assert found == [floor.terrain.id_at(at) for at in Box(0, 0, 7, 6).tiles()]


def test_rooms_are_noted_by_their_own_numbers_names_text_and_tiles():
    box, corner = Box(1, 1, 5, 2), ((4, 1), (5, 1))
    rest = tuple(at for at in box.tiles() if at not in corner)
    floor = structs.replace(
        terrain_floor("#######\n#<....#\n#.....#\n#######"),
        name="The Wet Stair",
        mood="flooded",
        rooms=(
            Room(box, box, None, number=2, name="Hall", text="It\ndrips.", tiles=rest),
            Room(Box(4, 1, 2, 1), box, None, number=1, name="Nook"),
        ),
        things=(Monster((4, 1), "ghoul", 2, False),),
    )
    words = words_in(exported(floor, "svg"))
    assert words[:2] == ["The Wet Stair", "Dungeon, flooded · seed scene"]
    assert words[-4:] == ["1. Nook", "Ghoul, asleep.", "2. Hall", "It drips."]
    outline = json.loads(exported(floor, "tiled"))["layers"][2]["objects"][0]["polygon"]
    corners = [(point["x"] // 32, point["y"] // 32) for point in outline]
    assert corners == [(0, 0), (3, 0), (3, 1), (5, 1), (5, 2), (0, 2)]


def hall(width, height):
    inside = ["<" + "." * (width - 3), *["w" * (width - 2)] * 2]
    rock = ["#" * width] * (height - 4)
    return terrain_floor("\n".join(["#" * width, *(f"#{row}#" for row in inside), *rock]))


@pytest.mark.parametrize("size", [(128, 128), (16, 128), (128, 16), (16, 16)])
def test_a_floor_of_any_shape_fits_a_page(size):
    page = page_of(hall(*size), ExportRequest(shipped_sources(), "map"))
    assert page.height / page.width < 1.5
    assert page.tile_size * size[0] <= page.width


def test_a_large_floor_s_many_rooms_and_locks_fit_its_page_and_are_told_apart():
    boxes = [Box(x, 1, 1, 3) for x in range(2, 122)]
    floor = structs.replace(
        hall(128, 128),
        rooms=tuple(Room(box, box, None, text="Water drips. " * 6) for box in boxes),
        things=tuple(Key((box.x, 1), f"lock{box.x}") for box in boxes),
    )
    page = page_of(floor, ExportRequest(shipped_sources(), "map"))
    assert page.height / page.width < 1.7
    assert len(set(link_letters(floor).values())) == len(boxes)


def test_the_largest_floor_s_tabletop_image_stays_loadable():
    document = json.loads(exported(hall(128, 16), "uvtt"))
    image = Image.open(io.BytesIO(base64.b64decode(document["image"])))
    assert (image.size, document["resolution"]["pixels_per_grid"]) == ((6400, 800), 50)


def test_a_tall_picture_has_no_seam_where_it_is_drawn_in_parts():
    marks = [
        Shapes([[(0.2, 0.2), (1.8, 0.2), (1.8, 1.8), (0.2, 1.8)]], "#ff0000"),
        Circle((1, 1), 0.5, "#0000ff"),
        Text((0.5, 1.25), "g", 1),
    ]
    alone = png.rasterise(Picture(2, 2, marks), 32)
    tall = png.rasterise(Picture(2, 40, placed(marks, (0, 31))), 32)
    difference = ImageChops.difference(alone, tall.crop((0, 31 * 32, 64, 33 * 32)))
    assert max(ImageStat.Stat(difference).mean) < 2


def test_a_floor_in_any_palette_or_in_none_is_drawn():
    sources = shipped_sources()
    floor, palettes = hall(8, 6), [*sources.content.palettes, "unknown"]
    drawn = {exported(structs.replace(floor, theme=theme), "svg") for theme in palettes}
    assert len(drawn) == len(palettes)


def furnished():
    floor = terrain_floor("####### #<....# #.....# #######")
    room = Room(Box(1, 1, 5, 2), Box(0, 0, 7, 4), None, text="A store.", dark=True)
    placed = (Prop((2, 1), "powder_barrel"), Prop((2, 2), "brazier"), Gas((5, 1), "firedamp", 3))
    return structs.replace(floor, rooms=(room,), things=placed, mood="gassy")


@pytest.mark.parametrize("player", [False, True])
def test_a_picture_has_props_gas_and_darkness_in_its_key(player):
    words = words_in(exported(furnished(), "svg", player))
    assert {"Barrel of powder", "Brazier", "Firedamp", "Dark room"} <= set(words)


def test_tiled_says_that_a_prop_blocks_and_how_much_gas_there_is():
    layers = {
        layer["name"]: layer for layer in json.loads(exported(furnished(), "tiled"))["layers"]
    }
    barrel, _, gas, room = (
        {each["name"]: each["value"] for each in found["properties"]}
        for found in layers["things"]["objects"] + layers["rooms"]["objects"]
    )
    assert (barrel["blocks"], gas["volume"], room["dark"]) == (True, 3, True)


def test_a_dark_room_has_no_light_on_a_tabletop():
    assert json.loads(exported(furnished(), "uvtt"))["lights"] == []


def test_the_text_names_each_prop_and_gas_the_mood_and_the_dark_rooms():
    text = draw(furnished(), "")
    assert "#<0..?#" in text and "Mood: gassy" in text and "Dark rooms: 5x2 at 1,1" in text
    assert "prop: brazier" in text and "gas: firedamp, filling 3 tiles" in text
