"""A floor of tiles in the making, which the Crawl's stages and the Realm's both work on."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from generation.floor import FLOOR, LAVA, STAIRS_DOWN, STAIRS_UP, WALL, Corridor, Room
from generation.geometry import Box, Pos
from generation.grid.bits import BitGrid, Mask, bit_grid
from generation.pipeline import Draft
from generation.rng import DeterministicRNG
from generation.things import Secret, Thing

F = TypeVar("F")

_TERRAIN = bytes.maketrans(b"01", (WALL + FLOOR).encode())


@dataclass(slots=True)
class Site:
    """A room in the making."""

    index: int
    box: Box
    leaf: Box
    ground: Mask
    openings: list[Mask]
    """For each of `DIRECTIONS`, the tiles of its ring where a corridor may leave."""
    vault: str | None = None
    role: str | None = None


class GridDraft(Draft[F]):
    def __init__(self, width: int, height: int) -> None:
        self.grid = bit_grid(width, height)
        self.interior = self.grid.interior
        self.leaves: list[Box] = []
        self.sites: list[Site] = []
        self.plain_sites: list[Site] = []
        """Those that are not vaults."""
        self.corridors: list[Corridor] = []
        self.things: list[Thing] = []
        self.entry: Pos | None = None
        self.exit: Pos | None = None
        self.entry_room = -1
        self.ground: Mask = 0
        self.lava: Mask = 0
        self.footprints: Mask = 0
        """The rooms' boxes and rings."""
        self.corridor_tiles: Mask = 0
        self.passages: Mask = 0
        """Corridors, shortcuts and secret walls."""
        self.taken: Mask = 0
        """Tiles that hold something, or are spoken for."""
        self.blocked: Mask = 0
        self.secrets: Mask = 0
        self._names: set[str] = set()

    def add_site(
        self, box: Box, leaf: Box, ground: Mask, openings: list[Mask], vault: str | None = None
    ) -> Site:
        site = Site(len(self.sites), box, leaf, ground, openings, vault)
        self.sites.append(site)
        if vault is None:
            self.plain_sites.append(site)
        self.ground |= ground
        self.footprints |= self.grid.ringed(box)
        return site

    def place(self, thing: Thing, why: str = "") -> None:
        """A caller that gives no `why` makes the note itself."""
        x, y = thing.at
        bit = 1 << (y * self.grid.stride + x)
        self.things.append(thing)
        self.taken |= bit
        if thing.blocks:
            self.blocked |= bit
        elif type(thing) is Secret:
            self.secrets |= bit
        if self.trace and why:
            self.note(why, (thing.at,))

    def pick(self, rng: DeterministicRNG, *choices: Mask) -> Pos | None:
        """A free tile from the first of `choices` that has one."""
        for mask in choices:
            if free := mask & ~self.taken:
                return self.grid.nth(free, int(rng.random() * free.bit_count()))
        return None

    def unique(self, name: str) -> str:
        """A name for a lock or a wire that no other on the floor has."""
        found, count = name, 1
        while found in self._names:
            count += 1
            found = f"{name}-{count}"
        self._names.add(found)
        return found

    def nooks(self) -> Mask:
        """Free tiles where something could stand in nobody's way.

        The open tiles round such a tile all join up without it, so filling it cuts nothing off.
        """
        aside = _aside(self.grid, self.ground, self.passages)
        return aside & ~(self.grid.around(self.blocked) | self.taken)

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


@lru_cache(maxsize=1)
def _aside(grid: BitGrid, ground: Mask, passages: Mask) -> Mask:
    """The nooks of bare terrain. Stages ask again after each thing that they place."""
    stride, floor = grid.stride, ground & ~passages
    north, east, south, west = floor << stride, floor >> 1, floor >> stride, floor << 1
    # Going clockwise round a tile, a run of open neighbours ends at each of these.
    a = north & ~(east & east << stride)
    b = east & ~(south & south >> 1)
    c = south & ~(west & west >> stride)
    d = west & ~(north & north << 1)
    two_runs = (a | b) & (c | d) | a & b | c & d
    return floor & ~two_runs & ~grid.beside(passages)
