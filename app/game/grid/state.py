"""The state of one floor in play. Plain data, which a save holds as it stands."""

from typing import ClassVar, Literal

from msgspec import Struct, field

from app.game.core.actor import Actor, Item
from generation.content.model import Content
from generation.model.geometry import SOUTH, Direction, Pos
from generation.model.things import Chest, Prop, Thing, Trader
from generation.model.tiles import Grid, TileSet

TURN = 100
"""The energy that an action costs, and that a tick gives at normal speed."""

LOUD_TURNS = 2
"""The turn of a splash or an attack, and the next."""
Stance = Literal["asleep", "guard", "wander", "lurk"]


def tile_key(at: Pos) -> int:
    """JSON cannot key a table by a pair."""
    return at[1] * 1000 + at[0]


def tile_at_key(key: int) -> Pos:
    return key % 1000, key // 1000


def pack(tiles: TileSet) -> bytes:
    """Many JSON tools round a number of more than 53 bits, so a save holds a set as bytes."""
    return tiles.bits.to_bytes((tiles.bits.bit_length() + 7) // 8)


def unpack(grid: Grid, packed: bytes) -> TileSet:
    return TileSet(grid, int.from_bytes(packed)) & grid.everything


class Windup(Struct):
    """An attack whose tiles are shown before it lands."""

    skill: str
    centre: Pos
    tiles: tuple[Pos, ...]
    turns: int
    """Counted in the hero's turns, so that no monster is too quick to be dodged."""


class Creature(Actor, kw_only=True, omit_defaults=True, eq=False):
    MENU_ONLY: ClassVar[tuple[str, ...]] = ("quick_slots",)

    at: Pos
    quick_slots: dict[str, int] = field(default_factory=dict)
    """The keys on which the player has put skills, wands and potions. No rule reads it."""
    facing: Direction = SOUTH
    energy: int = 0
    stance: Stance = "guard"
    """What a monster does while it is not aware of the hero."""
    goal: Pos | None = None
    home: Pos | None = None
    """Where it was placed, in a game that cares."""
    scent: int = 0
    """Turns for which it can still track a hero who is out of sight."""
    retreat: int = 0
    windup: Windup | None = None
    summoned: bool = False
    helpless_turns: int = 0
    """Those for which the hero has been helpless since they last acted."""
    had_free_action: bool = False
    """Whether it has had its one free action of this tick."""
    fighting: bool = False
    """Kept up only for a creature that has triggers."""
    fades_in: int = 0
    """Turns until a summoned ally is gone."""
    eluded: bool = False
    """Whether the hero has had, and failed, the one chance to spot it lurking."""
    group: str | None = None
    loud_turns: int = 0
    """Turns for which a splash or an attack still gives it away."""
    momentum: int = 0
    """The fights that the hero has pressed on to without a rest."""
    momentum_turns: int = 0
    """Turns until that is lost."""
    drops: tuple[str, ...] | None = None
    """The items that a map has given it, in place of its kind's."""


class Fixture(Struct, omit_defaults=True):
    """A door, chest or other thing that stays on its tile, with its state in play."""

    thing: Thing
    known: Thing | None = None
    """As the hero last saw it. None while it is hidden or unseen."""
    found: bool = False
    """Whether the hero has found a plate's or a chest's trap, or a lever's turn."""
    spent: bool = False
    passed: bool = False
    """Whether the hero has had the free roll for coming near."""
    hinted: bool = False
    jammed: bool = False
    """Whether a chest has had its one try at forcing."""
    key: str | None = None
    """The key inside a chest."""
    turn: int | None = None
    """A lever's place, from 0, among those that must be pulled in order."""
    sold_rows: list[int] = []
    """The places in a trader's first stock of what has been bought, so that no row moves."""
    not_turns: list[int] = []
    """The places that the hero has tried it in, and been wrong."""


class Pile(Struct, omit_defaults=True):
    at: Pos
    items: list[Item]
    seen: bool = False
    left: bool = False
    """Dropped or passed over by the hero, who does not pick it up again unasked."""
    prize: str | None = None
    """Its first item is one of a set of prizes with this name."""


def item_with_rune(content: Content, item_id: str, rune_id: str | None) -> Item:
    """A rune that the item cannot take is left off."""
    rune = content.runes.get(rune_id or "")
    return Item(item_id, rune=rune.id if rune and content.items[item_id].kind in rune.fits else "")


def items_in(content: Content, holder: Chest | Trader) -> list[Item]:
    runes = dict(holder.runes)
    return [item_with_rune(content, item_id, runes.get(item_id)) for item_id in holder.items]


class Cloud(Struct, omit_defaults=True):
    at: Pos
    id: str
    turns: int
    from_hero: bool
    volume: int = 0
    """How much gas the tile holds. It is 0 for a cloud that does not drift."""
    dormant: bool = False
    """A pocket of gas neither drifts nor acts until the hero has seen it."""


class WorldState(Struct):
    fixtures: dict[int, Fixture] = {}
    piles: dict[int, Pile] = {}
    clouds: dict[int, Cloud] = {}
    monsters: list[Creature] = []
    keys: list[str] = []
    """The keys that the hero has found here, by the names of their locks."""
    draughts: list[Pos] = []
    """Marked tiles, from each of which a search can find a secret wall."""
    packed_seen: bytes = field(default=b"", name="seen")
    next_id: int = 1
    idle_turns: int = field(default=0, name="din")
    """Turns spent resting and searching since the last wanderer came."""
    terrain: dict[int, str] = {}
    """The terrain id of each tile that has changed since the floor was made."""
    temporary_terrain: dict[int, int] = {}
    """The turns left to each tile that an effect has covered for a while. It was bare floor."""
    remembered_terrain: dict[int, str] = {}
    """What the hero last saw on each tile that has changed since they saw it."""
    remembered_clouds: dict[int, int] = {}
    """Where the hero last saw a harmful cloud, with the turns that it might still last."""
    remembered_props: dict[int, Prop] = {}
    """Props that are gone, where the hero has not looked since."""
    fallen_monsters: list[Creature] = []
    """Monsters that have gone down a chasm, and are yet to be met on the floor below."""
    worked_switches: list[int] = []
    """The switches among the floor's `wiring` that have been worked, by their places in it."""
    wired_monsters: dict[int, int] = {}
    """The id of the monster that each `death` among the floor's `wiring` waits for."""
