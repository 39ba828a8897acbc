"""A recipe: the size, layout, stages and checks that make a floor, with each stage's settings.

A count that is left out follows from the number of rooms, so that a recipe suits any size.
"""

from dataclasses import field
from typing import Annotated, Any, Literal

from msgspec import Meta

from generation.content.crawl import FLOORS_PER_TIER, RoomStyle
from generation.content.fields import (
    Count,
    DecorId,
    Game,
    ItemId,
    MonsterId,
    PaletteId,
    Percent,
    TrapId,
)
from generation.content.items import Rarity
from generation.content.patterns import PatternId
from generation.content.plan import Plan
from generation.content.spans import Size, Span, UnstatedSize
from generation.content.terrain_settings import TerrainSettings
from generation.frozen import Frozen

_UNSTATED_SIZE = UnstatedSize(30, 30)

Scale = Annotated[int, Meta(ge=0, le=300)]
"""A percentage of the usual."""
Mean = Annotated[float, Meta(ge=0, le=100)]


class VaultChoice(Frozen, kw_only=False):
    """Vaults that must appear, or how many to deal from the floor's tier."""

    named: tuple[str, ...] = ()
    count: Span | None = None

    @classmethod
    def from_toml(cls, value: object) -> "VaultChoice":
        names = [value] if isinstance(value, str) and not value[:1].isdigit() else value
        if isinstance(names, list) and all(isinstance(name, str) for name in names):
            named = tuple(dict.fromkeys(names))
            return cls(named, Span(len(named), len(named)))
        try:
            return cls(count=Span.from_toml(value))
        except ValueError:
            raise ValueError('expected a number, or a list of ids such as ["ossuary"]') from None

    def to_toml(self) -> list[str] | list[int] | int:
        return list(self.named) if self.named or not self.count else self.count.to_toml()


class CorridorSettings(Frozen):
    loops: Span | None = None
    """Corridors to try for, beyond those that join the rooms."""
    dead_ends: Span | None = None
    """Rooms with one way in that the loops leave alone, for locks and seals."""
    width: Annotated[int, Meta(ge=1, le=3)] = 1
    """For the layouts `rooms` and `maze`."""
    straight: bool = False
    """Whether `caves` and `accretion` keep to corridors like the Crawl's, as the Realm needs."""


class CaveSettings(Frozen):
    openness: Percent = 50
    """At 0, tight chambers and narrow tunnels. At 100, wide ones that run into each other."""


class AccretionSettings(Frozen):
    mirrored: bool = False
    """Whether the east half is the mirror image of the west."""


class MazeSettings(Frozen):
    winding: Percent = 60
    """At 0 a passage runs straight on while it can."""
    dead_ends: Span | None = None
    """The most to leave, each with a reward."""


class DoorSettings(Frozen):
    count: Span | None = None
    density: Percent | None = None
    """The percentage of corridors that get a door, if no `count` is given."""
    locks: Percent = 65
    seals: Percent = 45
    """The chances, for every nine rooms, of locking one dead end and of sealing another."""


class SecretSettings(Frozen):
    closets: Mean | None = None
    shortcuts: Percent = 40
    """The chance of trying for one, for every nine rooms."""
    required: bool = False
    """Whether a floor with no rock to spare for a secret is begun again."""
    dc: Count | None = None
    """The roll that finds one. Left out, it follows from the level."""


class TrapSettings(Frozen):
    pits: Span | None = None
    plates: Span | None = None
    hidden: Span = Span(0, 0)
    """Traps that lie unseen on open floor."""
    pool: tuple[TrapId, ...] = ()
    """Left out, those of the tier."""


class FeatureSettings(Frozen):
    landmark: Literal["fountain", "shrine", "rest", "none"] | None = None
    """Left out, a fountain in tiers 1 and 2, and a shrine below."""
    chests: Span | None = None
    """Those in the open."""
    reward_chests: bool = True
    """Whether a chest stands behind each lock, seal and secret wall. If not, loot lies there."""
    trader: bool = False


class MonsterSettings(Frozen):
    pool: tuple[MonsterId, ...] = ()
    """Repeating one makes it more likely. Left out, those of the tier."""
    per_room: Mean | None = None
    """Left out, a room holds up to three, and more often at a higher level."""
    crowding: Scale = 100
    wanderers: Percent = 10
    """The chance of one in each corridor."""
    stragglers: Annotated[float, Meta(ge=0, le=100)] = 10.0
    """The percentage that come from the tier before."""
    stances: tuple[Literal["asleep", "guard", "wander"], ...] = (
        "asleep", "asleep", "asleep", "guard", "guard", "wander",
    )  # fmt: skip
    """One is drawn for each monster whose habits do not decide."""
    boss: MonsterId | None = None
    """It waits in the room furthest from the entry."""

    def __post_init__(self) -> None:
        if not self.stances:
            raise ValueError('"stances" needs at least one entry')


