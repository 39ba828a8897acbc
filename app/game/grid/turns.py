"""The turn order: the hero acts, and then monsters do until the hero is ready again."""

from app.game.core import inventory
from app.game.core.commands import Drop, Enchant, Equip, Refusal, Unequip, Use
from app.game.core.conditions import end_turn
from app.game.core.enchanting import place_enchantment
from app.game.core.events import Refused
from app.game.core.growth import enter_due_phase
from app.game.core.triggers import fire
from app.game.core.wands import recharge_wands
from app.game.grid import casting, fixtures, walking
from app.game.grid import commands as c
from app.game.grid.allies import fade_allies
from app.game.grid.deaths import remove_dead_monsters
from app.game.grid.events import Noted
from app.game.grid.hazards import apply_tile_effects, remember_clouds
from app.game.grid.mechanisms import work_hidden_switches
from app.game.grid.momentum import count_wait, drain_momentum
from app.game.grid.monster_turns import in_wander_range, take_turn
from app.game.grid.movement_triggers import fire_movement_triggers
from app.game.grid.noticing import SCENT_TURNS, notice_nearby, search
from app.game.grid.prizes import take_prize
from app.game.grid.reactions.in_play import pass_turn
from app.game.grid.sight import disc
from app.game.grid.state import TURN, Creature
from app.game.grid.terrain_effects import age_temporary_terrain
from app.game.grid.traders import trade_with
from app.game.grid.triggers import track_fight
from app.game.grid.world import World
from app.game.grid.zapping import zap
from generation.model.geometry import Pos
from generation.model.tiles import TileSet

_TAKE_NO_TIME = (Drop, Enchant, c.PickUp, c.TakePrize, c.Buy, c.BuyService, c.Sell)
_SLOWEST = 25
_MOST_HELPLESS_TURNS = 100
"""Then even a helpless hero acts, so that no content can keep the player waiting for ever."""
_WANDERER_DISTANCE = 6


def play(world: World, command: c.GridCommand) -> int:
    """Carry out a command and let the monsters act. Returns the ticks that passed."""
    act(world, command)
    return catch_up(world)


def catch_up(world: World) -> int:
    ticks = 0
    while _is_hero_in_play(world) and not is_ready(world.hero):
        tick(world)
        ticks += 1
    return ticks


def _is_hero_in_play(world: World) -> bool:
    return world.hero.hp > 0 and not world.hero_is_falling


def is_ready(hero: Creature) -> bool:
    can_act = not hero.has("helpless") or hero.helpless_turns >= _MOST_HELPLESS_TURNS
    return hero.energy >= TURN and can_act


def act(world: World, command: c.GridCommand) -> None:
    """The hero's part alone. It spends energy, and `tick` gives it back."""
    before = world.hero.at
    try:
        turns = _carry_out(world, command)
    except Refusal as refusal:
        world.emit(Refused(str(refusal)))
        return
    if turns:
        world.hero.helpless_turns = 0
    _resolve_aftermath(world, before)
    for _ in range(turns):
        if _is_hero_in_play(world):
            end_hero_turn(world)
    if turns and is_ready(world.hero) and not world.hero.had_free_action:
        _land_due_attacks(world)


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
            fire(world, "wait", world.hero)
            _count_idle_turn(world)
        case c.Search():
            search(world)
            _count_idle_turn(world)
        case c.Cast(skill, at):
            casting.cast(world, skill, at)
        case c.Fire(at):
            casting.shoot(world, at)
        case _:
            return _handle_item(world, command)
    return 1


def _handle_item(world: World, command: c.GridCommand) -> int:
    match command:
        case Use(index):
            casting.use_item(world, index)
        case c.Throw(index, at):
            casting.throw(world, index, at)
        case c.Zap(index, at):
            zap(world, index, at)
        case Enchant(place):
            place_enchantment(world, world.hero, place)
        case c.TakePrize(at):
            take_prize(world, at)
        case Equip(index):
            inventory.equip(world, world.hero, index)
        case Unequip(slot):
            inventory.unequip(world, world.hero, slot)
        case Drop(index):
            walking.drop(world, index)
        case c.PickUp():
            walking.pick_up(world)
        case c.Buy() | c.BuyService() | c.Sell():
            trade_with(world, command)
    return not isinstance(command, _TAKE_NO_TIME)


def _count_idle_turn(world: World) -> None:
    """Time spent standing about adds up, and draws a wanderer."""
    state, grid, hero = world.state, world.grid, world.hero
    count_wait(world)
    state.idle_turns += 1
    if state.idle_turns < world.content.tuning.wanderer_turns:
        return
    state.idle_turns = 0
    reachable = world.reachable_from(hero.at)
    spots = reachable & world.vacant - world.visible - disc(grid, hero.at, _WANDERER_DISTANCE)
    if spots and (kinds := world.wanderers()):
        kind = world.rng.weighted(kinds, (kind.weight for kind in kinds))
        monster = world.spawn(kind.id, world.rng.choice(list(spots)), "wander")
        # Like the summoned it is worth nothing, so that waiting for wanderers does not pay.
        monster.aware = monster.summoned = True
        monster.goal, monster.scent = hero.at, 4 * SCENT_TURNS
        world.emit(Noted("wanderer"))


