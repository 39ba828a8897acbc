"""A recipe's `plan` as people write it, which may be the name of a GraphML file."""

import io
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from generation.content.plan import MOST_ROOMS, name_from
from generation.content.schema import BadKey
from generation.textfile import Unreadable, read_bytes

GRAPHML_SUFFIX = ".graphml"
_FILE_LIMIT = 1 << 20
_ROOM_KEYS = ("name", "text", "size", "vault", "terrain")
_ROOM_LISTS = ("key", "lever", "monsters", "items")
_LINK_KEYS = ("door", "lock", "wire")

FileReader = Callable[[str, int], bytes]
"""Takes a file's name and a limit on its size. Raises `Unreadable`."""


def reader_in(folder: Path) -> FileReader:
    return lambda name, limit: read_bytes(folder / name, limit)


def plan_table(value: object, read: FileReader) -> object:
    """The table in the one spelling that `Plan` takes. `read` is for a GraphML file."""
    if isinstance(value, str):
        value = {"graphml": value}
    if not isinstance(value, dict):
        return value
    table = {str(key).lower(): each for key, each in value.items()}
    table |= {key: name_from(table[key]) for key in ("entry", "exit") if key in table}
    if isinstance(rooms := table.get("rooms"), dict):
        table["rooms"] = {name_from(name): _room_table(room) for name, room in rooms.items()}
    if "graphml" not in table:
        return table
    name = str(table.pop("graphml"))
    try:
        return _laid_over(_read_graphml(read(name, _FILE_LIMIT)), table)
    except Unreadable as fault:
        raise BadKey(("plan",), f"{name}: {fault}") from None


def _room_table(room: object) -> object:
    """`monsters` and `items` may each be a number to roll. Any list may be one bare name."""
    if not isinstance(room, dict):
        return room
    table = {key.lower(): value for key, value in room.items()}
    for key in ("monsters", "items"):
        if str(table.get(key)).isdecimal():
            table[f"random_{key}"] = table.pop(key)
        elif isinstance(table.get(key), str):
            table[key] = [table[key]]
    for key in table.keys() & {"key", "lever"}:
        names = table[key] if isinstance(table[key], list | tuple) else [table[key]]
        table[key] = list(map(name_from, names))
    return table


def _laid_over(drawn: dict[str, Any], written: dict[str, Any]) -> dict[str, Any]:
    """The recipe's own links are added to the file's, and its other keys beat the file's."""
    table = drawn | written
    if isinstance(links := written.get("links"), list):
        table["links"] = drawn["links"] + links
    if isinstance(rooms := written.get("rooms"), dict):
        table["rooms"] = dict(drawn["rooms"])
        for name, room in rooms.items():
            under = drawn["rooms"].get(name, {})
            table["rooms"][name] = under | room if isinstance(room, dict) else room
    return table


def _read_graphml(data: bytes) -> dict[str, Any]:
    from xml.etree.ElementTree import ParseError

    import networkx as nx

    file = io.BytesIO(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            graph = nx.read_graphml(file)
    except (ParseError, nx.NetworkXError, ValueError, LookupError, RecursionError) as error:
        raise Unreadable(f"it is not valid GraphML: {error}") from None
    if len(graph) > MOST_ROOMS:
        raise Unreadable(f"its {len(graph)} rooms are over the limit of {MOST_ROOMS}")
    table: dict[str, Any] = {"links": [], "rooms": {}}
    joined = set()
    for a, b, keys in graph.edges(data=True):
        if frozenset((a, b)) not in joined:
            joined.add(frozenset((a, b)))
            table["links"].append({"from": a, "to": b, **_given(keys, _LINK_KEYS)})
    table |= {key: name_from(end) for key, end in _given(graph.graph, ("entry", "exit")).items()}
    for node, keys in graph.nodes(data=True):
        if graph.graph.get("kind") == "spire":
            _add_spire_room(table, node, keys, joined)
        else:
            lists = {key: _words(keys[key]) for key in _given(keys, _ROOM_LISTS)}
            counts = {key: words[0] for key, words in lists.items() if len(words) == 1}
            room = {**_given(keys, ("label",)), **_given(keys, _ROOM_KEYS), **lists, **counts}
            if label := room.pop("label", None):
                room.setdefault("name", str(label))
            table["rooms"][node] = _room_table(room)
    return table


def _add_spire_room(
    table: dict[str, Any], node: str, keys: dict[str, Any], joined: set[frozenset[str]]
) -> None:
    """The Spire's monsters and loot are its own, so the room gets as many of the recipe's."""
    table["rooms"][node] = {
        **_given(keys, ("name",)),
        "random_monsters": len(_words(keys.get("monsters", ""))),
        "random_items": len(_words(keys.get("loot", ""))),
    }
    if end := {"entrance": "entry", "guardian": "exit"}.get(keys.get("type", "")):
        table[end] = node
    for secret in _words(keys.get("secrets", "")):
        leads, _, room = secret.partition(":")
        if leads == "shortcut" and frozenset((node, room)) not in joined:
            joined.add(frozenset((node, room)))
            table["links"].append({"from": node, "to": room, "door": "secret"})


def _given(keys: dict[str, Any], wanted: tuple[str, ...]) -> dict[str, Any]:
    return {key: keys[key] for key in wanted if keys.get(key, "") != ""}


def _words(text: object) -> list[str]:
    return [word.strip() for word in str(text).split(",") if word.strip()]
