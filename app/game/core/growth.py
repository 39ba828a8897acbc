"""Creating heroes and monsters, a hero's levels and a monster's phases."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from app.game.core.actor import Actor, Item
from app.game.core.context import RulesContext
from app.game.core.events import Levelled, PhaseBegan, Raised
from app.game.core.inventory import add_to_pack, wear
from app.game.core.stats import refresh
from app.game.core.triggers import fire
from generation.content.creatures import ClassDef, Phase
from generation.content.fields import Attribute, Game
from generation.content.model import Content
from generation.errors import UsageError
from generation.pipeline.rng import DeterministicRNG

A = TypeVar("A", bound=Actor)

HERO_ID = 0
LEVELS_PER_ATTRIBUTE = 4
"""Every this many levels, a hero's best attribute rises by 2."""


def playable_class(content: Content, game: Game, class_id: str | None = None) -> ClassDef:
    """The class with this id or, given None, the game's first. Raises `UsageError` otherwise."""
    classes = content.playable(game)
    if not classes:
        raise UsageError(f'No class can play the {game.title()}; add "{game}" to classes.ID.games')
    if class_id is None:
        return next(iter(classes.values()))
    if class_id not in classes:
        raise UsageError(f'There is no class "{class_id}"; use {", ".join(classes)}')
    return classes[class_id]


def make_hero(
    ctx: RulesContext,
    build: type[A],
    hero_class: ClassDef,
    attributes: Mapping[Attribute, int] | None = None,
    name: str = "",
    **extra: Any,
) -> A:
    """`build` is the game's own kind of `Actor`, and `extra` holds its own fields."""
    hero = build(id=HERO_ID, kind=hero_class.id, name=name or hero_class.hero, hero=True, **extra)
    hero.attributes = dict(attributes or hero_class.attributes)
    hero.skills = _skills_learnt_at(ctx.content, hero_class, 1)
    for item_id in hero_class.kit:
        if not wear(ctx.content, hero, Item(item_id)):
            add_to_pack(ctx.content, hero, Item(item_id))
    return _fill_health_and_mana(ctx, hero)


def _skills_learnt_at(content: Content, hero_class: ClassDef, level: int) -> list[str]:
    """Cheapest first. The order of a table's keys must not matter, as a save's may be sorted."""
    taught = (skill for skill, due in hero_class.skills.items() if due == level)
    return sorted(taught, key=lambda skill: (content.skills[skill].cost, skill))


def make_monster(ctx: RulesContext, build: type[A], kind: str, actor_id: int, **extra: Any) -> A:
    definition = ctx.content.monsters[kind]
    monster = build(id=actor_id, kind=kind, name=definition.name, level=definition.level, **extra)
    monster.skills = list(definition.skills)
    return _fill_health_and_mana(ctx, monster)


def _fill_health_and_mana(ctx: RulesContext, actor: A) -> A:
    refresh(ctx, actor)
    actor.hp, actor.mana = actor.max_hp, actor.max_mana
    return actor


def roll_attributes(hero_class: ClassDef, rng: DeterministicRNG) -> dict[Attribute, int]:
    """4d6 less the lowest for each, with the best rolls where the class wants them."""
    rolls = [sum(sorted(rng.between(1, 6) for _ in range(4))[1:]) for _ in hero_class.attributes]
    usual_order = (each for each in get_args(Attribute) if each in hero_class.attributes)
    wanted = sorted(usual_order, key=hero_class.attributes.__getitem__)
    dealt = dict(zip(wanted, sorted(rolls), strict=True))
    return {attribute: dealt[attribute] for attribute in hero_class.attributes}


def xp_for_killing(monster: Actor) -> int:
    return 4 + (monster.level + 1) ** 2


def xp_for_level(content: Content, level: int) -> int | None:
    """None beyond the last level."""
    steps = (0, *content.tuning.level_xp)
    return steps[level - 1] if level <= len(steps) else None


def gain_xp(ctx: RulesContext, hero: Actor, amount: int) -> None:
    hero.xp += amount
    while (needed := xp_for_level(ctx.content, hero.level + 1)) is not None and hero.xp >= needed:
        _level_up(ctx, hero)


def _level_up(ctx: RulesContext, hero: Actor) -> None:
    hero_class = ctx.content.classes[hero.kind]
    wounds, spent = hero.max_hp - hero.hp, hero.max_mana - hero.mana
    hero.level += 1
    learnt = _skills_learnt_at(ctx.content, hero_class, hero.level)
    hero.skills += [skill for skill in learnt if skill not in hero.skills]
    raised = hero.level % LEVELS_PER_ATTRIBUTE == 0
    if raised:
        hero.attributes[hero_class.casting] = hero.attributes.get(hero_class.casting, 10) + 2
    refresh(ctx, hero)
    hero.hp, hero.mana = hero.max_hp - wounds, hero.max_mana - spent
    ctx.emit(Levelled(hero.level, tuple(ctx.content.skills[skill].name for skill in learnt)))
    if raised:
        ctx.emit(Raised(ctx.who(hero), hero_class.casting, 2))
    fire(ctx, "level", hero)


def enter_due_phase(ctx: RulesContext, monster: Actor) -> Phase | None:
    """Begin the monster's next phase if its wounds call for it. The caller uses its `opening`."""
    phases = ctx.content.monsters[monster.kind].phases
    if monster.phase >= len(phases) or monster.health * 100 > phases[monster.phase].below:
        return None
    phase = phases[monster.phase]
    monster.phase += 1
    monster.skills += [skill for skill in phase.skills if skill not in monster.skills]
    refresh(ctx, monster)
    ctx.emit(PhaseBegan(ctx.who(monster), phase.text))
    return phase
