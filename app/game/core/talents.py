"""Talents: what a hero is offered at each level, and taking one.

An offer follows from the seed and the talents already taken. It is not stored and rolls no dice,
so it waits unchanged for as long as the player likes.
"""

from typing import Literal, NamedTuple

from app.game.core.actor import Actor
from app.game.core.commands import Refusal
from app.game.core.context import RulesContext
from app.game.core.events import TalentChosen
from app.game.core.traits import add_trait, traits_of
from generation.content.fields import Game
from generation.content.model import Content
from generation.content.traits import TraitDef
from generation.content.trigger_terms import MOMENTS
from generation.pipeline.rng import DeterministicRNG, Domain

FIRST_TALENT_LEVEL = 2
PATH_LEVEL = 5
_OFFERED = {"talent": 3, "path": 2}


class TalentOffer(NamedTuple):
    level: int
    kind: Literal["talent", "path"]
    options: tuple[TraitDef, ...]


def talents_of(content: Content, hero: Actor) -> list[TraitDef]:
    """With the path, in the order taken."""
    return traits_of(content, hero, "talent", "path")


def talent_offer(content: Content, hero: Actor, game: Game, seed: str) -> TalentOffer | None:
    """The earliest choice that the hero has yet to make. A path comes before its level's talent."""
    due = FIRST_TALENT_LEVEL + len(traits_of(content, hero, "talent"))
    if hero.level >= PATH_LEVEL and not traits_of(content, hero, "path"):
        path = _draw(content, hero, game, seed, PATH_LEVEL, "path")
    else:
        path = None
    if path and due >= PATH_LEVEL:
        return path
    levels = range(due, hero.level + 1)
    return next(filter(None, (_draw(content, hero, game, seed, n, "talent") for n in levels)), path)


def choose_talent(ctx: RulesContext, hero: Actor, game: Game, seed: str, talent_id: str) -> None:
    """Carries out `ChooseTalent`, which takes no time."""
    offer = talent_offer(ctx.content, hero, game, seed)
    if offer is None or all(option.id != talent_id for option in offer.options):
        raise Refusal("That is not on offer." if offer else "You have no talent to choose.")
    add_trait(ctx, hero, talent_id)
    ctx.emit(TalentChosen(talent_id, ctx.content.traits[talent_id].name, offer.kind == "path"))


def can_be_offered(content: Content, trait: TraitDef, hero: Actor, game: Game, level: int) -> bool:
    """Whether the trait may be offered to the hero at this level."""
    return (
        game in trait.games
        and trait.weight > 0
        and trait.level <= level
        and trait.id not in hero.traits
        and (not trait.classes or hero.kind in trait.classes)
        and (not trait.needs or any(needed in hero.traits for needed in trait.needs))
        and _has_skills_for(content, trait, hero, level)
    )


def _has_skills_for(content: Content, trait: TraitDef, hero: Actor, level: int) -> bool:
    """A talent that changes a skill waits until the hero has that skill."""
    known = {skill for skill, due in content.classes[hero.kind].skills.items() if due <= level}
    known.update(trait.skills, *(held.skills for held in traits_of(content, hero)))
    about_skills = (t for t in trait.triggers if t.of and MOMENTS[t.when].takes == "skills")
    return all(known.intersection(trigger.of) for trigger in about_skills)


def _draw(
    content: Content,
    hero: Actor,
    game: Game,
    seed: str,
    level: int,
    kind: Literal["talent", "path"],
) -> TalentOffer | None:
    """If an earlier choice has opened any talents, one of those is among the options."""
    pool = [
        t for t in content.trait_pool(game, kind) if can_be_offered(content, t, hero, game, level)
    ]
    if not pool:
        return None
    rng = DeterministicRNG(seed, Domain.PLAY, "talents", hero.kind, kind, level)
    options: list[TraitDef] = []
    while pool and len(options) < _OFFERED[kind]:
        opened = [] if options else [trait for trait in pool if trait.needs]
        options.append(rng.weighted(opened or pool, (trait.weight for trait in opened or pool)))
        pool.remove(options[-1])
    return TalentOffer(level, kind, tuple(options))
