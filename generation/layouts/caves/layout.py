"""The stages of the `caves` layout, in order."""

from generation.layouts.caves.chambers import hollow_chambers
from generation.layouts.caves.tunnels import join_chambers
from generation.layouts.vault_scattering import scatter_vaults
from generation.pipeline.registry import Layout

LAYOUT = Layout(
    stages=(("vaults", scatter_vaults), ("chambers", hollow_chambers), ("tunnels", join_chambers)),
    most_rooms=lambda size: (size.width - 2) * (size.height - 2) // 64,
    area_for_a_room=130,
    door_density=15,
)
