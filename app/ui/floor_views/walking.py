"""Where a hero can walk on a floor of tiles, for the overlays and for "play from here"."""

from functools import cached_property

from generation.model.floor import Floor
from generation.model.geometry import Pos, neighbours
from generation.model.locks import Progress, explore, gates_among
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.things import Secret
from generation.model.tiles import TileSet


class Walking:
    def __init__(self, floor: Floor) -> None:
        self.floor, grid = floor, floor.terrain.grid
        self.grid, self._layers = grid, floor.terrain.layers()
        walkable = [entry.id for entry in floor.terrain.legend.values() if entry.walkable]
        self.ground = self.terrain(*walkable)
        self.stairs = self.terrain(STAIRS_UP_ID, STAIRS_DOWN_ID)
        self.start = grid.tile(floor.entry)
        self.occupied = grid.tiles(thing.at for thing in floor.things)
        self.blocked = grid.tiles(thing.at for thing in floor.things if thing.blocks)
        self.secrets = grid.tiles(thing.at for thing in floor.things if isinstance(thing, Secret))
        self.open_ground = self.ground - self.secrets

    def terrain(self, *ids: str) -> TileSet:
        return self.grid.union(self._layers[id] for id in ids if id in self._layers)

    @cached_property
    def waves(self) -> list[TileSet]:
        """Tiles by their distance from the entry, with doors open and secrets shut."""
        return list(self.start.waves(self.open_ground))

    @cached_property
    def progress(self) -> Progress:
        gates = gates_among(self.grid, self.floor.things)
        return explore(self.start, self.open_ground, self.blocked, gates)

    @property
    def gates(self) -> TileSet:
        """The locked and the sealed doors."""
        return self.grid.tiles(gate.at for gate in self.progress.opened + self.progress.shut)

    def path_to(self, goal: Pos) -> list[Pos]:
        """A shortest way from the entry, or an empty list if there is none."""
        waves = list(self.start.waves(self.open_ground - self.blocked))
        steps = next((n for n, wave in enumerate(waves) if goal in wave), None)
        if steps is None:
            return []
        path = [goal]
        for wave in reversed(waves[:steps]):
            path.append(next(at for at in neighbours(path[-1]) if at in wave))
        return path[::-1]

    def safe_start_near(self, at: Pos, across: TileSet) -> Pos | None:
        """The empty tile nearest to `at`, measured over `across`, that the hero could have walked
        to from the entry with no key, lever or secret."""
        free = self.start.flood(self.open_ground - self.blocked - self.gates)
        free -= self.occupied | self.stairs
        waves = self.grid.tile(at).waves(across)
        return next((tile for wave in waves for tile in wave & free), None)
