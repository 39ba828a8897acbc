from itertools import product

import pytest
from rich.cells import cell_len

from app.ui.look import Look
from app.ui.map.colour import brightness
from app.ui.map.sprites import ART, ITEMS, art, item_sprite
from app.ui.map.tileset import BRIGHTEST, MEMORY, tileset
from generation.content.loader import load_content

PALETTES = load_content().palettes.values()
SPOTS = list(product(range(12), repeat=2))


@pytest.mark.parametrize("ascii", [False, True])
def test_every_state_of_every_thing_differs_without_colour(ascii):
    look = Look(ascii=ascii, colour=False)
    texts = [art(name, look).text for name in ART]
    assert len(set(texts)) == len(texts)
    assert not set(texts) & {item_sprite(kind).text for kind in ITEMS}
    for palette in PALETTES:
        tiles = tileset(palette, look)
        grounds = [{tiles.ground(glyph, at).text for at in SPOTS} for glyph in "#.~<>"]
        assert sum(map(len, grounds)) + len(texts) == len(set(texts).union(*grounds))


def test_with_256_colours_all_lit_walls_are_one_shade():
    tiles = tileset(next(iter(PALETTES)), Look(shades=False))
    assert len({tiles.ground("#", at, light).bg for at in SPOTS for light in (1, BRIGHTEST)}) == 1


def test_memory_differs_from_sight_without_colour():
    for palette, glyph in product(PALETTES, "#."):
        tiles = tileset(palette, Look(colour=False))
        assert tiles.ground(glyph, (1, 1), MEMORY).text != tiles.ground(glyph, (1, 1)).text


@pytest.mark.parametrize("look", [Look(), Look(ascii=True), Look(colour=False)])
def test_every_tile_is_two_plain_columns(look):
    texts = {art(name, look).text for name in ART}
    for palette, glyph, at in product(PALETTES, "#.~<>", SPOTS):
        texts.add(tileset(palette, look).ground(glyph, at).text)
    assert {(len(text), cell_len(text)) for text in texts} == {(2, 2)}


@pytest.mark.parametrize("dark", [True, False])
def test_things_and_walls_stand_out_from_the_floor_in_any_light(dark):
    look = Look(dark=dark)
    for palette, light in product(PALETTES, (MEMORY, 1, BRIGHTEST)):
        tiles = tileset(palette, look)
        floor, wall = (tiles.ground(glyph, (1, 1), light) for glyph in ".#")
        assert abs(brightness(floor.bg) - brightness(wall.bg)) > 0.08, (palette.id, light)
        for name in ART:
            cell = tiles.put(floor, art(name, look), remembered=not light)
            assert abs(brightness(cell.fg) - brightness(cell.bg)) > 0.15, (palette.id, name)
