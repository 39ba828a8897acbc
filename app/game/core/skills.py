"""Using a skill or a consumable item, once the game has chosen its targets."""

from collections.abc import Sequence
from typing import Literal

from app.game.core.actor import Actor
from app.game.core.commands import Refusal
from app.game.core.context import EffectContext, RulesContext, save_dc
from app.game.core.damage import break_statuses
from app.game.core.dice import Dice, dice
from app.game.core.events import ItemHandled, SkillUsed
from app.game.core.inventory import identify, item_name, pack_item, remove_one
from app.game.core.triggers import fire
from generation.content.effects import SkillDef
from generation.content.items import ItemDef
from generation.content.model import Content
from generation.model.geometry import Pos
from generation.words import counted

_ITEM_DC = 15
_USE_VERBS: dict[str, Literal["drink", "read"]] = {"potion": "drink", "scroll": "read"}


def active_skills(content: Content, actor: Actor) -> list[SkillDef]:
    skills = (content.skills[skill] for skill in actor.skills)
    return [skill for skill in skills if skill.shape != "passive"]


def why_unusable(actor: Actor, skill: SkillDef) -> str | None:
    """Why the skill cannot be used now, if it cannot."""
    if turns := actor.cooldowns.get(skill.id):
        return f"{skill.name} is ready in {counted(turns, 'turn')}."
    if skill.cost > actor.mana:
        return f"{skill.name} needs {skill.cost} mana."
    return None


def skill_power(actor: Actor, skill: SkillDef) -> Dice:
    return dice(skill.power).more(actor.level // skill.growth if skill.growth else 0)


def pay_for(actor: Actor, skill: SkillDef) -> None:
    if reason := why_unusable(actor, skill):
        raise Refusal(reason)
    actor.mana -= skill.cost
    if skill.cooldown:
        actor.cooldowns[skill.id] = skill.cooldown


def apply_skill(
    ctx: RulesContext,
    user: Actor,
    skill: SkillDef,
    targets: Sequence[Actor],
    centre: Pos | None = None,
    tiles: Sequence[Pos] = (),
    *,
    announced: bool = True,
) -> None:
    """Apply a skill's effects. Call `pay_for` first."""
    if announced:
        ctx.emit(SkillUsed(ctx.who(user), skill.name, skill.colour, tuple(tiles)))
    casting = EffectContext(
        cause=user.name,
        source=user,
        targets=targets,
        power=skill_power(user, skill),
        bonus=user.stat("power"),
        dc=save_dc(user),
        centre=centre,
        tiles=tiles,
    )
    foes = [target for target in targets if target.on_hero_side != user.on_hero_side]
    held = list(user.statuses)
    ctx.apply(skill.effects, casting)
    if foes:
        break_statuses(ctx, user, "attack", held)
    for foe in foes:
        fire(ctx, "skill_hit", user, foe, (skill.id,))
    fire(ctx, "skill", user, next(iter(foes), None), (skill.id,), skill.cost)


def usable(content: Content, actor: Actor, index: int) -> ItemDef:
    definition = content.items[pack_item(actor, index).id]
    if not definition.effects:
        raise Refusal("That is not something to drink or read.")
    return definition


def consume(
    ctx: RulesContext,
    user: Actor,
    index: int,
    targets: Sequence[Actor],
    centre: Pos | None = None,
    tiles: Sequence[Pos] = (),
    *,
    thrown: bool = False,
) -> None:
    """Use up one of an item, and so learn what it is."""
    definition = usable(ctx.content, user, index)
    name = item_name(ctx.content, user, remove_one(user, index))
    ctx.emit(ItemHandled("throw" if thrown else _USE_VERBS.get(definition.kind, "use"), name))
    identify(ctx, user, definition.id)
    casting = EffectContext(
        cause=definition.name, source=user, targets=targets, dc=_ITEM_DC, centre=centre, tiles=tiles
    )
    ctx.apply(definition.effects, casting)
    fire(ctx, "use", user, tags=(definition.kind,))
