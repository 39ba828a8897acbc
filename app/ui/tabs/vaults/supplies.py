"""Everything that can be painted in a vault of a given tier."""

from functools import lru_cache
from typing import NamedTuple

from app.ui.tabs.vaults.paint.sheet import Ink, built_in
from app.ui.tabs.vaults.paint.wiring import LOOSE
from generation.authored.model import INSCRIPTION, TIER_NAMES, Piece, Vault
from generation.authored.validate import FIRST_SHRINE_TIER
from generation.content.model import Content


class Supply(NamedTuple):
    name: str
    ink: Ink
    text: str = ""
    key: str = ""
    """Typing it puts this on the brush."""
    shelf: str = ""
    """The picker that it is found in. In the palette, the picker that it opens."""

    @property
    def binding(self) -> str:
        return f"paint.{self.name.lower().strip('…').replace(' ', '_')}"

    @property
    def keys(self) -> str:
        keys = dict.fromkeys((self.key, self.ink.glyph or self.key))
        return ",".join("comma" if key == "," else key for key in keys)


def _plain(glyph: str, name: str, text: str, key: str = "") -> Supply:
    """Its key is its glyph, unless some keyboards need AltGr for that."""
    return Supply(name, built_in(glyph), text, key or glyph)


def _thing(name: str, piece: Piece, text: str, key: str = "", shelf: str = "") -> Supply:
    return Supply(name, Ink.of(piece), text, key, shelf)


_FIXTURES = (
    _plain("#", "Wall", "Solid wall."),
    _plain(".", "Floor", "Bare floor."),
    _plain("@", "Entrance", "In the outer wall. One that no corridor uses becomes wall.", ")"),
    _plain("+", "Door", "A closed door, between two walls."),
    _plain("$", "Chest", "It holds loot of the tier, unless you fill it yourself."),
    _thing("Monster…", Piece("monster"), "", "m", "monster"),
    _thing("Item…", Piece("item"), "", "!", "item"),
    _thing("Trap…", Piece("trap"), "", "*", "trap"),
    _thing("Lever", Piece("lever", link=LOOSE), "It pairs up with a sealed door.", "1"),
    _thing("Sealed door", Piece("door", link=LOOSE, state="sealed"), "A lever opens it.", "3"),
    _plain("=", "Locked door", "Its key is left somewhere else on the floor."),
    _plain("%", "Secret wall", "Found by searching. It goes between two floor tiles."),
    _plain("^", "Pit", "A hidden pit."),
    _plain("~", "Lava", "It burns, and is never counted as a way through.", "-"),
    _thing("Decor…", Piece("decor", "bones"), "", ",", "decor"),
    _thing(
        "Inscription", Piece("decor", INSCRIPTION), "Words that the hero reads in passing.", ";"
    ),
    _thing("Door plate", Piece("plate", link=LOOSE), "It works a sealed door, like a lever.", "5"),
    _plain("_", "Trap plate", "A hidden plate that fires a trap of the tier."),
    _thing("Key", Piece("key", link=LOOSE), "It pairs up with a keyed door.", "7"),
    _thing(
        "Keyed door", Piece("door", link=LOOSE, state="locked"), "Its key is in the vault.", "9"
    ),
    _thing("Open door", Piece("door", state="open"), "The hero can shut it.", "'"),
)
_FOUNTAIN = _plain("{", "Fountain", "Tiers 1 and 2 have fountains.", "(")
_SHRINE = _plain("&", "Shrine", "Tiers 3 and 4 have shrines.")
_STAIRS = _plain("<", "Stairs up", "Where a boss floor is entered.")
_ROCK = Supply("Rock", built_in(" "), "What lies outside the vault.")

KEYED = (*_FIXTURES, _FOUNTAIN, _SHRINE, _STAIRS)


def tier_of(vault: Vault) -> int:
    return len(TIER_NAMES) if vault.kind == "boss" else vault.tier


def palette(vault: Vault) -> list[Supply]:
    landmark = _SHRINE if tier_of(vault) >= FIRST_SHRINE_TIER else _FOUNTAIN
    return [*_FIXTURES, landmark, *[_STAIRS] * (vault.kind == "boss"), _ROCK]


def everything(vault: Vault, content: Content) -> list[Supply]:
    fixtures = (supply for supply in palette(vault) if not supply.shelf)
    return [*fixtures, *_shelves(content, tier_of(vault), vault.kind == "boss")]


@lru_cache(maxsize=8)
def _shelves(content: Content, tier: int, boss_floor: bool) -> list[Supply]:
    monsters = (
        _thing(m.name, Piece("monster", m.id), f"{m.hp} health. {m.text}", shelf="monster")
        for m in sorted(content.monsters.values(), key=lambda m: (-m.tier, m.level))
        if "crawl" in m.games and (boss_floor if m.boss else m.tier in (tier, tier - 1))
    )
    items = (
        _thing(i.name, Piece("item", i.id), i.text, shelf="item")
        for i in content.items.values()
        if "crawl" in i.games and min(i.tiers, default=0) <= tier + 1
    )
    traps = (
        _thing(trap.name.capitalize(), Piece("trap", trap.id), trap.text, shelf="trap")
        for trap in content.trap_pool("crawl", tier)
    )
    decor = (
        _thing(each.name.capitalize(), Piece("decor", each.id), each.text, shelf="decor")
        for each in content.decor.values()
        if each.id != INSCRIPTION
    )
    rolled = "Each seed rolls one of the tier."
    return [
        _thing("Any monster", Piece("monster"), rolled, shelf="monster"),
        *monsters,
        _thing("Any loot", Piece("item"), rolled, shelf="item"),
        *items,
        _thing("Any trap", Piece("trap"), rolled, shelf="trap"),
        *traps,
        _thing("Open pit", Piece("pit", state="open"), "A pit in plain sight.", shelf="trap"),
        *decor,
    ]
