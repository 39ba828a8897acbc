"""Using a wand on the map."""

from app.game.core.commands import Refusal
from app.game.core.context import EffectContext
from app.game.core.damage import break_statuses
from app.game.core.events import ItemHandled
from app.game.core.inventory import pack_item
from app.game.core.wands import charges_left, turns_to_next_charge
from app.game.grid.aiming import AIMED, Reach, caught_in
from app.game.grid.casting import checked_target, tiles_covered
from app.game.grid.events import Shot
from app.game.grid.world import World
from generation.content.effects import Effect
from generation.content.items import ItemDef
from generation.model.geometry import Pos, heading
from generation.words import counted

WAND_COLOUR = "#c8a8ff"
_DC = 15
_KINDS_WITH_NO_EVENT = ("cloud", "leap", "free_action", "reduce_cooldown", "recharge")


def wand_reach(wand: ItemDef) -> Reach:
    return Reach(wand.shape, 1 if wand.shape == "tunnel" else wand.range, wand.radius)


def zap(world: World, index: int, at: Pos | None) -> None:
    """A zap that would change nothing is refused, and costs neither a charge nor a turn."""
    content, hero = world.content, world.hero
    item = pack_item(hero, index)
    wand = content.items[item.id]
    if wand.kind != "wand":
        raise Refusal("That is not a wand.")
    if not charges_left(content, item):
        wait = counted(turns_to_next_charge(content, item), "turn")
        raise Refusal(f"The {wand.name} is spent. It will have a charge in {wait}.")
    reach = wand_reach(wand)
    at = checked_target(world, reach, at)
    tiles = tiles_covered(world, hero, reach, at)
    casting = EffectContext(
        cause=wand.name,
        source=hero,
        targets=caught_in(world, hero, wand.shape, wand.affects, tiles),
        dc=_DC + item.plus,
        centre=at if wand.shape == "ball" else hero.at,
        tiles=tiles,
    )
    facing = heading(hero.at, at) if wand.shape in AIMED else hero.facing
    logged = len(world.events)
    world.apply(wand.zap, casting)
    if len(world.events) == logged and not any(_may_give_no_event(e, casting) for e in wand.zap):
        raise Refusal(f"The {wand.name} would do nothing there.")
    shot = Shot(tuple(at for at in tiles if at in world.seen), wand.colour or WAND_COLOUR)
    world.events[logged:logged] = [ItemHandled("zap", wand.name), shot]
    item.charges_used, hero.facing = item.charges_used + 1, facing
    if any(not target.on_hero_side for target in casting.targets):
        break_statuses(world, hero, "attack", list(hero.statuses))


def _may_give_no_event(effect: Effect, casting: EffectContext) -> bool:
    """A chance that fails gives none either, and nor does a condition that is only lengthened."""
    lengthens = bool(effect.status and (casting.targets or effect.on == "self"))
    return effect.kind in _KINDS_WITH_NO_EVENT or effect.chance < 100 or lengthens
