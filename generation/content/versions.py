"""The `format` line of the TOML files that people write: content tables and settings."""

from typing import Any

from generation.textfile import Unreadable


class Newer(Unreadable):
    """The file is sound, so it needs no mending."""

    def __init__(self, sign: str) -> None:
        super().__init__(f"it is from a newer Undercroft ({sign}); upgrade to open it")


def without_format(data: dict[str, Any], newest: int) -> dict[str, Any]:
    """The other keys. A file with no `format` line is of format 1."""
    rest = {}
    for key, value in data.items():
        if key.lower() != "format":
            rest[key] = value
        elif not (number := str(value).strip().removesuffix(".0")).isdecimal() or len(number) > 9:
            raise Unreadable(f"format: expected a whole number; write format = {newest}")
        elif int(number) > newest:
            raise Newer(f"format {number}")
    return rest
