"""The threat, which grows while dungeons go unbeaten and sends out the camps' bands."""

from app.game.realm.state import MOST_THREAT, Age, State
from generation.content.ages import ModifierDef
from generation.content.model import Content
from generation.realm.model import Overworld

_RETURNED = 0.5
_LAST = 5
"""What a dungeon that has been beaten before counts for, and the last one, beside any other."""

FIRST_WIN, LATER_WIN, CAMP_CLEARED, BAND_BROKEN = -5, -2, -0.5, -2
RETREAT, DEATH = 2, 6
"""What each does to the threat."""


def rules_of(content: Content, age: Age) -> list[ModifierDef]:
    return [content.realm.ages.rules[rule] for rule in age.rules]


def threat_rate(content: Content, land: Overworld, state: State) -> float:
    """In points a tick."""
    tables, templates = content.realm.ages, content.realm.templates
    lit = sum(
        _LAST if templates[entrance.template].last else _RETURNED if dungeon.clears else 1
        for entrance, dungeon in zip(land.entrances, state.dungeons, strict=True)
        if dungeon.respawns_at is None
    )
    lateness = 1 + state.age.ticks / tables.threat_doubles
    harshness = 1 + sum(rule.threat for rule in rules_of(content, state.age)) / 100
    return tables.threat_rate / 100_000 * lit * lateness * harshness


def shift_threat(age: Age, by: float) -> int:
    """Returns the change in the figure that is shown."""
    before, age.threat = age.threat, round(max(0.0, min(float(MOST_THREAT), age.threat + by)), 4)
    return int(age.threat) - int(before)
