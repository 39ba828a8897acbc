"""When a wand is worth a charge: in a fight, or to dig a shorter way."""

from collections.abc import Iterator, Sequence

from app.game.core.wands import charges_left
from app.game.grid.ai.action_values import ActionValues
from app.game.grid.ai.terrain_tactics import TerrainTactics
from app.game.grid.aiming import AIMED, is_affected
from app.game.grid.commands import Zap
from app.game.grid.effects import is_movable
from app.game.grid.state import Creature
from app.game.grid.terrain_effects import inside_outer_wall
from app.game.grid.view import HeroView
from app.game.grid.zapping import wand_reach
from generation.content.effects import Effect
from generation.model.geometry import DIRECTIONS, Pos, manhattan, neighbours, step
from generation.model.tiles import Distances

_WORTH_A_CHARGE = 0.35
"""The share of the hero's health that a fight must threaten."""
_DESPERATE = 0.9
_FOES_WEIGHED = 3
_ENDING_A_HARM = 8
_STEPS_WORTH_DIGGING = 15


def wand_options(
    view: HeroView, foes: Sequence[Creature], values: ActionValues, room: TerrainTactics
) -> Iterator[tuple[float, Zap]]:
    hero = view.hero
    if values.risk < _WORTH_A_CHARGE:
        return
    for index, item in enumerate(hero.pack):
        wand = view.content.items[item.id]
        if wand.kind != "wand" or not charges_left(view.content, item):
            continue
        reach = wand_reach(wand)
        spots = [foe.at for foe in foes[:_FOES_WEIGHED]] if wand.shape in AIMED else [hero.at]
        for at in (at for at in spots if view.can_aim(reach, at)):
            tiles = view.preview(reach, at)
            caught = [c for c in (hero, *foes) if c.at in tiles]
            caught = [c for c in caught if is_affected(wand.affects, True, c)]
            plain = [effect for effect in wand.zap if effect.kind != "push" or effect.amount > 0]
            worth = values.worth(plain, caught) + room.of_effects(plain, tiles, caught)
            worth += sum(_tactical_worth(view, each, caught, tiles, values) for each in wand.zap)
            yield worth, Zap(index, at)


def _tactical_worth(
    view: HeroView,
    effect: Effect,
    caught: Sequence[Creature],
    tiles: Sequence[Pos],
    values: ActionValues,
) -> float:
    """For the effects that change who can fight whom."""
    hero, foes = view.hero, [each for each in caught if not each.hero and each.aware]
    threat = sum(map(values.damage_per_turn, foes))
    if effect.kind == "ally":
        return 0 if any(m.on_hero_side for m in view.monsters()) else 3 * values.incoming
    if effect.kind == "teleport":
        return 5 * threat * (values.risk > _DESPERATE)
    if effect.kind == "swap":
        return sum(_swap_worth(view, foe, values) for foe in foes[:1])
    if effect.stimulus and hero.at in tiles:
        kinds = (view.content.statuses[status.id] for status in hero.statuses)
        return _ENDING_A_HARM * sum(k.harmful and k.ended_by == effect.stimulus for k in kinds)
    if effect.kind == "push" and effect.amount < 0:
        return 2 * sum(values.damage_per_turn(foe) for foe in foes if _keeps_off(view, foe))
    if effect.kind == "terrain" and not view.content.terrain[effect.terrain or ""].walkable:
        walled_in = [f for f in foes if hero.at not in neighbours(f.at) and hero.at not in tiles]
        return 4 * sum(map(values.damage_per_turn, walled_in)) * (len(view.foes()) > len(foes))
    return 0


def _swap_worth(view: HeroView, foe: Creature, values: ActionValues) -> float:
    """To leave a foe on a marked tile, or to get out of a crowd."""
    hero = view.hero
    joined = view.reachable_from(hero.at)
    if not is_movable(view.content, foe) or foe.at not in joined or foe.at in view.marked():
        return 0
    if hero.at in view.marked():
        return 3 * values.incoming
    left = [f for f in view.foes() if manhattan(f.at, hero.at) == 1 < manhattan(f.at, foe.at) - 1]
    return 2 * sum(map(values.damage_per_turn, left)) * (len(left) > 1)


def _keeps_off(view: HeroView, foe: Creature) -> bool:
    shy = "keeps_distance" in view.content.monsters[foe.kind].habits
    return shy and is_movable(view.content, foe) and manhattan(foe.at, view.hero.at) > 2


def total_charges(view: HeroView) -> int:
    wands = (item for item in view.hero.pack if view.content.items[item.id].zap)
    return sum(charges_left(view.content, wand) for wand in wands)


def dig_towards(view: HeroView, goal: Pos) -> Zap | None:
    """A tunnel through seen rock to known ground, if that cuts the walk to the goal by much."""
    for index, item in enumerate(view.hero.pack):
        wand = view.content.items[item.id]
        if any(each.kind == "dig" for each in wand.zap) and charges_left(view.content, item):
            return _best_tunnel(view, index, wand.radius, goal) if wand.shape == "tunnel" else None
    return None


def _best_tunnel(view: HeroView, index: int, length: int, goal: Pos) -> Zap | None:
    grid, here, walkable = view.grid, view.hero.at, view.walkable
    walk = Distances(grid.tile(goal), walkable)
    now, rock = walk.steps_to(grid.tile(here)), inside_outer_wall(grid) - view.air
    for way in DIRECTIONS:
        ahead = [at for n in range(length + 1) if grid.holds(at := step(here, way, n + 1))]
        end = next((at for at in ahead if at in view.air & view.seen), None)
        if end and ahead[0] in rock and not view.shut.overlaps(grid.tiles(ahead)):
            then = walk.steps_to(grid.tile(end))
            if now and then is not None and now - then - length >= _STEPS_WORTH_DIGGING:
                return Zap(index, ahead[0])
    return None