def end_hero_turn(world: World) -> None:
    """Spend one turn of the hero's energy, and let terrain, clouds and conditions act."""
    hero = world.hero
    hero.energy -= TURN
    before, logged = hero.at, len(world.events)
    apply_tile_effects(world, hero)
    if len(world.events) > logged:
        _resolve_aftermath(world, before)
    before, logged = hero.at, len(world.events)
    end_turn(world, hero, recovering=True)
    track_fight(world, hero)
    if hero.moments and len(world.events) > logged:
        _resolve_aftermath(world, before)
    recharge_wands(world, hero, 1 + hero.momentum)
    drain_momentum(world)
    fade_allies(world)
    if world.state.temporary_terrain:
        age_temporary_terrain(world)
    for monster in world.state.monsters:
        if monster.windup:
            monster.windup.turns -= 1
    world.look()
    remember_clouds(world)


def tick(world: World) -> None:
    """One tick of the floor that the hero is on."""
    hero = world.hero
    if hero.energy >= TURN and not is_ready(hero):
        hero.helpless_turns += 1
        end_hero_turn(world)
    hero.had_free_action = False
    _let_monsters_act(world)
    _land_due_attacks(world)
    if world.state.clouds and _is_hero_in_play(world):
        before = hero.at
        pass_turn(world)
        _resolve_aftermath(world, before)
    if hero.energy < TURN:
        hero.energy += max(_SLOWEST, TURN + hero.stat("speed"))
    world.look()


def _let_monsters_act(world: World) -> None:
    exposed, in_play = _exposed(world), _is_hero_in_play(world)
    for monster in list(world.state.monsters):
        monster.had_free_action = False
        monster.energy += max(_SLOWEST, TURN + monster.bonuses.get("speed", 0))
        while in_play and monster.energy >= TURN and _is_present(world, monster):
            monster.energy -= TURN
            if _is_active(world, monster) or monster.at in exposed:
                _monster_turn(world, monster)
                exposed, in_play = _exposed(world), _is_hero_in_play(world)


def _land_due_attacks(world: World) -> None:
    """A mark counts the hero's turns, so a monster that is slower borrows its next one."""
    for monster in [m for m in world.state.monsters if m.windup and m.windup.turns <= 0]:
        if monster.windup and _is_present(world, monster) and _is_hero_in_play(world):
            monster.energy -= TURN
            _monster_turn(world, monster)


def _exposed(world: World) -> TileSet:
    """Where even a monster at rest may notice the hero or come to harm. Elsewhere it is skipped."""
    exposed = world.lines_from(world.hero.at) | world.terrain.harmful
    if clouds := world.state.clouds:
        exposed |= world.grid.tiles(cloud.at for cloud in clouds.values() if not cloud.dormant)
    return exposed


def _is_present(world: World, monster: Creature) -> bool:
    return monster.hp > 0 and monster not in world.state.fallen_monsters


def _is_active(world: World, monster: Creature) -> bool:
    """On a large floor, wanderers far from the hero stand still, so that they delay no key."""
    wanders = monster.stance == "wander" and in_wander_range(monster.at, world.hero.at)
    busy = monster.aware or wanders or monster.windup or monster.loud_turns
    return bool(busy or monster.statuses or monster.cooldowns or "regeneration" in monster.bonuses)


def _monster_turn(world: World, monster: Creature) -> None:
    before, logged = world.hero.at, len(world.events)
    track_fight(world, monster)
    was_at, due = monster.at, None if monster.has("helpless") else monster.windup
    if monster.alive:
        take_turn(world, monster)
    if world.hero.moments and world.hero.at == before and (due or monster.at != was_at):
        fire_movement_triggers(world, monster, was_at, due)
    if monster not in world.state.fallen_monsters:
        apply_tile_effects(world, monster)
    if monster not in world.state.fallen_monsters and (
        monster.statuses
        or monster.cooldowns
        or monster.moments
        or "regeneration" in monster.bonuses
    ):
        end_turn(world, monster)
    if len(world.events) > logged:
        _resolve_aftermath(world, before)


def _resolve_aftermath(world: World, hero_was_at: Pos) -> None:
    """After an action: deaths, boss phases, and whatever is on the hero's new tile."""
    remove_dead_monsters(world)
    for monster in list(world.state.monsters):
        while monster.aware and monster.alive and (phase := enter_due_phase(world, monster)):
            if phase.opening:
                casting.use_at_once(world, monster, phase.opening)
    world.look()
    if world.hero.at != hero_was_at and _is_hero_in_play(world):
        walking.arrive(world)
        notice_nearby(world)
    if _is_hero_in_play(world):
        before = world.hero.at
        switched = world.floor.wiring and work_hidden_switches(world)
        # A phase's opening, or a trap on the new tile, may have killed more.
        if switched or any(not monster.alive for monster in world.state.monsters):
            _resolve_aftermath(world, before)
