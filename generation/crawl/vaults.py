"""Lays a vault on the floor."""

from generation.authored.model import Piece, Vault
from generation.authored.stamp import ORIENTATIONS, Stamp
from generation.crawl.draft import CrawlDraft
from generation.grid.doors import new_lock
from generation.grid.site import Site
from generation.model.geometry import Box, Pos
from generation.model.things import (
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
from generation.pipeline.rng import DeterministicRNG
from generation.words import a

_NOT_GROUND = ("wall", "rock", "entrance", "lava")


def lay_vault(
    draft: CrawlDraft, rng: DeterministicRNG, vault: Vault, stamp: Stamp, corner: int, leaf: Box
) -> None:
    """Lay its terrain and fixtures. What the content tables must roll is left to later stages."""
    ground, pieces, meanings = stamp.inside, [], vault.meanings
    for glyph, marks in stamp.marks.items():
        options = meanings[glyph]
        piece = rng.choice(options) if len(options) > 1 else options[0]
        if (kind := piece.kind) in _NOT_GROUND:
            ground ^= stamp.glyphs[glyph]
            if kind == "lava":
                draft.lava |= stamp.glyphs[glyph] << corner
        elif kind != "floor":
            draft.taken |= stamp.glyphs[glyph] << corner
            pieces.append((piece, marks))
    x, y = draft.grid.places[corner]
    box = Box(x + 1, y + 1, stamp.width - 2, stamp.height - 2)
    openings = stamp.glyphs.get("@", 0) << corner & draft.grid.interior
    site = Site(len(draft.sites), box, leaf, ground << corner, openings, vault.id)
    draft.add_site(site, draft.grid.box((x, y, stamp.width, stamp.height)))
    if draft.trace:
        text = f"Stamped {vault.name} as room {site.index}, {ORIENTATIONS[stamp.orientation]}."
        draft.note(text, box.grown().tiles(), (site.index,), draft.leaves)
    _furnish(draft, rng, vault, pieces, corner)


def _furnish(
    draft: CrawlDraft,
    rng: DeterministicRNG,
    vault: Vault,
    pieces: list[tuple[Piece, tuple[int, ...]]],
    corner: int,
) -> None:
    places = draft.grid.places
    links: dict[str, str] = {}
    for piece, marks in pieces:
        if (link := piece.link) and link not in links:
            links[link] = draft.unique(link)
        spots = draft.spots.get("trap" if piece.kind == "plate" and not link else piece.kind)
        for mark in marks:
            at = places[corner + mark]
            if spots is not None:
                spots.append((at, piece, vault))
            elif thing := _fixture(draft, rng, piece, links[link] if link else "", at):
                draft.place(thing)
                if draft.trace:
                    draft.note(f"{vault.name} has {a(_called(draft, thing))} here.", (at,))
            elif piece.kind == "up":
                draft.entry = at
                draft.note(f"{vault.name} is entered here.", (at,))


def _fixture(
    draft: CrawlDraft, rng: DeterministicRNG, piece: Piece, link: str, at: Pos
) -> Thing | None:
    match piece.kind:
        case "decor":
            return Decor(at, piece.id or "", piece.text)
        case "door":
            return _door(draft, rng, piece, link, at)
        case "chest":
            return Chest(at, piece.locked, piece.trapped, draft.tier.number, piece.items)
        case "pit":
            return Pit(at, hidden=piece.state != "open")
        case "secret":
            return Secret(at, draft.secret_dc)
        case "plate":
            return Plate(at, wire=link)
        case "lever" | "key":
            return Lever(at, link) if piece.kind == "lever" else Key(at, link)
        case "fountain" | "shrine":
            return Fountain(at) if piece.kind == "fountain" else Shrine(at)
    return None


def _door(draft: CrawlDraft, rng: DeterministicRNG, piece: Piece, link: str, at: Pos) -> Door:
    if piece.state == "sealed":
        return Door(at, "sealed", wire=link)
    if piece.state == "locked":
        draft.owes_keys |= not link
        return Door(at, "locked", lock=link or new_lock(draft, rng))
    return Door(at, "open" if piece.state == "open" else "closed")


def _called(draft: CrawlDraft, thing: Thing) -> str:
    if type(thing) is Decor:
        return draft.content.decor[thing.id].name
    if type(thing) is Door:
        return f"{thing.state} door"
    return "secret wall" if type(thing) is Secret else thing.kind
