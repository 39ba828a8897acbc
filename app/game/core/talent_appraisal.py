"""How a bot chooses among the talents or relics on offer."""

from collections.abc import Sequence
from typing import NamedTuple

from app.game.core.actor import Actor
from app.game.core.traits import traits_of
from generation.content.model import Content
from generation.content.traits import TraitDef
from generation.pipeline.rng import DeterministicRNG, Domain

_THEME_WORTH = 1
_MOST_PARTNERS = 3


class Pick(NamedTuple):
    trait: TraitDef
    reason: str
    """Ends the sentence "I take it because ..."."""


def traits_sharing_a_theme(content: Content, hero: Actor, trait: TraitDef) -> list[TraitDef]:
    """The hero's traits that share a theme with this one."""
    return [held for held in traits_of(content, hero) if set(held.themes) & set(trait.themes)]


def best_trait(content: Content, hero: Actor, options: Sequence[TraitDef]) -> Pick:
    """Of equals it takes the first, so that the seed's draw still makes bots differ."""

    def value(trait: TraitDef) -> int:
        return trait.worth + _THEME_WORTH * min(
            _MOST_PARTNERS, len(traits_sharing_a_theme(content, hero, trait))
        )

    best = max(options, key=value)
    if held := traits_sharing_a_theme(content, hero, best):
        return Pick(best, f"it goes with {held[-1].name}")
    if best.themes:
        return Pick(best, f"it starts a build on {best.themes[0]}")
    return Pick(best, "it is the strongest on offer")


def random_trait(seed: str, hero: Actor, options: Sequence[TraitDef]) -> Pick:
    rng = DeterministicRNG(seed, Domain.PLAY, "random talent", len(hero.traits))
    return Pick(rng.choice(options), "it came up")
