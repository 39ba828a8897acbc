"""Digs a plain room in a leaf."""

from typing import Any

from generation.content.crawl import RoomStyle
from generation.geometry import Box
from generation.grid.bits import BitGrid, Mask
from generation.grid.draft import GridDraft, Site
from generation.grid.shapes import NARROW_SHAPES, SHAPES, SMALLEST_SHAPED, VARIANTS, shaped
from generation.rng import DeterministicRNG

SMALLEST_SIDE = 4


def dig_room(
    draft: GridDraft[Any], rng: DeterministicRNG, leaf: Box, style: RoomStyle, extra: int = 0
) -> Site:
    """`extra` is added to each side that the style asks for."""
    grid, (left, top, across, down) = draft.grid, leaf
    long, short = rng.choice(style.long) + extra, rng.choice(style.short) + extra
    width, height = (long, short) if across > down else (short, long)
    width, height = _fit(width, across, rng), _fit(height, down, rng)
    x, y = left + 1 + rng.below(across - 1 - width), top + 1 + rng.below(down - 1 - height)
    box, offset = Box(x, y, width, height), y * grid.stride + x
    whole = ground = grid.box(box)
    name = rng.choice(style.shapes)
    suits = (width >= SMALLEST_SHAPED and height >= SMALLEST_SHAPED) or (
        name in NARROW_SHAPES and width + height >= 10
    )
    if is_shaped := suits and rng.below(100) < style.shaped:
        shape = shaped(grid, name, width, height, rng.below(VARIANTS))
        ground = shape.ground << offset
        draft.lava |= shape.lava << offset
    site = draft.add_site(box, leaf, ground, openings_of(grid, ground, draft.interior ^ whole))
    if draft.trace:
        look = f" {SHAPES[name][1]}" if is_shaped else ""
        text = f"Dug room {site.index} ({width}x{height}), a chamber{look}."
        draft.note(text, box.tiles(), (site.index,), draft.leaves)
    return site


def openings_of(grid: BitGrid, ground: Mask, allowed: Mask) -> list[Mask]:
    """For each of `DIRECTIONS`, the `allowed` tiles that lie one step that way from `ground`."""
    stride = grid.stride
    north, east, south, west = ground >> stride, ground << 1, ground << stride, ground >> 1
    return [north & allowed, east & allowed, south & allowed, west & allowed]


def _fit(wanted: int, leaf: int, rng: DeterministicRNG) -> int:
    """Rock left round a room is where corridors turn and closets hide."""
    most = leaf - 2
    if most > SMALLEST_SHAPED:
        most = max(most - rng.below(3), SMALLEST_SHAPED)
    return min(max(wanted, SMALLEST_SIDE), most)
