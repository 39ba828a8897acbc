"""What stands on a floor's tiles. Each encodes to its object in the floor JSON."""

from typing import ClassVar, Literal

from msgspec import Struct, field

from generation.model.geometry import Pos

DoorState = Literal["open", "closed", "locked", "sealed"]
Stance = Literal["asleep", "guard", "wander"]
Runes = tuple[tuple[str, str], ...]
"""Pairs of the id of an item that is held, and the id of its rune."""


class Placed(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="kind", tag=str.lower):
    at: Pos
    blocks: ClassVar[bool] = False
    """Whether it always stands in the way, and is used from beside it."""

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()


class Door(Placed, frozen=True):
    state: DoorState
    lock: str | None = None
    wire: str | None = None


class Secret(Placed, frozen=True):
    dc: int


class Key(Placed, frozen=True):
    lock: str


class Pit(Placed, frozen=True):
    hidden: bool


class Plate(Placed, frozen=True):
    wire: str | None = None
    trap: str | None = None


class Trap(Placed, frozen=True):
    id: str
    hidden: bool


class Collapsing(Placed, frozen=True):
    pass


class Lever(Placed, frozen=True):
    wire: str
    blocks = True


class Chest(Placed, frozen=True):
    locked: bool
    trapped: bool
    loot_tier: int
    items: tuple[str, ...]
    runes: Runes = ()
    blocks = True


class Fountain(Placed, frozen=True):
    blocks = True


class Shrine(Placed, frozen=True):
    blocks = True


class Rest(Placed, frozen=True):
    blocks = True


class Trader(Placed, frozen=True):
    items: tuple[str, ...] = ()
    runes: Runes = ()
    blocks = True


class Monster(Placed, frozen=True):
    id: str
    tier: int
    boss: bool
    stance: Stance = "asleep"
    name: str | None = None
    health: int | None = None
    drops: tuple[str, ...] | None = None
    """A map may give one monster these three of its own. Left out, they are its kind's."""
    group: str | None = None
    """Those near each other that share it fight as one. It is usually an id in `[groups]`."""


class Loot(Placed, frozen=True, tag="item"):
    id: str
    loot_tier: int
    rune: str | None = None
    prize: str | None = None
    """Of the items that share this name, only one may be taken."""

    @property
    def kind(self) -> str:
        return "item"

    @property
    def runes(self) -> Runes:
        return ((self.id, self.rune),) if self.rune else ()


class Decor(Placed, frozen=True):
    id: str
    text: str | None = None
    """What an inscription says."""


class Prop(Placed, frozen=True, omit_defaults=False):
    """Something to shove, shoot or tip over, from `[props]`."""

    id: str
    blocks_in_json: bool = field(default=True, name="blocks")
    """Tells a program that does not know this kind that it stands in the way."""
    blocks = True


class Gas(Placed, frozen=True):
    """A pocket of one of the `[clouds]`."""

    id: str
    volume: int
    """How many tiles it fills, from `at` outwards."""


Thing = (
    Door | Secret | Key | Pit | Plate | Trap | Collapsing | Lever | Chest
    | Fountain | Shrine | Rest | Trader | Monster | Loot | Decor | Prop | Gas
)  # fmt: skip
