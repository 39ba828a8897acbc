"""Everything that can be painted in a vault of a given tier, or on a map."""

from functools import lru_cache
from typing import NamedTuple

from app.ui.editor.drawing import Tile, built_in
from app.ui.editor.wiring import UNLINKED
from generation.authored.item_pieces import ANY_PRIZE
from generation.authored.lairs import LAIR_TIERS
from generation.authored.legend import BUILT_IN_TERRAIN
from generation.authored.model import INSCRIPTION, MAP_KIND, Piece, Vault
from generation.authored.validate import FIRST_SHRINE_TIER
from generation.content.creatures import MonsterDef
from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.model.terrain import TILDE_ID


class PaletteEntry(NamedTuple):
    name: str
    tile: Tile
    text: str = ""
    key: str = ""
    """Typing it puts this on the brush."""
    category: str = ""
    """The picker that it is found in. In the palette, the picker that it opens."""

    @property
    def binding(self) -> str:
        return f"paint.{self.name.lower().strip('…').replace(' ', '_')}"

    @property
    def keys(self) -> str:
        keys = dict.fromkeys((self.key, self.tile.glyph or self.key))
        return ",".join("comma" if key == "," else key for key in keys)


def _built_in(glyph: str, name: str, text: str, key: str = "") -> PaletteEntry:
    """Its key is its glyph, unless some keyboards need AltGr for that."""
    return PaletteEntry(name, built_in(glyph), text, key or glyph)


def _thing(name: str, piece: Piece, text: str, key: str = "", category: str = "") -> PaletteEntry:
    return PaletteEntry(name, Tile.of(piece), text, key, category)


_FIXTURES = (
    _built_in("#", "Wall", "Solid wall."),
    _built_in(".", "Floor", "Bare floor."),
    _built_in("@", "Entrance", "In the outer wall. One that no corridor uses becomes wall.", ")"),
    _built_in("+", "Door", "A closed door, between two walls."),
    _built_in("$", "Chest", "It holds loot of the tier, unless you fill it yourself."),
    _thing("Monster…", Piece("monster"), "", "m", "monster"),
    _thing("Item…", Piece("item"), "", "!", "item"),
    _thing("Trap…", Piece("trap"), "", "*", "trap"),
    _thing("Terrain…", Piece("terrain", TILDE_ID), "", ":", "terrain"),
    _thing("Prop…", Piece("prop", "oil_barrel"), "", "", "prop"),
    _thing("Gas…", Piece("gas", "miasma"), "", '"', "gas"),
    _thing("Lever", Piece("lever", link=UNLINKED), "It works a wire.", "1"),
    _thing("Sealed door", Piece("door", link=UNLINKED, state="sealed"), "A lever opens it.", "3"),
    _thing("Wired…", Piece("wired", link=UNLINKED, state="wake"), "", "`", "wired"),
    _built_in("=", "Locked door", "Its key is left somewhere else on the floor."),
    _built_in("%", "Secret wall", "Found by searching. It goes between two floor tiles."),
    _built_in("^", "Pit", "A hidden pit."),
    _thing("Decor…", Piece("decor", "bones"), "", ",", "decor"),
    _thing(
        "Inscription", Piece("decor", INSCRIPTION), "Words that the hero reads in passing.", ";"
    ),
    _thing("Door plate", Piece("plate", link=UNLINKED), "It works a wire, like a lever.", "5"),
    _built_in("_", "Trap plate", "A hidden plate that fires a trap of the tier."),
    _thing("Key", Piece("key", link=UNLINKED), "It pairs up with a keyed door.", "7"),
    _thing(
        "Keyed door", Piece("door", link=UNLINKED, state="locked"), "It pairs up with a key.", "9"
    ),
    _thing("Open door", Piece("door", state="open"), "The hero can shut it.", "'"),
)
_FOUNTAIN = _built_in("{", "Fountain", "Tiers 1 and 2 have fountains.", "(")
_SHRINE = _built_in("&", "Shrine", "Tiers 3 and 4 have shrines.")
_STAIRS = _built_in("<", "Stairs up", "Where the hero arrives.")
_ON_MAPS = (
    _built_in(">", "Stairs down", "The way on."),
    _thing("Trader", Piece("trader"), "Sells loot of the tier, unless you choose the wares."),
    _thing("Rest point", Piece("rest"), "A place to recover."),
    _thing("Cracked floor", Piece("collapsing"), "It gives way behind the hero."),
)
_ROCK = PaletteEntry("Rock", built_in(" "), "What lies outside the vault.")

_TILDE = _built_in("~", TILDE_ID.title(), "", "-")
"""The one terrain that has a built-in glyph, and so a key."""

