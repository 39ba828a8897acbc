"""Draws a dungeon's rock, walls, ground and terrain, in its palette's colours and texture."""

from collections.abc import Callable, Iterable, Iterator, Set
from itertools import pairwise, product
from typing import NamedTuple

from generation.content.model import Content
from generation.export.outlines import outlines, row_runs, unit_steps
from generation.export.picture.primitives import (
    INK,
    PAPER,
    Circle,
    Colour,
    Mark,
    Point,
    Shapes,
    mix,
    polar,
    rectangle,
)
from generation.export.picture.terrain import (
    TerrainStyle,
    draw_fill,
    draw_pattern_and_edge,
    terrain_styles,
)
from generation.export.regions import open_tiles, terrain_layers
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.model.tiles import TileSet
from generation.pipeline.rng import DeterministicRNG, Domain

_PLAIN_STONE = "#8b8983"
_SPACING = 0.46
_REACH = 0.62
_ROUGHNESS = {"rough": 0.055, "cracked": 0.04}


class PrintColours(NamedTuple):
    """A palette's colours, which are made for a dark terminal, adjusted for white paper."""

    ink: Colour
    accent: Colour
    rock: Colour
    floor: Colour
    shadow: Colour
    grid: Colour
    texture: str
    light: Colour


def print_colours(floor: Floor, content: Content) -> PrintColours:
    palette = content.palettes.get(floor.theme)
    stone = palette.wall if palette else _PLAIN_STONE
    return PrintColours(
        ink=mix(stone, INK, 0.85),
        accent=mix(stone, INK, 0.45),
        rock=mix(stone, PAPER, 0.62),
        floor=mix(stone, PAPER, 0.95),
        shadow=mix(stone, PAPER, 0.78),
        grid=mix(stone, PAPER, 0.55),
        texture=palette.texture if palette else "brick",
        light=palette.light if palette else PAPER,
    )


def draw_walls_and_ground(
    floor: Floor, content: Content, as_wall: Iterable[Pos] = (), grid: bool = True
) -> list[Mark]:
    """The result depends on the terrain alone, so that it can give no secret away."""
    rng = DeterministicRNG("\n".join(floor.rows), Domain.CRAWL, "picture")
    colours = print_colours(floor, content)
    ground = open_tiles(floor) - floor.terrain.grid.tiles(as_wall)
    tiles = set(ground)
    layers = terrain_layers(floor, content)
    styles = terrain_styles(content, (terrain for terrain, _ in layers))
    patches = [(area & ground, styles[each.id]) for each, area in layers if each.id in styles]
    roughness = _ROUGHNESS.get(colours.texture, 0)
    walls = [_roughened(loop, roughness, rng) for loop in outlines(tiles)]
    draw_rock = _ROCK[colours.texture]
    return [
        draw_fill(_narrow_rock(ground), colours.rock),
        *(mark for at in _rock_points(ground, rng) for mark in draw_rock(at, colours, rng)),
        draw_fill(tiles, colours.floor),
        Shapes(list(_shadows(tiles)), colours.shadow),
        Shapes(_grid(tiles) if grid else [], ink=colours.grid, width=0.025),
        *(mark for area, style in patches for mark in _patch(area, style, grid)),
        Shapes(walls, ink=colours.ink, width=0.13),
    ]


def _patch(tiles: TileSet, style: TerrainStyle, grid: bool) -> Iterator[Mark]:
    yield draw_fill(tiles, style.fill)
    if grid:
        yield Shapes(_grid(set(tiles)), ink=mix(style.fill, style.edge, 0.25), width=0.025)
    yield from draw_pattern_and_edge(tiles, style)


def _grid(tiles: Set[Pos]) -> list[list[Pos]]:
    across = row_runs({(x, y) for x, y in tiles if (x, y - 1) in tiles})
    down = row_runs({(y, x) for x, y in tiles if (x - 1, y) in tiles})
    return [
        *([(x, y), (x + length, y)] for x, y, length, _ in across),
        *([(x, y), (x, y + length)] for y, x, length, _ in down),
    ]


