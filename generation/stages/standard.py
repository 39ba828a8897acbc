"""Importing this registers the stages that ship. Add a new stage's module to the list."""

from generation.stages import (  # noqa: F401
    cracks,
    decor,
    doors,
    features,
    loot,
    monsters,
    props,
    puzzle,
    quiet_rooms,
    roles,
    secrets,
    stairs,
    terrain,
    traps,
)
