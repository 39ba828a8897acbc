"""Turns a definition or a recipe back into the table that its file would hold."""

from dataclasses import MISSING, Field, fields, is_dataclass
from typing import Any


def table_of(definition: Any) -> dict[str, Any]:
    """The reverse of `schema.build`. Its id, and every key that has its default, are left out."""
    stated = (
        each for each in fields(definition) if each.name != "id" and "internal" not in each.metadata
    )
    return {
        each.name.rstrip("_"): _plain(value)
        for each in stated
        if not _is_default(each, value := getattr(definition, each.name))
    }


def _is_default(field: Field[Any], value: Any) -> bool:
    """The type counts too: a stated size may be equal to the `UnstatedSize`."""
    default = field.default if field.default_factory is MISSING else field.default_factory()
    return value is None or (value == default and type(value) is type(default))


def _plain(value: Any) -> Any:
    if hasattr(value, "to_toml"):
        return value.to_toml()
    if is_dataclass(value):
        return table_of(value)
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, tuple | list) else value
