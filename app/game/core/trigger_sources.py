"""Where an actor's triggers come from: its kind, traits, conditions, gear and runes."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from app.game.core.actor import Actor, Item, Slot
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
        if item.rune or content.items[item.id].triggers:
            yield from _of_gear(content, slot, item.id, item.plus, item.rune)


@lru_cache(maxsize=256)
def _of_gear(
    content: Content, slot: Slot, item_id: str, plus: int, rune_id: str
) -> list[TriggerSource]:
    item, definition, sources = Item(item_id, plus=plus, rune=rune_id), content.items[item_id], []
    if triggers := own_triggers(content, item):
        sources.append(TriggerSource(f"item.{item_id}", definition.name, triggers, slot))
    if triggers := rune_triggers(content, item):
        name = runed_name(definition.name, content.runes[rune_id])
        sources.append(TriggerSource(f"rune.{rune_id}", name, triggers, slot))
    return sources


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
