"""Where an actor's triggers come from: its kind, traits, conditions, gear and runes."""

from collections.abc import Iterator
from typing import NamedTuple

from app.game.core.actor import Actor, Slot
from app.game.core.item_triggers import own_triggers, rune_triggers
from generation.content.model import Content
from generation.content.runes import runed_name
from generation.content.triggers import Triggers


class TriggerSource(NamedTuple):
    key: str
    """Names it among an actor's cooldowns and counts."""
    name: str
    triggers: Triggers
    slot: Slot | None = None


def trigger_sources(content: Content, actor: Actor) -> Iterator[TriggerSource]:
    if not actor.hero:
        monster = content.monsters[actor.kind]
        if monster.triggers:
            yield TriggerSource("monster", "", monster.triggers)
        for n, phase in enumerate(monster.phases[: actor.phase]):
            yield TriggerSource(f"phase.{n}", "", phase.triggers)
    for trait_id in actor.traits:
        if (trait := content.traits[trait_id]).triggers:
            yield TriggerSource(f"trait.{trait_id}", trait.name, trait.triggers)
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


def moments_of(content: Content, actor: Actor) -> tuple[str, ...]:
    sources = trigger_sources(content, actor)
    return tuple(sorted({trigger.when for source in sources for trigger in source.triggers}))
