"""How places look."""

from dataclasses import dataclass
from typing import Literal

from generation.content.fields import Colour, Glyph


@dataclass(frozen=True, kw_only=True)
class Palette:
    id: str
    name: str
    wall: Colour
    floor: Colour
    light: Colour
    accent: Colour
    texture: Literal["brick", "rough", "marble", "cracked"] = "brick"


@dataclass(frozen=True, kw_only=True)
class DecorDef:
    id: str
    name: str
    text: str = ""
    glyph: Glyph
    symbol: str | None = None
    """A finer character than `glyph`, for terminals that are not limited to ASCII."""
    colour: Colour = "#8a8578"
