"""Turns a floor's things into a map's pieces, and back."""

from collections.abc import Callable, Collection, Iterator
from itertools import count

from generation.authored.model import EMPTY, TIER_NAMES, Piece
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.model import things
from generation.model.geometry import Pos
from generation.model.things import Thing
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.stages.doors import LOCKS, authored_door
from generation.stages.monsters import authored_stance
from generation.stages.odds import loot_table, monster_table, trap_pool
from generation.stages.secrets import secret_dc

_BARE: dict[str, Callable[[Pos], Thing]] = {
    "fountain": things.Fountain,
    "shrine": things.Shrine,
    "rest": things.Rest,
    "collapsing": things.Collapsing,
}
_ITEMS_IN_A_CHEST = 2
_ITEMS_FOR_SALE = 7


def piece_of(thing: Thing, tier: int, content: Content) -> Piece:  # noqa: C901  (a case a kind)
    """What follows from the content, or from the map's `tier`, is left unsaid."""
    match thing:
        case things.Door():
            return Piece("door", link=thing.lock or thing.wire, state=thing.state)
        case things.Secret():
            return Piece("secret", dc=thing.dc)
        case things.Key():
            return Piece("key", link=thing.lock)
        case things.Pit():
            return Piece("pit", state=None if thing.hidden else "open")
        case things.Plate():
            return Piece("plate", id=thing.trap, link=thing.wire)
        case things.Trap():
            return Piece("trap", id=thing.id, state=None if thing.hidden else "open")
        case things.Lever():
            return Piece("lever", link=thing.wire)
        case things.Chest():
            return Piece(
                "chest",
                state=None if thing.items else EMPTY,
                items=thing.items,
                runes=thing.runes,
                locked=thing.locked,
                trapped=thing.trapped,
                tier=None if thing.loot_tier == tier else thing.loot_tier,
            )
        case things.Trader():
            return Piece(
                "trader", state=None if thing.items else EMPTY, items=thing.items, runes=thing.runes
            )
        case things.Monster():
            return _monster_piece(thing, content)
        case things.Loot():
            return Piece(
                "item",
                thing.id,
                rune=thing.rune,
                prize=thing.prize,
                tier=None if thing.loot_tier == tier else thing.loot_tier,
            )
        case things.Decor():
            return Piece("decor", thing.id, text=thing.text)
        case things.Prop():
            return Piece("prop", thing.id)
        case things.Gas():
            return Piece("gas", thing.id, volume=thing.volume)
        case things.Fountain():
            return Piece("fountain")
        case things.Shrine():
            return Piece("shrine")
        case things.Rest():
            return Piece("rest")
        case things.Collapsing():
            return Piece("collapsing")


def _monster_piece(monster: things.Monster, content: Content) -> Piece:
    kind = content.monsters.get(monster.id)
    return Piece(
        "monster",
        monster.id,
        state=monster.stance,
        tier=None if kind and kind.tier == monster.tier else monster.tier,
        boss=None if kind and kind.boss == monster.boss else monster.boss,
        name=monster.name,
        health=monster.health,
        drops=monster.drops,
        group=monster.group,
    )


def named_ids(piece: Piece) -> Iterator[tuple[str, str]]:
    """Each id that a piece names, after the table of the content that must hold it."""
    tables = {
        "terrain": "terrain", "monster": "monsters", "item": "items", "trap": "traps",
        "plate": "traps", "decor": "decor", "prop": "props", "gas": "clouds",
    }  # fmt: skip
    if piece.id:
        yield tables[piece.state or "" if piece.kind == "wired" else piece.kind], piece.id
    if piece.terrain:
        yield "terrain", piece.terrain
    yield from (("runes", rune) for rune in (piece.rune, *dict(piece.runes).values()) if rune)
    yield from (("items", item) for item in (*piece.items, *(piece.drops or ())))


class ThingMaker:
    """Makes the things of a map's pieces. What a piece leaves open is rolled for its own tile."""

    def __init__(self, content: Content, tier: int, seed: str, links: Collection[str]) -> None:
        """A lock with no name gets one that is not among the map's own `links`."""
        self._content, self._tier, self._seed = content, tier, seed
        self._recipe = Recipe(layout="rooms", tier=tier)
        names = (name if n == 1 else f"{name}-{n}" for n in count(1) for name in LOCKS)
        self._spare_locks = (name for name in names if name not in links)

    def make(self, piece: Piece, at: Pos) -> list[Thing]:
        """None for terrain, and two for a chest that holds a key."""
        thing = self._thing(piece, at)
        held = [things.Key(at, piece.link)] if piece.kind == "chest" and piece.link else []
        return [thing, *held] if thing else []

    def _thing(self, piece: Piece, at: Pos) -> Thing | None:  # noqa: C901  (a case a kind)
        tier, link, hidden = piece.tier or self._tier, piece.link or "", piece.state != "open"
        match piece.kind:
            case "door":
                return authored_door(piece, at, piece.link, lambda: next(self._spare_locks))
            case "secret":
                usual = secret_dc(self._content, self._recipe)
                return things.Secret(at, usual if piece.dc is None else piece.dc)
            case "key":
                return things.Key(at, link)
            case "lever":
                return things.Lever(at, link)
            case "pit":
                return things.Pit(at, hidden)
            case "plate":
                return things.Plate(at, piece.link, None if link else self._trap(piece, at))
            case "trap":
                return things.Trap(at, self._trap(piece, at), hidden)
            case "chest":
                items = self._items(piece, at, _ITEMS_IN_A_CHEST)
                return things.Chest(at, piece.locked, piece.trapped, tier, items, piece.runes)
            case "trader":
                return things.Trader(at, self._items(piece, at, _ITEMS_FOR_SALE), piece.runes)
            case "item":
                return things.Loot(
                    at, piece.id or self._items(piece, at, 1)[0], tier, piece.rune, piece.prize
                )
            case "monster":
                return self._monster(piece, at)
            case "decor":
                return things.Decor(at, piece.id or "", piece.text)
            case "prop":
                return things.Prop(at, piece.id or "")
            case "gas":
                return things.Gas(at, piece.id or "", piece.volume)
        return _BARE[piece.kind](at) if piece.kind in _BARE else None

    def _rng(self, at: Pos) -> DeterministicRNG:
        return DeterministicRNG(self._seed, Domain.DUNGEON, "map", *at)

    def _trap(self, piece: Piece, at: Pos) -> str:
        return piece.id or self._rng(at).choice(trap_pool(self._content, self._recipe)).id

    def _items(self, piece: Piece, at: Pos, rolls: int) -> tuple[str, ...]:
        if piece.items or piece.state == EMPTY:
            return piece.items
        tier, rng = min(piece.tier or self._tier, len(TIER_NAMES)), self._rng(at)
        table = loot_table(self._content, "crawl", tier, self._recipe.loot)
        rolled = [table.roll(rng) for _ in range(rolls)]
        return tuple(item.id for item in rolled if piece.kind != "trader" or item.kind != "gold")

    def _monster(self, piece: Piece, at: Pos) -> things.Monster:
        if piece.id:
            kind = self._content.monsters[piece.id]
        else:
            kind = monster_table(self._content, self._recipe).roll(self._rng(at))
        return things.Monster(
            at,
            kind.id,
            piece.tier or kind.tier,
            kind.boss if piece.boss is None else piece.boss,
            authored_stance(piece, kind),
            name=piece.name,
            health=piece.health,
            drops=piece.drops,
            group=piece.group,
        )
