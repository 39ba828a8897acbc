"""The recipe that a map remembers."""

from dataclasses import replace
from typing import Any

from generation.authored.model import Vault
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.content.recipe_file import load_recipe, recipe_from_table
from generation.content.writer import table_of
from generation.errors import ContentError, suggest
from generation.textfile import Unreadable


def recipe_of_map(vault: Vault, content: Content) -> Recipe:
    """The recipe that made it, or else plain rooms, at the map's tier and theme."""
    stored, theme = vault.details.recipe, vault.details.theme
    if isinstance(stored, str) and stored not in content.recipes:
        raise ContentError(f'there is no recipe "{stored}"{suggest(stored, content.recipes)}')
    if isinstance(stored, dict):
        recipe = recipe_from_table(stored, content, "the recipe", _read_nothing)
    else:
        recipe = load_recipe(stored, content)
    return replace(
        recipe,
        tier=vault.tier,
        level=recipe.level if recipe.tier == vault.tier else None,
        theme=theme if theme in content.palettes else recipe.theme,
    )


def _read_nothing(name: str, limit: int) -> bytes:
    """A map may come from a stranger, so it names no other file."""
    raise Unreadable("a map cannot name another file; write the plan's links in it")


def stored_recipe(recipe: Recipe, content: Content) -> str | dict[str, Any]:
    """What a map writes as its `recipe`."""
    return recipe.id if content.recipes.get(recipe.id) == recipe else table_of(recipe)
