"""What each stance means. None lets the hero into a dungeon below its thresholds."""

from typing import NamedTuple

from app.game.realm.config import SimulationConfig
from app.game.realm.state import Stance


class StanceRules(NamedTuple):
    text: str
    spare_levels: int
    """Wanted over a tier's threshold."""
    last_levels: int
    """Added to the level that is wanted for the last dungeon."""
    emergency: int
    """Added to the percentage of health at which the emergency exit is taken."""
    rests_below: float
    wariness: float
    """What each point of a modifier's danger takes from a dungeon's score."""
    meets_bands: float
    """The score for going out to a band that is not yet at the walls."""


STANCES: dict[Stance, StanceRules] = {
    "cautious": StanceRules(
        "Waits for a spare level, flees early, shuns hard modifiers, and meets every band.",
        spare_levels=1, last_levels=1, emergency=10, rests_below=0.8, wariness=0.03,
        meets_bands=0.85,
    ),
    "steady": StanceRules(
        "Goes in when ready, and turns back for a band that is on the march.",
        spare_levels=0, last_levels=0, emergency=0, rests_below=0.62, wariness=0.008,
        meets_bands=0.78,
    ),
    "bold": StanceRules(
        "Fights on when bloodied, seeks hard modifiers, and trusts the walls to hold.",
        spare_levels=0, last_levels=-3, emergency=-15, rests_below=0.45, wariness=-0.015,
        meets_bands=0.35,
    ),
}  # fmt: skip


def emergency_level(config: SimulationConfig, stance: Stance) -> int:
    """In percent. An exit that the settings have turned off stays off."""
    usual = config.emergency_health
    return usual and max(1, min(99, usual + STANCES[stance].emergency))
