"""The parameters of a Realm, which a user can set under `[realm]` in `settings.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta

from generation.content.fields import Count, Positive
from generation.content.realm import TIERS
from generation.content.schema import BadKey, build
from generation.errors import UndercroftError

_Percent = Annotated[int, Meta(ge=0, le=99, description="a whole percentage from 0 to 99")]


@dataclass(frozen=True, kw_only=True)
class SimulationConfig:
    entry_level: tuple[Count, ...] = (3, 6, 9, 12)
    entry_gear: tuple[Count, ...] = (4, 8, 11, 15)
    """What the hero must have to go into a dungeon of each tier."""
    emergency_health: _Percent = 30
    """Below this percentage of health, the hero takes the emergency exit."""
    cooldown: Positive = 500
    camp_cooldown: Positive = 250
    """Ticks until a beaten dungeon, or an emptied camp, comes back."""

    def __post_init__(self) -> None:
        for key in ("entry_level", "entry_gear"):
            if len(getattr(self, key)) != len(TIERS):
                raise ValueError(f'"{key}" needs {len(TIERS)} numbers, one for each tier')

    def thresholds(self, tier: int) -> tuple[int, int]:
        """The level and the gear."""
        return self.entry_level[tier - 1], self.entry_gear[tier - 1]


def configured(table: Mapping[str, Any], source: object) -> SimulationConfig:
    """`source` names the file that the table came from, for the error."""
    try:
        config: SimulationConfig = build(SimulationConfig, table)
    except BadKey as fault:
        raise UndercroftError(f"{source}: [realm] {fault}") from None
    return config
