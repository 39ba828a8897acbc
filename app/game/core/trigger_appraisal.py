"""What the triggers of gear are worth, in points of health dealt or saved in a turn of a fight.

The figures are rough. They need only rank one piece against another.
"""

from functools import lru_cache

from app.game.core.dice import dice_of
from app.game.core.risks import is_a_cost
from app.game.core.triggers import trigger_power
from generation.content.effects import Effect
from generation.content.model import Content
from generation.content.triggers import Trigger, Triggers

_TIMES_A_TURN = {
    "turn": 1.0, "attack": 0.9, "hit": 0.65, "damage": 0.7, "miss": 0.25, "struck": 0.45,
    "hurt": 0.5, "dodge": 0.5, "kill": 0.25, "foe_death": 0.25, "skill": 0.3,
}  # fmt: skip
_OTHERWISE = 0.12
_AT_MOST = {"fight": 0.08, "floor": 0.03, "run": 0.02}
_CONDITION_HOLDS = 0.4
_LONGEST_USEFUL = 3
_IN_BLOWS = {"strike": 0.7, "push": 0.4, "ally": 1.5, "cure": 0.8, "alarm": 0.5, "cloud": 0.5}
_MINOR = 0.15


def typical_blow(level: int) -> float:
    return 5 + level


@lru_cache(maxsize=1024)
def triggers_worth(content: Content, triggers: Triggers, level: int) -> float:
    """Below 0 for those that harm their bearer."""
    return sum(
        _times_a_turn(trigger) * _effect_worth(content, trigger, effect, level)
        for trigger in triggers
        for effect in trigger.then
    )


def _times_a_turn(trigger: Trigger) -> float:
    times = _TIMES_A_TURN.get(trigger.when, _OTHERWISE) * trigger.chance / 100 / trigger.every
    narrowed = len(trigger.if_) + (bool(trigger.of) and "melee" not in trigger.of)
    times *= _CONDITION_HOLDS**narrowed
    return min(times, _AT_MOST.get(trigger.once or "", 1), 1 / max(1, trigger.cooldown))


def _effect_worth(content: Content, trigger: Trigger, effect: Effect, level: int) -> float:
    blow = typical_blow(level)
    rolled = dice_of(effect, trigger_power(trigger, level)).mean
    if effect.kind in ("damage", "heal"):
        size = rolled + blow * (trigger.share + 6 * effect.percent) / 100
    elif effect.status:
        helpless = "helpless" in content.statuses[effect.status].bonuses
        size = min(effect.turns, _LONGEST_USEFUL) * blow * (0.6 if helpless else 0.25)
    else:
        size = blow * _IN_BLOWS.get(effect.kind, _MINOR)
    reaches_bearer = "self" in (effect.on, trigger.to) or trigger.to == "area"
    return effect.chance / 100 * (-size if reaches_bearer and is_a_cost(content, effect) else size)
