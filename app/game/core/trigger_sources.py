"""Where an actor's triggers come from: its kind, traits, conditions, gear and runes."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from app.game.core.actor import Actor, Slot
from app.game.core.item_triggers import own_triggers, rune_triggers
from generation.content.model import Content
from generation.content.runes import runed_name
from generation.content.traits import TraitDef
from generation.content.triggers import Triggers


class TriggerSource(NamedTuple):
    key: str
    """Names it among an actor's cooldowns and counts."""
    name: str
    triggers: Triggers
    slot: Slot | None = None


def trigger_sources(content: Content, actor: Actor, when: str = "") -> Iterator[TriggerSource]:
    """Given `when`, it may leave out those that have no trigger for that moment."""
    if not actor.hero:
        monster = content.monsters[actor.kind]
        if monster.triggers:
            yield TriggerSource("monster", "", monster.triggers)
        for n, phase in enumerate(monster.phases[: actor.phase]):
            yield TriggerSource(f"phase.{n}", "", phase.triggers)
    if actor.traits:
        yield from _of_traits(content, tuple(actor.traits), when)
    for held in actor.statuses:
        if (status := content.statuses[held.id]).triggers:
            yield TriggerSource(f"status.{held.id}", status.name.capitalize(), status.triggers)
    # In order of slot, because a save may hold the gear in any order.
    for slot in sorted(actor.gear):
        item = actor.gear[slot]
        if (definition := content.items[item.id]).triggers:
            yield TriggerSource(
                f"item.{item.id}", definition.name, own_triggers(content, item), slot
            )
        if item.rune and (rune := content.runes[item.rune]).triggers:
            name = runed_name(definition.name, rune)
            yield TriggerSource(f"rune.{item.rune}", name, rune_triggers(content, item), slot)


@lru_cache(maxsize=256)
def _of_traits(content: Content, held: tuple[str, ...], when: str) -> tuple[TriggerSource, ...]:
    traits = (content.traits[trait_id] for trait_id in held)
    return tuple(
        TriggerSource(f"trait.{trait.id}", trait.name, trait.triggers)
        for trait in traits
        if any(when in ("", trigger.when) for trigger in trait.triggers)
    )


def is_trait_spent(actor: Actor, trait: TraitDef) -> bool:
    """Whether one of its triggers has fired, and cannot yet fire again."""
    keys = (f"trait.{trait.id}.{n}" for n in range(len(trait.triggers)))
    return any(key in actor.spent_triggers or key in actor.cooldowns for key in keys)


def moments_of(content: Content, actor: Actor) -> tuple[str, ...]:
    sources = trigger_sources(content, actor)
    return tuple(sorted({trigger.when for source in sources for trigger in source.triggers}))
