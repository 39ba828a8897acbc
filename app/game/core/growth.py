"""Making heroes and monsters, and how they change: a hero by levels, a monster by phases."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from app.game.core.actor import Actor, Item
from app.game.core.events import Levelled, PhaseBegan, Raised
from app.game.core.inventory import stow, wear
from app.game.core.referee import Referee
from app.game.core.stats import refresh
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
    ref: Referee,
    build: type[A],
    calling: ClassDef,
    attributes: Mapping[Attribute, int] | None = None,
    name: str = "",
    **extra: Any,
) -> A:
    """`build` is the game's own kind of `Actor`, and `extra` holds its own fields."""
    hero = build(id=HERO_ID, kind=calling.id, name=name or calling.hero, hero=True, **extra)
    hero.attributes = dict(attributes or calling.attributes)
    hero.skills = _taught_at(ref.content, calling, 1)
    for item_id in calling.kit:
        if not wear(ref.content, hero, Item(item_id)):
            stow(ref.content, hero, Item(item_id))
    return _at_full_strength(ref, hero)


def _taught_at(content: Content, calling: ClassDef, level: int) -> list[str]:
    """Cheapest first. The order of a table's keys must not matter, as a save's may be sorted."""
    taught = (skill for skill, due in calling.skills.items() if due == level)
    return sorted(taught, key=lambda skill: (content.skills[skill].cost, skill))


def make_monster(ref: Referee, build: type[A], kind: str, actor_id: int, **extra: Any) -> A:
    definition = ref.content.monsters[kind]
    monster = build(id=actor_id, kind=kind, name=definition.name, level=definition.level, **extra)
    monster.skills = list(definition.skills)
    return _at_full_strength(ref, monster)


def _at_full_strength(ref: Referee, actor: A) -> A:
    refresh(ref, actor)
    actor.hp, actor.mana = actor.max_hp, actor.max_mana
    return actor


def roll_attributes(calling: ClassDef, rng: DeterministicRNG) -> dict[Attribute, int]:
    """4d6 less the lowest for each, with the best rolls where the class wants them."""
    rolls = [sum(sorted(rng.between(1, 6) for _ in range(4))[1:]) for _ in calling.attributes]
    usual_order = (each for each in get_args(Attribute) if each in calling.attributes)
    wanted = sorted(usual_order, key=calling.attributes.__getitem__)
    dealt = dict(zip(wanted, sorted(rolls), strict=True))
    return {attribute: dealt[attribute] for attribute in calling.attributes}


def xp_for_killing(monster: Actor) -> int:
    return 4 + (monster.level + 1) ** 2


def xp_for_level(content: Content, level: int) -> int | None:
    """None beyond the last level."""
    steps = (0, *content.tuning.level_xp)
    return steps[level - 1] if level <= len(steps) else None


def gain_xp(ref: Referee, hero: Actor, amount: int) -> None:
    hero.xp += amount
    while (needed := xp_for_level(ref.content, hero.level + 1)) is not None and hero.xp >= needed:
        _level_up(ref, hero)


def _level_up(ref: Referee, hero: Actor) -> None:
    calling = ref.content.classes[hero.kind]
    wounds, spent = hero.max_hp - hero.hp, hero.max_mana - hero.mana
    hero.level += 1
    learnt = _taught_at(ref.content, calling, hero.level)
    hero.skills += [skill for skill in learnt if skill not in hero.skills]
    raised = hero.level % LEVELS_PER_ATTRIBUTE == 0
    if raised:
        hero.attributes[calling.casting] = hero.attributes.get(calling.casting, 10) + 2
    refresh(ref, hero)
    hero.hp, hero.mana = hero.max_hp - wounds, hero.max_mana - spent
    ref.emit(Levelled(hero.level, tuple(ref.content.skills[skill].name for skill in learnt)))
    if raised:
        ref.emit(Raised(ref.who(hero), calling.casting, 2))


def enter_due_phase(ref: Referee, monster: Actor) -> Phase | None:
    """Begin the monster's next phase if its wounds call for it. The caller uses its `opening`."""
    phases = ref.content.monsters[monster.kind].phases
    if monster.phase >= len(phases) or monster.health * 100 > phases[monster.phase].below:
        return None
    phase = phases[monster.phase]
    monster.phase += 1
    monster.skills += [skill for skill in phase.skills if skill not in monster.skills]
    refresh(ref, monster)
    ref.emit(PhaseBegan(ref.who(monster), phase.text))
    return phase
