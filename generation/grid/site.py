"""A room in the making."""

from msgspec import Struct, field

from generation.grid.bits import Mask
from generation.model.geometry import Box


class Site(Struct, eq=False, gc=False):
    index: int
    box: Box
    leaf: Box
    ground: Mask
    openings: Mask
    """The tiles of its ring where a corridor may leave."""
    vault: str | None = None
    role: str | None = None
    neighbours: list[int] = field(default_factory=list)
    """The rooms that are one corridor away."""
