"""The settings, besides its seed, that are needed to make a floor again."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from generation.content.loader import load_content
from generation.generator import Sources


def non_default_settings(floor: Any, sources: Sources) -> list[str]:
    """Such as `tuned: loops 4, crowding 150`. There are none for a standard floor."""
    if floor.kind == "realm":
        return []  # No parameter reaches the overworld.
    if floor.kind == "dungeon":
        return _recipe_settings(sources, floor.theme)
    game = "realm" if floor.kind == "instance" else floor.kind
    changed = list(_changes(getattr(sources.content, game), getattr(load_content(), game)))
    settings = [f"tuned: {', '.join(changed)}"] if changed else []
    if game == "crawl" and sources.library.forced:
        settings.append(f"forced vault: {sources.library.forced}")
    if game == "realm" and (floor.level, floor.generation) != (1, 0):
        settings.append(f"level {floor.level}, generation {floor.generation}")
    return settings


def _recipe_settings(sources: Sources, theme: str) -> list[str]:
    """Such as `recipe crypt, layout rooms, size 40x25`: the options that make it again."""
    recipe = sources.recipe
    if recipe is None:
        return []
    values = {
        "recipe": recipe.id,
        "layout": recipe.layout,
        "size": None if recipe.fits_size else recipe.size,
        "rooms": recipe.rooms,
        "theme": theme,
        "tier": recipe.tier,
    }
    return [", ".join(f"{key} {value}" for key, value in values.items() if value)]


def _changes(table: Any, standard: Any) -> Iterator[str]:
    """A changed number is given with its value, and a changed table by its name alone."""
    for field in fields(table):
        value, usual = getattr(table, field.name), getattr(standard, field.name)
        if isinstance(value, dict):
            yield from (f"{field.name}.{key}" for key in value if value[key] != usual.get(key))
        elif value != usual:
            yield f"{field.name} {value}" if isinstance(value, int | float) else field.name
