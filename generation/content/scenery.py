"""How places look."""

from dataclasses import field
from typing import Annotated, Any, Literal

from msgspec import Meta

from generation.content.effects import Reactions
from generation.content.fields import Colour, Glyph, Reach, Stimulus, TerrainId, is_two_columns
from generation.frozen import Frozen

OverworldTerrainId = Literal[
    "water", "mountain", "sand", "grass", "forest", "marsh", "hills", "road", "bridge", "town",
    "camp", "dungeon_entrance",
]  # fmt: skip
_Pair = Annotated[str, Meta(pattern=r"^[ -~]{2}\Z", description="two ASCII characters")]


class Palette(Frozen):
    id: str
    name: str
    wall: Colour
    floor: Colour
    light: Colour
    accent: Colour
    texture: Literal["brick", "rough", "marble", "cracked"] = "brick"


class DecorDef(Frozen):
    id: str
    name: str
    text: str = ""
    extra: dict[str, Any] = field(default_factory=dict, hash=False)
    """Free keys, such as the name of a sprite, which exports carry."""
    glyph: Glyph
    symbol: str | None = None
    """A finer character than `glyph`, for terminals that are not limited to ASCII."""
    colour: Colour = "#8a8578"
    terrain: TerrainId | None = None
    """Walkable terrain that is laid in its place, for decor that looks like it."""


class PropDef(Frozen):
    """Something that stands in the way, and can be shoved, shot or tipped over."""

    id: str
    name: str
    text: str = ""
    extra: dict[str, Any] = field(default_factory=dict, hash=False)
    """Free keys, such as the name of a sprite, which exports carry."""
    glyph: Glyph
    symbol: str | None = None
    """Two finer characters, for terminals that are not limited to ASCII."""
    colour: Colour = "#d89a52"
    light: Reach = 0
    emits: Stimulus | None = None
    """Sent to the cloud on its tile."""
    reacts: Reactions = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if self.symbol is not None and not is_two_columns(self.symbol):
            raise ValueError('"symbol" needs two narrow characters')


class Terrain(Frozen):
    """A kind of tile in the Realm's overworld."""

    name: str
    text: str = ""
    ground: Colour
    ink: Colour
    heart: Colour | None = None
    """The ground far from its edge, as with deep water or a peak."""
    grains: tuple[str, ...]
    """Each tile is drawn with one of these."""
    plain: _Pair
    """For ASCII, and for a terminal with no colour."""

    def __post_init__(self) -> None:
        if not self.grains or not all(map(is_two_columns, self.grains)):
            raise ValueError('"grains" needs entries of two narrow characters each')
