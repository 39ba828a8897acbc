"""Sets the maze's chambers down on its lattice, well apart."""

from math import sqrt

from generation.layouts.cellular import disc
from generation.layouts.maze.lattice import Lattice
from generation.layouts.shapes import dig_shaped_room
from generation.model.geometry import Box
from generation.model.tiles import TileSet
from generation.pipeline.draft import FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry

_SHARE_IN_CHAMBERS = 0.17
_SIZES = (0.6, 0.8, 1.0, 1.0, 1.4)
_FIRST_SIZE = 2.2
_FEWEST_CELLS = 2


def dig_chambers(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """The first is the largest, and lies near the middle."""
    grid, lattice = draft.grid, Lattice(draft)
    style = draft.room_style
    mean = draft.recipe.size.area * _SHARE_IN_CHAMBERS / draft.room_count * 0.95**draft.failures
    spacing = int(0.8 * sqrt(draft.recipe.size.area / draft.room_count))
    free = grid.interior
    for vault in draft.rooms:
        free -= grid.box(vault.box.grown(lattice.pitch + 2))
    middle = disc(grid, (grid.width // 2, grid.height // 2), 2)
    apart = grid.everything
    while len(draft.rooms) < draft.room_count:
        is_first = not draft.plain_rooms and draft.room_count > 4
        area = mean * (_FIRST_SIZE if is_first else rng.choice(_SIZES))
        if (box := _find_box(rng, lattice, area, free, middle if is_first else apart)) is None:
            break
        dig_shaped_room(draft, rng, box, box.grown(), style)
        free -= grid.box(box.grown(lattice.pitch + 1))
        apart -= disc(grid, box.centre, spacing)
    if len(draft.rooms) < draft.fewest_rooms:
        raise Retry(f"there is space for only {len(draft.rooms)} of {draft.room_count} chambers")


def _find_box(
    rng: DeterministicRNG, lattice: Lattice, area: float, free: TileSet, liked: TileSet
) -> Box | None:
    """Of about this area, or else smaller, and if possible centred on a `liked` tile."""
    side = (sqrt(area) + 1) / lattice.pitch
    columns, rows = (max(rng.about(side * rng.choice(_SIZES) ** 0.5), _FEWEST_CELLS) for _ in "xy")
    while True:
        _, _, width, height = lattice.block((0, 0), columns, rows)
        if corners := free.corners_of(width, height) & lattice.cells:
            centred = corners & liked.shifted(-(width // 2), -(height // 2))
            return Box(*rng.choice(centred or corners), width, height)
        if columns == rows == _FEWEST_CELLS:
            return None
        columns, rows = (columns - 1, rows) if columns > rows else (columns, rows - 1)
