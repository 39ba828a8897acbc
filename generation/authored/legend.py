"""Reads one entry of `[legend]`, or of a map's `[things]`."""

from collections.abc import Callable
from typing import Any

from generation.authored import values
from generation.authored.item_pieces import with_rune_and_prize, with_runes
from generation.authored.model import EMPTY, GLYPHS, INSCRIPTION, Options, Piece
from generation.authored.values import BadValue
from generation.authored.wire_pieces import WIRED_ENTRIES
from generation.errors import suggest
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID, WALL_ID

Table = dict[str, Any]
Kinds = dict[str, tuple[Callable[[Table], Piece], tuple[str, ...]]]

NEVER_VARIED = ("rock", "entrance", "up", "down")
BUILT_IN_TERRAIN = {WALL_ID: "#", FLOOR_ID: ".", STAIRS_UP_ID: "<", STAIRS_DOWN_ID: ">"}
"""The terrains that are kinds of piece in their own right, and their glyphs."""
_MOST_OPTIONS = 32
_MOST_ITEMS = 20
MOST_VOLUME = 1000
MOST_HEALTH = 100_000
_HIGHEST_TIER = 9
_HIGHEST_DC = 1000
_LONGEST_NAME = 60


def read_entry(entry: Any, warn: Callable[[str], None], on_a_map: bool = False) -> Options:
    if isinstance(entry, dict) and "one_of" in (table := values.lower_keys(entry)):
        _warn_of_others(table, ("one_of",), warn)
        choices = table["one_of"]
        if not isinstance(choices, list) or not 0 < len(choices) <= _MOST_OPTIONS:
            raise BadValue(f'one_of needs a list of 1 to {_MOST_OPTIONS}, such as [".", "m"]')
    else:
        choices = [entry]
    options = tuple(_piece(choice, warn, _MAP_KINDS if on_a_map else _KINDS) for choice in choices)
    if any(piece.kind in NEVER_VARIED for piece in options):
        raise BadValue("rock, entrances and stairs have no other glyph; draw them on the map")
    return options


def _piece(entry: Any, warn: Callable[[str], None], known: Kinds) -> Piece:
    if isinstance(entry, str) and entry in GLYPHS:
        return GLYPHS[entry]
    if not isinstance(entry, dict):
        raise BadValue('expected a table such as { monster = "skeleton" }, or a built-in glyph')
    table = values.lower_keys(entry)
    if "one_of" in table:
        raise BadValue("one_of cannot hold another one_of; make them one list")
    kinds = [kind for kind in known if kind in table]
    if not kinds:
        near = suggest(next(iter(table), ""), [*known, "one_of"])
        raise BadValue(f"it does not say what it is{near}; use one of {', '.join(known)}, one_of")
    read, details = known[kinds[0]]
    details = (*details, "terrain")
    if others := [kind for kind in kinds[1:] if kind not in details]:
        raise BadValue(f'a tile cannot be both "{kinds[0]}" and "{others[0]}"; use two glyphs')
    _warn_of_others(table, (kinds[0], *details), warn)
    piece = read(table)
    if kinds[0] == "terrain" or "terrain" not in table:
        return piece
    terrain = _needed(table, "terrain")
    in_a_wall = piece.kind == "wired" and piece.state == "terrain" and terrain == WALL_ID
    if terrain in BUILT_IN_TERRAIN and terrain != FLOOR_ID and not in_a_wall:
        raise BadValue(f'nothing can stand on "{terrain}"; name a terrain that can be walked')
    return piece if terrain == FLOOR_ID else piece._replace(terrain=terrain)


def _warn_of_others(table: Table, known: tuple[str, ...], warn: Callable[[str], None]) -> None:
    for key in table:
        if key not in known:
            warn(f'the key "{key}" means nothing here{suggest(key, known)}')


def _named(table: Table, *keys: str) -> str | None:
    """The first name under these keys. `true` stands for no name in particular."""
    names = (values.name(table[key]) for key in keys if table.get(key, True) is not True)
    return next(names, None)


def _needed(table: Table, *keys: str) -> str:
    if (found := _named(table, *keys)) is None:
        raise BadValue(f'it needs a name; write {keys[0]} = "something"')
    return found


def _terrain(table: Table) -> Piece:
    terrain = _needed(table, "terrain")
    glyph = BUILT_IN_TERRAIN.get(terrain)
    return GLYPHS[glyph] if glyph else Piece("terrain", terrain)


def _monster(table: Table) -> Piece:
    stances = ("asleep", "guard", "wander")
    stance = values.word(table["stance"], stances) if "stance" in table else None
    wire, group = _named(table, "wire"), _named(table, "group")
    return Piece("monster", _named(table, "monster"), wire, stance, group=group)


def _door(table: Table) -> Piece:
    state = values.word(table["door"], ("open", "closed", "locked", "sealed"))
    if "wire" in table and state != "sealed":
        raise BadValue('only a sealed door has a wire; write door = "sealed"')
    if "lock" in table and state != "locked":
        raise BadValue('only a locked door has a lock; write door = "locked"')
    link = _needed(table, "wire") if state == "sealed" else _named(table, "lock")
    return Piece("door", link=link, state=state)


def _plate(table: Table) -> Piece:
    wire, trap = _named(table, "plate", "wire"), _named(table, "trap")
    if wire and trap:
        raise BadValue("a plate works a wire or fires a trap; for a trap, write plate = true")
    return Piece("plate", id=trap, link=wire)


