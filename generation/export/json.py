"""JSON Lines: one object to a floor."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from generation.content.model import Content
from generation.export.extras import extra_of, terrain_extra
from generation.generator import Generator
from generation.model.floor import Floor


def json_line(value: object) -> str:
    """Plain ASCII, so that it survives any encoding and holds no terminal escape."""
    return json.dumps(msgspec.to_builtins(value)) + "\n"


def render(generator: Generator[Any], floors: Iterable[Any]) -> Iterator[str]:
    content = generator.sources.content
    return (json_line(_with_extras(f, content) if isinstance(f, Floor) else f) for f in floors)


def _with_extras(floor: Floor, content: Content) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(floor)
    for thing, entry in zip(floor.things, data["things"], strict=True):
        if extra := extra_of(thing, content):
            entry["extra"] = extra
    for entry in data["terrain"]["legend"].values():
        if extra := terrain_extra(entry["id"], content):
            entry["extra"] = extra
    return data