class LootSettings(Frozen):
    pool: tuple[ItemId, ...] = ()
    """Left out, the tier's table."""
    add_to_pool: tuple[ItemId, ...] = ()
    """Added to the table, in the tiers that each item names."""
    fallback: tuple[ItemId, ...] = ()
    """For a tier whose table would be empty."""
    rarity: tuple[tuple[tuple[Rarity, Count], ...], ...] = field(
        default=(), metadata={"internal": True}
    )
    """For each tier of loot, each rarity's share of the rolls. The Realm sets it."""
    price_bias: Annotated[int, Meta(ge=-90, le=90)] = 0
    """Above 0 it favours costly items, and below 0 cheap ones, by up to this percentage."""
    floor_items: Mean | None = None
    """Items that lie on the floor."""
    riches: Scale = 100
    prize_rolls: Annotated[int, Meta(ge=1, le=10)] = 3
    """What is hard to get at is the dearest of this many rolls."""
    second_item: Percent = 40
    """The chance that a chest with a prize holds another item too."""
    runes: Percent = 35
    """The chance that a rolled weapon or piece of armour has a rune or a curse."""


class PuzzleSettings(Frozen):
    seals: Literal["treasure", "boss", "chain"] = "treasure"
    """In a chain, the lever that opens the boss chamber is in the sealed treasure room."""
    levers: Annotated[int, Meta(ge=0, le=4)] = 1
    plates: Annotated[int, Meta(ge=0, le=4)] = 1
    ordered: bool = False
    """Whether the levers must be pulled in one order, which is found by trying."""

    def __post_init__(self) -> None:
        if not self.levers + self.plates:
            raise ValueError("a puzzle needs at least one lever or plate")
        if self.ordered and self.levers < 2:
            raise ValueError('an "ordered" puzzle needs at least two levers')


USUAL_STAGES = (
    "terrain", "stairs", "doors", "secrets", "traps", "features", "monsters", "props", "loot",
    "decor",
)  # fmt: skip


class Recipe(Frozen):
    id: str = ""
    name: str = ""
    text: str = ""
    source: str = field(default="", compare=False, metadata={"internal": True})
    """The file that it came from, for error messages."""
    layout: str
    size: Size = _UNSTATED_SIZE
    size_left_out: bool = field(default=False, init=False, metadata={"internal": True})
    """It follows from `size`, and is held for JSON, where an `UnstatedSize` is like any other."""
    rooms: Span | None = None
    theme: PaletteId | None = None
    """Left out, the layout's if it has one, or else the Crawl's theme for the tier."""
    tier: Annotated[int, Meta(ge=1, le=4)] = 1
    level: Annotated[int, Meta(ge=1, le=20)] | None = None
    """How hard it is, as a depth of the Crawl. Left out, the middle of the tier."""
    game: Game = "crawl"
    """Whose monsters, items and traps fill it."""
    vaults: VaultChoice = VaultChoice()

    stages: tuple[str, ...] = USUAL_STAGES
    """Those that follow the layout's own, in order."""
    add_stages: tuple[str, ...] = ()
    """More, to run after those."""
    checks: tuple[str, ...] | None = None
    """Those beyond the ones that every floor meets. Left out, all that apply."""
    only_own: tuple[Literal["monsters", "items", "terrain", "vaults"], ...] = ()
    """The kinds for which nothing that ships is used."""
    extra: dict[str, Any] = field(default_factory=dict, hash=False)
    """Free keys, for a plugin's stages to read."""

    plan: Plan | None = None
    patterns: tuple[PatternId, ...] = ()
    """Those that the `cyclic` layout may use. Left out, all."""
    caves: CaveSettings = CaveSettings()
    accretion: AccretionSettings = AccretionSettings()
    maze: MazeSettings = MazeSettings()

    style: RoomStyle | None = None
    decor: tuple[DecorId, ...] | None = None
    """Left out, these two are the theme's."""
    room_size: Annotated[int, Meta(ge=-2, le=3)] = 0
    """Tiles added to each side of a plain room."""
    fewest_room_sizes: Annotated[int, Meta(ge=1, le=3)] = 1
    """The rooms come in at least this many sizes."""
    corridors: CorridorSettings = CorridorSettings()
    terrain: TerrainSettings = field(default_factory=TerrainSettings)
    doors: DoorSettings = DoorSettings()
    puzzle: PuzzleSettings = PuzzleSettings()
    secrets: SecretSettings = SecretSettings()
    cracks: Annotated[int, Meta(ge=0, le=100)] = 0
    """Stretches of collapsing floor, for the `cracks` stage."""
    traps: TrapSettings = TrapSettings()
    features: FeatureSettings = FeatureSettings()
    monsters: MonsterSettings = MonsterSettings()
    loot: LootSettings = LootSettings()

    def __post_init__(self) -> None:
        if self.size_left_out:
            object.__setattr__(self, "size", _UNSTATED_SIZE)
        object.__setattr__(self, "size_left_out", isinstance(self.size, UnstatedSize))

    @property
    def is_planned(self) -> bool:
        """Whether a plan fixes its connections, stairs and locks, so that no stage may add any."""
        return self.layout in ("plan", "cyclic")

    @property
    def fits_size(self) -> bool:
        """Whether the floor takes whatever size its plan needs."""
        return self.layout == "plan" and self.size_left_out

    @property
    def has_straight_corridors(self) -> bool:
        """Whether each is one tile wide, turns at most once, and touches no other."""
        if self.layout == "rooms":
            return self.corridors.width == 1
        return self.corridors.straight and self.layout in ("caves", "accretion")

    @property
    def challenge(self) -> int:
        """`level`, or what stands for it when it is left out."""
        return self.level or FLOORS_PER_TIER * self.tier - 1

    @property
    def landmark(self) -> str:
        return self.features.landmark or ("fountain" if self.tier <= 2 else "shrine")
