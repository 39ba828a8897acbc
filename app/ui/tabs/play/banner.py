"""The title's lettering and its picture."""

from textual.content import Content

from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.colour import hex_of, mix, rgb
from app.ui.map.plan import draw_terrain, lava_glow
from app.ui.map.sprites import art, hero_sprite, monster_sprite
from app.ui.map.tileset import light_at, tileset
from app.ui.text import line, lines, plain
from generation.content.scenery import Palette
from generation.model.floor import FLOOR
from generation.model.geometry import EAST

_LETTERS = [
    "█   █ █▄  █ █▀▀▀▄ █▀▀▀▀ █▀▀▀▄ ▄▀▀▀▀ █▀▀▀▄ ▄▀▀▀▄ █▀▀▀▀ ▀▀█▀▀",
    "█   █ █ ▀▄█ █   █ █▀▀▀  █▄▄▄▀ █     █▄▄▄▀ █   █ █▀▀▀    █  ",
    "▀▄▄▄▀ █   █ █▄▄▄▀ █▄▄▄▄ █  ▀▄ ▀▄▄▄▄ █  ▀▄ ▀▄▄▄▀ █       █  ",
]
_HALL = [
    "###############################",
    "###############################",
    "#########.............#########",
    "#.....###..#..#..#..#.###.~~~.#",
    "#.....###...........z.###..~~.#",
    "#.<....'....@..........+....>.#",
    "#.....###.............###..~~.#",
    "#$....###..#..#..#..#.###.~~~.#",
    "#########......{......#########",
    "###############################",
    "###############################",
]
_PROPS = {"'": "door.open", "+": "door", "$": "chest", "{": "fountain"}
_HERO = (12, 5)
_EMBERS = ("#ffe09a", "#d9702e")
_EMBERS_ON_PAPER = ("#b06a14", "#6e2c0c")


def logo(look: Look) -> Content:
    motto = plain("Twelve floors down, the Dracolich is waiting.", "italic $muted")
    if look.ascii:
        return lines(plain("U N D E R C R O F T", "bold $primary"), "", motto)
    top, bottom = map(rgb, _EMBERS if look.dark else _EMBERS_ON_PAPER)
    # Centring strips plain spaces, which would shift the rows against each other.
    rows = (
        line((row.replace(" ", "\N{NO-BREAK SPACE}"), hex_of(mix(top, bottom, n / 2))))
        for n, row in enumerate(_LETTERS)
    )
    return lines(*rows, "", motto)


def picture(palette: Palette, look: Look) -> list[list[Cell]]:
    tiles, glow = tileset(palette, look), lava_glow(_HALL)
    sprites = {glyph: art(name, look) for glyph, name in _PROPS.items()}
    sprites |= {"@": hero_sprite(EAST, look), "z": monster_sprite("g", "#9ac070", "z")}
    cells = draw_terrain(_HALL, tiles)
    for y, row in enumerate(_HALL):
        for x, glyph in enumerate(row):
            if cells[y][x] != tiles.void:
                at, sprite = (x, y), sprites.get(glyph)
                light = light_at(_HERO, at, 11) if x > 6 else 0
                cell = tiles.ground(FLOOR if sprite else glyph, at, light, glow.get(at, 0))
                cells[y][x] = tiles.put(cell, sprite, remembered=not light) if sprite else cell
    return cells
