"""The stages of the `rooms` layout, in order."""

from generation.layouts.rooms.corridors import dig_corridors
from generation.layouts.rooms.partition import capacity, cut_leaves
from generation.layouts.rooms.plain_rooms import dig_rooms
from generation.layouts.rooms.vault_fitting import stamp_vaults
from generation.pipeline.registry import Layout

LAYOUT = Layout(
    stages=(
        ("partition", cut_leaves),
        ("rooms", dig_rooms),
        ("vaults", stamp_vaults),
        ("corridors", dig_corridors),
    ),
    most_rooms=lambda recipe: capacity(recipe.size),
)
