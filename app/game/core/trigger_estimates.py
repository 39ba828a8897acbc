"""How much damage triggers add to an exchange of plain blows, for the odds under the cursor."""

from collections.abc import Iterator

from app.game.core.actor import Actor
from app.game.core.damage import after_defences
from app.game.core.dice import Dice, dice_of
from app.game.core.trigger_sources import trigger_sources
from app.game.core.triggers import trigger_power
from generation.content.effects import Effect
from generation.content.model import Content
from generation.content.triggers import Trigger

_REACH_A_LONE_FOE = ("other", "foes", "nearest", "area")


def mean_added(content: Content, owner: Actor, when: str, foe: Actor, blow: float) -> float:
    """On average, each time that the moment comes. Triggers that have conditions are left out."""
    return sum(
        after_defences(foe, rolled.mean + blow * trigger.share / 100, effect.element)
        * (trigger.chance * effect.chance / 100**2)
        / max(trigger.every, trigger.cooldown)
        for trigger, effect, rolled in _damage_effects(content, owner, when)
        if not (trigger.if_ or trigger.once) and (not trigger.of or "melee" in trigger.of)
    )


def most_added(content: Content, owner: Actor, when: str, foe: Actor, blow: float) -> int:
    """At worst, if every trigger for the moment fired."""
    return sum(
        after_defences(foe, rolled.most + blow * trigger.share / 100, effect.element)
        for trigger, effect, rolled in _damage_effects(content, owner, when)
    )


def _damage_effects(
    content: Content, owner: Actor, when: str
) -> Iterator[tuple[Trigger, Effect, Dice]]:
    if when not in owner.moments:
        return
    sources = (source for source in trigger_sources(content, owner) if source.slot != "bow")
    for trigger in (trigger for source in sources for trigger in source.triggers):
        if trigger.when == when and trigger.to in _REACH_A_LONE_FOE:
            power = trigger_power(trigger, owner.level)
            for effect in trigger.then:
                if effect.kind == "damage" and effect.on == "target":
                    yield trigger, effect, dice_of(effect, power)
