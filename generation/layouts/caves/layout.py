"""The stages of the `caves` layout, in order."""

from dataclasses import replace

from generation.content.recipe import Recipe
from generation.content.terrain_settings import TerrainSettings
from generation.layouts.caves.chambers import hollow_chambers
from generation.layouts.caves.tunnels import join_chambers
from generation.layouts.vault_scattering import scatter_vaults
from generation.pipeline.registry import Layout

_USUAL_THEME = "caverns"
_USUAL_TERRAIN = TerrainSettings(large_features={"lake": 3, "rift": 2, "river": 1}, large_chance=85)


def _with_cave_defaults(recipe: Recipe) -> Recipe:
    """Bare rock in place of the tier's masonry, and lakes and rifts."""
    terrain = _USUAL_TERRAIN if recipe.terrain == TerrainSettings() else recipe.terrain
    return replace(recipe, theme=recipe.theme or _USUAL_THEME, terrain=terrain)


LAYOUT = Layout(
    stages=(("vaults", scatter_vaults), ("rooms", hollow_chambers), ("corridors", join_chambers)),
    most_rooms=lambda recipe: (recipe.size.width - 2) * (recipe.size.height - 2) // 64,
    area_for_a_room=130,
    complete=_with_cave_defaults,
    door_density=15,
)
