"""A Spire floor while its stages build it."""

from typing import Any

from msgspec.structs import replace

from generation.content.model import Content
from generation.model.geometry import Pos
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.pipeline.runner import Draft
from generation.pipeline.seed import Seed
from generation.spire.model import (
    LANES,
    MOST_LINKS,
    Room,
    Secret,
    SpireFloor,
    guardian_floor_of,
    rank_of,
    tier_of,
)

VERSION = 3


class SpireDraft(Draft[SpireFloor]):
    """Rooms stand on a lattice of lanes and layers, and a link joins neighbours on it.

    So no two links cross, and a room's layer is its distance from the entrance.
    """

    def __init__(self, content: Content, seed: Seed, depth: int) -> None:
        import networkx as nx

        self.content, self.tables = content, content.spire
        self.seed, self.depth = seed, depth
        self.tier, self.rank, self.guardian_floor = (
            tier_of(depth),
            rank_of(depth),
            guardian_floor_of(depth),
        )
        self.domain = self.tables.domains[self.rank]
        self.graph: nx.Graph[int] = nx.Graph()
        self.rooms: list[Room] = []
        self.room_at: dict[Pos, int] = {}
        self.main_path: list[int] = []
        self.secrets: list[Secret] = []

    @property
    def guardian(self) -> int:
        return self.main_path[-1]

    @property
    def top(self) -> int:
        """The last layer below the guardian."""
        return len(self.main_path) - 2

    @property
    def inner(self) -> list[Room]:
        """Every room but the two ends."""
        return [room for room in self.rooms if room.branch is not None]

    def shared_rng(self, *key: str | int) -> DeterministicRNG:
        """A stream that is the same on every floor of the seed, for what they must agree on."""
        return DeterministicRNG(self.seed.base, Domain.SPIRE, "shared", *key)

    def add(self, at: Pos, parent: int | None, branch: int | None) -> int:
        room = len(self.rooms)
        self.rooms.append(
            Room(id=room, type="bare", colour=None, branch=branch, at=at, monsters=(), loot=())
        )
        self.room_at[at] = room
        self.graph.add_node(room)
        if parent is not None:
            self.graph.add_edge(parent, room)
        return room

    def change(self, room: int, **fields: Any) -> None:
        self.rooms[room] = replace(self.rooms[room], **fields)

    def links_of(self, room: int) -> int:
        return len(self.graph[room])

    def can_link(self, room: int, to: Pos) -> bool:
        """Whether a link from the room to a neighbouring place would cross no other."""
        (lane, layer), (to_lane, to_layer) = self.rooms[room].at, to
        if self.links_of(room) >= MOST_LINKS or not 0 <= to_lane < LANES:
            return False
        a, b = self.room_at.get((to_lane, layer)), self.room_at.get((lane, to_layer))
        straight = lane == to_lane or layer == to_layer
        return straight or a is None or b is None or not self.graph.has_edge(a, b)

    def openings(self, room: int) -> list[Pos]:
        """The free places in the next layer that the room could link to."""
        lane, layer = self.rooms[room].at
        places = [(lane + step, layer + 1) for step in (-1, 0, 1)] if layer < self.top else []
        return [at for at in places if at not in self.room_at and self.can_link(room, at)]

    def freeze(self) -> SpireFloor:
        return SpireFloor(
            seed=str(self.seed),
            depth=self.depth,
            domain=self.rank,
            name=f"{self.content.spire.domains[self.rank].name}, floor {self.depth}",
            generator=VERSION,
            library=self.content.digest,
            rooms=tuple(self.rooms),
            links=tuple(sorted((min(link), max(link)) for link in self.graph.edges)),
            main_path=tuple(self.main_path),
            secrets=tuple(self.secrets),
        )
