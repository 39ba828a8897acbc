"""Lays a vault on the floor."""

from generation.crawl.draft import CrawlDraft, Spot
from generation.geometry import Box, Pos
from generation.grid.bits import Mask
from generation.grid.doors import new_lock
from generation.pipeline import Retry
from generation.rng import DeterministicRNG
from generation.things import (
    Chest,
    Decor,
    Door,
    Fountain,
    Key,
    Lever,
    Pit,
    Plate,
    Secret,
    Shrine,
    Thing,
)
from generation.vault.model import Piece, Vault
from generation.vault.stamp import ORIENTATIONS, Stamp, orientations_of, stamp_of
from generation.words import a

_NOT_GROUND = ("wall", "rock", "entrance")
_SIDES_ENOUGH = 2
_TRIES_EACH_WAY = 2


def fit_vault(draft: CrawlDraft, rng: DeterministicRNG, vault: Vault, leaf: Box) -> None:
    """Turn and slide the vault until corridors could come to its entrances from two sides."""
    grid, approaches = draft.grid, _approaches(draft, leaf)
    best, most = None, 0
    for orientation in rng.shuffled(orientations_of(vault)) * _TRIES_EACH_WAY:
        stamp = stamp_of(vault.rows, orientation, grid)
        if stamp.width > leaf.width or stamp.height > leaf.height:
            continue
        x = leaf.x + rng.below(leaf.width - stamp.width + 1)
        y = leaf.y + rng.below(leaf.height - stamp.height + 1)
        offset, sides = y * grid.stride + x, 0
        for entrances, approach in zip(stamp.entrances, approaches, strict=True):
            if entrances and entrances << offset & approach:
                sides += 1
        if sides > most:
            best, most = (stamp, Box(x, y, stamp.width, stamp.height)), sides
            if sides >= _SIDES_ENOUGH:
                break
    if best is None:
        raise Retry(f"no entrance of {vault.name} faces another room", leaf.tiles())
    lay_vault(draft, rng, vault, *best, leaf)


def _approaches(draft: CrawlDraft, leaf: Box) -> tuple[Mask, Mask, Mask, Mask]:
    """For each of `DIRECTIONS`, the tiles from which a corridor setting out that way finds a room.

    They are found backwards: straight out from the rooms' openings, then round one corner.
    """
    grid, rock = draft.grid, draft.interior & ~draft.footprints
    north = east = south = west = 0
    for up, right, down, left in (site.openings for site in draft.sites):
        north, east, south, west = north | up, east | right, south | down, west | left
    north, east, south, west = grid.rays((north, east, south, west), rock & ~grid.box(leaf))
    level, upright = (east | west) & rock, (north | south) & rock
    turned = north | level, east | upright, south | level, west | upright
    north, east, south, west = grid.rays(turned, rock)
    return south, west, north, east


def lay_vault(
    draft: CrawlDraft, rng: DeterministicRNG, vault: Vault, stamp: Stamp, outline: Box, leaf: Box
) -> None:
    """Lay its terrain and fixtures. What the content tables must roll is left to later stages."""
    offset = outline.y * draft.grid.stride + outline.x
    ground, pieces = 0, []
    for glyph, options in vault.meanings.items():
        piece = rng.choice(options) if len(options) > 1 else options[0]
        if piece.kind == "lava":
            draft.lava |= stamp.glyphs[glyph] << offset
        elif piece.kind not in _NOT_GROUND:
            ground |= (tiles := stamp.glyphs[glyph] << offset)
            if piece.kind != "floor":
                pieces.append((piece, tiles))
    openings = [side << offset & draft.interior for side in stamp.entrances]
    site = draft.add_site(outline.grown(-1), leaf, ground, openings, vault.id)
    if draft.trace:
        text = f"Stamped {vault.name} as room {site.index}, {ORIENTATIONS[stamp.orientation]}."
        draft.note(text, outline.tiles(), (site.index,), draft.leaves)
    links = dict.fromkeys(piece.link for piece, _ in pieces if piece.link)
    names = {link: draft.unique(link) for link in links}
    for piece, tiles in pieces:
        named = piece._replace(link=names[piece.link]) if piece.link else piece
        _furnish(draft, rng, vault, named, tiles)


def _furnish(
    draft: CrawlDraft, rng: DeterministicRNG, vault: Vault, piece: Piece, tiles: Mask
) -> None:
    draft.taken |= tiles
    for at in draft.grid.tiles(tiles):
        if piece.kind == "up":
            draft.entry = at
            draft.note(f"{vault.name} is entered here.", (at,))
        elif thing := _fixture(draft, rng, piece, at):
            draft.place(thing)
            if draft.trace:
                draft.note(f"{vault.name} has {a(_called(draft, thing))} here.", (at,))
        else:
            draft.spots.append(Spot(at, piece, vault))


def _fixture(draft: CrawlDraft, rng: DeterministicRNG, piece: Piece, at: Pos) -> Thing | None:
    link = piece.link or ""
    match piece.kind:
        case "door":
            return _door(draft, rng, piece, at)
        case "secret":
            return Secret(at, draft.secret_dc)
        case "pit":
            return Pit(at, hidden=piece.state != "open")
        case "plate" if link:
            return Plate(at, wire=link)
        case "lever" | "key":
            return Lever(at, link) if piece.kind == "lever" else Key(at, link)
        case "chest":
            return Chest(at, piece.locked, piece.trapped, draft.tier.number, piece.items)
        case "fountain" | "shrine":
            return Fountain(at) if piece.kind == "fountain" else Shrine(at)
        case "decor":
            return Decor(at, piece.id or "", piece.text)
    return None


def _door(draft: CrawlDraft, rng: DeterministicRNG, piece: Piece, at: Pos) -> Door:
    if piece.state == "sealed":
        return Door(at, "sealed", wire=piece.link)
    if piece.state == "locked":
        return Door(at, "locked", lock=piece.link or new_lock(draft, rng))
    return Door(at, "open" if piece.state == "open" else "closed")


def _called(draft: CrawlDraft, thing: Thing) -> str:
    if type(thing) is Decor:
        return draft.content.decor[thing.id].name
    if type(thing) is Door:
        return f"{thing.state} door"
    return "secret wall" if type(thing) is Secret else thing.kind
