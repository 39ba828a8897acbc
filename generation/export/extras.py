"""The free `extra` tables of the definitions that a floor uses."""

from typing import Any

from generation.content.model import Content
from generation.model.things import Thing

_TABLES = {
    "monster": "monsters",
    "item": "items",
    "trap": "traps",
    "decor": "decor",
    "prop": "props",
}


def extra_of(thing: Thing, content: Content) -> dict[str, Any]:
    """That of its definition. A chest or a trader gives one for each item, by the item's id."""
    if thing.kind in _TABLES:
        return _extra(getattr(content, _TABLES[thing.kind]), getattr(thing, "id", ""))
    held = ((name, _extra(content.items, name)) for name in getattr(thing, "items", ()))
    return {name: extra for name, extra in held if extra}


def terrain_extra(terrain_id: str, content: Content) -> dict[str, Any]:
    return _extra(content.terrain, terrain_id)


def _extra(table: dict[str, Any], name: str) -> dict[str, Any]:
    return dict(table[name].extra) if name in table else {}
