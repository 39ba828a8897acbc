"""Joins what works a wire to what it does, and keys to locked doors. It makes up the names."""

from collections import defaultdict
from itertools import count

from app.ui.editor.drawing import Drawing, Tile
from app.ui.editor.shapes import flood
from generation.authored.model import Piece, PieceKind
from generation.model.geometry import Pos, manhattan

UNLINKED = ""
"""The link of a piece on the brush, which is given a real one as it is painted."""

_WIRES = ("amber", "blue", "cherry", "dusk", "emerald", "flax")
_LOCKS = ("tin", "horn", "jet", "oak", "glass", "pewter")


def is_lock(piece: Piece) -> bool:
    return piece.kind in ("key", "chest") or piece.state == "locked"


def links(drawing: Drawing) -> dict[str, list[Piece]]:
    """The pieces on each wire and lock."""
    found = defaultdict(list)
    for options in drawing.padded.meanings.values():
        for piece in options:
            if piece.link:
                found[piece.link].append(piece)
    return dict(sorted(found.items()))


def auto_linked(drawing: Drawing, tile: Tile, at: Pos) -> Tile:
    """An unlinked piece joins a wire or a lock that lacks its partner, or gets a new link.

    What a wire does joins the nearest wire instead, so that a bridge can be painted tile by tile.
    """
    if all(piece.link != UNLINKED for piece in tile.options):
        return tile
    return Tile(tuple(_paired(drawing, p, at) if p.link == UNLINKED else p for p in tile.options))


def _paired(drawing: Drawing, piece: Piece, at: Pos) -> Piece:
    waiting = (
        name
        for name, ends in links(drawing).items()
        if all(
            is_lock(end) == is_lock(piece) and is_outcome(end) != is_outcome(piece) for end in ends
        )
    )
    name = next(waiting, None)
    if not name and piece.kind == "wired" and is_outcome(piece):
        name = _nearest_wire(drawing, at)
    return piece._replace(link=name or _unused_name(drawing, is_lock(piece)))


def _nearest_wire(drawing: Drawing, at: Pos) -> str | None:
    ends = (
        (manhattan(at, tile), piece.link)
        for glyph, (piece, *_) in drawing.padded.meanings.items()
        if piece.link and not is_lock(piece)
        for tile in drawing.padded.find(glyph)
    )
    return min(ends, default=(0, None))[1]


def in_wire_order(drawing: Drawing, first: Pos, second: Pos) -> tuple[Pos, Pos]:
    """The end that works the wire, and then the end that it works."""
    start, end = drawing.tile_at(first).piece, drawing.tile_at(second).piece
    is_backwards = is_outcome(start) or (is_switch(end) and not is_switch(start))
    return (second, first) if is_backwards else (first, second)


def needs_asking(drawing: Drawing, first: Pos, second: Pos) -> bool:
    """Whether the wire ends where no door could stand, on a tile that does nothing yet."""
    start, (x, y) = in_wire_order(drawing, first, second)
    opener = drawing.tile_at(start).piece
    if is_outcome(drawing.tile_at((x, y)).piece) or (opener and is_lock(opener)):
        return False
    sides = (((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1)))
    return not any(all(drawing.tile_at(at).glyph in "# " for at in pair) for pair in sides)


def joined(drawing: Drawing, first: Pos, second: Pos, outcome: Piece | None = None) -> Drawing:
    """Wire two tiles together. One that works nothing yet is made a lever, and one that does
    nothing yet is made `outcome`, or else a door.
    """
    first, second = in_wire_order(drawing, first, second)
    opener, end = drawing.tile_at(first).piece, drawing.tile_at(second).piece
    if not (opener and is_switch(opener)):
        kind: PieceKind = "key" if end and end.state == "locked" else "lever"
        opener = Piece(kind, terrain=opener and opener.terrain)
    if is_lock(opener):
        name, state = _unused_name(drawing, lock=True), "locked"
    else:
        wire = end.link if end and is_outcome(end) and not is_lock(end) else None
        # Joining two that share a wire already parts them from the rest of it.
        shared = wire and wire == opener.link and _count(drawing, wire) > 2
        name = (None if shared else wire or opener.link) or _unused_name(drawing, lock=False)
        state = "sealed"
    tiles = [second]
    if not outcome and end and end.kind == "wired" and is_outcome(end) and not is_lock(opener):
        outcome, tiles = end, flood(drawing, second)
    door = Piece("door", state=state, terrain=end.terrain if end else None)
    start = Piece("plate", terrain=opener.terrain) if opener.kind == "plate" else opener
    ends = {first: start, **dict.fromkeys(tiles, outcome or door)}
    return drawing.painted({at: Tile.of(p._replace(link=name)) for at, p in ends.items()})


def ends_of(drawing: Drawing, link: str) -> dict[Pos, Piece]:
    return {
        at: piece
        for glyph, options in drawing.padded.meanings.items()
        for piece in options
        if piece.link == link
        for at in drawing.padded.find(glyph)
    }


def _count(drawing: Drawing, link: str) -> int:
    return len(ends_of(drawing, link))


def is_outcome(piece: Piece | None) -> bool:
    """Whether it is worked by a wire or a key."""
    return piece is not None and piece.kind in ("door", "wired") and not is_switch(piece)


def is_switch(piece: Piece | None) -> bool:
    """Whether it can work a wire or a lock."""
    if piece is None:
        return False
    return piece.kind in ("lever", "plate", "key", "monster") or piece.state == "enter"


def _unused_name(drawing: Drawing, lock: bool) -> str:
    taken = links(drawing)
    names = (
        f"{name}{n if n > 1 else ''}" for n in count(1) for name in (_LOCKS if lock else _WIRES)
    )
    return next(name for name in names if name not in taken)
