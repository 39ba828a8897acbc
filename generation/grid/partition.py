"""Cuts the grid into leaves, one for each room, carrying fixed-size rooms down as it goes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from generation.geometry import Box
from generation.grid.draft import GridDraft
from generation.pipeline import Retry
from generation.rng import DeterministicRNG
from generation.words import listed

SMALLEST_LEAF = 6
"""A room of 4x4 in its ring."""


class Load(NamedTuple):
    """A room of a fixed size, ring included, that must get a leaf of its own."""

    name: str
    width: int
    height: int
    turns: bool


class _Leaf(NamedTuple):
    urge: float
    """The leaf with the most is split next."""
    box: Box
    loads: tuple[int, ...]


def partition(
    draft: GridDraft[Any], rng: DeterministicRNG, count: int, loads: Sequence[Load] = ()
) -> list[Box]:
    """Set `draft.leaves` to `count` leaves, and return the leaf of each load (at most two)."""
    whole = Box(0, 0, draft.grid.width, draft.grid.height)
    leaves, settled = [_Leaf(0, whole, tuple(range(len(loads))))], list[_Leaf]()
    while len(leaves) + len(settled) < count:
        if not leaves:
            raise Retry(f"no leaf is large enough to split, with {len(settled)} of {count} made")
        leaves.sort()
        leaf = leaves.pop()
        if halves := _split(leaf, rng, loads, may_share=leaf.box is whole):
            leaves += halves
            if draft.trace:
                _explain(draft, leaf, halves, [*leaves, *settled], loads)
        else:
            settled.append(leaf)
    leaves += settled
    if any(len(leaf.loads) > 1 for leaf in leaves):
        raise Retry("two vaults were left sharing a leaf")
    draft.leaves = sorted(leaf.box for leaf in leaves)
    return [box for _, box in sorted((load, leaf.box) for leaf in leaves for load in leaf.loads)]


def _split(
    leaf: _Leaf, rng: DeterministicRNG, loads: Sequence[Load], may_share: bool
) -> tuple[_Leaf, _Leaf] | None:
    x, y, width, height = leaf.box
    carried = rng.shuffled(leaf.loads) if leaf.loads else []
    if len(carried) == 2 and not (may_share and rng.chance(0.3)):
        first, second = carried[:1], carried[1:]
    else:
        first, second = (carried, []) if rng.chance(0.5) else ([], carried)
    by_width = rng.random() * (width**4 + height**4) < width**4
    for upright in (by_width, not by_width):
        length, across = (width, height) if upright else (height, width)
        low = _length_needed([loads[n] for n in first], upright, across)
        high = length - _length_needed([loads[n] for n in second], upright, across)
        if low > high:
            continue
        cut = low + int((rng.random() + rng.random()) / 2 * (high - low + 1))
        if upright:
            boxes = Box(x, y, cut, height), Box(x + cut, y, width - cut, height)
        else:
            boxes = Box(x, y, width, cut), Box(x, y + cut, width, height - cut)
        return _leaf(boxes[0], first, loads, rng), _leaf(boxes[1], second, loads, rng)
    return None


def _leaf(box: Box, carried: list[int], loads: Sequence[Load], rng: DeterministicRNG) -> _Leaf:
    spare = box.width * box.height - sum(loads[n].width * loads[n].height * 0.6 for n in carried)
    urge = 1e6 if len(carried) > 1 else spare * (0.7 + 0.6 * rng.random())
    return _Leaf(urge, box, tuple(carried))


def _length_needed(loads: list[Load], upright: bool, across: int) -> int:
    """How long a half must be, given its breadth. Two loads stand side by side across it."""
    needed = SMALLEST_LEAF
    for load in loads:
        size = (load.width, load.height) if upright else (load.height, load.width)
        ways = (size, size[::-1]) if load.turns else (size,)
        fitting = [length for length, breadth in ways if breadth * len(loads) <= across]
        needed = max(needed, min(fitting, default=1000))
    return needed


def _explain(
    draft: GridDraft[Any],
    leaf: _Leaf,
    halves: tuple[_Leaf, _Leaf],
    leaves: list[_Leaf],
    loads: Sequence[Load],
) -> None:
    first, second = halves[0].box, halves[1].box
    upright = first.y == second.y
    seam = second._replace(width=1) if upright else second._replace(height=1)
    text = (
        f"Cut a {leaf.box.width}x{leaf.box.height} leaf into {first.width}x{first.height} and"
        f" {second.width}x{second.height}"
    )
    if leaf.loads:
        text += f", keeping space for {listed(loads[n].name for n in leaf.loads)}"
    draft.note(f"{text}.", seam.tiles(), boxes=sorted(each.box for each in leaves))
