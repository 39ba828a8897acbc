"""What every reader makes of a source map: its tiles as drawn, in a vault's glyphs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from generation.authored.model import MAP_LIMIT

FILE_LIMIT = 16 << 20
WIDEST = 2 * MAP_LIMIT
"""A map that is wider or taller than this is refused unread."""

SOFT_WALL = "\x01"
"""A wall that a way in may be cut through."""
GUARDED_LOOT = "\x02"
"""A monster on treasure. A tile holds one thing, so one of them has to go."""

PUDDLE, RUBBLE, PLANT = ",", ":", '"'
DECOR = {PUDDLE: "puddle", RUBBLE: "rubble", PLANT: "mushrooms"}


class Meaning(NamedTuple):
    """The nearest thing to a source's glyph, and what is lost if it is not the same thing."""

    tile: str
    lost: str | None = None


FLOOR = Meaning(".")
STAIRS = Meaning(".", "stairs became floor")
TREE = Meaning("#", "trees became wall")


class Sketch(NamedTuple):
    """Its edges may be open and its rows ragged. `@` is floor where a way in is meant to be."""

    name: str
    rows: tuple[str, ...]
    origin: str
    """The format that it was read from."""
    lost: tuple[str, ...] = ()
    tier: int = 1
    orient: bool = True


class Unread(NamedTuple):
    """A source map that could not be made into a sketch."""

    name: str
    reason: str
    damaged: bool = False


def spread(meanings: Mapping[str, Meaning]) -> dict[str, Meaning]:
    """A table whose keys hold several glyphs each, as one with a glyph to a key."""
    return {glyph: meaning for glyphs, meaning in meanings.items() for glyph in glyphs}


def translate(rows: Iterable[Iterable[Meaning]]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The rows of tiles, and what was lost, each thing once."""
    grid = [list(row) for row in rows]
    lost = dict.fromkeys(meaning.lost for row in grid for meaning in row)
    tiles = tuple("".join(meaning.tile for meaning in row) for row in grid)
    return tiles, tuple(filter(None, lost))


def over_limit(width: int, height: int) -> str:
    return f"it is {width}x{height}, over the limit of {MAP_LIMIT}x{MAP_LIMIT} for a map"


def refusal(name: str, rows: Sequence[str]) -> Unread | None:
    """Why these rows are not worth reading, whatever their glyphs mean."""
    width = max((len(row.rstrip()) for row in rows), default=0)
    if not width:
        return Unread(name, "it has no map drawn in it")
    if max(width, len(rows)) > WIDEST:
        return Unread(name, over_limit(width, len(rows)))
    for number, row in enumerate(rows, 1):
        if "\t" in row.rstrip():
            return Unread(name, f"row {number} of its map holds a tab; use spaces", damaged=True)
    return None
