"""The page for the Realm's overworld, drawn as a map of an island."""

from collections.abc import Iterator
from itertools import pairwise

from generation.content.model import Content
from generation.export.outlines import outlines, unit_steps
from generation.export.picture.page_layout import Legend, Note, PageContent, lay_out, subtitle
from generation.export.picture.primitives import (
    INK,
    WHITE,
    Colour,
    Mark,
    Picture,
    Point,
    Shapes,
    centre,
    centred,
    mix,
    placed,
    rectangle,
)
from generation.export.picture.room_notes import with_counts
from generation.export.picture.symbol_parts import (
    GOLD,
    RED,
    VIOLET,
    WOOD,
    Symbol,
    block,
    dot,
    lines,
    solid,
)
from generation.export.picture.things import name_of
from generation.generator import Sources
from generation.model.geometry import EAST, SOUTH, Pos, step
from generation.realm.model import Overworld, Tile

_COAST = "#41708f"
_ROAD = "#9a6f3f"
_ACCENT = "#3d5c4a"
_GROUND: dict[str, Colour] = {
    Tile.WATER: "#c3dfee",
    Tile.GRASS: "#e9eec9",
    Tile.SAND: "#f6e9bf",
    Tile.MARSH: "#cddfc6",
    Tile.FOREST: "#c9dda8",
    Tile.HILLS: "#e4dcb4",
    Tile.MOUNTAIN: "#d5cbb8",
    Tile.TOWN: "#e6d3b0",
}
_SYMBOLS: dict[str, Symbol] = {
    Tile.SAND: [dot(x, y, 0.4, "#b99f5e") for x, y in ((-2, -1), (1.5, -2), (0.5, 1.8))],
    Tile.MARSH: [lines("-3,2 3,2; 0,2 0,-2; -1,2 -2,-1; 1,2 2,-1", "#4f7d63", 0.45)],
    Tile.FOREST: [
        lines("0,1 0,4.2", mix(WOOD, INK, 0.5), 0.8),
        solid("0,-5 2.2,-1.6 1.2,-1.6 3.3,2.2 -3.3,2.2 -1.2,-1.6 -2.2,-1.6", "#6ea35e", "#35592f"),
    ],
    Tile.HILLS: [lines("-4,2 -2.6,-0.4 -1,-1.4 1,-1.4 2.6,-0.4 4,2; 1.2,0 1.9,1.6", "#8d7a45")],
    Tile.MOUNTAIN: [
        solid("-6,4 0,-6.5 6,4", "#f3eee4", None),
        solid("0,-6.5 6,4 1.6,4 0.2,0.6 1,-2", "#a79c8b", None),
        lines("-6,4 0,-6.5 6,4", "#51483e", 0.55),
    ],
    Tile.TOWN: [
        solid("-2.8,0 2.8,0 2.8,3.6 -2.8,3.6", WHITE),
        solid("-3.9,0 0,-3.8 3.9,0", "#c2603f"),
        lines("0,3.4 0,2", width=1),
    ],
    Tile.CAMP: [solid("-5,4 0,-4.6 5,4", RED), solid("-1.4,4 0,0.4 1.4,4", INK)],
    Tile.DUNGEON_ENTRANCE: [solid("-5,5 -5,-2 -3,-5 0,-6 3,-5 5,-2 5,5", VIOLET, INK, 0.7)],
    Tile.BRIDGE: [block(6, 12, WOOD, None), lines("-3,-6 -3,6; 3,-6 3,6", width=0.7)],
}
_ON_THE_ROAD = (Tile.ROAD, Tile.BRIDGE, Tile.TOWN, Tile.DUNGEON_ENTRANCE)


def overworld_page(world: Overworld, sources: Sources, player: bool) -> Picture:
    present = set("".join(world.rows))
    key: Legend = {label(tile): swatch(tile) for tile in Tile if tile in present}
    drawing = draw_overworld(world)
    numbers = (centred(centre(each.at), str(each.id), 0.72, WHITE) for each in world.entrances)
    page = PageContent(
        title="The Realm",
        subtitle=subtitle("The overworld", world, sources, player),
        drawing=drawing._replace(marks=[*drawing.marks, *numbers, *_camp_letters(world)]),
        key=key,
        notes=[] if player else list(_notes(world, sources.content)),
        accent=_ACCENT,
    )
    return lay_out(page)


