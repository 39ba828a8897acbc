"""Pins format 1 to 2: a pin names a stored copy of its floor."""

from typing import Any


def mark_floors_as_not_kept(file: dict[str, Any]) -> None:
    """Format 1 held only seeds, and the generator that made their floors is gone."""
    for pin in file["pins"]:
        pin.setdefault("floor_id", None)
