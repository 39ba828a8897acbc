"""Joins levers and plates to sealed doors, and keys to locked ones. It makes up the names."""

from collections import defaultdict
from itertools import count

from app.ui.tabs.vaults.paint.sheet import Ink, Sheet
from generation.authored.model import Piece
from generation.model.geometry import Pos

LOOSE = ""
"""The link of a piece on the brush, which is given a real one as it is painted."""

_WIRES = ("amber", "blue", "cherry", "dusk", "emerald", "flax")
_LOCKS = ("tin", "horn", "jet", "oak", "glass", "pewter")


def is_lock(piece: Piece) -> bool:
    return piece.kind == "key" or piece.state == "locked"


def links(sheet: Sheet) -> dict[str, list[Piece]]:
    """The pieces on each wire and lock."""
    found = defaultdict(list)
    for options in sheet.board.meanings.values():
        for piece in options:
            if piece.link:
                found[piece.link].append(piece)
    return dict(sorted(found.items()))


def tied(sheet: Sheet, ink: Ink) -> Ink:
    """A loose piece pairs up with one that is waiting for it, or else waits itself."""
    if all(piece.link != LOOSE for piece in ink.options):
        return ink
    return Ink(tuple(_paired(sheet, p) if p.link == LOOSE else p for p in ink.options))


def _paired(sheet: Sheet, piece: Piece) -> Piece:
    waiting = (
        name
        for name, ends in links(sheet).items()
        if all(is_lock(end) == is_lock(piece) and _is_door(end) != _is_door(piece) for end in ends)
    )
    return piece._replace(link=next(waiting, None) or _fresh(sheet, is_lock(piece)))


def joined(sheet: Sheet, first: Pos, second: Pos) -> Sheet:
    """Wire two tiles together. One that is not yet a lever, or a door, is made one."""
    if _is_door(sheet.ink_at(first).piece) or _is_opener(sheet.ink_at(second).piece):
        first, second = second, first
    opener, door = sheet.ink_at(first).piece, sheet.ink_at(second).piece
    if not (opener and _is_opener(opener)):
        opener = Piece("key" if door and door.state == "locked" else "lever")
    if is_lock(opener):
        name, state = _fresh(sheet, lock=True), "locked"
    else:
        wire = door.link if door and door.state == "sealed" else None
        # Joining two that share a wire already parts them from the rest of it.
        shared = wire and wire == opener.link and _count(sheet, wire) > 2
        name = (None if shared else wire or opener.link) or _fresh(sheet, lock=False)
        state = "sealed"
    ends = {first: Piece(opener.kind, link=name), second: Piece("door", link=name, state=state)}
    return sheet.painted({at: Ink.of(piece) for at, piece in ends.items()})


def _count(sheet: Sheet, link: str) -> int:
    return sum(any(p.link == link for p in ink.options) for ink in sheet.tiles().values())


def _is_door(piece: Piece | None) -> bool:
    return piece is not None and piece.kind == "door"


def _is_opener(piece: Piece | None) -> bool:
    return piece is not None and piece.kind in ("lever", "plate", "key")


def _fresh(sheet: Sheet, lock: bool) -> str:
    taken = links(sheet)
    names = (
        f"{name}{n if n > 1 else ''}" for n in count(1) for name in (_LOCKS if lock else _WIRES)
    )
    return next(name for name in names if name not in taken)
