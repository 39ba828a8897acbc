"""A lair is a vault that holds a boss. The Crawl deals one to the last floor of tiers 1 to 3."""

from collections.abc import Iterator

from generation.authored.model import MAP_KIND, Piece, Problem, Vault, error
from generation.content.model import Content
from generation.model.geometry import Pos

LAIR_TIERS = range(1, 4)


def is_lair(vault: Vault, content: Content) -> bool:
    pieces = (piece for options in vault.meanings.values() for piece in options)
    return vault.kind not in ("boss", MAP_KIND) and any(_is_boss(p, content) for p in pieces)


def _is_boss(piece: Piece, content: Content) -> bool:
    monster = content.monsters.get(piece.id or "") if piece.kind == "monster" else None
    return monster is not None and monster.boss


def lair_problems(vault: Vault, content: Content) -> Iterator[Problem]:
    if not is_lair(vault, content):
        return
    bosses: list[Pos] = []
    for glyph, options in vault.meanings.items():
        if any(_is_boss(piece, content) for piece in options):
            bosses += vault.find(glyph)
            if not all(_is_boss(piece, content) for piece in options):
                message = "a lair has its boss on every seed; list only bosses in this one_of"
                yield error(message, bosses[-1], "legend", glyph)
    for at in bosses[1:2]:
        yield error("a lair holds one boss; remove this one", at)
    for at in list(vault.find("@"))[1:2]:
        why = "so that the way to the stairs never leads through it"
        yield error(f"a vault with a boss is a lair, and has one entrance, {why}; wall this up", at)
