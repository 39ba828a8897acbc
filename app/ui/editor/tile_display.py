"""The name and the map cell of one tile of a drawing."""

from collections.abc import Mapping
from typing import Any

from app.ui.editor.drawing import Tile
from app.ui.editor.tools import is_glyph
from app.ui.look import Look
from app.ui.map.cell import Cell, Sprite
from app.ui.map.colour import hex_of
from app.ui.map.few_colours import for_terminal
from app.ui.map.floor_drawing import terrain_def
from app.ui.map.glow import Glow
from app.ui.map.sprites import ART, STANCE_WORDS, art, item_sprite, monster_sprite, sprite_of
from app.ui.map.tileset import Tileset
from app.ui.text import Text, plain
from generation.authored.model import Piece
from generation.content.model import Content
from generation.content.runes import runed_name
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID, WALL_ID
from generation.model.things import Decor, Gas, Loot, Monster, Prop
from generation.model.wiring import WITH_AREA
from generation.stages.vaults import as_laid

_TERRAIN_OF_KIND = {"wall": WALL_ID, "floor": FLOOR_ID, "up": STAIRS_UP_ID, "down": STAIRS_DOWN_ID}
_TERRAIN_KINDS = (*_TERRAIN_OF_KIND, "terrain")

_ENTRANCE, _ROLLED, _UNKNOWN = "#7fe0a8", "#f0a0a0", "#ff6e5e"
_WIRE = "#8fd0e8"
_WIRED = {
    "enter": ("»", "on entering"),
    "terrain": ("□", "becomes {}"),
    "gas": (";", "releases {} over"),
    "monster": ("M", "brings {}"),
    "wake": ("Z", "wakes"),
    "message": ('"', "says"),
}
"""The sign and the name of each hidden part of a wire."""
_NAMES = {
    "rest": "rest point",
    "collapsing": "cracked floor",
    "up": "stairs up",
    "down": "stairs down",
    "monster": "any monster of the tier",
    "item": "any loot of the tier",
    "trap": "any trap of the tier",
}


def name_of(tile: Tile, content: Content) -> str:
    if not tile.options:
        return f'unknown glyph "{tile.glyph}"'
    return " or ".join(_name(piece, content) for piece in tile.options)


def _name(piece: Piece, content: Content) -> str:
    tables: dict[str, Mapping[str, Any]] = {
        "monster": content.monsters,
        "item": content.items,
        "decor": content.decor,
        "terrain": content.terrain,
        "prop": content.props,
        "gas": content.clouds,
    }
    kind = piece.state or "" if piece.kind == "wired" else piece.kind
    entry = tables.get(kind, content.traps).get(piece.id or "")
    name = entry.name.lower() if entry else piece.id or _NAMES.get(piece.kind, piece.kind)
    if piece.kind == "wired":
        name = _WIRED[kind][1].format(name) + _reach(piece)
    if piece.kind in ("door", "chest", "plate", "secret"):
        name = ART[_art(piece)].name + (f", {name}" if piece.id else "")
    if piece.rune:
        name = runed_name(name, content.runes.get(piece.rune)).lower()
    if piece.name:
        name = f"{piece.name} ({name})"
    details = [
        f"{piece.health} health" if piece.health else None,
        STANCE_WORDS.get(piece.state or "") if piece.kind == "monster" else None,
        ("in sight" if piece.state else "hidden") if piece.kind in ("trap", "pit") else None,
        piece.link and f"({'its death works ' * (piece.kind == 'monster')}{piece.link})",
        f"filling {piece.volume} tiles" if piece.volume > 1 else None,
        piece.text and f'"{piece.text}"',
        piece.prize and "one of a choice of prizes",
        *(_name(Piece("item", id, rune=dict(piece.runes).get(id)), content) for id in piece.items),
        *(f"drops {_name(Piece('item', item), content)}" for item in piece.drops or ()),
        piece.terrain and f"on {terrain_def(piece.terrain, content).name.lower()}",
    ]
    return ", ".join(filter(None, [name, *details])).replace(", (", " (")


def _reach(piece: Piece) -> str:
    if piece.state not in WITH_AREA:
        return ""
    if piece.radius is None:
        return " the room"
    return f" all within {piece.radius}" if piece.radius else " this tile"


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
        case "wired", _:
            return Sprite(f"{_WIRED[piece.state or ''][0]} ", _WIRE, backing=0.2)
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
        case "prop", str(id):
            return sprite_of(Prop((0, 0), id), content, look)
        case "gas", str(id):
            return sprite_of(Gas((0, 0), id, piece.volume), content, look)
    sprite = art(_art(piece), look)
    in_sight = piece.kind in ("pit", "trap") and piece.state
    return sprite._replace(text="^o" if piece.kind == "pit" else "^*") if in_sight else sprite


def terrain_of(piece: Piece, content: Content) -> TerrainDef:
    """The terrain that a piece is, or stands on."""
    own = piece.id if piece.kind == "terrain" else _TERRAIN_OF_KIND.get(piece.kind)
    return terrain_def(own or piece.terrain or FLOOR_ID, content)


def cell_of(
    tile: Tile, at: Pos, tiles: Tileset, content: Content, glow: Glow | None = None
) -> Cell:
    """A tile that varies by seed shows its first thing, and a question mark."""
    laid = [as_laid(piece, content) for piece in tile.options]
    piece = next((p for p in laid if p.kind not in _TERRAIN_KINDS), laid[0] if laid else None)
    if piece is None:
        glyph = tile.glyph if is_glyph(tile.glyph) else "?"
        floor = tiles.terrain(terrain_def(FLOOR_ID, content), at, glow=glow)
        return tiles.put(floor, Sprite(f"{glyph}?", _UNKNOWN))
    if piece.kind == "rock":
        return tiles.void
    if piece.kind in _TERRAIN_KINDS:
        cell = tiles.terrain(terrain_of(piece, content), at, glow=glow)
    else:
        ground = tiles.under_thing(terrain_of(piece, content), at, glow=glow)
        cell = tiles.put(ground, _sprite(piece, content, tiles.look))
    return tiles.mark(cell, _ROLLED, "?", 0.12) if len(tile.options) > 1 else cell


def swatch(tile: Tile, tiles: Tileset, content: Content) -> Text:
    cell = for_terminal(cell_of(tile, (1, 0), tiles, content), tiles.look)
    return plain(cell.text, f"{'bold ' * cell.bold}{hex_of(cell.fg)} on {hex_of(cell.bg)}")
