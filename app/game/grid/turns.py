"""The clock: the hero acts, and then the floor does until the hero is ready again."""

from app.game.core import inventory
from app.game.core.commands import Drop, Equip, Refusal, Unequip, Use
from app.game.core.conditions import end_turn
from app.game.core.events import Refused
from app.game.core.growth import enter_due_phase, gain_xp, xp_for_killing
from app.game.core.inventory import take_gold
from app.game.grid import casting, fixtures, walking
from app.game.grid import commands as c
from app.game.grid.events import Noted, Slain
from app.game.grid.hazards import age_clouds, suffer_surroundings
from app.game.grid.minds import take_turn
from app.game.grid.noticing import SCENT_TURNS, glance_about, search
from app.game.grid.sight import disc
from app.game.grid.state import TURN, Creature
from app.game.grid.world import World
from generation.model.tiles import TileSet

_SLOWEST = 25
_WANDERER_DISTANCE = 6


def play(world: World, command: c.GridCommand) -> int:
    """Carry out a command and let the floor answer. Returns the ticks that passed."""
    act(world, command)
    return catch_up(world)


def catch_up(world: World) -> int:
    ticks = 0
    while world.hero.alive and not is_ready(world.hero):
        tick(world)
        ticks += 1
    return ticks


def is_ready(hero: Creature) -> bool:
    return hero.energy >= TURN and not hero.has("helpless")


def act(world: World, command: c.GridCommand) -> None:
    """The hero's part alone. It spends energy, and `tick` gives it back."""
    before = world.hero.at
    try:
        turns = _carry_out(world, command)
    except Refusal as refusal:
        world.emit(Refused(str(refusal)))
        return
    _settle(world, before)
    if turns:
        world.hero.energy -= TURN * (turns - 1)
        _end_hero_turn(world)


def _carry_out(world: World, command: c.GridCommand) -> int:
    match command:
        case c.Move(direction, sure):
            return walking.move(world, direction, sure)
        case c.Turn(direction):
            walking.face(world, direction)
            return 0
        case c.Interact(choice):
            return fixtures.interact(world, choice)
        case c.Wait():
            _linger(world)
        case c.Search():
            search(world)
            _linger(world)
        case c.Cast(skill, at):
            casting.cast(world, skill, at)
        case c.Fire(at):
            casting.fire(world, at)
        case _:
            return _handle_item(world, command)
    return 1


def _handle_item(world: World, command: c.GridCommand) -> int:
    match command:
        case Use(index):
            casting.use_item(world, index)
        case c.Throw(index, at):
            casting.throw(world, index, at)
        case Equip(index):
            inventory.equip(world, world.hero, index)
        case Unequip(slot):
            inventory.unequip(world, world.hero, slot)
        case Drop(index):
            walking.drop(world, index)
        case c.PickUp():
            walking.pick_up(world)
        case c.Buy(index):
            fixtures.buy(world, index)
        case c.Sell(index):
            fixtures.sell(world, index)
    return not isinstance(command, Drop | c.PickUp | c.Buy | c.Sell)


def _linger(world: World) -> None:
    """Time spent standing about adds up, and draws a wanderer."""
    state, grid, hero = world.state, world.grid, world.hero
    state.din += 1
    if state.din < world.content.tuning.wanderer_turns:
        return
    state.din = 0
    reachable = grid.tile(hero.at).flood(world.safe | world.layout.doors)
    spots = reachable & world.vacant - world.visible - disc(grid, hero.at, _WANDERER_DISTANCE)
    if spots and (kinds := world.wanderers()):
        kind = world.rng.weighted(kinds, (kind.weight for kind in kinds))
        monster = world.spawn(kind.id, world.rng.choice(list(spots)), "wander")
        # Like the summoned it is worth nothing, so that waiting for wanderers does not pay.
        monster.aware = monster.summoned = True
        monster.goal, monster.scent = hero.at, 4 * SCENT_TURNS
        world.emit(Noted("wanderer"))


def _end_hero_turn(world: World) -> None:
    hero = world.hero
    hero.energy -= TURN
    suffer_surroundings(world, hero)
    end_turn(world, hero, recovering=True)
    for monster in world.state.monsters:
        if monster.windup:
            monster.windup.turns -= 1
    world.look()


def tick(world: World) -> None:
    """One tick of the floor that the hero is on."""
    hero = world.hero
    if hero.energy >= TURN and hero.has("helpless"):
        _end_hero_turn(world)
    exposed = _exposed(world)
    for monster in list(world.state.monsters):
        monster.energy += max(_SLOWEST, TURN + monster.bonuses.get("speed", 0))
        while monster.energy >= TURN and monster.hp > 0 and hero.hp > 0:
            monster.energy -= TURN
            if _stirs(monster) or monster.at in exposed:
                _monster_turn(world, monster)
                exposed = _exposed(world)
    if world.state.clouds:
        age_clouds(world)
    if hero.energy < TURN:
        hero.energy += max(_SLOWEST, TURN + hero.stat("speed"))
    world.look()


def _exposed(world: World) -> TileSet:
    """Where even a monster at rest may notice the hero or come to harm. Elsewhere it is skipped."""
    if world.state.clouds:
        return world.grid.everything
    return world.lines_from(world.hero.at) | world.terrain.harmful


def _stirs(monster: Creature) -> bool:
    busy = monster.aware or monster.stance == "wander" or monster.windup
    return bool(busy or monster.statuses or monster.cooldowns or "regeneration" in monster.bonuses)


def _monster_turn(world: World, monster: Creature) -> None:
    before, told = world.hero.at, len(world.events)
    take_turn(world, monster)
    suffer_surroundings(world, monster)
    if monster.statuses or monster.cooldowns or "regeneration" in monster.bonuses:
        end_turn(world, monster)
    if len(world.events) > told:
        _settle(world, before)


def _settle(world: World, hero_was_at: tuple[int, int]) -> None:
    """Deal with what an action left behind. One death may cause another."""
    while dead := [monster for monster in world.state.monsters if monster.hp <= 0]:
        for monster in dead:
            _bury(world, monster)
    for monster in list(world.state.monsters):
        while monster.aware and monster.alive and (phase := enter_due_phase(world, monster)):
            if phase.opening:
                casting.trigger(world, monster, phase.opening)
    world.look()
    if world.hero.at != hero_was_at and world.hero.alive:
        walking.arrive(world)
        glance_about(world)


def _bury(world: World, monster: Creature) -> None:
    world.state.monsters.remove(monster)
    nature = world.nature(monster)
    drops = [] if monster.summoned else world.drops(monster)
    world.emit(Slain(monster.kind, monster.at, nature.boss, tuple(item.id for item in drops)))
    on_land = monster.at in world.terrain.safe
    for item in drops:
        world.put_down(monster.at if on_land else world.hero.at, item)
    if monster.gold:
        take_gold(world, world.hero, monster.gold)
    if not monster.summoned and world.hero.alive:
        gain_xp(world, world.hero, xp_for_killing(monster))
    if nature.on_death:
        casting.trigger(world, monster, nature.on_death)
