"""Reads the JSON that `undercroft generate` prints."""

import json
import re
from collections.abc import Iterator

import msgspec

from generation.authored.importers.source_map import SkippedMap, over_limit
from generation.authored.model import MAP_LIMIT, TIER_NAMES
from generation.content.model import Content
from generation.model.floor import FLOOR_FORMAT, Floor
from generation.textfile import Unreadable

_NOT_BLANK = re.compile(r"\S")


def read_floor_json(text: str, content: Content) -> Iterator[Floor | SkippedMap]:
    """One object, one to a line, or a list of them."""
    decoder, values, end = json.JSONDecoder(), [], 0
    try:
        while start := _NOT_BLANK.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values += value if isinstance(value, list) else [value]
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"it is Undercroft's JSON, but damaged: {error}") from None
    for number, value in enumerate(values, 1):
        try:
            yield _floor(value, content)
        except (msgspec.ValidationError, Unreadable) as error:
            is_other_game = isinstance(value, dict) and value.get("kind") in ("spire", "realm")
            yield SkippedMap(f"floor {number}", str(error), damaged=not is_other_game)


def _floor(value: object, content: Content) -> Floor:
    if isinstance(value, dict) and value.get("kind") in ("spire", "realm"):
        raise Unreadable("a Spire floor or an overworld is not a floor of tiles")
    floor = msgspec.convert(value, Floor, strict=False)
    rows, legend = floor.terrain.rows, floor.terrain.legend
    if floor.format > FLOOR_FORMAT:
        raise Unreadable(f"it is from a newer Undercroft (format {floor.format}); upgrade")
    if not rows or len(set(map(len, rows))) > 1 or not set("".join(rows)) <= legend.keys():
        raise Unreadable("its rows are empty, of unequal length, or hold an unknown glyph")
    if max(len(rows), len(rows[0])) > MAP_LIMIT:
        raise Unreadable(over_limit(len(rows[0]), len(rows)))
    if unknown := [entry.id for entry in legend.values() if entry.id not in content.terrain]:
        raise Unreadable(f'it uses the terrain "{unknown[0]}"; name its folder with --content')
    if floor.terrain.plain_rows(content.terrain) != floor.rows:
        raise Unreadable('"rows" and "terrain" disagree; change both, or take "terrain" out')
    if not 1 <= floor.tier <= len(TIER_NAMES):
        raise Unreadable(f"its tier is {floor.tier}, not 1 to {len(TIER_NAMES)}")
    if astray := [thing for thing in floor.things if not floor.grid.holds(thing.at)]:
        raise Unreadable(f"a {astray[0].kind} at {astray[0].at} is off the map")
    _require_own_tiles(floor)
    return floor


def _require_own_tiles(floor: Floor) -> None:
    """A map holds one piece to a tile, so no part of a wire may be lost under another."""
    kinds = {thing.at: thing.kind for thing in floor.things}
    for part in floor.wiring:
        due = "monster" if part.kind == "death" else None
        if not floor.grid.holds(part.at) or kinds.get(part.at) != due:
            place = "the tile of a monster" if due else "a tile of its own on the map"
            raise Unreadable(f'the "{part.kind}" in "wiring" at {part.at} needs {place}')
        kinds[part.at] = "wired"
