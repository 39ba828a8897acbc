"""What each piece is called, and how it is drawn."""

from collections.abc import Mapping
from typing import Any

from app.ui.look import Look
from app.ui.map.cell import Cell, Sprite
from app.ui.map.colour import hex_of
from app.ui.map.sprites import ART, art, item_sprite, monster_sprite, sprite_of
from app.ui.map.tileset import Tileset
from app.ui.tabs.vaults.paint.easel import is_glyph
from app.ui.tabs.vaults.paint.sheet import Ink
from app.ui.text import Text, plain
from generation.authored.model import Piece
from generation.content.model import Content
from generation.model.geometry import Pos
from generation.model.things import Decor, Loot, Monster

TERRAIN = {"wall": "#", "floor": ".", "terrain": "~", "up": "<", "down": ">"}
STANCES = {"asleep": "asleep", "guard": "on guard", "wander": "wandering"}

_ENTRANCE, _ROLLED, _UNKNOWN = "#7fe0a8", "#f0a0a0", "#ff6e5e"
_NAMES = {
    "up": "stairs up",
    "down": "stairs down",
    "monster": "any monster of the tier",
    "item": "any loot of the tier",
    "trap": "any trap of the tier",
}


def name_of(ink: Ink, content: Content) -> str:
    if not ink.options:
        return f'unknown glyph "{ink.glyph}"'
    return " or ".join(_name(piece, content) for piece in ink.options)


def _name(piece: Piece, content: Content) -> str:
    tables: dict[str, Mapping[str, Any]] = {
        "monster": content.monsters,
        "item": content.items,
        "decor": content.decor,
    }
    entry = tables.get(piece.kind, content.traps).get(piece.id or "")
    name = entry.name.lower() if entry else piece.id or _NAMES.get(piece.kind, piece.kind)
    if piece.kind in ("door", "chest", "plate", "secret"):
        name = ART[_art(piece)].name + (f", {name}" if piece.id else "")
    details = [
        STANCES.get(piece.state or "") if piece.kind == "monster" else None,
        ("in sight" if piece.state else "hidden") if piece.kind in ("trap", "pit") else None,
        piece.link and f"({piece.link})",
        piece.text and f'"{piece.text}"',
        *(_name(Piece("item", item), content) for item in piece.items),
    ]
    return ", ".join(filter(None, [name, *details])).replace(", (", " (")


def _art(piece: Piece) -> str:
    match piece.kind:
        case "door" if piece.state != "closed":
            return f"door.{piece.state}"
        case "plate" if piece.link is None:
            return "plate.trapped"
        case "chest":
            return "chest" + ".locked" * piece.locked + ".trapped" * piece.trapped
    return piece.kind


def _sprite(piece: Piece, content: Content, look: Look) -> Sprite:
    match piece.kind, piece.id:
        case "entrance", _:
            return Sprite("@ ", _ENTRANCE, backing=0.35)
        case "monster", None:
            return monster_sprite("m", _ROLLED)
        case "item", None:
            return item_sprite("potion", "#f0e6c0")
        case "monster", str(id):
            sprite = sprite_of(Monster((0, 0), id, 1, False), content, look)
            return sprite._replace(text=sprite.text[0] + "z") if piece.state == "asleep" else sprite
        case "item", str(id):
            return sprite_of(Loot((0, 0), id, 1), content, look)
        case "decor", str(id):
            return sprite_of(Decor((0, 0), id), content, look)
    sprite = art(_art(piece), look)
    in_sight = piece.kind in ("pit", "trap") and piece.state
    return sprite._replace(text="^o" if piece.kind == "pit" else "^*") if in_sight else sprite


def cell_of(ink: Ink, at: Pos, tiles: Tileset, content: Content, glow: int = 0) -> Cell:
    """A tile that varies by seed shows its first thing, and a question mark."""
    ground = tiles.ground(".", at, glow=glow)
    piece = next((p for p in ink.options if p.kind not in TERRAIN), ink.piece)
    if piece is None:
        glyph = ink.glyph if is_glyph(ink.glyph) else "?"
        return tiles.put(ground, Sprite(f"{glyph}?", _UNKNOWN))
    if piece.kind == "rock":
        return tiles.void
    if piece.kind in TERRAIN:
        cell = tiles.ground(TERRAIN[piece.kind], at, glow=glow)
    else:
        cell = tiles.put(ground, _sprite(piece, content, tiles.look))
    return tiles.mark(cell, _ROLLED, "?", 0.12) if len(ink.options) > 1 else cell


def swatch(ink: Ink, tiles: Tileset, content: Content) -> Text:
    return as_text(cell_of(ink, (1, 0), tiles, content))


def as_text(cell: Cell) -> Text:
    return plain(cell.text, f"{'bold ' * cell.bold}{hex_of(cell.fg)} on {hex_of(cell.bg)}")
