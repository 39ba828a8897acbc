"""What a recipe may ask of the `terrain` stage."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from generation.content.fields import TerrainId


@dataclass(frozen=True, kw_only=True)
class TerrainSettings:
    pools: dict[TerrainId, Annotated[int, Meta(ge=0, le=200)]] = field(default_factory=dict)
    """How many patches of each terrain to lay in rooms."""
