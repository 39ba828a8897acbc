"""Reads and writes `adventure.toml`. The ids and paths in it are looked up by `loader.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from generation.adventure.story import Goal
from generation.authored import values
from generation.authored.model import Problem, error, warning
from generation.authored.values import BadValue
from generation.content.crawl import CRAWL_FLOORS
from generation.content.versions import without_format
from generation.errors import suggest
from generation.textfile import Unreadable, decode_toml

ADVENTURE_FORMAT = 1
FILE_LIMIT = 1 << 20
MOST_FLOORS = 100
MOST_KIT = 12
LONGEST_NAME = 80
LONGEST_WORDS = 4000
_HIGHEST_LEVEL = 99
_SOURCE_KEYS = ("map", "recipe", "crawl")


@dataclass(frozen=True, kw_only=True)
class FloorEntry:
    """One `[[floors]]` table. It has one of `map`, `recipe` and `crawl`, unless it is faulty."""

    map: str = ""
    recipe: str = ""
    crawl: int = 0
    name: str = ""
    text: str = ""
    """The words on first arriving."""
    rooms: Mapping[str, str] = field(default_factory=dict)
    """The words on first entering a room."""
    place_goal: bool = False
    unknown: Mapping[str, Any] = field(default_factory=dict)
    """Keys that mean nothing here, which are kept when the file is written."""


@dataclass(frozen=True, kw_only=True)
class Manifest:
    name: str = ""
    about: str = ""
    """One line for a list of adventures."""
    intro: str = ""
    ending: str = ""
    level: int | None = None
    classes: tuple[str, ...] = ()
    kit: tuple[str, ...] = ()
    goal: Goal = field(default_factory=Goal)
    teaches: bool = False
    """Whether the title screen offers it to a new player."""
    floors: tuple[FloorEntry, ...] = ()
    unknown: Mapping[str, Any] = field(default_factory=dict)


def read_manifest(data: bytes) -> tuple[Manifest, list[Problem]]:
    """A wrong key is left out, and is a problem. Raises `Unreadable` if no key can be read."""
    try:
        table = values.lower_keys(without_format(decode_toml(data), ADVENTURE_FORMAT))
    except BadValue as fault:
        raise Unreadable(str(fault)) from None
    problems: list[Problem] = []
    readers: dict[str, Callable[[Any], Any]] = {
        **_KEYS,
        "floors": partial(_floors, problems=problems),
    }
    fields = _read_keys(table, readers, "", problems)
    if "floors" not in table:
        problems.append(key_error("floors", "there are none; add a [[floors]] table"))
    return Manifest(**fields), problems


def key_error(key: str, message: str) -> Problem:
    return error(f"{key}: {message}", None, key)


def key_warning(key: str, message: str) -> Problem:
    return warning(f"{key}: {message}", None, key)


def _read_keys(
    table: dict[str, Any],
    readers: Mapping[str, Callable[[Any], Any]],
    above: str,
    problems: list[Problem],
) -> dict[str, Any]:
    fields: dict[str, Any] = {"unknown": {}}
    for key, value in table.items():
        if key in readers:
            try:
                fields[key] = readers[key](value)
            except BadValue as fault:
                problems.append(key_error(above + key, str(fault)))
        elif above and key in _KEYS:
            problems.append(key_error(above + key, "move this key above the first [[floors]]"))
            fields["unknown"][key] = value
        else:
            message = f"the key is unknown{suggest(key, readers)}, so it is ignored"
            problems.append(key_warning(above + values.line(key), message))
            fields["unknown"][key] = value
    return fields


def _floors(value: Any, problems: list[Problem]) -> tuple[FloorEntry, ...]:
    if not (tables := values.several(value)):
        raise BadValue("there are none; add a [[floors]] table")
    if len(tables) > MOST_FLOORS:
        raise BadValue(f"there are {len(tables)}, over the limit of {MOST_FLOORS}")
    return tuple(_floor(table, f"floors[{n}]", problems) for n, table in enumerate(tables, 1))


def _floor(value: Any, key: str, problems: list[Problem]) -> FloorEntry:
    try:
        table = values.table(value, 'a table such as { map = "maps/gate.toml" }')
    except BadValue as fault:
        problems.append(key_error(key, str(fault)))
        return FloorEntry()
    given = [source for source in _SOURCE_KEYS if source in table]
    if not given:
        problems.append(key_error(key, 'it needs a "map" or a "recipe"'))
    elif given[1:]:
        problems.append(key_error(key, f'it has both "{given[0]}" and "{given[1]}"; keep one'))
    return FloorEntry(**_read_keys(table, _FLOOR_KEYS, f"{key}.", problems))


def _at_most(read: Callable[[Any], str], longest: int, value: Any) -> str:
    if len(text := read(value)) > longest:
        raise BadValue(f"it is {len(text):,} characters long, over the limit of {longest:,}")
    return text


_name = partial(_at_most, values.line, LONGEST_NAME)
_words = partial(_at_most, values.text, LONGEST_WORDS)


def _path(value: Any) -> str:
    if not (path := _at_most(values.line, LONGEST_WORDS, value)):
        raise BadValue("it is empty; name a file")
    return path


def _ids(value: Any) -> tuple[str, ...]:
    return tuple(values.name(each) for each in values.several(value))


def _kit(value: Any) -> tuple[str, ...]:
    if len(items := _ids(value)) > MOST_KIT:
        raise BadValue(f"it has {len(items)} items, over the limit of {MOST_KIT}")
    return items


def _goal(value: Any) -> Goal:
    expected = '{ slay = "MONSTER" } or { fetch = "ITEM" }'
    table = values.table(value, expected)
    if len(table) > 1 or table.keys() - {"slay", "fetch"}:
        raise BadValue(f"expected {expected}")
    return Goal(**{key: values.name(target) for key, target in table.items()})


def _rooms(value: Any) -> dict[str, str]:
    table = values.table(value, 'a table such as { 1 = "The hall is cold." }')
    return {values.name(room): _words(words) for room, words in table.items()}


_KEYS: dict[str, Callable[[Any], Any]] = {
    "name": _name,
    "about": partial(_at_most, values.line, LONGEST_WORDS),
    "intro": _words,
    "ending": _words,
    "level": lambda value: values.whole(value, 1, _HIGHEST_LEVEL),
    "classes": _ids,
    "kit": _kit,
    "goal": _goal,
    "teaches": values.flag,
}
_FLOOR_KEYS: dict[str, Callable[[Any], Any]] = {
    "map": _path,
    "recipe": _path,
    "crawl": lambda value: values.whole(value, 1, CRAWL_FLOORS),
    "name": _name,
    "text": _words,
    "rooms": _rooms,
    "place_goal": values.flag,
}


def manifest_table(manifest: Manifest) -> dict[str, Any]:
    """What the file holds. Keys that have their default are left out."""
    table = {"format": ADVENTURE_FORMAT, **_stated(manifest, _KEYS)}
    if goal := manifest.goal:
        table["goal"] = {"slay": goal.slay} if goal.slay else {"fetch": goal.fetch}
    return table | {"floors": [_stated(entry, _FLOOR_KEYS) for entry in manifest.floors]}


def _stated(record: Manifest | FloorEntry, keys: Mapping[str, object]) -> dict[str, Any]:
    stated = {key: value for key in keys if (value := getattr(record, key))}
    known = {k: list(v) if isinstance(v, tuple) else v for k, v in stated.items()}
    return {**known, **record.unknown}
