"""The part of the `rooms` check that only the `rooms` layout meets."""

from collections.abc import Iterator
from operator import itemgetter

from generation.checks.base import Fault
from generation.checks.registry import register_check
from generation.checks.survey import Survey
from generation.model.geometry import Box

_PINWHEEL = 5
"""The fewest boxes that can tile another so that no cut runs from edge to edge."""


@register_check("rooms", when=lambda recipe: recipe.layout == "rooms")
def partition(survey: Survey) -> Iterator[Fault]:
    """Each room lies in its own leaf of a binary space partition."""
    grid, leaves = survey.grid, [room.leaf for room in survey.floor.rooms]
    cells = list(map(grid.box, leaves))
    for index, tiles in enumerate(survey.rooms):
        if not tiles.grown() <= cells[index]:
            yield Fault(f"room {index} or its ring spills out of its leaf", rooms=(index,))
    area = sum(leaf.area for leaf in leaves)
    tiled = area == grid.width * grid.height and grid.union(cells) == grid.everything
    if not (tiled and _can_be_cut_apart(leaves)):
        yield Fault("the leaves are not a binary partition of the grid")


def _can_be_cut_apart(leaves: list[Box]) -> bool:
    """Whether cuts from edge to edge, one after another, could part leaves that fill a box."""
    if len(leaves) < _PINWHEEL:
        return True
    for axis in (0, 1):
        leaves.sort(key=itemgetter(axis))
        reach = 0
        for count, leaf in enumerate(leaves):
            if count and leaf[axis] >= reach:
                return _can_be_cut_apart(leaves[:count]) and _can_be_cut_apart(leaves[count:])
            reach = max(reach, leaf[axis] + leaf[axis + 2])
    return False
