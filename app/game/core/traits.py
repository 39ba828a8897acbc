"""Giving an actor a talent, a relic or any other trait, and taking one away."""

from app.game.core.actor import Actor
from app.game.core.context import RulesContext
from app.game.core.stats import refresh
from generation.content.model import Content
from generation.content.traits import TraitDef, TraitKind


def add_trait(ctx: RulesContext, actor: Actor, trait_id: str) -> None:
    """Any health or mana that it adds comes filled. One that is already held is not added again."""
    if trait_id in actor.traits:
        return
    most_hp, most_mana = actor.max_hp, actor.max_mana
    actor.traits.append(trait_id)
    actor.skills += [s for s in ctx.content.traits[trait_id].skills if s not in actor.skills]
    refresh(ctx, actor)
    actor.hp += max(0, actor.max_hp - most_hp)
    actor.mana += max(0, actor.max_mana - most_mana)


def remove_trait(ctx: RulesContext, actor: Actor, trait_id: str) -> None:
    """The skills that it gave go with it."""
    if trait_id in actor.traits:
        actor.traits.remove(trait_id)
        kept = {skill for held in actor.traits for skill in ctx.content.traits[held].skills}
        lost = set(ctx.content.traits[trait_id].skills) - kept
        actor.skills = [skill for skill in actor.skills if skill not in lost]
        refresh(ctx, actor)


def traits_of(content: Content, actor: Actor, *kinds: TraitKind) -> list[TraitDef]:
    """In the order gained. With no `kinds`, all of them."""
    held = (content.traits[trait_id] for trait_id in actor.traits)
    return [trait for trait in held if not kinds or trait.kind in kinds]
