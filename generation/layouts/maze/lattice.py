"""The cells that a maze is carved through."""

from collections.abc import Iterable

from generation.model.geometry import Box, Pos
from generation.model.tiles import TileSet
from generation.pipeline.draft import FloorDraft


class Lattice:
    """Square cells as wide as a corridor, with a wall between. A cell goes by its top left tile."""

    def __init__(self, draft: FloorDraft) -> None:
        self.grid, self.width = draft.grid, draft.recipe.corridors.width
        self.pitch = self.width + 1
        spare = ((side - 1) % self.pitch for side in draft.recipe.size)
        fitting = self.grid.interior.corners_of(self.width, self.width)
        self.cells = self.grid.lattice(self.pitch).shifted(*(1 + n // 2 for n in spare)) & fitting

    def neighbours(self, cell: Pos) -> tuple[Pos, ...]:
        (x, y), pitch = cell, self.pitch
        return (x, y - pitch), (x + pitch, y), (x, y + pitch), (x - pitch, y)

    def cells_within(self, tiles: TileSet) -> TileSet:
        return self.cells & tiles.corners_of(self.width, self.width)

    def block(self, cell: Pos, columns: int, rows: int) -> Box:
        """Some cells, with the walls between them."""
        return Box(*cell, columns * self.pitch - 1, rows * self.pitch - 1)

    def tiles(self, ways: Iterable[tuple[Pos, Pos]]) -> TileSet:
        """The pairs of neighbouring cells, with the wall between each pair taken out."""
        firsts: tuple[list[Pos], list[Pos]] = [], []
        for a, b in ways:
            firsts[a[0] == b[0]].append(min(a, b))
        across, down = map(self.grid.tiles, firsts)
        return self.grid.union(
            across.shifted(along, aside) | down.shifted(aside, along)
            for along in range(self.pitch + self.width)
            for aside in range(self.width)
        )
