"""Takes dead monsters off the floor, and pays out their drops, gold and experience."""

from app.game.core.actor import Item
from app.game.core.deaths import resolve_deaths
from app.game.core.growth import gain_xp, xp_for_killing
from app.game.core.inventory import take_gold
from app.game.grid.casting import use_at_once
from app.game.grid.events import Slain
from app.game.grid.falls import nearest_footing
from app.game.grid.momentum import count_kill, xp_bonus
from app.game.grid.state import Creature
from app.game.grid.world import World


def remove_dead_monsters(world: World) -> None:
    resolve_deaths(
        find_dead=lambda: _find_dead(world),
        remove=lambda monster: _remove_dead(world, monster),
        on_death=lambda monster: _use_death_skill(world, monster),
    )


def _find_dead(world: World) -> list[Creature]:
    """One that is struck dead as it falls down a chasm dies on this floor."""
    state = world.state
    if state.fallen_monsters:
        state.monsters += [monster for monster in state.fallen_monsters if monster.hp <= 0]
        state.fallen_monsters = [monster for monster in state.fallen_monsters if monster.hp > 0]
    return [monster for monster in state.monsters if monster.hp <= 0]


def _remove_dead(world: World, monster: Creature) -> None:
    world.state.monsters.remove(monster)
    if monster.summoned and monster.on_hero_side:
        return
    drops, is_boss = _drops(world, monster), world.monster_def(monster).boss
    world.emit(Slain(monster.kind, monster.at, is_boss, tuple(item.id for item in drops)))
    on_land = monster.at in world.safe
    for item in drops:
        world.put_down(monster.at if on_land else nearest_footing(world, monster.at), item)
    if monster.gold:
        take_gold(world, world.hero, monster.gold)
    if not monster.summoned and world.hero.alive:
        count_kill(world)
        gain_xp(world, world.hero, xp_for_killing(monster) * (100 + xp_bonus(world)) // 100)


def _drops(world: World, monster: Creature) -> list[Item]:
    if monster.drops is not None:
        return list(map(Item, monster.drops))
    if monster.summoned:
        return []
    return [*map(Item, world.monster_def(monster).always_drops), *world.drops(monster)]


def _use_death_skill(world: World, monster: Creature) -> None:
    if skill := world.monster_def(monster).on_death:
        use_at_once(world, monster, skill)
