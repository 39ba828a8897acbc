"""The title's lettering and its picture."""

from textual.content import Content

from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.colour import hex_of, mix, rgb
from app.ui.map.floor_drawing import draw_layers, palette_of, terrain_layers
from app.ui.map.glow import glow_map
from app.ui.map.sprites import art, hero_sprite, monster_sprite
from app.ui.map.tileset import light_at, tileset
from app.ui.text import line, lines, plain
from generation.content.model import Content as Tables
from generation.model.floor import FLOOR
from generation.model.geometry import EAST
from generation.model.terrain import TerrainMap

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


def picture(tables: Tables, look: Look) -> list[list[Cell]]:
    sprites = {glyph: art(name, look) for glyph, name in _PROPS.items()}
    sprites |= {"@": hero_sprite(EAST, look), "z": monster_sprite("g", "#9ac070", "z")}
    bare = ["".join(FLOOR if glyph in sprites else glyph for glyph in row) for row in _HALL]
    layers = terrain_layers(TerrainMap.from_plain_rows(bare), tables)
    tiles, glow = tileset(palette_of("catacombs", tables), look), glow_map(layers)
    cells = draw_layers(layers, tiles)
    for terrain, area in layers:
        for x, y in area:
            if cells[y][x] != tiles.void:
                at, sprite = (x, y), sprites.get(_HALL[y][x])
                light = light_at(_HERO, at, 11) if x > 6 else 0
                cell = tiles.terrain(terrain, at, light, glow.get(at))
                cells[y][x] = tiles.put(cell, sprite, remembered=not light) if sprite else cell
    return cells