def label(tile: Tile) -> str:
    return tile.name.replace("_", " ").capitalize()


def swatch(tile: Tile) -> Symbol:
    """One square of a terrain, on its own."""
    ground = _GROUND.get(Tile.WATER if tile == Tile.BRIDGE else tile, _GROUND[Tile.GRASS])
    if tile == Tile.ROAD:
        ground = mix(_ROAD, WHITE, 0.3)
    return [block(10, 10, ground, None), *placed(_SYMBOLS.get(tile, ()), (0, 0), 0.75)]


def draw_overworld(world: Overworld, gridded: bool = True) -> Picture:
    width, height = len(world.rows[0]), len(world.rows)
    tiles = {(x, y): glyph for y, row in enumerate(world.rows) for x, glyph in enumerate(row)}
    grid = [[(x, 0), (x, height)] for x in range(width)]
    grid += [[(0, y), (width, y)] for y in range(height)]
    marks: list[Mark] = [
        Shapes([rectangle(0, 0, width, height)], _GROUND[Tile.WATER]),
        *_land(tiles),
        Shapes(grid if gridded else [], ink="#b4c2b8", width=0.02),
        Shapes(list(_roads(tiles)), ink=_ROAD, width=0.22),
    ]
    for at, glyph in tiles.items():
        turned = glyph == Tile.BRIDGE and tiles.get(step(at, SOUTH)) == Tile.WATER
        marks += placed(_SYMBOLS.get(glyph, ()), centre(at), turns=turned)
    marks.append(Shapes([rectangle(0, 0, width, height)], ink=_ACCENT, width=0.08))
    return Picture(width, height, marks)


def _land(tiles: dict[Pos, str]) -> Iterator[Mark]:
    """Each patch, and each hole in one, is painted over whatever larger one it lies in."""
    patches = []
    for terrain, colour in _GROUND.items():
        glyphs = (Tile.WATER, Tile.BRIDGE) if terrain == Tile.WATER else (terrain,)
        for loop in outlines({at for at, glyph in tiles.items() if glyph in glyphs}):
            area = sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(loop))
            is_open_sea = terrain == Tile.WATER and (0, 0) in loop
            if not is_open_sea and terrain != Tile.GRASS:
                fill = colour if area > 0 else _GROUND[Tile.GRASS]
                patches.append((-abs(area), area > 0, _smoothed(loop), fill, terrain == Tile.WATER))
    patches.sort()
    yield from (Shapes([shore], fill) for _, _, shore, fill, _ in patches)
    yield Shapes([shore for _, _, shore, _, wet in patches if wet], ink=_COAST, width=0.08)


def _smoothed(loop: list[Pos]) -> list[Point]:
    """Through the middles of the edges, and then with the corners cut."""
    points: list[Point] = list(unit_steps(loop))
    for shares in ((0.5,), (0.25, 0.75), (0.25, 0.75)):
        points = [
            (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            for a, b in pairwise(points)
            for share in shares
        ]
        points.append(points[0])
    return points


def _roads(tiles: dict[Pos, str]) -> Iterator[list[Point]]:
    for at, glyph in tiles.items():
        for near in (step(at, EAST), step(at, SOUTH)):
            ends = {glyph, tiles.get(near)}
            if ends.issubset(_ON_THE_ROAD) and ends != {Tile.TOWN}:
                yield [centre(at), centre(near)]


def _camp_letters(world: Overworld) -> Iterator[Mark]:
    for number, camp in enumerate(world.camps):
        badge: Symbol = [dot(5, -4, 3.2, GOLD, INK), centred((0.5, -0.4), _letter(number), 0.46)]
        yield from placed(badge, centre(camp.at))


def _letter(number: int) -> str:
    return chr(ord("A") + number % 26)


def _notes(world: Overworld, content: Content) -> Iterator[Note]:
    for entrance in world.entrances:
        template = content.realm.templates[entrance.template]
        yield Note(
            f"{entrance.id}. {template.name}",
            f"Tier {entrance.tier}, {entrance.distance} steps from town."
            f" Its boss: {name_of(content.monsters, template.boss)}.",
        )
    for number, camp in enumerate(world.camps):
        kind = content.realm.camps[camp.id]
        members = with_counts(name_of(content.monsters, member) for member in kind.members)
        yield Note(f"{_letter(number)}. {kind.name}", f"Grade {camp.grade}. {', '.join(members)}.")
