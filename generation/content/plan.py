"""A plan: which rooms a floor has, how they join, and what they hold.

Any plan can be held, so that an editor can pass through unfinished ones.
`generation.layouts.plan.faults` says whether it can be built.
"""

from dataclasses import field, fields
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta

from generation.content.fields import ItemId, MonsterId, TerrainId
from generation.content.schema import build_fields
from generation.content.spans import LARGEST_SIDE, sides_in
from generation.frozen import Frozen

MOST_ROOMS = 64
MOST_LINKS = 8
"""To one room."""
SMALLEST_ROOM_SIDE, LARGEST_ROOM_SIDE = 3, LARGEST_SIDE // 2
NAMED_SIZES = {"small": (4, 4), "medium": (7, 6), "large": (11, 9), "huge": (15, 13)}

Name = Annotated[str, Meta(pattern=r"^\S(.{0,58}\S)?\Z", description="a name of 1 to 60 letters")]
"""Of a room, a lock or a wire."""
LinkDoor = Literal["open", "closed", "locked", "secret", "sealed"]
RandomCount = Annotated[int, Meta(ge=0, le=30)]


def name_from(value: object) -> object:
    """A number is a name too, and blanks round a name do not count."""
    return str(value).strip() if type(value) in (int, str) else value


class RoomSize(NamedTuple):
    """The floor inside a room's walls."""

    width: int
    height: int

    @classmethod
    def from_toml(cls, value: object) -> "RoomSize":
        sides = NAMED_SIZES.get(str(value).strip().lower()) or sides_in(value)
        if len(sides) != 2:
            raise ValueError(f'expected [7, 5], "7x5", or one of {", ".join(NAMED_SIZES)}')
        if not all(SMALLEST_ROOM_SIDE <= side <= LARGEST_ROOM_SIDE for side in sides):
            raise ValueError(f"each side must be from {SMALLEST_ROOM_SIDE} to {LARGEST_ROOM_SIDE}")
        return cls(*sides)


class _LinkKeys(Frozen):
    """The keys of a link's table, but for `from`, which Python does not allow as a name."""

    to: Name
    door: LinkDoor | None = None
    lock: Name | None = None
    wire: Name | None = None


class PlanLink(Frozen, kw_only=False):
    """A way between two rooms. Its door is at the end by room `b`."""

    a: str
    b: str
    door: LinkDoor | None = None
    """Left out, it may get a plain door or none."""
    lock: str | None = None
    wire: str | None = None

    @classmethod
    def from_toml(cls, value: object) -> "PlanLink":
        if isinstance(value, (list, tuple)) and len(value) == 2:
            value = {"from": value[0], "to": value[1]}
        table = value if isinstance(value, dict) else {}
        table = {key.lower(): name_from(each) for key, each in table.items()}
        if "from" not in table or "to" not in table:
            raise ValueError('expected two rooms: ["gate", "hall"] or { from = "a", to = "b" }')
        start = build_fields(_LinkKeys, {"to": table.pop("from")}, {})["to"]
        keys = _LinkKeys(**build_fields(_LinkKeys, table, {}))
        implied: LinkDoor | None = "locked" if keys.lock else "sealed" if keys.wire else None
        return cls(start, keys.to, keys.door or implied, keys.lock, keys.wire)

    def to_toml(self) -> list[str] | dict[str, str]:
        extras = {"door": self.door, "lock": self.lock, "wire": self.wire}
        given = {key: value for key, value in extras.items() if value}
        return {"from": self.a, "to": self.b, **given} if given else [self.a, self.b]

    def __str__(self) -> str:
        return f"{self.a}-{self.b}"


class PlanRoom(Frozen):
    """What the designer fixes about a room. The generator decides the rest."""

    name: str | None = None
    text: str | None = None
    size: RoomSize | None = None
    vault: str | None = None
    key: tuple[Name, ...] = ()
    """The locks whose keys lie here."""
    lever: tuple[Name, ...] = ()
    """The wires that have a lever here."""
    monsters: tuple[MonsterId, ...] | None = None
    random_monsters: RandomCount | None = None
    """With either of these two, the room holds no other monsters."""
    items: tuple[ItemId, ...] = ()
    random_items: RandomCount = 0
    terrain: TerrainId | None = None

    @property
    def all_monsters(self) -> tuple[str | None, ...] | None:
        """None in the tuple stands for one to roll. With no tuple, the recipe decides."""
        if self.monsters is None and self.random_monsters is None:
            return None
        return (*(self.monsters or ()), *[None] * (self.random_monsters or 0))

    @property
    def all_items(self) -> tuple[str | None, ...]:
        return (*self.items, *[None] * self.random_items)

    @property
    def least_area(self) -> int:
        """The tiles that it takes to hold all this, and still be walked through."""
        loose = len(self.key) + len(self.all_monsters or ()) + len(self.all_items)
        return 4 + 2 * loose + 5 * len(self.lever)

    def to_toml(self) -> dict[str, Any]:
        table = {}
        for key in (each.name for each in fields(self)):
            if (value := getattr(self, key)) != getattr(ANY_ROOM, key):
                if key in ("key", "lever") and len(value) == 1:
                    value = value[0]
                table[key] = list(value) if isinstance(value, tuple) else value
        return table


ANY_ROOM = PlanRoom()


class Plan(Frozen):
    links: tuple[PlanLink, ...]
    entry: Name | None = None
    """Left out, the first room that the links name."""
    exit: Name | None = None
    """Left out, the room that is the longest walk from the entry."""
    rooms: dict[Name, PlanRoom] = field(default_factory=dict, hash=False)
    """Only those of which something is said."""

    @property
    def room_ids(self) -> tuple[str, ...]:
        """Every room that a link names, in the order first named."""
        return tuple(dict.fromkeys(end for link in self.links for end in (link.a, link.b)))

    @property
    def entry_id(self) -> str:
        return self.entry or self.links[0].a

    @property
    def vault_ids(self) -> tuple[str, ...]:
        return tuple(room.vault for room in self.rooms.values() if room.vault)

    def room(self, room_id: str | None) -> PlanRoom:
        return self.rooms.get(room_id or "", ANY_ROOM)

    def to_toml(self) -> dict[str, Any]:
        """The `[plan]` table that reads back as this plan."""
        rooms = {name: room.to_toml() for name, room in self.rooms.items()}
        table = {
            "entry": self.entry,
            "exit": self.exit,
            "links": [link.to_toml() for link in self.links],
            "rooms": rooms or None,
        }
        return {key: value for key, value in table.items() if value is not None}
