"""Which of a hero's skills, gear and traits a new trait would work with, read from their data."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from app.game.core.actor import Actor
from app.game.core.talent_appraisal import traits_sharing_a_theme
from app.game.core.trigger_sources import trigger_sources
from generation.content.effects import Effect, SkillDef
from generation.content.model import Content
from generation.content.traits import TraitDef
from generation.content.triggers import Trigger

_CAUSED_BY = {
    "shove": "push",
    "slam": "push",
    "collide": "push",
    "heal": "heal",
    "overheal": "heal",
}
"""The kind of effect that brings each of these moments about."""


class Synergies(NamedTuple):
    """Each is a list of names."""

    fed_by: list[str]
    """What the hero has that sets the trait off."""
    feeds: list[str]
    """What the hero has that the trait sets off or readies."""
    themed: list[str]
    """The hero's other traits that share a theme with it."""
    opens: list[str]
    """The traits that are offered only once it is held, less those that the hero has."""


class _Part(NamedTuple):
    """A skill, an item or a trait, with words for what it causes and what it waits for."""

    name: str
    causes: set[str]
    awaits: set[str]


def synergies(content: Content, hero: Actor, trait: TraitDef) -> Synergies:
    new = _part(content, trait.name, trait.triggers, [content.skills[id] for id in trait.skills])
    held = [_part(content, content.skills[id].name, (), [content.skills[id]]) for id in hero.skills]
    held += (_part(content, s.name, s.triggers, ()) for s in trigger_sources(content, hero))
    worn = (content.items[item.id] for item in hero.gear.values())
    held += (_Part(item.name, set(_causes(content, item.on_hit)), set()) for item in worn)
    fed_by = _names(part for part in held if part.causes & new.awaits)
    feeds = _names(part for part in held if part.awaits & new.causes)
    themed = [
        t.name for t in traits_sharing_a_theme(content, hero, trait) if t.name not in fed_by + feeds
    ]
    later = (t for t in content.traits.values() if trait.id in t.needs and t.weight)
    later = (t for t in later if t.id not in hero.traits)
    opens = [t.name for t in later if not t.classes or hero.kind in t.classes]
    return Synergies(fed_by, feeds, themed, opens)


def _names(parts: Iterable[_Part]) -> list[str]:
    return list(dict.fromkeys(part.name for part in parts if part.name))


def _part(
    content: Content, name: str, triggers: Iterable[Trigger], skills: Iterable[SkillDef]
) -> _Part:
    part = _Part(name, set(), set())
    for trigger in triggers:
        part.causes.update(_causes(content, trigger.then))
        part.awaits.update(_awaits(trigger))
    for skill in skills:
        part.causes.update([skill.id, *_causes(content, skill.effects)])
        part.awaits.add(f"ready {skill.id}")
    return part


def _causes(content: Content, effects: Iterable[Effect]) -> Iterator[str]:
    for effect in effects:
        yield from filter(None, (effect.status, effect.cloud, effect.terrain))
        if effect.kind in _CAUSED_BY.values():
            yield effect.kind
        elif effect.kind == "damage":
            yield effect.element
        elif effect.kind == "reduce_cooldown" and effect.skill:
            yield f"ready {effect.skill}"
        if effect.status and (status := content.statuses[effect.status]).harmful:
            yield from ("ailing", *["helpless"] * ("helpless" in status.bonuses))


def _awaits(trigger: Trigger) -> Iterator[str]:
    if trigger.when not in ("hurt", "struck", "dodge"):
        yield from trigger.of
    if cause := _CAUSED_BY.get(trigger.when):
        yield cause
    if trigger.when == "inflict" and not trigger.of:
        yield "ailing"
    for condition in trigger.if_:
        if not condition.negated and (condition.other or condition.value):
            yield condition.value or condition.test
