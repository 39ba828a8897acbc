"""Converts single TOML values, accepting the ways in which people type them."""

import math
from collections.abc import Sequence
from typing import Any

from generation.errors import suggest
from generation.words import printable

_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class BadValue(Exception):
    """Says what was expected. The caller adds the key."""


def lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip().casefold()
        if name in lowered:
            raise BadValue(f'"{name}" is given twice, in different letter case; remove one')
        lowered[name] = value
    return lowered


def text(value: Any) -> str:
    if isinstance(value, bool | list | dict):
        raise BadValue('expected text in "quotes"')
    lines = str(value).replace("\t", " ").strip().split("\n")
    return "\n".join(printable(line.strip()) for line in lines)


def line(value: Any) -> str:
    return text(value).replace("\n", " ")


def name(value: Any) -> str:
    """An id, a wire or a lock."""
    if not (found := line(value).casefold()):
        raise BadValue("expected a name, and this is empty")
    return found


def word(value: Any, allowed: Sequence[str]) -> str:
    found = line(value).casefold()
    if found not in allowed:
        cure = f"{suggest(found, allowed)}; use one of {', '.join(allowed)}"
        raise BadValue(f'"{found}" is not allowed{cure}')
    return found


def flag(value: Any) -> bool:
    found = None if isinstance(value, list | dict) else _YES_OR_NO.get(str(value).strip().lower())
    if found is None:
        raise BadValue("expected true or false")
    return found


def number(value: Any) -> float:
    try:
        found = float(text(value))
    except (BadValue, ValueError):
        found = math.nan
    if not math.isfinite(found):
        raise BadValue("expected a number")
    return found


def whole(value: Any, lowest: int, highest: int) -> int:
    found = value if type(value) is int else number(value)
    if found != int(found) or not lowest <= found <= highest:
        raise BadValue(f"expected a whole number from {lowest} to {highest}")
    return int(found)


def several(value: Any) -> list[Any]:
    """A list, or one value that stands for a list of one."""
    return value if isinstance(value, list) else [value]


def table(value: Any, expected: str = "a table of keys") -> dict[str, Any]:
    """Its keys are put in lower case."""
    if not isinstance(value, dict):
        raise BadValue(f"expected {expected}")
    return lower_keys(value)


def whole_at(entries: dict[str, Any], key: str, lowest: int, highest: int) -> int | None:
    """None if the key is left out. Unlike the others, its error names the key."""
    try:
        return whole(entries[key], lowest, highest) if key in entries else None
    except BadValue as fault:
        raise BadValue(f"{key}: {fault}") from None
