"""Reads the text that `undercroft generate` and `map export` print."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from generation.authored.importers.source_map import SkippedMap, over_limit
from generation.authored.maps.details import MapRoom
from generation.authored.maps.importers.builder import MapBuilder
from generation.authored.model import GLYPHS, INSCRIPTION, MAP_LIMIT, TIER_NAMES, Piece
from generation.content.model import Content
from generation.model.geometry import Box, Pos
from generation.words import counted

_HEADING = re.compile(r"(?i)(seed .+|map, *theme .+): .+")
_WALL_ROW = re.compile(r"#{3,}")
_SUMMARY = re.compile(r"(Key|Mood|Dark rooms|Vaults|Monsters|Rooms): (.+)")
_KEY_ENTRY = re.compile(r"(\S) *([\w-]+(?: [\w-]+)*)")
_DETAIL = re.compile(r"(\d{1,3}) *, *(\d{1,3}) +([a-z ]+): *(.+)")
_SEPARATOR = re.compile(r'(?m)^[ "]*(?:#{3,}"?([,;\t])[,;\t" ]*$|\d+"?([;\t])"?\d+ +[a-z ]+:)')
"""Where a spreadsheet's separator shows: after a row of wall, or within a position."""
_LONGEST_LINE = 10_000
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


def is_floor_text(text: str) -> bool:
    """It has a wall, and our heading or, if that was cut off, our list of things."""
    lines = _lines(text) if _WALL_ROW.search(text) else []
    has_list = any(map(_DETAIL.fullmatch, lines)) and any(map(_SUMMARY.fullmatch, lines))
    return has_list or any(map(_HEADING.fullmatch, lines))


def read_floor_text(
    text: str, default_name: str, content: Content
) -> Iterator[MapBuilder | SkippedMap]:
    lines = _lines(text)
    if not any(map(_HEADING.fullmatch, lines)):
        lines.insert(0, default_name)
    starts = [n for n, line in enumerate(lines) if _HEADING.fullmatch(line)] or [0]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield _floor(lines[start], lines[start + 1 : end], content)


def _lines(text: str) -> list[str]:
    """As we printed them. A spreadsheet splits them at commas, and quotes and pads the cells."""
    lines = [re.sub(r"^(\s|> )*", "", line[:_LONGEST_LINE]) for line in text.split("\n")]
    found = _SEPARATOR.search(text)
    if found or any(line.startswith('"') for line in lines):
        separator = found[1] or found[2] if found else ","
        cells = (next(csv.reader([line], delimiter=separator), []) for line in lines)
        lines = [",".join(row).lstrip(", ") for row in cells]
    tidy = (line.replace(", ", ",") if line[:1] == "#" else line for line in lines)
    return [bare for line in tidy if (bare := line.rstrip(", \t")) and not bare.startswith("```")]


def _is_row(line: str) -> bool:
    return line[0] == line[-1] == "#" or (" " not in line and any(g * 2 in line for g in "#.~"))


def _floor(heading: str, lines: list[str], content: Content) -> MapBuilder | SkippedMap:
    body = list(takewhile(lambda line: not _is_note(line), lines))
    drawn = [n for n, line in enumerate(body) if _is_row(line)]
    if len(drawn) < 2 or heading.endswith("the overworld"):
        return SkippedMap(heading, "it is not a floor of tiles")
    rows, notes = body[drawn[0] : drawn[-1] + 1], lines[drawn[-1] + 1 :]
    if max(len(rows), len(rows[0])) > MAP_LIMIT:
        return SkippedMap(heading, over_limit(len(rows[0]), len(rows)))
    said = {found[1]: found[2] for found in map(_SUMMARY.fullmatch, notes) if found}
    key: list[tuple[str, str]] = _KEY_ENTRY.findall(said.get("Key", ""))
    if damage := _damage(rows, key):
        cure = "mend it, or export the floor again if a spreadsheet has changed it"
        return SkippedMap(heading, f"{damage}; {cure}", damaged=True)
    builder = _titled(heading, body[: drawn[0]], content)
    builder.details = replace(builder.details, mood=said.get("Mood"))
    _draw(builder, rows, key)
    for detail in filter(None, map(_DETAIL.fullmatch, notes)):
        _add_detail(builder, (int(detail[1]), int(detail[2])), detail[3], detail[4])
    _add_dark_rooms(builder, said.get("Dark rooms", ""))
    _name_monsters(builder, said.get("Monsters", ""), content)
    if unread := [line for line in notes if not _is_note(line)]:
        builder.note(f'{counted(len(unread), "line")} left out, from "{unread[0][:40]}"')
    builder.note("text does not hold decor, rooms, hidden wiring, or the terrain under things")
    return builder


