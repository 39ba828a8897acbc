"""The recipe that a map remembers."""

from dataclasses import replace
from typing import Any

from generation.authored.model import Vault
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.content.recipe_file import load_recipe
from generation.content.recipe_table import recipe_table
from generation.errors import ContentError, suggest


def recipe_of_map(vault: Vault, content: Content) -> Recipe:
    """The recipe that made it, or else plain rooms, at the map's tier and theme."""
    stored, theme = vault.details.recipe, vault.details.theme
    if isinstance(stored, str) and stored not in content.recipes:
        raise ContentError(f'there is no recipe "{stored}"{suggest(stored, content.recipes)}')
    recipe = load_recipe(stored, content)
    return replace(
        recipe,
        tier=vault.tier,
        level=recipe.level if recipe.tier == vault.tier else None,
        theme=theme if theme in content.palettes else recipe.theme,
    )


def stored_recipe(recipe: Recipe, content: Content) -> str | dict[str, Any]:
    """What a map writes as its `recipe`."""
    return recipe.id if content.recipes.get(recipe.id) == recipe else recipe_table(recipe)
