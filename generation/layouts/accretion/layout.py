"""The stages of the `accretion` layout, in order."""

from generation.content.recipe import Recipe
from generation.layouts.accretion.growth import grow_rooms
from generation.layouts.accretion.loops import cut_doorways
from generation.pipeline.registry import Layout


def _most_rooms(recipe: Recipe) -> int:
    """Straight corridors need thick walls, which take space from the rooms."""
    most = (recipe.size.width - 2) * (recipe.size.height - 2) // 40
    return max(2, most * 2 // 3) if recipe.corridors.straight else most


LAYOUT = Layout(
    stages=(("rooms", grow_rooms), ("corridors", cut_doorways)),
    most_rooms=_most_rooms,
    area_for_a_room=75,
    door_density=65,
)