def _damage(rows: list[str], key: list[tuple[str, str]]) -> str | None:
    for number, row in enumerate(rows, 1):
        if " " in row:
            return f"row {number} has a space in it"
        if len(row) != len(rows[0]):
            return f"row {number} has {counted(len(row), 'tile')}, and the first has {len(rows[0])}"
    labels = dict(key)
    twice = (glyph for glyph, label in key if labels[glyph] != label)
    return next((f"the key gives {glyph} two meanings" for glyph in twice), None)


def _is_note(line: str) -> bool:
    return bool(_SUMMARY.fullmatch(line) or _DETAIL.fullmatch(line))


def _titled(heading: str, settings: list[str], content: Content) -> MapBuilder:
    """With the theme and the tier that the heading or the settings under it give."""
    place, _, title = heading.partition(": ")
    builder = MapBuilder(title if place.lower().startswith("map,") else heading)
    stated = dict(re.findall(r", *(theme|tier) ([\w-]+)", ",".join([*settings, heading]).lower()))
    theme = stated.get("theme", heading.rpartition(": ")[2].lower())
    if theme in content.palettes:
        builder.details = replace(builder.details, theme=theme)
    tiers = {name: n for n, name in enumerate(TIER_NAMES, 1)} | {"throne": len(TIER_NAMES)}
    tiers |= {str(n): n for n in tiers.values()}
    builder.tier = tiers.get(stated.get("tier", theme), 1)
    return builder


def _draw(builder: MapBuilder, rows: list[str], key: list[tuple[str, str]]) -> None:
    meanings = dict(GLYPHS)
    for glyph, label in key:
        if label != "key" and not any(glyph in row for row in rows):  # A key may be in a chest.
            builder.note(f"the key has {glyph} for {label}, but no tile is drawn with it")
        meanings[glyph] = _LABELLED.get(label) or Piece("terrain", label.replace(" ", "_"))
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            if glyph not in meanings:
                builder.note(f"the glyph {glyph} is not in the key, and became floor")
            builder.put((x, y), meanings.get(glyph, GLYPHS["."]))


def _add_detail(builder: MapBuilder, at: Pos, label: str, detail: str) -> None:
    piece = builder.things.get(at, Piece("decor", INSCRIPTION))
    kinds = ["key", "chest"] if label == "key" else label.split()[-1:]
    if at not in builder.terrain or piece.kind not in kinds:
        builder.note(f"the {label} listed at {at[0]},{at[1]} is not drawn there, and was left out")
        return
    if label in ("locked door", "sealed door", "key", "lever", "door plate"):
        piece = piece._replace(link=detail)
    elif label in ("chest", "trader"):
        items = tuple(re.findall(r"[^,\s]+", re.sub(r"\(\w+\)", "", detail)))
        piece = piece._replace(
            items=items, locked="(locked)" in detail, trapped="(trapped)" in detail
        )
    elif label == "gas":
        volume = re.search(r"filling (\d{1,4})", detail)
        piece = piece._replace(id=detail.partition(",")[0], volume=int(volume[1]) if volume else 1)
    else:
        piece = piece._replace(text=detail) if label == "decor" else piece._replace(id=detail)
    builder.things[at] = piece


def _add_dark_rooms(builder: MapBuilder, listed: str) -> None:
    for entry in filter(None, map(str.strip, listed.split(";"))):
        if found := re.fullmatch(r"(\d{1,3})x(\d{1,3}) at (\d{1,3}) *, *(\d{1,3})", entry):
            width, height, x, y = map(int, found.groups())
            builder.rooms.append(MapRoom(box=Box(x, y, width, height), dark=True))
        else:
            builder.note(f'the dark room "{entry[:40]}" could not be read, and was left out')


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
