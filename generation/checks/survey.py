"""What checks, metrics and overlays need to know of a finished floor, worked out once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from generation.authored.model import Vault
from generation.checks.base import Fault
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.model.floor import GROUND, STAIRS_DOWN, STAIRS_UP, WALL, Floor
from generation.model.locks import Gate, Progress, explore, gates_among, laid_gates
from generation.model.things import Collapsing, Door, Key, Lever, Placed, Plate, Secret, Thing
from generation.model.tiles import Distances, TileSet, grid_of
from generation.model.wiring import tiles_laid

T = TypeVar("T", bound=Thing)


class Survey:
    """It reads the floor's `rows`, and takes any floor, however broken."""

    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.grid = grid = grid_of(max(map(len, floor.rows)), len(floor.rows))
        rows = [row.ljust(grid.width, WALL) for row in floor.rows]
        self.ground = grid.matching(rows, GROUND)
        self.walls = grid.matching(rows, WALL)
        """What is neither this nor `ground` can only be seen over."""
        self.way_up, self.way_down = floor.find(STAIRS_UP), floor.find(STAIRS_DOWN)
        self.stairs = grid.tiles(filter(None, (self.way_up, self.way_down)))
        self.start = grid.tile(floor.entry)

        self.rooms = [room.area(grid) for room in floor.rooms]
        """The tiles of each: its box, unless it lists them."""
        vaults = (room.box.grown() for room in floor.rooms if room.vault)
        self.vault_tiles = grid.union(map(grid.box, vaults))
        self.corridors = [grid.tiles(corridor.path) for corridor in floor.corridors]
        self.corridor_tiles = grid.union(self.corridors)

        self._things: dict[type[Placed], list[Any]] = defaultdict(list)
        for thing in floor.things:
            self._things[type(thing)].append(thing)
        self._tiles = {
            kind: grid.tiles([thing.at for thing in things])
            for kind, things in self._things.items()
        }
        self.occupied = grid.union(self._tiles.values())
        self.blocked = grid.union(tiles for kind, tiles in self._tiles.items() if kind.blocks)
        self.secrets = self.tiles_of(Secret)

        self.laid = tiles_laid(grid, floor.wiring, walkable=True) - self.ground
        """What can be walked only once a wire has changed it."""
        self.distances = Distances(self.start, (self.ground | self.laid) - self.secrets)
        self.in_the_open = self.distances.reached
        """What can be walked to with doors open, bridges laid and secrets shut."""

    @cached_property
    def furthest(self) -> list[int]:
        """The rooms that are the longest walk from the entry."""
        return self.distances.furthest(self.rooms)

    @cached_property
    def progress(self) -> Progress:
        """How far a player gets who has no lockpick, and keeps off collapsing floors."""
        footing = self.in_the_open - self.tiles_of(Collapsing)
        return explore(self.start, footing, self.blocked, self.gates)

    @cached_property
    def gates(self) -> list[Gate]:
        parts: list[Thing] = [*self.all(Door), *self.all(Key), *self.all(Lever), *self.all(Plate)]
        wiring = self.floor.wiring
        return gates_among(self.grid, parts, wiring) + laid_gates(self.ground, parts, wiring)

    @property
    def walk(self) -> int:
        """The steps from the entry to the furthest room."""
        return self.distances.steps_to(self.rooms[self.furthest[0]]) or 0 if self.furthest else 0

    def all(self, kind: type[T]) -> list[T]:
        return self._things.get(kind, [])

    def tiles_of(self, kind: type[Thing]) -> TileSet:
        return self._tiles.get(kind, self.grid.empty)

    def with_role(self, role: str) -> list[int]:
        return [index for index, room in enumerate(self.floor.rooms) if room.role == role]


class RecipeSurvey(Survey):
    """A survey that also knows what the floor was meant to be. Every check is given one."""

    def __init__(
        self, floor: Floor, recipe: Recipe, content: Content, vaults: Mapping[str, Vault]
    ) -> None:
        super().__init__(floor)
        self.recipe, self.content, self.vaults = recipe, content, vaults
        self.vault_entrances: dict[int, TileSet | None] = {}
        """Filled in by `vault_match.entrances_of`, as it is asked."""


def faults_at(tiles: TileSet, message: str) -> Iterable[Fault]:
    """One fault that points at these tiles, or none if there are none."""
    return (Fault(message, tuple(tiles)),) if tiles else ()
