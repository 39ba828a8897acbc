"""The hero's step, which may attack, use what is in the way, or pick something up."""

from app.game.core.combat import attack_stats
from app.game.core.commands import Refusal
from app.game.core.describe import is_outclassed
from app.game.core.events import ItemHandled
from app.game.core.inventory import item_name, remove_one, take
from app.game.core.triggers import fire
from app.game.grid.blows import deal_blow, require_footing
from app.game.grid.effects import trade_places
from app.game.grid.events import HarmfulTerrainMet, KeyTaken, Noted, Read
from app.game.grid.fixtures import faced, interact
from app.game.grid.hazards import cloud_harms, place
from app.game.grid.layout import is_hazard
from app.game.grid.mechanisms import work_switch
from app.game.grid.noticing import rouse
from app.game.grid.prizes import offer_prizes
from app.game.grid.props import BUMP
from app.game.grid.state import Creature, tile_key
from app.game.grid.terrain import harms, is_floundering, step_cost
from app.game.grid.world import World
from generation.model.geometry import DIRECTIONS, Direction, Pos, step, within
from generation.model.things import Collapsing, Decor, Key, Plate

_CROWDED = 0.7


def face(world: World, direction: Direction) -> None:
    if direction not in DIRECTIONS:
        raise Refusal("You can go only north, east, south or west.")
    world.hero.facing = direction


def move(world: World, direction: Direction, sure: bool) -> int:
    """Returns the turns that it took."""
    hero = world.hero
    face(world, direction)
    if foes := _foes_hit(world):
        require_footing(world)
        for foe in foes:
            if hero.alive and foe.alive:
                deal_blow(world, hero, foe)
        return 1
    ahead = step(hero.at, direction)
    if ahead in world.terrain.gaps and not world.has_floor_below:
        raise Refusal("There is no bottom to that. You keep back from the edge.")
    if ahead not in world.open | world.terrain.gaps:
        return faced(world) is not None and interact(world, BUMP if ahead in world.props else None)
    if (other := world.creature(ahead)) and not other.on_hero_side:
        rouse(world, other, hero.at)
        return 1
    if hero.has("rooted"):
        world.emit(Noted("struggled"))
        return 1
    terrain = world.terrain.at(ahead)
    if not sure and _leads_into_harm(world, ahead):
        world.emit(HarmfulTerrainMet(ahead, direction))
        return 0
    if hero.has("confused") and world.rng.chance(0.5):
        return _stumble(world)
    fixture = world.fixture(ahead)
    known = fixture.known if fixture and not fixture.spent else None
    careful = is_hazard(known) and not isinstance(known, Collapsing) and not hero.has("flying")
    if careful:
        world.emit(Noted("edged"))
    if other:
        trade_places(world, hero, other, careful)
    else:
        place(world, hero, ahead, careful=careful)
    fire(world, "step", hero)
    return step_cost(terrain, hero) + careful


def _leads_into_harm(world: World, ahead: Pos) -> bool:
    """One who is in a harm already is not asked at each step through it."""
    hero, terrain = world.hero, world.terrain.at(ahead)
    harmful = harms(terrain, hero) or (terrain.falls and not hero.has("flying"))
    if harmful and terrain is not world.terrain.at(hero.at):
        return True
    here, there = (world.state.clouds.get(tile_key(at)) for at in (hero.at, ahead))
    return bool(there and cloud_harms(world, there, hero) and not (here and here.id == there.id))


def _foes_hit(world: World) -> list[Creature]:
    hero = world.hero
    near = (m for m in world.state.monsters if within(hero.at, m.at, 2))
    if not (foes := [m for m in near if world.perceives(m) and not m.on_hero_side]):
        return []
    ahead, pattern = step(hero.at, hero.facing), attack_stats(world.content, hero).pattern
    struck = [foe for foe in foes if foe.at == ahead]
    if pattern == "sweep" and struck:
        struck += [foe for foe in foes if foe.at != ahead and within(hero.at, foe.at, 1)]
    elif pattern == "thrust" and ahead in world.open:
        if is_floundering(world.terrain.at(hero.at), hero):
            return struck  # A swimmer cannot thrust, and must still be free to swim that way.
        struck += [foe for foe in foes if foe.at == step(hero.at, hero.facing, 2)]
    return struck


def _stumble(world: World) -> int:
    """Never into harm: confusion wastes turns, but does not kill outright."""
    world.emit(Noted("stumbled"))
    at = step(world.hero.at, world.rng.choice(DIRECTIONS))
    if at in world.safe - world.occupied:
        place(world, world.hero, at)
        return step_cost(world.terrain.at(at), world.hero)
    return 1


def arrive(world: World) -> None:
    """Pick up or set off what is on the hero's new tile, however they got there."""
    at = world.hero.at
    if fixture := world.fixture(at):
        match fixture.thing:
            case Key(lock=lock):
                world.state.keys.append(lock)
                del world.state.fixtures[tile_key(at)]
                world.fixture_changed(at)
                world.emit(KeyTaken(lock))
            case Plate(wire=str()) if not fixture.spent:
                work_switch(world, fixture)
            case Decor(text=str(text)):
                world.emit(Read(text))
    if (pile := world.state.piles.get(tile_key(at))) and not pile.left:
        pick_up(world, choosy=len(world.hero.pack) >= _CROWDED * world.content.tuning.pack_size)


def pick_up(world: World, *, choosy: bool = False) -> None:
    """With `choosy`, gear that is worse than what is worn is left lying."""
    key = tile_key(world.hero.at)
    if (pile := world.state.piles.get(key)) is None:
        raise Refusal("There is nothing here to pick up.")
    if offer_prizes(world):
        return
    hero, lying = world.hero, pile.items
    pile.items, pile.left = [], True
    for item in lying:
        if choosy and is_outclassed(world, hero, item):
            world.emit(ItemHandled("pass over", item_name(world.content, hero, item)))
        elif take(world, hero, item):
            continue
        pile.items.append(item)
    if not pile.items:
        del world.state.piles[key]


def drop(world: World, index: int) -> None:
    item = remove_one(world.hero, index)
    world.put_down(world.hero.at, item, left=True)
    world.emit(ItemHandled("drop", item_name(world.content, world.hero, item)))
