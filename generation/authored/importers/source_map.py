"""What every reader makes of a source map: its tiles as drawn, in a vault's glyphs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from generation.authored.model import MAP_LIMIT, TIER_NAMES, Piece

FILE_LIMIT = 16 << 20
LONGEST_NAME = 80
READ_LIMIT = 2 * MAP_LIMIT
"""A map that is wider or taller than this is refused unread."""

SOFT_WALL = "\x01"
"""A wall that an entrance may be cut through without counting as a change."""
MONSTER_ON_ITEM = "\x02"
"""A monster on treasure. A tile holds one thing, so one of them has to go."""

_TERRAIN_IDS = {
    "w": "shallow_water",
    "W": "deep_water",
    "i": "ice",
    '"': "tall_grass",
    "f": "fungus",
    "x": "web",
    "b": "bridge",
    ";": "rubble",
    "v": "chasm",
    "o": "oil",
    "H": "barricade",
}
LEGEND = {
    **{glyph: Piece("terrain", terrain) for glyph, terrain in _TERRAIN_IDS.items()},
    "0": Piece("prop", "oil_barrel"),
    "8": Piece("prop", "powder_barrel"),
    "Y": Piece("prop", "brazier"),
    "g": Piece("gas", "miasma"),
    "s": Piece("gas", "smoke"),
}
"""The glyphs that an imported vault defines in its legend."""


class Meaning(NamedTuple):
    """The vault glyph nearest to a source's glyph, and a note of what that lost or guessed."""

    tile: str
    lost: str | None = None


FLOOR = Meaning(".")
WALL = Meaning("#")
SHALLOW_WATER = Meaning("w")
DEEP_WATER = Meaning("W")
ICE = Meaning("i")
GRASS = Meaning('"')
FUNGUS = Meaning("f")
WEB = Meaning("x")
BRIDGE = Meaning("b")
RUBBLE = Meaning(";")
CHASM = Meaning("v")
OIL = Meaning("o")
BARRICADE = Meaning("H")
BARREL = Meaning("0", "barrels became barrels of oil")
POWDER = Meaning("8")
BRAZIER = Meaning("Y")
MIASMA = Meaning("g")
SMOKE = Meaning("s")
MONSTER = Meaning("m", "kinds of monster became the tier's own")
TREASURE = Meaning("!", "kinds of treasure became the tier's own")
STAIRS = Meaning(".", "stairs became floor")
TREE = Meaning("#", "trees became wall")


class SourceMap(NamedTuple):
    """A map as read, not yet valid: its edges may be open and its rows of unequal length.

    `@` is floor where the source marks an entrance.
    """

    name: str
    rows: tuple[str, ...]
    origin: str
    """The format that it was read from."""
    lost: tuple[str, ...] = ()
    tier: int = 1
    orient: bool = True


class SkippedMap(NamedTuple):
    """A map that could not be read, and why."""

    name: str
    reason: str
    damaged: bool = False
    """Whether the reason is a fault in the source file."""


def by_glyph(meanings: Mapping[str, Meaning]) -> dict[str, Meaning]:
    """A table whose keys hold several glyphs each, as one with a glyph to a key."""
    return {glyph: meaning for glyphs, meaning in meanings.items() for glyph in glyphs}


def translate(rows: Iterable[Iterable[Meaning]]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The rows of tiles, and what was lost, each thing once."""
    grid = [list(row) for row in rows]
    lost = dict.fromkeys(meaning.lost for row in grid for meaning in row)
    tiles = tuple("".join(meaning.tile for meaning in row) for row in grid)
    return tiles, tuple(filter(None, lost))


def edge_glyphs(rows: Sequence[str]) -> str:
    """The first and last rows, and both ends of each row between them."""
    drawn = [row.strip() for row in rows if row.strip()] or [""]
    return "".join((drawn[0], drawn[-1], *(row[0] + row[-1] for row in drawn[1:-1])))


def unknown_glyph(glyph: str) -> Meaning:
    return Meaning(".", f"the glyph {glyph} is not known, and became floor")


def tier_at(levels_down: int, levels_a_tier: int) -> int:
    """The tier of a map that its own game puts this many levels below the top."""
    return min(1 + max(levels_down, 0) // levels_a_tier, len(TIER_NAMES))


def over_limit(width: int, height: int) -> str:
    return f"it is {width}x{height}, over the limit of {MAP_LIMIT}x{MAP_LIMIT} for a map"


def skip_unreadable(name: str, rows: Sequence[str]) -> SkippedMap | None:
    """Skips rows that are empty, too large or hold a tab, whatever their glyphs mean."""
    width = max((len(row.rstrip()) for row in rows), default=0)
    if not width:
        return SkippedMap(name, "it has no map drawn in it")
    if max(width, len(rows)) > READ_LIMIT:
        return SkippedMap(name, over_limit(width, len(rows)))
    for number, row in enumerate(rows, 1):
        if "\t" in row.rstrip():
            return SkippedMap(
                name, f"row {number} of its map holds a tab; use spaces", damaged=True
            )
    return None
