"""Finds the entries of other tables that a definition names, by its annotations."""

import dataclasses
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints


def references_in(value: Any, kind: Any = None) -> Iterator[tuple[str, str]]:
    """Each is a table and an id. `kind` is the annotation of `value`."""
    arguments = get_args(kind)
    if dataclasses.is_dataclass(value):
        yield from getattr(value, "references", tuple)()
        definition: type = type(value)
        for name, hint in _hints(definition).items():
            yield from references_in(getattr(value, name), hint)
    elif get_origin(kind) is Annotated:
        if table := (getattr(arguments[-1], "extra", None) or {}).get("refers_to"):
            yield table, value
        else:
            yield from references_in(value, arguments[0])
    elif type(None) in arguments:
        if value is not None:
            yield from references_in(value, arguments[0])
    elif get_origin(kind) is dict:
        for key, entry in value.items():
            yield from references_in(key, arguments[0])
            yield from references_in(entry, arguments[1])
    elif get_origin(kind) is tuple:
        for entry in value:
            yield from references_in(entry, arguments[0])


@cache
def _hints(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind)}
