"""The stages of the `maze` layout, in order."""

from generation.layouts.maze.carving import carve_maze
from generation.layouts.maze.chambers import dig_chambers
from generation.layouts.vault_scattering import scatter_vaults
from generation.pipeline.registry import Layout

LAYOUT = Layout(
    stages=(("vaults", scatter_vaults), ("rooms", dig_chambers), ("corridors", carve_maze)),
    most_rooms=lambda size: max(2, (size.width - 2) * (size.height - 2) // 90),
    area_for_a_room=260,
    door_density=75,
)
