"""JSON Lines: one object to a floor."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec


def json_line(value: object) -> str:
    """Plain ASCII, so that it survives any encoding and holds no terminal escape."""
    return json.dumps(msgspec.to_builtins(value)) + "\n"


def render(generator: object, floors: Iterable[Any]) -> Iterator[str]:
    return map(json_line, floors)
