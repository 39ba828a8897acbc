"""Digs a plain room in each leaf that is not kept for a vault."""

from math import sqrt

from generation.content.crawl import RoomStyle
from generation.layouts.shapes import dig_shaped_room
from generation.model.geometry import Box
from generation.pipeline.draft import FloorDraft
from generation.pipeline.rng import DeterministicRNG

SMALLEST_SIDE = 4
_LARGEST_USUAL_LEAF = 150
"""Where leaves have more area than this on average, rooms grow with them."""
_FAILURES_FOR_GROWTH = 4
"""Larger rooms open more of the floor, and lie within easier reach of one another."""


def dig_rooms(draft: FloorDraft, rng: DeterministicRNG) -> None:
    style = draft.room_style
    crowding = draft.recipe.size.area / len(draft.leaves) / _LARGEST_USUAL_LEAF
    growth = 1.2 * sqrt(crowding) if crowding > 1 else 1
    growth *= 1 + draft.failures // _FAILURES_FOR_GROWTH / 4
    for leaf in draft.leaves:
        if leaf not in draft.vault_leaves:
            dig_shaped_room(draft, rng, _room_box(draft, rng, leaf, style, growth), leaf, style)


def _room_box(
    draft: FloorDraft, rng: DeterministicRNG, leaf: Box, style: RoomStyle, growth: float
) -> Box:
    """It lies the same way round as its leaf."""
    long = int(rng.choice(style.long) * growth) + draft.recipe.room_size
    short = int(rng.choice(style.short) * growth) + draft.recipe.room_size
    width, height = (long, short) if leaf.width > leaf.height else (short, long)
    margin = draft.recipe.corridors.width - 1
    width, height = _fit(rng, width, leaf.width, margin), _fit(rng, height, leaf.height, margin)
    x = leaf.x + 1 + rng.below(leaf.width - 1 - width)
    y = leaf.y + 1 + rng.below(leaf.height - 1 - height)
    return Box(x, y, width, height)


def _fit(rng: DeterministicRNG, wanted: int, leaf_side: int, margin: int) -> int:
    """Often it leaves some rock round the room, where corridors can turn and closets hide."""
    inside_ring = leaf_side - 2
    most = max(inside_ring - margin - rng.below(3), min(SMALLEST_SIDE + 1, inside_ring))
    return min(max(wanted, SMALLEST_SIDE), most)
