"""The damage that rooms do to the climber, and the least and most that it can come to."""

from collections.abc import Sequence

from app.game.core.context import EffectContext
from app.game.core.damage import DamageRange, after_defences, hurt
from app.game.core.dice import dice
from app.game.core.effects import damage_range
from app.game.spire.world import SpireWorld
from generation.content.effects import Effect


def harm(world: SpireWorld, cause: str, share: float = 1) -> None:
    """Hurt the climber by a share of the Domain's `harm` dice."""
    rolled = world.damage_roll(dice(world.domain.harm), world.hero)
    hurt(world, world.hero, round(rolled * share), "blunt", cause)


def harm_range(world: SpireWorld, share: float = 1) -> DamageRange:
    rolled = dice(world.domain.harm)
    ends = (round(rolled.least * share), round(rolled.most * share))
    return DamageRange(*(after_defences(world.hero, end, "blunt") for end in ends))


def mean_harm(world: SpireWorld) -> int:
    return round(dice(world.domain.harm).mean)


def apply_to_climber(world: SpireWorld, effects: Sequence[Effect], cause: str) -> None:
    """Damage with no dice of its own rolls the Domain's `harm`."""
    world.apply(effects, _casting(world, cause))


def effects_range(world: SpireWorld, effects: Sequence[Effect]) -> DamageRange:
    """What `apply_to_climber` would cost them in health."""
    return damage_range(world.content, effects, _casting(world, ""), world.hero)


def _casting(world: SpireWorld, cause: str) -> EffectContext:
    return EffectContext(cause=cause, targets=[world.hero], power=dice(world.domain.harm))
