"""A floor of tiles in the making, which the Crawl's stages and the Realm's both work on."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import TypeVar

from generation.grid.atlas import Atlas
from generation.grid.bits import BitGrid, Mask
from generation.grid.routes import Link
from generation.grid.sieve import any_index
from generation.grid.site import Site
from generation.model.floor import FLOOR, LAVA, STAIRS_DOWN, STAIRS_UP, WALL, Corridor, Room
from generation.model.geometry import Box, Pos
from generation.model.things import Secret, Thing
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Draft

F = TypeVar("F")
T = TypeVar("T", bound=Thing)

_TERRAIN = bytes.maketrans(b"01", (WALL + FLOOR).encode())


@dataclass(slots=True, eq=False)
class GridDraft(Draft[F]):
    grid: Atlas
    leaves: list[Box] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    plain_sites: list[Site] = field(default_factory=list)
    """Those that are not vaults."""
    corridors: list[Corridor] = field(default_factory=list)
    spare_links: list[Link] = field(default_factory=list)
    """Those that the tree of corridors did not need."""
    things: list[Thing] = field(default_factory=list)
    blockers: list[int] = field(default_factory=list)
    """Which of the `things` stand in the way."""
    entry: Pos | None = None
    exit: Pos | None = None
    entry_room: int = -1
    ground: Mask = 0
    plain_ground: Mask = 0
    """The floor of the plain rooms, as they were dug."""
    lava: Mask = 0
    footprints: Mask = 0
    """The rooms' boxes and rings."""
    passages: Mask = 0
    """Corridors, shortcuts and secret walls."""
    taken: Mask = 0
    """Tiles that hold something, or are spoken for."""
    blocked: Mask = 0
    crowded: Mask = 0
    """What is `blocked`, and all that touches it."""
    secrets: Mask = 0
    _names: set[str] = field(default_factory=set)
    _aside: tuple[Mask, Mask] = (0, 0)
    """Some `ground`, and its nooks. Stages ask for them again after each thing that they place."""

    def add_site(self, site: Site, footprint: Mask) -> None:
        self.sites.append(site)
        if site.vault is None:
            self.plain_sites.append(site)
            self.plain_ground |= site.ground
        self.ground |= site.ground
        self.footprints |= footprint

    def place(self, thing: Thing, why: str = "") -> None:
        """A caller that gives no `why` makes the note itself."""
        self.things.append(thing)
        x, y = thing.at
        bit = 1 << y * self.grid.stride + x
        self.taken |= bit
        if thing.blocks:
            self.blocked |= bit
            self.crowded |= self.grid.around(bit)
            self.blockers.append(len(self.things) - 1)
        elif type(thing) is Secret:
            self.secrets |= bit
        if why and self.trace:
            self.note(why, (thing.at,))

    def all(self, kind: type[T]) -> list[T]:
        return [thing for thing in self.things if type(thing) is kind]

    def pick(self, rng: DeterministicRNG, *choices: Mask) -> Pos | None:
        """A free tile from the first of `choices` that has one."""
        for mask in choices:
            if free := mask ^ mask & self.taken:
                return self.grid.places[any_index(free, rng)]
        return None

    def unique(self, name: str) -> str:
        """A name for a lock or a wire that no other on the floor has."""
        found, count = name, 1
        while found in self._names:
            count += 1
            found = f"{name}-{count}"
        self._names.add(found)
        return found

    def unused(self, names: Iterable[str]) -> list[str]:
        return list(filterfalse(self._names.__contains__, names))

    def nooks(self) -> Mask:
        """Free tiles where something could stand in nobody's way.

        The open tiles round such a tile all join up without it, so filling it cuts nothing off.
        """
        ground, aside = self._aside
        if ground != self.ground:
            aside = _aside(self.grid, self.ground, self.passages)
            self._aside = self.ground, aside
        return aside ^ aside & (self.crowded | self.taken)

    def corners(self) -> Mask:
        """Tiles that have no way straight through."""
        return self.ground & ~self.grid.between(self.ground)

    def rows(self) -> tuple[str, ...]:
        grid = self.grid
        tiles = bytearray(f"{self.ground:0{grid.stride * grid.height}b}", "ascii")[::-1]
        for x, y in grid.tiles(self.lava):
            tiles[y * grid.stride + x] = ord(LAVA)
        for at, glyph in ((self.entry, STAIRS_UP), (self.exit, STAIRS_DOWN)):
            if at:
                tiles[at[1] * grid.stride + at[0]] = ord(glyph)
        tiles[grid.width :: grid.stride] = b"\n" * grid.height
        return tuple(tiles.translate(_TERRAIN).decode().splitlines())

    def rooms(self) -> tuple[Room, ...]:
        return tuple([Room(site.box, site.leaf, site.vault, site.role) for site in self.sites])


def _aside(grid: BitGrid, ground: Mask, passages: Mask) -> Mask:
    """The nooks of bare terrain."""
    stride, floor = grid.stride, ground & ~passages
    north, east, south, west = floor << stride, floor >> 1, floor >> stride, floor << 1
    # Going clockwise round a tile, a run of open neighbours ends at each of these.
    a = north ^ north & east & east << stride
    b = east ^ east & south & south >> 1
    c = south ^ south & west & west >> stride
    d = west ^ west & north & north << 1
    two_runs = (a | b) & (c | d) | a & b | c & d
    return floor ^ floor & (two_runs | grid.beside(passages))
