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

_NOT_GROUND = ("wall", "rock", "entrance", "lava")
_TRIED_WAYS = 3


def fit_vault(draft: CrawlDraft, rng: DeterministicRNG, vault: Vault, leaf: Box) -> None:
    """Turn the vault so that as many of its entrances as possible face the other rooms."""
    grid = draft.grid
    inward = (leaf.y, grid.width - leaf.x - leaf.width, grid.height - leaf.y - leaf.height, leaf.x)
    ways: list[tuple[int, Stamp]] = []
    for orientation in rng.shuffled(orientations_of(vault)):
        stamp = stamp_of(vault.rows, orientation, grid)
        if stamp.width <= leaf.width and stamp.height <= leaf.height:
            facing = sum(
                1 for side, space in zip(stamp.entrances, inward, strict=True) if side and space
            )
            ways += [(facing, stamp)] if facing else []
            if len(ways) == _TRIED_WAYS:
                break
    if not ways:
        raise Retry(f"no entrance of {vault.name} faces another room", leaf.tiles())
    _, stamp = max(ways, key=lambda way: way[0])
    x = leaf.x + rng.below(leaf.width - stamp.width + 1)
    y = leaf.y + rng.below(leaf.height - stamp.height + 1)
    lay_vault(draft, rng, vault, stamp, Box(x, y, stamp.width, stamp.height), leaf)


def lay_vault(
    draft: CrawlDraft, rng: DeterministicRNG, vault: Vault, stamp: Stamp, outline: Box, leaf: Box
) -> None:
    """Lay its terrain and fixtures. What the content tables must roll is left to later stages."""
    offset = outline.y * draft.grid.stride + outline.x
    tiles = [
        (rng.choice(options), stamp.glyphs[glyph] << offset)
        for glyph, options in vault.meanings.items()
    ]
    ground = sum(mask for piece, mask in tiles if piece.kind not in _NOT_GROUND)
    draft.lava |= sum(mask for piece, mask in tiles if piece.kind == "lava")
    openings = [side << offset & draft.interior for side in stamp.entrances]
    site = draft.add_site(outline.grown(-1), leaf, ground, openings, vault.id)
    text = f"Stamped {vault.name} as room {site.index}, {ORIENTATIONS[stamp.orientation]}."
    draft.note(text, outline.tiles(), (site.index,), draft.leaves)
    links = {piece.link: "" for piece, _ in tiles if piece.link}
    names = {link: draft.unique(link) for link in links}
    for piece, mask in tiles:
        if piece.kind != "floor" and piece.kind not in _NOT_GROUND:
            _furnish(draft, rng, vault, piece._replace(link=names.get(piece.link or "")), mask)


def _furnish(
    draft: CrawlDraft, rng: DeterministicRNG, vault: Vault, piece: Piece, tiles: Mask
) -> None:
    draft.taken |= tiles
    for at in draft.grid.tiles(tiles):
        if piece.kind == "up":
            draft.entry = at
            draft.note(f"{vault.name} is entered here.", (at,))
        elif thing := _fixture(draft, rng, piece, at):
            draft.place(thing, f"{vault.name} has {a(_called(draft, thing))} here.")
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
