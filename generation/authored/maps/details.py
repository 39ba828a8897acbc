"""What a map holds besides its tiles. Positions count from the top left of its rows."""

from typing import Any

from generation.frozen import Frozen
from generation.model.geometry import Box, Pos

Area = tuple[Box, ...]
"""Any set of tiles, as the boxes that cover it."""


class MapRoom(Frozen):
    """Its extent is its `tiles`, or else its `box`, or else the room that is found `at` a tile."""

    number: int | None = None
    name: str | None = None
    text: str | None = None
    at: Pos | None = None
    box: Box | None = None
    tiles: Area = ()
    leaf: Box | None = None
    vault: str | None = None
    role: str | None = None
    id: str | None = None
    dark: bool = False
    keep: bool = False


class MapCorridor(Frozen, kw_only=False):
    path: tuple[Pos, ...]
    """Its two ends, and each tile at which it turns."""
    rooms: tuple[int, int] | None = None
    """Left out, those at its ends."""


class MapDetails(Frozen):
    hook: str = ""
    theme: str | None = None
    """Left out, the Crawl's theme for the tier."""
    mood: str | None = None
    size: tuple[int, int] | None = None
    """A map that is drawn smaller is filled out with rock, to the right and below."""
    way_down: bool = True
    """Whether it is meant to have stairs down."""
    seed: str = "1"
    """The seed that made it. It also rolls whatever the map leaves to chance."""
    depth: int = 1
    recipe: str | dict[str, Any] | None = None
    """The recipe that made it: a shipped one's id, or its keys."""
    keep: Area = ()
    rooms: tuple[MapRoom, ...] = ()
    corridors: tuple[MapCorridor, ...] = ()
    other_passages: Area = ()
    """Ground that is neither room nor corridor, such as closets and secret shortcuts."""
