"""The runes of the items that a legend names, and the sets of prizes that they are in."""

from collections.abc import Iterator
from typing import Any

from generation.authored import values
from generation.authored.model import Piece
from generation.authored.values import BadValue
from generation.content.model import Content
from generation.errors import suggest

ANY_PRIZE = "prize"
"""The set that `prize = true` puts an item in."""


def with_rune_and_prize(piece: Piece, table: dict[str, Any]) -> Piece:
    rune = values.name(table["rune"]) if "rune" in table else None
    if rune and not piece.id:
        raise BadValue('a rune needs a named item; write item = "spear", or leave out the rune')
    written = table.get("prize", False)
    if isinstance(written, str) and written.strip().lower() not in ("true", "false", "yes", "no"):
        return piece._replace(rune=rune, prize=values.name(written))
    return piece._replace(rune=rune, prize=ANY_PRIZE if values.flag(written) else None)


def with_runes(piece: Piece, table: dict[str, Any]) -> Piece:
    written = table.get("runes", {})
    if not isinstance(written, dict):
        raise BadValue('runes names a rune for each item; write runes = { spear = "rime" }')
    runes = tuple((values.name(item), values.name(rune)) for item, rune in written.items())
    for item, _ in runes:
        if item not in piece.items:
            raise BadValue(f'runes names "{item}", which it does not hold; add it to the items')
    return piece._replace(runes=runes)


def item_details(piece: Piece) -> dict[str, Any]:
    """The reverse of the two readers."""
    prize = piece.prize == ANY_PRIZE or piece.prize
    table = {"rune": piece.rune, "prize": prize, "runes": dict(piece.runes)}
    return {key: value for key, value in table.items() if value}


def rune_errors(piece: Piece, content: Content) -> Iterator[str]:
    for item_id, name in (*piece.runes, *[(piece.id or "", piece.rune or "")] * bool(piece.rune)):
        item, rune = content.items.get(item_id), content.runes.get(name)
        if rune is None:
            yield f'there is no rune "{name}"{suggest(name, content.runes)}'
        elif item and item.kind not in rune.fits:
            yield f'"{name}" goes on {" or ".join(rune.fits)}, and not on "{item_id}"; name another'
