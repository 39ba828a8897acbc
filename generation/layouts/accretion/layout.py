"""The stages of the `accretion` layout, in order."""

from generation.layouts.accretion.growth import grow_rooms
from generation.layouts.accretion.loops import cut_doorways
from generation.pipeline.registry import Layout

LAYOUT = Layout(
    stages=(("rooms", grow_rooms), ("corridors", cut_doorways)),
    most_rooms=lambda size: (size.width - 2) * (size.height - 2) // 40,
    area_for_a_room=75,
    door_density=65,
)
