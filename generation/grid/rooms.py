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
    grid = draft.grid
    long, short = rng.choice(style.long) + extra, rng.choice(style.short) + extra
    width, height = (long, short) if leaf.width > leaf.height else (short, long)
    width, height = _fit(width, leaf.width, rng), _fit(height, leaf.height, rng)
    x = leaf.x + 1 + rng.below(leaf.width - 1 - width)
    y = leaf.y + 1 + rng.below(leaf.height - 1 - height)
    box = Box(x, y, width, height)
    whole = ground = grid.box(box)
    text = f"Dug room {len(draft.sites)}, a {width}x{height} chamber"
    name, offset = rng.choice(style.shapes), y * grid.stride + x
    suits = min(width, height) >= SMALLEST_SHAPED or (
        name in NARROW_SHAPES and width + height >= 10
    )
    if suits and rng.below(100) < style.shaped:
        shape = shaped(grid, name, width, height, rng.below(VARIANTS))
        ground = shape.ground << offset
        draft.lava |= shape.lava << offset
        text += f" {SHAPES[name][1]}"
    site = draft.add_site(box, leaf, ground, openings_of(grid, ground, draft.interior & ~whole))
    draft.note(f"{text}.", box.tiles(), (site.index,), draft.leaves)
    return site


def openings_of(grid: BitGrid, ground: Mask, allowed: Mask) -> list[Mask]:
    """For each of `DIRECTIONS`, the `allowed` tiles that lie one step that way from `ground`."""
    stride = grid.stride
    return [
        step & allowed for step in (ground >> stride, ground << 1, ground << stride, ground >> 1)
    ]


def _fit(wanted: int, leaf: int, rng: DeterministicRNG) -> int:
    """Rock left round a room is where corridors turn and closets hide."""
    most = leaf - 2
    if most > SMALLEST_SHAPED:
        most = max(most - rng.below(3), SMALLEST_SHAPED)
    return min(max(wanted, SMALLEST_SIDE), most)
