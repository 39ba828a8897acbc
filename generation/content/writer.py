"""Turns a definition back into the table that a content file would hold for it."""

from dataclasses import MISSING, Field, fields, is_dataclass
from typing import Any


def table_of(definition: Any) -> dict[str, Any]:
    """The reverse of `schema.build`. Its id, and every key that has its default, are left out."""
    stated = (each for each in fields(definition) if each.name != "id")
    return {
        each.name.rstrip("_"): _plain(value)
        for each in stated
        if (value := getattr(definition, each.name)) != _default(each)
    }


def _default(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _plain(value: Any) -> Any:
    if hasattr(value, "to_toml"):
        return value.to_toml()
    if is_dataclass(value):
        return table_of(value)
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, tuple | list) else value
