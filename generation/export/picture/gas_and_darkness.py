"""Draws what fills a room without hiding its floor: gas and darkness."""

from generation.content.effects import CloudDef
from generation.content.model import Content
from generation.export.outlines import outlines
from generation.export.picture.page_layout import Legend
from generation.export.picture.primitives import INK, WHITE, Mark, Shapes, centre, mix, placed
from generation.export.picture.symbol_parts import Symbol, dot, lines
from generation.export.regions import open_tiles
from generation.model.floor import Floor
from generation.model.gas import gas_cover

_SHADING = [lines("-5,-2.5 -2.5,-5; -5,2.5 2.5,-5; -2.5,5 5,-2.5; 2.5,5 5,2.5", "#6a6478", 0.45)]
_BUBBLES = ((-2.4, 2.2, 1.4), (2.2, -2, 1.7), (2.6, 2.8, 0.7), (-2.4, -2.6, 0.7))


def draw_darkness(floor: Floor) -> tuple[list[Mark], Legend]:
    """Dark rooms are shaded with slanting lines."""
    dark = floor.grid.union(room.area(floor.grid) for room in floor.rooms if room.dark)
    marks = [mark for at in dark & open_tiles(floor) for mark in placed(_SHADING, centre(at))]
    return marks, {"Dark room": list(_SHADING)} if marks else {}


def draw_gas(floor: Floor, content: Content) -> tuple[list[Mark], Legend]:
    """Bubbles on each tile. Each gas has one more than the last, so they differ in greyscale."""
    marks: list[Mark] = []
    key: Legend = {}
    cover = gas_cover(floor)
    for number, name in enumerate(sorted({gas.id for gas in cover})):
        cloud = content.clouds.get(name) or CloudDef(id=name, name=name.replace("_", " "))
        fill, ink = mix(cloud.colour, WHITE, 0.35), mix(cloud.colour, INK, 0.45)
        bubbles: Symbol = [dot(x, y, r, fill, ink) for x, y, r in _BUBBLES[: 2 + number]]
        tiles = floor.grid.union(area for gas, area in cover.items() if gas.id == name)
        marks += (mark for at in tiles for mark in placed(bubbles, centre(at)))
        marks.append(Shapes(outlines(set(tiles)), ink=ink, width=0.03))
        key[cloud.name] = bubbles
    return marks, key
