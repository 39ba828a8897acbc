"""Mana scarring: casting with almost no mana left lowers the most mana for the climb."""

from app.game.core.context import RulesContext
from app.game.core.skills import pay_for
from app.game.core.stats import refresh
from app.game.core.triggers import fire
from app.game.spire.commands import Scarred, Told
from app.game.spire.setup import Climber
from generation.content.effects import SkillDef


def would_scar(ctx: RulesContext, hero: Climber, cost: int) -> bool:
    left = hero.mana - cost
    low = left * 100 < hero.max_mana * ctx.content.spire.climb.scar_below
    return cost > 0 and left >= 0 and low and not hero.lifted


def mana_note(ctx: RulesContext, hero: Climber, cost: int) -> str:
    return f"{cost} mana" + ", scars" * would_scar(ctx, hero, cost)


def cast(ctx: RulesContext, hero: Climber, spell: SkillDef) -> None:
    """Pay for a spell, and take the scar if it leaves one."""
    scarring = would_scar(ctx, hero, spell.cost)
    pay_for(hero, spell)
    if scarring:
        scar(ctx, hero, 1)


def scar(ctx: RulesContext, hero: Climber, scars: int) -> None:
    """A negative number heals them."""
    unscarred = hero.max_mana + (0 if hero.lifted else hero.scars)
    total = min(max(hero.scars + scars * ctx.content.spire.climb.scar, 0), unscarred)
    change, hero.scars = total - hero.scars, total
    if not hero.lifted:
        _change_max_mana(ctx, hero, -change)
    if change:
        ctx.emit(Scarred(change) if change > 0 else Told("A mana scar fades.", "good"))
    if change > 0:
        fire(ctx, "scar", hero, next(iter(ctx.foes_of(hero)), None))


def lift_scars(ctx: RulesContext, hero: Climber) -> None:
    if not hero.lifted:
        _change_max_mana(ctx, hero, hero.scars)
    hero.lifted = ctx.content.spire.climb.font_lasts
    if not hero.lifted:
        _change_max_mana(ctx, hero, -hero.scars)


def count_encounter(ctx: RulesContext, hero: Climber) -> None:
    if hero.lifted:
        hero.lifted -= 1
        if not hero.lifted:
            _change_max_mana(ctx, hero, -hero.scars)
            ctx.emit(Told("The font's grace leaves you.", "warning"))


def _change_max_mana(ctx: RulesContext, hero: Climber, by: int) -> None:
    hero.gifts["max_mana"] = hero.gifts.get("max_mana", 0) + by
    refresh(ctx, hero)
