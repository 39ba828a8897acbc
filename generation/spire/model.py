"""A finished floor of the Spire. It encodes to the floor JSON."""

from typing import Literal

from msgspec import Struct

from generation.content.spire import RANKS, Family, Hue, Rank, RoomType
from generation.model.floor import FLOOR_FORMAT
from generation.model.geometry import Pos

TOP_FLOOR = 25
DOMAIN_FLOORS = 5
LANES = 5
MOST_LINKS = 5
MOST_PUZZLES = 4
ENTRANCE = 0

Link = tuple[int, int]


def tier_of(depth: int) -> int:
    return (depth - 1) // DOMAIN_FLOORS + 1


def rank_of(depth: int) -> Rank:
    return RANKS[tier_of(depth) - 1]


def guardian_floor_of(depth: int) -> int:
    """The last floor of this floor's Domain, where its Guardian waits."""
    return tier_of(depth) * DOMAIN_FLOORS


class Ranked(Struct, frozen=True, omit_defaults=True):
    """A monster or an item in a room, with the Domain that it belongs to."""

    id: str
    domain: Rank
    plus: int = 0


class Room(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int
    type: RoomType | Literal["bare"]
    """A room is bare only in a trace, until its type is chosen."""
    colour: Hue | None
    branch: int | None
    at: Pos
    """Its lane from the left, and its layer: the fewest links between it and the entrance."""
    monsters: tuple[Ranked, ...]
    loot: tuple[Ranked, ...]
    name: str = ""
    rank: Literal["warden", "guardian"] | None = None
    gold: int = 0
    feature: str = ""
    """Which prize, scene, obstacle, riddle, vault lock or warden's title it holds."""
    puzzle: Family | None = None
    hazards: tuple[str, ...] = ()
    boons: tuple[str, ...] = ()
    warp: int | None = None
    relics: bool = False
    """Whether its warden offers relics, as every Guardian does."""
    draught: bool = False
    """A hint to search. Every room with a secret has one, and so does one room without."""

    @property
    def holds_relics(self) -> bool:
        return self.relics or self.rank == "guardian"

    @property
    def gives_a_choice(self) -> bool:
        """Whether the climber picks from its loot, and is not simply given all of it."""
        is_rich_warden = self.rank == "warden" and len(self.loot) > 1
        return (
            self.type in ("treasure", "reward", "merchant")
            or self.rank == "guardian"
            or is_rich_warden
        )


class Secret(Struct, frozen=True, omit_defaults=True):
    room: int
    leads: Literal["shortcut", "reward", "skip"]
    to: int | None
    loot: tuple[Ranked, ...] = ()
    gold: int = 0


class SpireFloor(Struct, frozen=True, kw_only=True):
    format: int = FLOOR_FORMAT
    kind: str = "spire"
    seed: str
    depth: int
    domain: Rank
    name: str = ""
    generator: int = 0
    library: str = ""
    rooms: tuple[Room, ...]
    """A room's id is its place here."""
    links: tuple[Link, ...]
    main_path: tuple[int, ...]
    secrets: tuple[Secret, ...] = ()

    @property
    def guardian(self) -> Room:
        return self.rooms[self.main_path[-1]]

    def of_type(self, kind: str) -> list[Room]:
        return [room for room in self.rooms if room.type == kind]

    def neighbours(self, room: int) -> list[int]:
        return [a if b == room else b for a, b in self.links if room in (a, b)]
