"""Reads and writes the keys that only a map has."""

import re
from collections.abc import Callable
from dataclasses import fields
from itertools import pairwise
from typing import Any

from generation.authored import values
from generation.authored.maps.details import Area, MapCorridor, MapDetails, MapRoom
from generation.authored.model import MAP_LIMIT, Problem, error, warning
from generation.authored.values import BadValue
from generation.errors import UsageError, suggest
from generation.model.floor import ROLES
from generation.model.geometry import Box, Pos, manhattan
from generation.pipeline.seed import parse_seed

Table = dict[str, Any]
Readers = dict[str, Callable[[Any], Any]]

_MOST_ENTRIES = 1500
_MOST_CORRIDOR_TILES = 500_000
_DEEPEST = 1000


def read_details(table: Table, problems: list[Problem]) -> MapDetails:
    """What cannot be read is added to `problems`, and left at its default."""
    found = _fields({key: table[key] for key in _KEYS if key in table}, _KEYS, (), problems)
    rooms = _entries(table.get("rooms", []), _ROOM_KEYS, ("rooms",), problems)
    if any(not room.keys() & {"at", "box", "tiles"} for room in rooms):
        problem = "rooms: a room does not say where it is; give it at = [x, y]"
        problems.append(error(problem, None, "rooms"))
    passages = _fields(table.get("passages", {}), _PASSAGE_KEYS, ("passages",), problems)
    key = ("passages", "corridors")
    corridors = _entries(passages.get("corridors", []), _CORRIDOR_KEYS, key, problems)
    legs = (leg for each in corridors for leg in pairwise(each.get("path", ())))
    if sum(manhattan(*leg) for leg in legs) > _MOST_CORRIDOR_TILES:
        problem = f"corridors: together they are over the limit of {_MOST_CORRIDOR_TILES} tiles"
        problems.append(error(problem, None, *key))
        corridors = []
    return MapDetails(
        **found,
        rooms=tuple(MapRoom(**room) for room in rooms),
        corridors=tuple(MapCorridor(**each) for each in corridors if each.get("path")),
        other_passages=passages.get("other", ()),
    )


def details_table(details: MapDetails) -> Table:
    """The reverse of `read_details`. Keys that hold their defaults are left out."""
    table = _set_fields(details)
    corridors = [_set_fields(corridor) for corridor in table.pop("corridors", ())]
    passages = {"corridors": corridors, "other": table.pop("other_passages", ())}
    if details.rooms:
        table["rooms"] = [_set_fields(room) for room in details.rooms]
    if passages := {key: value for key, value in passages.items() if value}:
        table["passages"] = passages
    return table


def _set_fields(record: Any) -> Table:
    held = ((field, getattr(record, field.name)) for field in fields(record))
    return {field.name: value for field, value in held if value != field.default}


def _fields(table: Any, readers: Readers, path: tuple[str, ...], problems: list[Problem]) -> Table:
    found = {}
    try:
        entries = values.table(table)
    except BadValue as fault:
        problems.append(error(f"{'.'.join(path)}: {fault}", None, *path))
        return {}
    for key, value in entries.items():
        name = ".".join((*path, key))
        if key not in readers:
            problem = f'the key "{name}" is unknown{suggest(key, readers)}, so it is ignored'
            problems.append(warning(problem, None, *path, key))
            continue
        try:
            found[key] = readers[key](value)
        except BadValue as fault:
            problems.append(error(f"{name}: {fault}", None, *path, key))
    return found


def _entries(
    listed: Any, readers: Readers, path: tuple[str, ...], problems: list[Problem]
) -> list[Table]:
    if len(entries := values.several(listed)) > _MOST_ENTRIES:
        problems.append(error(f"{path[-1]}: over the limit of {_MOST_ENTRIES}", None, *path))
        return []
    return [_fields(entry, readers, path, problems) for entry in entries]


def _numbers(value: Any, example: str, highest: int = MAP_LIMIT) -> list[int]:
    """From a list, or from text such as "3,4" or "40x25". `example` has as many as are needed."""
    parts = value if isinstance(value, list) else re.split("[,xX×]", values.line(value))
    if len(parts) != example.count(",") + 1:
        raise BadValue(f"expected {example}")
    return [values.whole(part, 0, highest) for part in parts]


def position(value: Any) -> Pos:
    x, y = _numbers(value, "[x, y]")
    return x, y


def _size(value: Any) -> tuple[int, int]:
    width, height = _numbers(value, "[width, height]")
    return width, height


def read_box(value: Any) -> Box:
    box = Box(*_numbers(value, "[x, y, width, height]"))
    if not box.area:
        raise BadValue("a width and a height are at least 1")
    return box


def _area(value: Any) -> Area:
    """A list of boxes, or one box."""
    boxes = values.several(value)
    if len(boxes) > MAP_LIMIT**2:
        raise BadValue("it lists more boxes than a map has tiles")
    is_one = bool(boxes) and isinstance(boxes[0], int | float)
    return tuple(map(read_box, [boxes] if is_one else boxes))


def _path(value: Any) -> tuple[Pos, ...]:
    if len(points := values.several(value)) > _MOST_ENTRIES:
        raise BadValue(f"over the limit of {_MOST_ENTRIES} turns")
    return tuple(map(position, points))


def _seed(value: Any) -> str:
    try:
        return str(parse_seed(values.line(value)))
    except UsageError as fault:
        raise BadValue(str(fault)) from None


_KEYS: Readers = {
    "hook": values.text,
    "theme": values.name,
    "mood": values.name,
    "size": _size,
    "way_down": values.flag,
    "seed": _seed,
    "depth": lambda value: values.whole(value, 1, _DEEPEST),
    "recipe": lambda value: value if isinstance(value, dict) else values.name(value),
    "keep": _area,
}
_ROOM_KEYS: Readers = {
    "number": lambda value: values.whole(value, 1, _MOST_ENTRIES),
    "name": values.line,
    "text": values.text,
    "at": position,
    "box": read_box,
    "tiles": _area,
    "leaf": read_box,
    "vault": values.line,
    "role": lambda value: values.word(value, ROLES),
    "id": values.line,
    "dark": values.flag,
    "keep": values.flag,
}
_PASSAGE_KEYS: Readers = {"corridors": values.several, "other": _area}
_CORRIDOR_KEYS: Readers = {
    "path": _path,
    "rooms": lambda value: tuple(_numbers(value, "[first, second]", _MOST_ENTRIES)),
}

MAP_KEYS = (*_KEYS, "things", "rooms", "passages")
"""Every top-level key that a map has and a vault lacks."""
