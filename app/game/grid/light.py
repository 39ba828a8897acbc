"""Which tiles are dark: those of dark rooms, less all that something lights."""

from collections.abc import Iterable

from generation.model.floor import Floor
from generation.model.tiles import TileSet

NEAR = 2
"""How far off anything can be made out, in the dark or in cover."""


def unlit_rooms(floor: Floor, airy: TileSet) -> TileSet:
    """The dark rooms, with those of their walls that no lit tile touches."""
    grid = airy.grid
    inside = airy & grid.union(room.area(grid) for room in floor.rooms if room.dark)
    return inside | (inside.grown() - (airy - inside).grown())


def lit_by(sources: Iterable[tuple[int, TileSet]], clear: TileSet) -> TileSet:
    """From pairs of a reach and the tiles that shine that far. Light stops at what is not clear."""
    lit = clear.grid.empty
    for reach, tiles in sources:
        if reach and tiles:
            for _ in range(reach - 1):
                tiles |= tiles.neighbours() & clear
            lit |= tiles.grown()
    return lit
