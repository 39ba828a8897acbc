"""What it takes, besides its seed, to make a floor again."""

from dataclasses import fields
from typing import Any

from generation.content.loader import load_content
from generation.generator import Sources


def departures(floor: Any, sources: Sources) -> list[str]:
    """Such as `tuned: loops 4, crowding 150`. There are none for a standard floor."""
    if floor.kind == "realm":
        return []  # No parameter reaches the overworld.
    game = "realm" if floor.kind == "instance" else floor.kind
    table, standard = getattr(sources.content, game), getattr(load_content(), game)
    changed = [
        f"{field.name} {value}"
        for field in fields(table)
        if isinstance(value := getattr(table, field.name), int)
        if value != getattr(standard, field.name)
    ]
    said = [f"tuned: {', '.join(changed)}"] * bool(changed)
    if game == "crawl" and sources.library.forced:
        said.append(f"forced vault: {sources.library.forced}")
    if game == "realm" and (floor.level, floor.generation) != (1, 0):
        said.append(f"level {floor.level}, generation {floor.generation}")
    return said
