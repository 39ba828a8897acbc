"""Writes a recipe as the table that `load_recipe` reads."""

from dataclasses import MISSING, fields, is_dataclass
from typing import Any

from generation.content.recipe import Recipe, VaultChoice
from generation.content.spans import Span


def recipe_table(recipe: Recipe) -> dict[str, Any]:
    """Keys that hold their defaults are left out."""
    return {key: value for key, value in _table(recipe).items() if key != "id"}


def _table(settings: Any) -> dict[str, Any]:
    table = {}
    for field in fields(settings):
        usual = field.default if field.default_factory is MISSING else field.default_factory()
        value = getattr(settings, field.name)
        is_usual = value == usual and type(value) is type(usual)
        if "internal" not in field.metadata and value is not None and not is_usual:
            table[field.name] = _value(value)
    return table


def _value(value: Any) -> Any:
    if hasattr(value, "to_toml"):
        return value.to_toml()
    if isinstance(value, VaultChoice):
        return _value(value.named or value.count)
    if isinstance(value, Span) and value.low == value.high:
        return value.low
    if is_dataclass(value):
        return _table(value)
    if isinstance(value, dict):
        return {key: _value(item) for key, item in value.items()}
    return list(map(_value, value)) if isinstance(value, tuple) else value
