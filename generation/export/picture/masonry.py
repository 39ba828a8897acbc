"""A dungeon's rock, walls and floor, in the manner of its palette's texture."""

from collections.abc import Callable, Iterator, Set
from itertools import pairwise, product
from typing import NamedTuple

from generation.content.model import Content
from generation.export.picture.marks import (
    INK,
    PAPER,
    Colour,
    Disc,
    Mark,
    Point,
    Shapes,
    centre,
    mix,
    placed,
    polar,
    rectangle,
)
from generation.export.picture.symbols import LAVA, LAVA_INK, SYMBOLS
from generation.export.tracing import open_tiles, outlines, strips, unit_steps
from generation.model.floor import LAVA as LAVA_GLYPH
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.pipeline.rng import DeterministicRNG, Domain

_PLAIN_STONE = "#8b8983"
_SPACING = 0.46
_REACH = 0.62
_ROUGHNESS = {"rough": 0.055, "cracked": 0.04}


class Tints(NamedTuple):
    """A palette that was made for a dark terminal, as inks for white paper."""

    ink: Colour
    accent: Colour
    rock: Colour
    floor: Colour
    shadow: Colour
    grid: Colour
    texture: str
    light: Colour


def tints_of(floor: Floor, content: Content) -> Tints:
    palette = content.palettes.get(floor.theme)
    stone = palette.wall if palette else _PLAIN_STONE
    return Tints(
        ink=mix(stone, INK, 0.85),
        accent=mix(stone, INK, 0.45),
        rock=mix(stone, PAPER, 0.62),
        floor=mix(stone, PAPER, 0.95),
        shadow=mix(stone, PAPER, 0.78),
        grid=mix(stone, PAPER, 0.55),
        texture=palette.texture if palette else "brick",
        light=palette.light if palette else PAPER,
    )


def masonry(floor: Floor, tints: Tints, walled: Set[Pos] = frozenset()) -> list[Mark]:
    """It depends on the rows alone, so that it can give nothing else away."""
    rng = DeterministicRNG("\n".join(floor.rows), Domain.CRAWL, "picture")
    tiles = open_tiles(floor) - walled
    lava = {at for at in tiles if floor.glyph_at(at) == LAVA_GLYPH}
    walls = [_roughened(loop, _ROUGHNESS.get(tints.texture, 0), rng) for loop in outlines(tiles)]
    rock = _ROCK[tints.texture]
    return [
        _fill(_pillars(tiles, floor), tints.rock),
        *(mark for at in _band(tiles, floor, rng) for mark in rock(at, tints, rng)),
        _fill(tiles, tints.floor),
        Shapes(list(_shadows(tiles)), tints.shadow),
        _fill(lava, LAVA),
        Shapes(_grid(tiles), ink=tints.grid, width=0.025),
        *(mark for at in sorted(lava) for mark in placed(SYMBOLS["Lava"][1:], centre(at))),
        Shapes(list(outlines(lava)), ink=LAVA_INK, width=0.05),
        Shapes(walls, ink=tints.ink, width=0.13),
    ]


def _fill(tiles: Set[Pos], colour: Colour) -> Shapes:
    return Shapes([rectangle(*strip) for strip in strips(tiles)], colour)


def _grid(tiles: Set[Pos]) -> list[list[Pos]]:
    across = strips({(x, y) for x, y in tiles if (x, y - 1) in tiles})
    down = strips({(y, x) for x, y in tiles if (x - 1, y) in tiles})
    return [
        *([(x, y), (x + length, y)] for x, y, length, _ in across),
        *([(x, y), (x, y + length)] for y, x, length, _ in down),
    ]


def _pillars(tiles: Set[Pos], floor: Floor) -> set[Pos]:
    """Rock that is too narrow to leave blank in the middle."""
    grid = floor.grid
    ground = grid.mask(tiles)
    deep = grid.everything & ~grid.beside(ground) & ~ground
    rim = grid.everything & ~grid.shrunk(grid.everything)
    return set(grid.tiles(grid.everything & ~ground & ~grid.around(deep | rim)))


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


def _band(tiles: Set[Pos], floor: Floor, rng: DeterministicRNG) -> list[Point]:
    """Scattered points in the rock that lies near a floor."""
    across, down = (int(side / _SPACING) + 1 for side in (len(floor.rows[0]), len(floor.rows)))
    found = []
    for column, row in product(range(across), range(down)):
        x, y = polar(((column + row % 2 / 2) * _SPACING, row * _SPACING), 0.07, rng.random())
        near = product(range(int(x) - 1, int(x) + 2), range(int(y) - 1, int(y) + 2))
        gaps = (
            max(a - x, 0, x - a - 1) ** 2 + max(b - y, 0, y - b - 1) ** 2
            for a, b in near
            if (a, b) in tiles
        )
        if 0 < min(gaps, default=1) < _REACH**2:
            found.append((x, y))
    return rng.shuffled(found)


def _hatching(at: Point, tints: Tints, rng: DeterministicRNG) -> list[Mark]:
    turn = rng.random()
    middles = (polar(at, offset, turn + 0.25) for offset in (-0.19, 0, 0.19))
    strokes = [[polar(middle, 0.28, turn), polar(middle, -0.28, turn)] for middle in middles]
    patch = [polar(at, 0.39, turn + (2 * corner + 1) / 8) for corner in range(4)]
    return [Shapes([patch], tints.rock), Shapes(strokes, ink=tints.accent, width=0.04)]


def _boulder(at: Point, tints: Tints, rng: DeterministicRNG) -> list[Mark]:
    turn, size = rng.random(), 0.27 + 0.11 * rng.random()
    corners = [polar(at, size * (0.8 + 0.3 * rng.random()), turn + n / 7) for n in range(7)]
    return [Shapes([corners], mix(tints.rock, tints.floor, rng.random() / 2), tints.accent, 0.035)]


def _stipple(at: Point, tints: Tints, rng: DeterministicRNG) -> list[Mark]:
    dots = (polar(at, 0.08 + 0.17 * rng.random(), (n + rng.random()) / 3) for n in range(3))
    return [Disc(at, 0.36, tints.rock), *(Disc(dot, 0.035, tints.accent) for dot in dots)]


def _shard(at: Point, tints: Tints, rng: DeterministicRNG) -> list[Mark]:
    turn = rng.random()
    reach = ((0.52, 0), (0.3, 0.27), (0.44, 0.52), (0.28, 0.74))
    corners = [polar(at, radius, turn + part) for radius, part in reach]
    return [Shapes([corners], mix(tints.rock, tints.accent, rng.random() / 3), tints.accent, 0.03)]


_ROCK: dict[str, Callable[[Point, Tints, DeterministicRNG], list[Mark]]] = {
    "brick": _hatching,
    "rough": _boulder,
    "marble": _stipple,
    "cracked": _shard,
}
