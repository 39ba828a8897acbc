"""Digs a plain room in a leaf."""

from math import floor
from typing import Any

from generation.content.crawl import RoomStyle
from generation.grid.draft import GridDraft
from generation.grid.shapes import NARROW_SHAPES, SHAPES, SMALLEST_SHAPED, bare, shaped
from generation.grid.site import Site
from generation.model.geometry import Box
from generation.pipeline.rng import DeterministicRNG

SMALLEST_SIDE = 4


def dig_room(
    draft: GridDraft[Any], rng: DeterministicRNG, leaf: Box, style: RoomStyle, extra: int = 0
) -> Site:
    """`extra` is added to each side that the style asks for."""
    grid, random, (left, top, across, down) = draft.grid, rng.random, leaf
    long, short, name = rng.choice(style.plans)
    width, height = (long, short) if across > down else (short, long)
    width, height = _fit(width + extra, across, random()), _fit(height + extra, down, random())
    x = left + 1 + floor(random() * (across - 1 - width))
    y = top + 1 + floor(random() * (down - 1 - height))
    suits = (width >= SMALLEST_SHAPED and height >= SMALLEST_SHAPED) or (
        width + height >= 10 and name in NARROW_SHAPES
    )
    if is_shaped := suits and random() * 100 < style.shaped:
        shape = shaped(grid, name, width, height, floor(random() * SHAPES[name].variants))
    else:
        shape = bare(grid, width, height)
    box, offset = Box(x, y, width, height), (y - 1) * grid.stride + x - 1
    if shape.lava:
        draft.lava |= shape.lava << offset
    openings = shape.openings << offset & grid.interior
    site = Site(len(draft.sites), box, leaf, shape.ground << offset, openings)
    draft.add_site(site, shape.footprint << offset)
    if draft.trace:
        look = f" {SHAPES[name].words}" if is_shaped else ""
        text = f"Dug room {site.index} ({width}x{height}), a chamber{look}."
        draft.note(text, box.tiles(), (site.index,), draft.leaves)
    return site


def _fit(wanted: int, leaf: int, roll: float) -> int:
    """Rock left round a room is where corridors turn and closets hide."""
    most = leaf - 2 - floor(roll * 3)
    if most < SMALLEST_SHAPED:
        most = SMALLEST_SHAPED if leaf - 2 > SMALLEST_SHAPED else leaf - 2
    if wanted > most:
        return most
    return wanted if wanted > SMALLEST_SIDE else SMALLEST_SIDE
