"""The stages of the `maze` layout, in order."""

from generation.content.recipe import Recipe
from generation.layouts.maze.carving import carve_maze
from generation.layouts.maze.chambers import dig_chambers
from generation.layouts.vault_scattering import scatter_vaults
from generation.pipeline.registry import Layout


def _most_rooms(recipe: Recipe) -> int:
    """Wide passages take space from the rooms."""
    inside = (recipe.size.width - 2) * (recipe.size.height - 2)
    return max(2, inside // 90 // recipe.corridors.width)


LAYOUT = Layout(
    stages=(("vaults", scatter_vaults), ("rooms", dig_chambers), ("corridors", carve_maze)),
    most_rooms=_most_rooms,
    area_for_a_room=260,
    door_density=75,
)
