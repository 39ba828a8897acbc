"""The tables under `[crawl]`, which shape the Crawl's floors."""

from dataclasses import field
from typing import Annotated, Literal, get_args

from msgspec import Meta

from generation.content.fields import DecorId, Percent, TerrainId
from generation.frozen import Frozen

ShapeName = Literal[
    "niches", "pillars", "cross", "tomb", "rough", "props", "cavern", "bend",
    "colonnade", "octagon", "apse", "broken", "rift", "shattered", "round", "diamond", "ell", "tee",
]  # fmt: skip
Theme = Literal["catacombs", "mines", "sanctum", "abyss"]
THEMES: tuple[Theme, ...] = get_args(Theme)
"""By tier."""
CRAWL_FLOORS = 12
FLOORS_PER_TIER = 3
RoomSide = Annotated[int, Meta(ge=4, le=14)]


class RoomStyle(Frozen):
    """The proportions and shapes of plain rooms. A room lies either way round, as its leaf does."""

    long: tuple[RoomSide, ...] = (5, 6, 7, 8)
    short: tuple[RoomSide, ...] = (4, 5, 6)
    """A length is drawn from each list, so repeating one makes it more likely."""
    shapes: tuple[ShapeName, ...] = ("pillars",)
    shaped: Annotated[int, Meta(ge=50, le=100)] = 85
    """The percentage of rooms of 5x5 or more that take a shape."""
    hazard: TerrainId | None = None
    """What the broken shapes are broken by. Left out, the terrain of a vault's `~`."""

    def __post_init__(self) -> None:
        for key in ("long", "short", "shapes"):
            if not getattr(self, key):
                raise ValueError(f'"{key}" needs at least one entry')


class TierLook(Frozen):
    rooms: RoomStyle = field(default_factory=RoomStyle)
    decor: tuple[DecorId, ...] = ()


class CrawlTables(Frozen):
    """Every value within these bounds keeps every check true."""

    room_size: Annotated[int, Meta(ge=-2, le=3)] = 0
    """Tiles added to each side of a plain room, where its leaf allows."""
    loops: Annotated[int, Meta(ge=0, le=4)] = 2
    """Corridors beyond those needed to join the rooms, give or take one."""
    crowding: Annotated[int, Meta(ge=0, le=300)] = 100
    """Monsters in plain rooms, as a percentage of the usual."""
    riches: Annotated[int, Meta(ge=0, le=300)] = 100
    """Loot on the floors of plain rooms, as a percentage of the usual."""
    locks: Percent = 65
    mechanisms: Percent = 45
    """The chances that a floor with a dead end to spare locks one, and seals one."""
    shortcuts: Percent = 40
    wanderers: Percent = 10
    stragglers: Percent = 15
    uniques: Percent = 70
    """The chance of a unique on each floor but the first and those with a lair."""
    tiers: dict[Theme, TierLook] = field(default_factory=dict)
