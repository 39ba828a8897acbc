"""What a Tiled class, or an entry of a legend, means as a tile."""

import re
from collections.abc import Iterable, Mapping

from generation.authored.model import GLYPHS, Piece
from generation.content.model import Content
from generation.errors import UsageError, suggest

IGNORE = "ignore"
"""In a legend: the tile is decoration, and the layer under it decides."""
THE_REST = "*"

_GLYPH_WORDS = {
    "#": ("wall", "solid", "rock", "obstacle"),
    ".": ("floor", "ground", "path"),
    "<": ("stairs_up", "start", "spawn", "entrance", "player"),
    ">": ("stairs_down", "exit"),
    "+": ("door", "closed_door"),
    "=": ("locked_door",),
    "%": ("secret", "secret_door", "secret_wall"),
    "^": ("pit",),
    "_": ("trap", "plate"),
    "$": ("chest",),
    "!": ("item", "loot", "treasure"),
    "m": ("monster", "enemy"),
    "{": ("fountain",),
    "&": ("shrine", "altar"),
}
_WORDS = {word: GLYPHS[glyph] for glyph, words in _GLYPH_WORDS.items() for word in words}
_WORDS |= {"open_door": Piece("door", state="open"), "sealed_door": Piece("door", state="sealed")}
_TERRAIN_WORDS = {"water": "shallow_water", "grass": "tall_grass"}
_RANGE = re.compile(r"(\d{1,9})(?:(?:-|\.\.)(\d{1,9}))?")

Legend = Mapping[str, str]
"""From a tile's global id, a range such as `3-9`, or `*` for the rest, to a word."""


def legend_words(content: Content) -> list[str]:
    """One word for each thing that a tile can be, the commonest first."""
    usual = [words[0] for words in _GLYPH_WORDS.values()]
    return list(dict.fromkeys([*usual[:2], IGNORE, *usual, *content.terrain]))


def piece_named(word: str, content: Content) -> Piece | None:
    name = re.sub(r"[\s-]+", "_", word.strip().lower().removesuffix(" (turned)"))
    terrain = _TERRAIN_WORDS.get(name, name)
    if name in _WORDS:
        return _WORDS[name]
    if terrain in content.terrain:
        return Piece("terrain", terrain)
    return Piece("monster", name) if name in content.monsters else None


def parse_legend(entries: Iterable[str], content: Content) -> dict[str, str]:
    """Each entry is text such as `1-8=wall,30=floor,*=ignore`."""
    legend = {}
    for entry in (part for text in entries for part in text.split(",") if part.strip()):
        tiles, _, word = (side.strip() for side in entry.partition("="))
        if not word or not (tiles == THE_REST or _RANGE.fullmatch(tiles)):
            raise UsageError(f'--legend "{entry}": write TILES=WORD, such as 1-8=wall or *=floor')
        if word.lower() != IGNORE and piece_named(word, content) is None:
            known = legend_words(content)
            cure = suggest(word.lower(), known) or f"; use one of {', '.join(known)}"
            raise UsageError(f'--legend "{entry}": no tile is called "{word}"{cure}')
        legend[tiles] = word.lower()
    return legend


def word_in(legend: Legend, gid: int) -> str | None:
    """The last entry that names this tile. `THE_REST` is left to the caller."""
    for tiles, word in reversed(list(legend.items())):
        if (ends := _RANGE.fullmatch(tiles)) and int(ends[1]) <= gid <= int(ends[2] or ends[1]):
            return word
    return None
