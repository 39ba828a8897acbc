"""The legend entries for the hidden parts of wires, and the parts that they become."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from generation.authored import values
from generation.authored.model import Piece
from generation.authored.values import BadValue
from generation.content.model import Content
from generation.model.geometry import Pos
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.wiring import MOST_RADIUS, TABLE_OF_PART, WITH_AREA, PartKind, WirePart

Table = dict[str, Any]

KEY_OF_PART = {
    "enter": "enter", "terrain": "becomes", "gas": "release", "monster": "bring", "wake": "wake",
    "message": "say",
}  # fmt: skip
"""The key that says, in a legend entry, what kind of part it is."""
LONGEST_MESSAGE = 300


def _read(kind: str, table: Table) -> Piece:
    key = KEY_OF_PART[kind]
    named = table.get("wire", True) if kind != "enter" or table[key] is True else table[key]
    wire = None if named is True else values.name(named)
    text = values.line(table["say"]) if "say" in table and kind in ("enter", "message") else None
    if text is not None and not 0 < len(text) <= LONGEST_MESSAGE:
        raise BadValue(f"say needs 1 to {LONGEST_MESSAGE} characters")
    if not wire and not (kind == "enter" and text):
        raise BadValue(f'it needs a wire; write {key if kind == "enter" else "wire"} = "something"')
    if kind == "wake" and table[key] is not True and not values.flag(table[key]):
        raise BadValue("write wake = true, or remove the entry")
    id = values.name(table[key]) if kind in TABLE_OF_PART else None
    if kind == "terrain" and id in (STAIRS_UP_ID, STAIRS_DOWN_ID):
        raise BadValue("a wire cannot lay stairs; have it open a way to them")
    radius = values.whole_at(table, "radius", 0, MOST_RADIUS) if kind in WITH_AREA else None
    return Piece("wired", id, wire, kind, text=text, radius=radius)


WIRED_ENTRIES: dict[str, tuple[Callable[[Table], Piece], tuple[str, ...]]] = {
    key: (
        partial(_read, kind),
        ("wire", *["radius"] * (kind in WITH_AREA), *["say"] * (kind == "enter")),
    )
    for kind, key in KEY_OF_PART.items()
}
"""By its key, the reader of each, and the keys that may go with it."""


def wired_table(piece: Piece) -> Table:
    """The reverse of reading it. A key whose value is None is to be left out."""
    if piece.state == "enter":
        return {"enter": piece.link or True, "say": piece.text}
    return {KEY_OF_PART[piece.state or ""]: piece.id or piece.text or True, "wire": piece.link}


def part_of(piece: Piece, at: Pos, wire: str | None, content: Content) -> WirePart | None:
    """The part that a piece puts on a floor, if any. `wire` is its link's name there."""
    if piece.kind == "monster" and wire:
        on_foot = not piece.terrain or content.terrain[piece.terrain].walkable
        return WirePart("death", at, wire, walkable=on_foot)
    if piece.kind != "wired" or not (wire or (piece.state == "enter" and piece.text)):
        return None
    walkable = piece.state == "terrain" and content.terrain[piece.id or ""].walkable
    kind = cast(PartKind, piece.state)
    return WirePart(kind, at, wire or None, piece.id, piece.text, piece.radius, walkable)


def piece_of_part(part: WirePart) -> Piece:
    """A `death` has no piece of its own: it is the `link` of the monster on its tile."""
    return Piece("wired", part.id, part.wire, part.kind, text=part.text, radius=part.radius)
