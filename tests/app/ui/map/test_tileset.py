from itertools import product

import pytest
from PIL import ImageFont
from rich.cells import cell_len

from app.ui.look import Look
from app.ui.map.air import under_cloud
from app.ui.map.cell import Cell
from app.ui.map.colour import brightness
from app.ui.map.floor_drawing import draw_air, draw_layers
from app.ui.map.glow import glow_map
from app.ui.map.sprites import ART, ITEMS, art, hero_sprite, item_sprite, prop_sprite
from app.ui.map.tileset import BRIGHTEST, MEMORY, tileset
from generation.content.loader import load_content
from generation.content.terrain import TerrainDef
from generation.model.geometry import DIRECTIONS
from generation.model.tiles import grid_of

PALETTES = load_content().palettes.values()
TERRAIN = load_content().terrain
WALL, FLOOR = TERRAIN["wall"], TERRAIN["floor"]
NOT_STAIRS = [each for id, each in TERRAIN.items() if not id.startswith("stairs")]
SPOTS = list(product(range(12), repeat=2))


@pytest.mark.parametrize("ascii", [False, True])
def test_every_state_of_every_thing_differs_without_colour(ascii):
    look = Look(ascii=ascii, colour=False)
    texts = [art(name, look).text for name in ART]
    assert len(set(texts)) == len(texts)
    assert not set(texts) & {item_sprite(kind).text for kind in ITEMS}
    for palette in PALETTES:
        tiles = tileset(palette, look)
        grounds = [{tiles.terrain(each, at).text for at in SPOTS} for each in TERRAIN.values()]
        assert sum(map(len, grounds)) + len(texts) == len(set(texts).union(*grounds))


@pytest.mark.parametrize("palette", PALETTES, ids=lambda palette: palette.id)
def test_in_the_light_theme_what_can_be_walked_on_is_paler_than_wall_even_in_the_dark(palette):
    tiles, spot = tileset(palette, Look(dark=False)), grid_of(1, 1).everything
    wall = brightness(tiles.terrain(WALL, (0, 0)).bg)
    floor = [[tiles.terrain(FLOOR, (0, 0))]]
    draw_air(floor, spot, {}, spot, load_content(), tiles)
    assert brightness(floor[0][0].bg) > wall + 0.1
    assert brightness(tiles.terrain(TERRAIN["shallow_water"], (0, 0)).bg) > wall


def test_with_256_colours_all_lit_walls_are_one_shade():
    tiles = tileset(next(iter(PALETTES)), Look(truecolor=False))
    assert len({tiles.terrain(WALL, at, light).bg for at in SPOTS for light in (1, BRIGHTEST)}) == 1


def test_memory_differs_from_sight_without_colour():
    for palette, terrain in product(PALETTES, NOT_STAIRS):
        tiles = tileset(palette, Look(colour=False))
        assert tiles.terrain(terrain, (1, 1), MEMORY).text != tiles.terrain(terrain, (1, 1)).text


@pytest.mark.parametrize("look", [Look(), Look(ascii=True), Look(colour=False)])
def test_every_tile_is_two_plain_columns(look):
    texts = {art(name, look).text for name in ART}
    for palette, terrain, at in product(PALETTES, TERRAIN.values(), SPOTS):
        texts.add(tileset(palette, look).terrain(terrain, at).text)
    assert {(len(text), cell_len(text)) for text in texts} == {(2, 2)}


@pytest.mark.parametrize("dark", [True, False])
def test_things_and_walls_stand_out_from_the_floor_in_any_light(dark):
    look = Look(dark=dark)
    for palette, light in product(PALETTES, (MEMORY, 1, BRIGHTEST)):
        tiles = tileset(palette, look)
        floor, wall = (tiles.terrain(each, (1, 1), light) for each in (FLOOR, WALL))
        assert abs(brightness(floor.bg) - brightness(wall.bg)) > 0.08, (palette.id, light)
        for name in ART:
            cell = tiles.put(floor, art(name, look), remembered=not light)
            assert abs(brightness(cell.fg) - brightness(cell.bg)) > 0.15, (palette.id, name)


def test_a_new_terrain_is_drawn_from_its_definition_and_lights_what_is_near():
    slime = TerrainDef(
        id="slime", name="Slime", glyph="s", light=2, background="#00ff00", patterns=("°o",)
    )
    grid = grid_of(5, 1)
    layers = [(FLOOR, grid.box((1, 0, 4, 1))), (slime, grid.tile((0, 0)))]

    def row(look):
        return draw_layers(layers, tileset(next(iter(PALETTES)), look))[0]

    assert row(Look())[0].text == "°o"
    assert row(Look(ascii=True))[0].text == row(Look(colour=False))[0].text == "ss"
    greenness = [cell.bg[1] - cell.bg[0] for cell in row(Look())]
    assert greenness[0] > greenness[1] > greenness[2] > 5 > greenness[3]
    assert set(glow_map(layers)) == {(0, 0), (1, 0), (2, 0)}


def test_in_ascii_the_heros_facing_is_no_sign_of_a_stair_or_a_pit():
    texts = {hero_sprite(way, Look(ascii=True)).text for way in DIRECTIONS}
    assert len(texts) == 4
    assert not set("".join(texts)) & set("<>^")


def test_the_commonest_terminal_font_has_every_glyph_of_terrain_props_and_clouds():
    try:
        font = ImageFont.truetype("DejaVuSansMono.ttf", 17)
    except OSError:
        pytest.skip("DejaVu Sans Mono is not installed")
    content, ground = load_content(), Cell("  ", (0, 0, 0), (0, 0, 0))
    texts = [pattern for terrain in TERRAIN.values() for pattern in terrain.patterns]
    texts += (prop_sprite(prop, Look()).text for prop in content.props.values())
    for cloud, phase in product(content.clouds.values(), range(8)):
        texts.append(under_cloud(ground, cloud, 50, phase, Look(), bare=True).text)
    box = bytes(font.getmask("\N{MODIFIER LETTER DOUBLE PRIME}"))
    assert box == bytes(font.getmask("城"))
    assert {c for c in "".join(texts) if bytes(font.getmask(c)) == box} == set()