def _narrow_rock(ground: TileSet) -> TileSet:
    """Rock that is too narrow to leave blank in the middle, such as a pillar."""
    rock = ground.inverse()
    deep = rock - ground.neighbours()
    return rock - (deep | ground.grid.interior.inverse()).grown()


def _shadows(tiles: Set[Pos]) -> Iterator[list[Point]]:
    depth = 0.24
    for x, y in sorted(tiles):
        north, west = (x, y - 1) not in tiles, (x - 1, y) not in tiles
        if north:
            yield rectangle(x, y, 1, depth)
        if west:
            yield rectangle(x, y, depth, 1)
        if not north and not west and (x - 1, y - 1) not in tiles:
            yield rectangle(x, y, depth, depth)


def _roughened(loop: list[Pos], by: float, rng: DeterministicRNG) -> list[Point]:
    if not by:
        return list(loop)
    points: list[Point] = []
    for start, end in pairwise(unit_steps(loop)):
        for part in range(3):
            x, y = (a + (b - a) * part / 3 for a, b in zip(start, end, strict=True))
            points.append(polar((x, y), by, rng.random()))
    return [*points, points[0]]


def _rock_points(ground: TileSet, rng: DeterministicRNG) -> list[Point]:
    """Scattered points in the rock beside the ground, where its texture is drawn."""
    across, down = (int(side / _SPACING) + 1 for side in (ground.grid.width, ground.grid.height))
    tiles, beside = set(ground), set(ground.grown() - ground)
    found = []
    for column, row in product(range(across), range(down)):
        x, y = polar(((column + row % 2 / 2) * _SPACING, row * _SPACING), 0.07, rng.random())
        if (int(x), int(y)) not in beside:
            continue
        near = product(range(int(x) - 1, int(x) + 2), range(int(y) - 1, int(y) + 2))
        gaps = (
            max(a - x, 0, x - a - 1) ** 2 + max(b - y, 0, y - b - 1) ** 2
            for a, b in near
            if (a, b) in tiles
        )
        if 0 < min(gaps, default=1) < _REACH**2:
            found.append((x, y))
    return rng.shuffled(found)


def _hatching(at: Point, colours: PrintColours, rng: DeterministicRNG) -> list[Mark]:
    turn = rng.random()
    middles = (polar(at, offset, turn + 0.25) for offset in (-0.19, 0, 0.19))
    strokes = [[polar(middle, 0.28, turn), polar(middle, -0.28, turn)] for middle in middles]
    patch = [polar(at, 0.39, turn + (2 * corner + 1) / 8) for corner in range(4)]
    return [Shapes([patch], colours.rock), Shapes(strokes, ink=colours.accent, width=0.04)]


def _boulder(at: Point, colours: PrintColours, rng: DeterministicRNG) -> list[Mark]:
    turn, size = rng.random(), 0.27 + 0.11 * rng.random()
    corners = [polar(at, size * (0.8 + 0.3 * rng.random()), turn + n / 7) for n in range(7)]
    return [
        Shapes([corners], mix(colours.rock, colours.floor, rng.random() / 2), colours.accent, 0.035)
    ]


def _stipple(at: Point, colours: PrintColours, rng: DeterministicRNG) -> list[Mark]:
    dots = (polar(at, 0.08 + 0.17 * rng.random(), (n + rng.random()) / 3) for n in range(3))
    return [Circle(at, 0.36, colours.rock), *(Circle(dot, 0.035, colours.accent) for dot in dots)]


def _shard(at: Point, colours: PrintColours, rng: DeterministicRNG) -> list[Mark]:
    turn = rng.random()
    reach = ((0.52, 0), (0.3, 0.27), (0.44, 0.52), (0.28, 0.74))
    corners = [polar(at, radius, turn + part) for radius, part in reach]
    return [
        Shapes([corners], mix(colours.rock, colours.accent, rng.random() / 3), colours.accent, 0.03)
    ]


_ROCK: dict[str, Callable[[Point, PrintColours, DeterministicRNG], list[Mark]]] = {
    "brick": _hatching,
    "rough": _boulder,
    "marble": _stipple,
    "cracked": _shard,
}
