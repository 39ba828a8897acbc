"""Joins levers and plates to sealed doors, and keys to locked ones. It makes up the names."""

from collections import defaultdict
from itertools import count

from app.ui.editor.drawing import Drawing, Tile
from generation.authored.model import Piece
from generation.model.geometry import Pos

UNLINKED = ""
"""The link of a piece on the brush, which is given a real one as it is painted."""

_WIRES = ("amber", "blue", "cherry", "dusk", "emerald", "flax")
_LOCKS = ("tin", "horn", "jet", "oak", "glass", "pewter")


def is_lock(piece: Piece) -> bool:
    return piece.kind == "key" or piece.state == "locked"


def links(drawing: Drawing) -> dict[str, list[Piece]]:
    """The pieces on each wire and lock."""
    found = defaultdict(list)
    for options in drawing.padded.meanings.values():
        for piece in options:
            if piece.link:
                found[piece.link].append(piece)
    return dict(sorted(found.items()))


def auto_linked(drawing: Drawing, tile: Tile) -> Tile:
    """An unlinked lever, door or key joins one that lacks its partner, or gets a new link."""
    if all(piece.link != UNLINKED for piece in tile.options):
        return tile
    return Tile(tuple(_paired(drawing, p) if p.link == UNLINKED else p for p in tile.options))


def _paired(drawing: Drawing, piece: Piece) -> Piece:
    waiting = (
        name
        for name, ends in links(drawing).items()
        if all(is_lock(end) == is_lock(piece) and _is_door(end) != _is_door(piece) for end in ends)
    )
    return piece._replace(link=next(waiting, None) or _fresh(drawing, is_lock(piece)))


def joined(drawing: Drawing, first: Pos, second: Pos) -> Drawing:
    """Wire two tiles together. One that is not yet a lever, or a door, is made one."""
    if _is_door(drawing.tile_at(first).piece) or _is_opener(drawing.tile_at(second).piece):
        first, second = second, first
    opener, door = drawing.tile_at(first).piece, drawing.tile_at(second).piece
    if not (opener and _is_opener(opener)):
        opener = Piece("key" if door and door.state == "locked" else "lever")
    if is_lock(opener):
        name, state = _fresh(drawing, lock=True), "locked"
    else:
        wire = door.link if door and door.state == "sealed" else None
        # Joining two that share a wire already parts them from the rest of it.
        shared = wire and wire == opener.link and _count(drawing, wire) > 2
        name = (None if shared else wire or opener.link) or _fresh(drawing, lock=False)
        state = "sealed"
    ends = {
        first: Piece(opener.kind, link=name, terrain=opener.terrain),
        second: Piece("door", link=name, state=state, terrain=door.terrain if door else None),
    }
    return drawing.painted({at: Tile.of(piece) for at, piece in ends.items()})


def _count(drawing: Drawing, link: str) -> int:
    return sum(any(p.link == link for p in tile.options) for tile in drawing.tiles().values())


def _is_door(piece: Piece | None) -> bool:
    return piece is not None and piece.kind == "door"


def _is_opener(piece: Piece | None) -> bool:
    return piece is not None and piece.kind in ("lever", "plate", "key")


def _fresh(drawing: Drawing, lock: bool) -> str:
    taken = links(drawing)
    names = (
        f"{name}{n if n > 1 else ''}" for n in count(1) for name in (_LOCKS if lock else _WIRES)
    )
    return next(name for name in names if name not in taken)