def _trap(table: Table) -> Piece:
    hidden = values.flag(table.get("hidden", True))
    return Piece("trap", id=_named(table, "trap"), state=None if hidden else "open")


def _pit(table: Table) -> Piece:
    hidden = table["pit"] is True or values.word(table["pit"], ("hidden", "open")) == "hidden"
    return Piece("pit", state=None if hidden else "open")


def _items(listed: Any, holder: str) -> tuple[str, ...]:
    items = tuple(values.name(item) for item in values.several(listed))
    if len(items) > _MOST_ITEMS:
        raise BadValue(f"a {holder} holds at most {_MOST_ITEMS} items; take some out")
    return items


def _held(table: Table, holder: str) -> tuple[str, ...]:
    return _items(table.get("items", []) if table[holder] is True else table[holder], holder)


def _chest(table: Table) -> Piece:
    items = _held(table, "chest")
    locked, trapped = (values.flag(table.get(key, False)) for key in ("locked", "trapped"))
    return with_runes(Piece("chest", items=items, locked=locked, trapped=trapped), table)


def _item(table: Table) -> Piece:
    return with_rune_and_prize(Piece("item", id=_named(table, "item")), table)


def _decor(table: Table) -> Piece:
    text = values.line(table["inscription"]) if "inscription" in table else None
    return Piece(
        "decor", id=_needed(table, "decor") if "decor" in table else INSCRIPTION, text=text
    )


def _gas(table: Table) -> Piece:
    volume = values.number(table.get("volume", 1))
    if volume not in range(1, MOST_VOLUME + 1):
        raise BadValue(f"volume is the number of tiles that it fills; write 1 to {MOST_VOLUME}")
    return Piece("gas", id=_needed(table, "gas"), volume=int(volume))


_KINDS: Kinds = {
    "monster": (_monster, ("stance", "group", "wire")),
    "item": (_item, ("rune", "prize")),
    "chest": (_chest, ("items", "locked", "trapped", "runes")),
    "door": (_door, ("wire", "lock")),
    "lever": (lambda table: Piece("lever", link=_needed(table, "lever", "wire")), ("wire",)),
    "plate": (_plate, ("wire", "trap")),
    "key": (lambda table: Piece("key", link=_needed(table, "key")), ()),
    "trap": (_trap, ("hidden",)),
    "pit": (_pit, ()),
    "decor": (_decor, ("inscription",)),
    "inscription": (_decor, ()),
    "prop": (lambda table: Piece("prop", id=_needed(table, "prop")), ()),
    "gas": (_gas, ("volume",)),
    "fountain": (lambda table: Piece("fountain"), ()),
    "shrine": (lambda table: Piece("shrine"), ()),
    **WIRED_ENTRIES,
    "terrain": (_terrain, ()),
}
"""The key that says what an entry is, its reader, and the keys that may go with it."""


def _tier(table: Table) -> int | None:
    return values.whole_at(table, "tier", 1, _HIGHEST_TIER)


def _monster_on_a_map(table: Table) -> Piece:
    name = values.line(table.get("name", ""))
    if len(name) > _LONGEST_NAME:
        raise BadValue(f"a monster's name is {_LONGEST_NAME} characters at most")
    return _monster(table)._replace(
        tier=_tier(table),
        boss=values.flag(table["boss"]) if "boss" in table else None,
        name=name or None,
        health=values.whole_at(table, "health", 1, MOST_HEALTH),
        drops=_items(table["drops"], "monster") if "drops" in table else None,
    )


def _emptied(piece: Piece, table: Table) -> Piece:
    if not values.flag(table.get("empty", False)):
        return piece
    if piece.items:
        raise BadValue("it cannot be empty and hold items; remove one or the other")
    return piece._replace(state=EMPTY)


def _secret(table: Table) -> Piece:
    return Piece("secret", dc=values.whole_at(table, "dc", 0, _HIGHEST_DC))


def _trader(table: Table) -> Piece:
    return with_runes(_emptied(Piece("trader", items=_held(table, "trader")), table), table)


def _chest_on_a_map(table: Table) -> Piece:
    key = _needed(table, "key") if "key" in table else None
    return _emptied(_chest(table), table)._replace(tier=_tier(table), link=key)


_MAP_KINDS: Kinds = {
    **{kind: read for kind, read in _KINDS.items() if kind != "terrain"},
    "monster": (
        _monster_on_a_map,
        ("stance", "group", "wire", "tier", "boss", "name", "health", "drops"),
    ),
    "item": (lambda table: _item(table)._replace(tier=_tier(table)), ("tier", "rune", "prize")),
    "chest": (_chest_on_a_map, ("items", "locked", "trapped", "tier", "key", "empty", "runes")),
    "secret": (_secret, ("dc",)),
    "trader": (_trader, ("items", "empty", "runes")),
    "rest": (lambda table: Piece("rest"), ()),
    "collapsing": (lambda table: Piece("collapsing"), ()),
    "terrain": _KINDS["terrain"],  # Last, as it may go with any of the others.
}


def entry_keys(on_a_map: bool) -> set[str]:
    """Every key that means something in an entry."""
    kinds = _MAP_KINDS if on_a_map else _KINDS
    return {"one_of", *kinds}.union(*(keys for _, keys in kinds.values()))
