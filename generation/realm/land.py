"""The overworld in the making, and the stages that raise its land."""

from generation.content.model import Content
from generation.model.geometry import Box, Pos, neighbours
from generation.model.things import Monster
from generation.model.tiles import TileSet, grid_of
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Draft, Retry
from generation.pipeline.seed import Seed
from generation.realm.model import LEGEND, VERSION, WALKABLE, Camp, Entrance, Overworld, Tile

WIDTH, HEIGHT = 48, 36

_SEA, _SHORE, _HILLS, _PEAKS = 0.27, 0.33, 0.8, 0.91
"""Shares of the map that lie lower than each."""
_BRIDGE_EVERY = 6
_LEAST_LAND = 900

Field = dict[Pos, float]


class Land(Draft[Overworld]):
    def __init__(self, seed: Seed, content: Content, library: str) -> None:
        self.seed, self.content, self.library = seed, content, library
        self.grid = grid_of(WIDTH, HEIGHT)
        self.tiles = [[Tile.WATER] * WIDTH for _ in range(HEIGHT)]
        self.height: Field = {}
        self.town: Pos = (0, 0)
        self.waves: list[TileSet] = []
        """Tiles by their walk from town."""
        self.entrances: list[Entrance] = []
        self.camps: list[Camp] = []
        self.monsters: list[Monster] = []

    def tile(self, at: Pos) -> Tile:
        return self.tiles[at[1]][at[0]]

    def paint(self, tiles: list[Pos], tile: Tile, why: str = "") -> None:
        for x, y in tiles:
            self.tiles[y][x] = tile
        if why:
            self.note(why, tiles)

    def rows(self) -> tuple[str, ...]:
        return tuple(map("".join, self.tiles))

    def tiles_of(self, glyphs: str = WALKABLE) -> TileSet:
        return self.grid.matching(self.rows(), glyphs)

    def pick(self, rng: DeterministicRNG, *choices: TileSet) -> Pos | None:
        """A tile from the first of `choices` that has one."""
        return next((rng.choice(tiles) for tiles in choices if tiles), None)

    def freeze(self) -> Overworld:
        return Overworld(
            seed=str(self.seed),
            depth=0,
            tier=0,
            theme="overworld",
            name="The Realm",
            generator=VERSION,
            library=self.library,
            rows=self.rows(),
            entry=self.town,
            things=tuple(self.monsters),
            legend=LEGEND,
            town=self.town,
            entrances=tuple(self.entrances),
            camps=tuple(self.camps),
        )


def _noise(rng: DeterministicRNG, cell: int) -> Field:
    """Random values on a lattice, blended between its points."""
    lattice = [[rng.random() for _ in range(WIDTH // cell + 2)] for _ in range(HEIGHT // cell + 2)]
    across = [(x // cell, x % cell / cell) for x in range(WIDTH)]
    lines = [[row[n] + (row[n + 1] - row[n]) * part for n, part in across] for row in lattice]
    return {
        (x, y): above + (below - above) * (y % cell / cell)
        for y in range(HEIGHT)
        for x, (above, below) in enumerate(zip(lines[y // cell], lines[y // cell + 1], strict=True))
    }


def raise_land(land: Land, rng: DeterministicRNG) -> None:
    """An island. Tiles are sorted by height, so every seed has the same share of each kind."""
    land.note("Began with open sea.", Box(0, 0, WIDTH, HEIGHT).tiles())
    broad, fine = _noise(rng, 8), _noise(rng, 3)
    for (x, y), height in broad.items():
        inland = min(x, y, WIDTH - 1 - x, HEIGHT - 1 - y)
        sunk = 0.045 * max(0, 5 - inland) * (5 - inland) if inland else 9
        land.height[x, y] = height + 0.35 * fine[x, y] - sunk
    ranked = sorted(land.height, key=land.height.__getitem__)
    for share, tile, why in (
        (_SEA, Tile.SAND, "Raised an island."),
        (_SHORE, Tile.GRASS, "Grew grass on all but the shore."),
        (_HILLS, Tile.HILLS, "Made hills of the high ground."),
        (_PEAKS, Tile.MOUNTAIN, "Made mountains of the highest, which nobody can cross."),
    ):
        land.paint(ranked[int(share * len(ranked)) :], tile, why)


def grow_cover(land: Land, rng: DeterministicRNG) -> None:
    broad, fine = _noise(rng, 6), _noise(rng, 2)
    grass = sorted(land.tiles_of(Tile.GRASS), key=lambda at: -broad[at] - 0.4 * fine[at])
    land.paint(grass[: len(grass) * 2 // 5], Tile.FOREST, "Planted forest where it is wet.")
    sodden = sorted(grass[: len(grass) // 4], key=land.height.__getitem__)
    land.paint(sodden[: len(grass) // 12], Tile.MARSH, "Left marsh where it is wet and low.")


def run_rivers(land: Land, rng: DeterministicRNG) -> None:
    """From the foot of the mountains to the nearest water, then drown whatever is cut off."""
    for _ in range(2):
        ground = land.tiles_of()
        waves = list(land.tiles_of(Tile.WATER).waves(ground))
        springs = land.tiles_of(Tile.MOUNTAIN).neighbours()
        steps = max(n for n, wave in enumerate(waves) if wave & springs or not n)
        if steps and (spring := land.pick(rng, waves[steps] & springs)):
            river = [spring, *descend(land, rng, spring, waves[1:steps])]
            land.paint(river, Tile.WATER, "Ran a river down from the mountains.")
            _bridge(land, river)
    ground = land.tiles_of()
    largest = max(ground.regions(), key=len)
    if len(largest) < _LEAST_LAND:
        raise Retry("the island has broken into pieces")
    if lost := ground - largest:
        for at in lost:
            land.paint([at], Tile.MOUNTAIN if land.tile(at) is Tile.HILLS else Tile.WATER)
        land.note("Took away the land that nobody could walk to.", lost)


def descend(land: Land, rng: DeterministicRNG, start: Pos, waves: list[TileSet]) -> list[Pos]:
    """A winding way from `start`, which lies one step outside the last wave, to the first."""
    path, at = [], start
    for wave in reversed(waves):
        at = rng.choice([tile for tile in neighbours(at) if tile in wave])
        path.append(at)
    return path


def _bridge(land: Land, river: list[Pos]) -> None:
    spans, due = land.tiles_of().flanked(), _BRIDGE_EVERY // 2
    for index, at in enumerate(river):
        if index >= due and at in spans:
            land.paint([at], Tile.BRIDGE, "Bridged the river.")
            due = index + _BRIDGE_EVERY