ENTRIES_WITH_KEYS = tuple(
    each for each in (*_FIXTURES, _TILDE, _FOUNTAIN, _SHRINE, _STAIRS, *_ON_MAPS) if each.key
)


def palette_entries(vault: Vault, content: Content) -> list[PaletteEntry]:
    """The rows of the palette. One with a `category` opens a picker."""
    return _palette(content, vault.content_tier, vault.kind)


def all_entries(vault: Vault, content: Content) -> list[PaletteEntry]:
    """What the pickers offer. None of these opens another picker."""
    tier, kind = vault.content_tier, vault.kind
    fixtures = (entry for entry in _fixtures(tier, kind) if not entry.category)
    terrain = (entry._replace(category="terrain") for entry in _terrain_entries(content))
    return [*fixtures, *terrain, *_content_entries(content, tier, kind)]


@lru_cache(maxsize=8)
def _palette(content: Content, tier: int, kind: str) -> list[PaletteEntry]:
    return [*_fixtures(tier, kind), *_terrain_entries(content)]


def _fixtures(tier: int, kind: str) -> list[PaletteEntry]:
    if kind == MAP_KIND:
        (wall, floor, entrance, *others), (down, *map_only) = _FIXTURES, _ON_MAPS
        return [wall, floor, _STAIRS, down, *others, _FOUNTAIN, _SHRINE, *map_only, entrance]
    landmark = _SHRINE if tier >= FIRST_SHRINE_TIER else _FOUNTAIN
    return [*_FIXTURES, landmark, *[_STAIRS] * (kind == "boss"), _ROCK]


def _terrain_entries(content: Content) -> list[PaletteEntry]:
    return [_terrain(each) for each in content.terrain.values() if each.id not in BUILT_IN_TERRAIN]


def _terrain(terrain: TerrainDef) -> PaletteEntry:
    text = terrain.text if terrain.walkable else f"{terrain.text} It is not a way through.".strip()
    if terrain.id == TILDE_ID:
        return _TILDE._replace(text=text)
    glyph = terrain.glyph if terrain.glyph.isalnum() else ""
    return PaletteEntry(terrain.name, Tile((Piece("terrain", terrain.id),), glyph), text)


_PRIZE = "Paint several. The hero sees them all, and may take one."


def _suits_vault(monster: MonsterDef, tier: int, kind: str) -> bool:
    if monster.boss:
        return kind == "boss" or (monster.tier == tier and tier in LAIR_TIERS)
    return monster.tier in (tier, tier - 1) and not monster.unique


def _monster_note(monster: MonsterDef, kind: str) -> str:
    boss = "A boss. " if kind in ("boss", MAP_KIND) else "A boss: it makes this vault a lair. "
    rank = boss if monster.boss else "A unique. " * monster.unique
    return f"{rank}{monster.hp} health. {monster.text}"


@lru_cache(maxsize=8)
def _content_entries(content: Content, tier: int, kind: str) -> list[PaletteEntry]:
    """A map may hold anything of the Crawl's. What suits its tier comes first."""
    anything = kind == MAP_KIND
    monsters = (
        _thing(m.name, Piece("monster", m.id), _monster_note(m, kind), category="monster")
        for m in sorted(content.monsters.values(), key=lambda m: (abs(m.tier - tier), m.level))
        if "crawl" in m.games
        if anything or _suits_vault(m, tier, kind)
    )
    items = (
        _thing(i.name, Piece("item", i.id), i.text, category="item")
        for i in content.items.values()
        if "crawl" in i.games and (anything or min(i.tiers, default=0) <= tier + 1)
    )
    traps = (
        _thing(trap.name.capitalize(), Piece("trap", trap.id), trap.text, category="trap")
        for trap in content.trap_pool("crawl", tier)
    )
    decor = (
        _thing(each.name.capitalize(), Piece("decor", each.id), each.text, category="decor")
        for each in content.decor.values()
        if each.id != INSCRIPTION and not each.terrain
    )
    props = (
        _thing(each.name.capitalize(), Piece("prop", each.id), each.text, category="prop")
        for each in content.props.values()
    )
    gases = (
        _thing(each.name.capitalize(), Piece("gas", each.id), each.text, category="gas")
        for each in content.clouds.values()
        if each.affects == "all"
    )
    rolled = "Each seed rolls one of the tier."
    return [
        _thing("Any monster", Piece("monster"), rolled, category="monster"),
        *monsters,
        _thing("Any loot", Piece("item"), rolled, category="item"),
        _thing("A prize", Piece("item", prize=ANY_PRIZE), _PRIZE, category="item"),
        *items,
        _thing("Any trap", Piece("trap"), rolled, category="trap"),
        *traps,
        _thing("Open pit", Piece("pit", state="open"), "A pit in plain sight.", category="trap"),
        *props,
        *gases,
        *decor,
    ]
