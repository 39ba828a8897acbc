"""Lays a vault on the floor, for any layout that has found it a place."""

from generation.authored.model import Piece, Vault
from generation.authored.stamp import ORIENTATIONS, Stamp
from generation.authored.wire_pieces import part_of
from generation.content.model import Content
from generation.model.geometry import Box, Pos
from generation.model.terrain import WALL_ID
from generation.model.things import (
    Chest,
    Decor,
    Door,
    Fountain,
    Gas,
    Key,
    Lever,
    Pit,
    Plate,
    Prop,
    Secret,
    Shrine,
    Thing,
)
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft, VaultSlot
from generation.pipeline.rng import DeterministicRNG
from generation.stages.doors import authored_door, new_lock
from generation.stages.secrets import secret_dc
from generation.words import a

_SOLID = ("wall", "rock", "entrance")
FILLED_BY = {"trap": "traps", "plate": "traps", "monster": "monsters", "item": "loot"}
"""The stage that rolls each of these kinds of piece."""


def as_laid(piece: Piece, content: Content) -> Piece:
    """Decor that looks like terrain is laid as that terrain, if that changes no way through."""
    if piece.kind == "decor" and not (piece.text or piece.terrain):
        decor = content.decor.get(piece.id or "")
        terrain = content.terrain.get(decor.terrain or "") if decor else None
        if terrain and terrain.walkable and not terrain.fragile:
            return Piece("terrain", terrain.id)
    return piece


def stamp_vault(
    draft: FloorDraft, rng: DeterministicRNG, vault: Vault, stamp: Stamp, corner: Pos, leaf: Box
) -> DraftRoom:
    """Lay its terrain and fixtures. What the content tables must roll is left to later stages."""
    grid, (x, y) = draft.grid, corner
    ground, furnished = grid.empty, []
    for glyph, tiles in stamp.glyphs.items():
        options = vault.meanings[glyph]
        piece = rng.choice(options) if len(options) > 1 else options[0]
        piece = as_laid(piece, draft.content)
        if piece.kind in _SOLID:
            continue
        placed = tiles.shifted(x, y)
        terrain_id = piece.terrain_id
        if terrain_id and terrain_id != WALL_ID:
            draft.lay_terrain(draft.content.terrain[terrain_id], placed)
        if not terrain_id or draft.content.terrain[terrain_id].walkable:
            ground |= placed
        if piece.kind not in ("floor", "terrain"):
            draft.taken |= placed
            furnished.append((piece, placed))
    box = Box(x + 1, y + 1, stamp.width - 2, stamp.height - 2)
    openings = stamp.glyphs.get("@", grid.empty).shifted(x, y) & grid.interior
    room = DraftRoom(len(draft.rooms), box, leaf, ground, openings, vault.id)
    room.dark = vault.dark
    footprint = grid.box(box.grown())
    draft.add_room(room, footprint)
    if draft.trace:
        text = f"Stamped {vault.name} as room {room.index}, {ORIENTATIONS[stamp.orientation]}."
        draft.note(text, footprint, (room.index,), draft.leaves)
    _furnish(draft, rng, vault, furnished)
    return room


def _furnish(
    draft: FloorDraft, rng: DeterministicRNG, vault: Vault, pieces: list[tuple[Piece, TileSet]]
) -> None:
    links = {"": ""}
    for piece, tiles in pieces:
        link = piece.link or ""
        if link not in links:
            links[link] = draft.unique_name(link)
        for at in tiles:
            if part := part_of(piece, at, links[link], draft.content):
                draft.wire_in([part])
            if piece.kind in FILLED_BY and not (link and piece.kind == "plate"):
                draft.vault_slots[FILLED_BY[piece.kind]].append(VaultSlot(at, piece, vault))
            elif piece.kind == "up":
                draft.entry = at
                draft.note(f"{vault.name} is entered here.", (at,))
            elif thing := _fixture(draft, rng, piece, links[link], at):
                draft.put(thing)
                if draft.trace:
                    draft.note(f"{vault.name} has {a(_name_of(draft, thing))} here.", (at,))


def _fixture(
    draft: FloorDraft, rng: DeterministicRNG, piece: Piece, link: str, at: Pos
) -> Thing | None:
    match piece.kind:
        case "decor":
            return Decor(at, piece.id or "", piece.text)
        case "prop":
            return Prop(at, piece.id or "")
        case "gas":
            return Gas(at, piece.id or "", piece.volume)
        case "door":
            return authored_door(piece, at, link, lambda: new_lock(draft, rng))
        case "chest":
            return Chest(
                at, piece.locked, piece.trapped, draft.recipe.tier, piece.items, piece.runes
            )
        case "pit":
            return Pit(at, hidden=piece.state != "open")
        case "secret":
            return Secret(at, secret_dc(draft.content, draft.recipe))
        case "plate":
            return Plate(at, wire=link)
        case "lever" | "key":
            return Lever(at, link) if piece.kind == "lever" else Key(at, link)
        case "fountain" | "shrine":
            return Fountain(at) if piece.kind == "fountain" else Shrine(at)
    return None


def _name_of(draft: FloorDraft, thing: Thing) -> str:
    if isinstance(thing, Decor):
        return draft.content.decor[thing.id].name
    if isinstance(thing, Prop):
        return draft.content.props[thing.id].name
    if isinstance(thing, Gas):
        return f"pocket of {draft.content.clouds[thing.id].name}"
    if isinstance(thing, Door):
        return f"{thing.state} door"
    return "secret wall" if isinstance(thing, Secret) else thing.kind
