"""Reads the JSON and the text that `undercroft generate` prints."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

import msgspec

from generation.authored.importers.source_map import SkippedMap, over_limit
from generation.authored.maps.details import MapRoom
from generation.authored.maps.importers.builder import MapBuilder
from generation.authored.model import GLYPHS, INSCRIPTION, MAP_LIMIT, TIER_NAMES, Piece
from generation.content.model import Content
from generation.model.floor import FLOOR_FORMAT, Floor
from generation.model.geometry import Box
from generation.textfile import Unreadable

_HEADING = re.compile(r"^Seed .+: .+$", re.MULTILINE)
_WALL_ROW = re.compile(r"#{3,}")
_DETAIL = re.compile(r" *(\d+),(\d+) +([a-z ]+): (.+)")
_LABELLED = {
    "open door": Piece("door", state="open"),
    "sealed door": Piece("door", state="sealed"),
    "key": Piece("key"),
    "lever": Piece("lever"),
    "door plate": Piece("plate"),
    "trap": Piece("trap"),
    "collapsing": Piece("collapsing"),
    "rest": Piece("rest"),
    "trader": Piece("trader"),
    "boss": Piece("monster", boss=True),
    "decor": Piece("floor"),
    "prop": Piece("prop"),
    "gas": Piece("gas"),
}
"""By their labels in the key. The text does not say which decor a tile has."""


def read_floor_json(text: str, content: Content) -> Iterator[Floor | SkippedMap]:
    """One object, one to a line, or a list of them."""
    decoder, values, rest = json.JSONDecoder(), [], text.strip()
    try:
        while rest:
            value, end = decoder.raw_decode(rest)
            values += value if isinstance(value, list) else [value]
            rest = rest[end:].lstrip()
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


def is_floor_text(text: str) -> bool:
    return bool((heading := _HEADING.search(text)) and _WALL_ROW.search(text, heading.end()))


def read_floor_text(text: str, content: Content) -> Iterator[MapBuilder | SkippedMap]:
    starts = [heading.start() for heading in _HEADING.finditer(text)]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        heading, *lines = filter(None, map(str.rstrip, text[start:end].split("\n")))
        walls = [n for n, line in enumerate(lines) if _WALL_ROW.fullmatch(line)]
        if len(walls) < 2 or heading.endswith("the overworld"):
            yield SkippedMap(heading, "it is not a floor of tiles")
        else:
            yield _drawn(heading, lines[walls[0] : walls[-1] + 1], lines, content)


def _drawn(heading: str, rows: list[str], lines: list[str], content: Content) -> MapBuilder:
    said = {label: rest for label, _, rest in (line.partition(": ") for line in lines)}
    builder, title = MapBuilder(heading), heading.rpartition(": ")[2].lower()
    if title in content.palettes:
        builder.details = replace(builder.details, theme=title)
    builder.details = replace(builder.details, mood=said.get("Mood"))
    meanings = dict(GLYPHS)
    for entry in filter(None, said.get("Key", "").split("   ")):
        meanings[entry[0]] = _LABELLED.get(entry[2:]) or Piece(
            "terrain", entry[2:].replace(" ", "_")
        )
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            if glyph not in meanings:
                builder.note(f"the glyph {glyph} is not in the key, and became floor")
            builder.put((x, y), meanings.get(glyph, GLYPHS["."]))
    for detail in filter(None, map(_DETAIL.fullmatch, lines)):
        _add_detail(builder, (int(detail[1]), int(detail[2])), detail[3], detail[4])
    for size in re.findall(r"(\d+)x(\d+) at (\d+),(\d+)", said.get("Dark rooms", "")):
        builder.rooms.append(MapRoom(box=Box(*map(int, (*size[2:], *size[:2]))), dark=True))
    _name_monsters(builder, said.get("Monsters", ""), content)
    if tier := re.search(r"tier ([1-4])", heading):
        builder.tier = int(tier[1])
    elif title in (*TIER_NAMES, "throne"):
        builder.tier = TIER_NAMES.index(title) + 1 if title in TIER_NAMES else len(TIER_NAMES)
    builder.note("text does not hold decor, rooms, hidden wiring, or the terrain under things")
    return builder


def _add_detail(builder: MapBuilder, at: tuple[int, int], label: str, detail: str) -> None:
    piece = builder.things.get(at, Piece("decor", INSCRIPTION))
    if label in ("locked door", "sealed door", "key", "lever", "door plate"):
        piece = piece._replace(link=detail)
    elif label in ("chest", "trader"):
        items = tuple(filter(None, re.sub(r" ?\(\w+\)", "", detail).split(", ")))
        piece = piece._replace(
            items=items, locked="(locked)" in detail, trapped="(trapped)" in detail
        )
    elif label == "gas":
        volume = re.search(r"filling (\d{1,4})", detail)
        piece = piece._replace(id=detail.partition(",")[0], volume=int(volume[1]) if volume else 1)
    else:
        piece = piece._replace(text=detail) if label == "decor" else piece._replace(id=detail)
    if at in builder.terrain:
        builder.things[at] = piece


def _name_monsters(builder: MapBuilder, roster: str, content: Content) -> None:
    """The text says which monsters there are, but not which stands where."""
    names = [
        n
        for n, times in re.findall(r"([\w-]+)(?: x(\d{1,3}))?", roster)
        for _ in range(int(times or 1))
    ]
    bosses = [name for name in names if name in content.monsters and content.monsters[name].boss]
    others = [name for name in names if name not in bosses]
    for at, piece in builder.things.items():
        waiting = bosses if piece.boss else others
        if piece.kind == "monster" and waiting:
            builder.things[at] = Piece("monster", waiting.pop(0))
            builder.note("the listed monsters were dealt to the monsters' tiles in reading order")
