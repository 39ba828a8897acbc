"""The map as a terminal of 16 or 256 colours shows it."""

from itertools import combinations, product

import pytest
from rich.color import Color, ColorSystem

from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.few_colours import for_terminal
from app.ui.map.sprites import ART, art
from app.ui.map.tileset import BRIGHTEST, MEMORY, tileset
from generation.content.loader import load_content

CONTENT = load_content()
WALL, FLOOR = CONTENT.terrain["wall"], CONTENT.terrain["floor"]
SPOTS = list(product(range(4), repeat=2))
LOOKS = [
    Look(truecolor=False, basic=basic, dark=dark, ascii=ascii)
    for basic, dark, ascii in product((True, False), repeat=3)
]
pytestmark = pytest.mark.parametrize("look", LOOKS)


def shown(cell, look):
    """Its characters, and the numbers of the colours that Rich sends for it."""
    system = ColorSystem.STANDARD if look.basic else ColorSystem.EIGHT_BIT
    text, *colours, _ = for_terminal(cell, look)
    fg, bg = (Color.from_rgb(*colour).downgrade(system).number for colour in colours)
    return text, fg, bg % 8 if look.basic else bg  # The Linux console has no bright backgrounds.


def test_wall_and_floor_differ_in_sight_and_in_memory(look):
    for palette, at, light in product(CONTENT.palettes.values(), SPOTS, (1, BRIGHTEST)):
        tiles = tileset(palette, look)
        kinds = product((WALL, FLOOR), (light, MEMORY))
        cells = [shown(tiles.terrain(terrain, at, level), look) for terrain, level in kinds]
        assert len(set(cells)) == 4, (palette.id, cells)
        assert all(fg != bg for _, fg, bg in cells), (palette.id, cells)
        if look.dark:
            assert cells[0][2] != cells[2][2], palette.id


@pytest.mark.parametrize("light", [MEMORY, BRIGHTEST])
def test_every_terrain_and_thing_can_be_seen_and_told_apart(look, light):
    for palette in CONTENT.palettes.values():
        tiles = tileset(palette, look)
        ground = tiles.terrain(FLOOR, (1, 1), light)
        cells = {id: tiles.terrain(each, (1, 1), light) for id, each in CONTENT.terrain.items()}
        cells |= {f"a {n}": tiles.put(ground, art(n, look), remembered=not light) for n in ART}
        seen = {name: shown(cell, look) for name, cell in cells.items()}
        assert [name for name, (_, fg, bg) in seen.items() if fg == bg] == []
        assert [pair for pair in combinations(seen, 2) if seen[pair[0]] == seen[pair[1]]] == []


def test_in_16_colours_no_terrain_is_drawn_in_the_hue_of_its_background(look):
    tiles = tileset(CONTENT.palettes["mines"], look._replace(basic=True))
    seen = {id: shown(tiles.terrain(t, (1, 1)), tiles.look) for id, t in CONTENT.terrain.items()}
    assert [id for id, (_, fg, bg) in seen.items() if 0 < bg < 7 and fg % 8 == bg] == []
    red, blue = 1, 4
    assert (seen["lava"][2], seen["shallow_water"][2]) == (red, blue)


def test_a_bold_grey_thing_on_paper_is_black_in_16_colours(look):
    look = look._replace(basic=True)
    assert for_terminal(Cell("@ ", (70, 70, 70), (242, 236, 222), True), look).fg == (0, 0, 0)


def test_on_paper_in_16_colours_nothing_is_yellow_and_the_blue_door_is_blue(look):
    look = look._replace(basic=True, dark=False)
    black, yellow, blue, white = 0, 3, 4, 7
    doors = {id: Color.parse(look.ink(door.colour)) for id, door in CONTENT.spire.doors.items()}
    numbers = {id: colour.downgrade(ColorSystem.STANDARD).number for id, colour in doors.items()}
    assert (numbers["blue"], numbers["yellow"]) == (blue, black)
    for palette in CONTENT.palettes.values():
        tiles = tileset(palette, look)
        ground = tiles.terrain(FLOOR, (1, 1), BRIGHTEST)
        seen = {name: shown(tiles.put(ground, art(name, look)), look) for name in ART}
        assert [name for name, (_, fg, bg) in seen.items() if (fg % 8, bg) == (yellow, white)] == []
