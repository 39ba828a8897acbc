"""The effects that move things about a map."""

from app.game.core.context import EffectContext, Handler, effect_targets
from app.game.core.damage import hurt
from app.game.core.dice import Dice
from app.game.core.effects import CORE_HANDLERS, damage, strike
from app.game.core.enchanting import gain_enchantments, inscribe
from app.game.core.triggers import fire
from app.game.core.wands import recharge_wands
from app.game.grid.allies import call_ally
from app.game.grid.events import Noted, Shifted
from app.game.grid.falls import can_fall
from app.game.grid.hazards import place
from app.game.grid.knowledge import obstacle_name
from app.game.grid.layout import holds_secret
from app.game.grid.monster_effects import MONSTER_HANDLERS
from app.game.grid.movement_triggers import free_action
from app.game.grid.noticing import SCENT_TURNS, make_noise, reveal
from app.game.grid.reactions.in_play import set_off, set_off_effect
from app.game.grid.reactions.shoves import shove_path
from app.game.grid.sight import disc
from app.game.grid.state import Creature
from app.game.grid.terrain_effects import dig, lay_terrain, unlock
from app.game.grid.world import World
from generation.content.effects import Effect, EffectKind
from generation.content.model import Content
from generation.model.geometry import Pos, manhattan, neighbours
from generation.model.things import Pit

_SLAM = Dice(1, 6)
_TELEPORT_LEAST = 8


def _creatures(effect: Effect, casting: EffectContext) -> list[Creature]:
    return [actor for actor in effect_targets(effect, casting) if isinstance(actor, Creature)]


def _origin(world: World, casting: EffectContext) -> Pos:
    if isinstance(casting.source, Creature):
        return casting.source.at
    return casting.centre or world.hero.at


def _react(world: World, effect: Effect, casting: EffectContext) -> None:
    """Send the effect's element, stimulus or cloud to the tiles that it covers."""
    tiles = casting.tiles or [creature.at for creature in _creatures(effect, casting)]
    set_off_effect(world, effect, world.grid.tiles(tiles), casting.source is world.hero)


def _damage(world: World, effect: Effect, casting: EffectContext) -> None:
    """The damage of terrain and clouds sets nothing off: what they emit is in their tables."""
    damage(world, effect, casting)
    if casting.source or casting.by == "trap":
        _react(world, effect, casting)


def _strike(world: World, effect: Effect, casting: EffectContext) -> None:
    x, y = _origin(world, casting)
    apart = (max(abs(c.at[0] - x), abs(c.at[1] - y)) for c in _creatures(effect, casting))
    strike(world, effect, casting, ranged=any(distance > 1 for distance in apart))
    _react(world, effect, casting)


def _push(world: World, effect: Effect, casting: EffectContext) -> None:
    """Away from the blast, or else from its source. The furthest go first, to make room.

    A monster that the same skill has just killed is thrown too, and so bursts where it lands.
    """
    origin = _origin(world, casting)
    blast = casting.centre if casting.centre and len(casting.tiles) > 1 else None
    slain = [m for m in world.state.monsters if not m.alive and m in casting.targets]
    thrown = _creatures(effect, casting) + slain * (effect.on != "self" and effect.amount > 0)
    for target in sorted(thrown, key=lambda c: -manhattan(origin, c.at)):
        if is_movable(world.content, target) and target is not casting.source:
            away_from = blast if blast and blast != target.at else origin
            _shove(world, target, away_from, effect.amount, casting)


def is_movable(content: Content, creature: Creature) -> bool:
    fixed = not creature.hero and "stationary" in content.monsters[creature.kind].habits
    return not (fixed or creature.has("resolve"))


def _shove(
    world: World, target: Creature, origin: Pos, distance: int, casting: EffectContext
) -> None:
    pulling, terrain = distance < 0, world.terrain
    free = world.open | terrain.gaps if can_fall(world, target) else world.open
    pits = world.grid.tiles(at for at in world.layout.hazards if isinstance(world.thing(at), Pit))
    slippery = terrain.where(lambda kind: kind.slippery and not target.has("flying"))
    stops = pits | terrain.safe.inverse()
    path, obstacle = shove_path(target.at, origin, distance, free - world.occupied, slippery, stops)
    target.windup = None
    was_dead = not target.alive
    if path and was_dead:
        target.at = path[-1]
    elif path:
        world.emit(Shifted(world.who(target), "pulled" if pulling else "pushed"))
        place(world, target, path[-1])
        if casting.source:
            fire(world, "shove", casting.source, target)
    if obstacle and (target.alive or was_dead):
        _slam(world, target, obstacle, casting)


def _slam(world: World, target: Creature, obstacle: Pos, casting: EffectContext) -> None:
    shover, struck, was_alive = casting.source, world.creature(obstacle), target.alive
    if was_alive:
        world.emit(Shifted(world.who(target), "slammed", obstacle_name(world, obstacle)))
    slam = _SLAM.more(world.floor.tier // 2)
    for body in (target, struck):
        if body and body.alive:
            amount = slam.roll(world.rng)
            hurt(world, body, amount, "blunt", casting.cause, by=casting.killer, source=shover)
    set_off(world, ["hit"], world.grid.tile(obstacle))
    if shover and was_alive:
        fire(world, "slam", shover, target)
    if shover and struck and struck is not shover:
        fire(world, "collide", shover, struck)


def landing_place(world: World, leaper: Creature, at: Pos) -> Pos | None:
    """The tile itself if it is free, or else the nearest safe one beside whoever is there."""
    if at in world.open - world.occupied:
        return at
    if manhattan(leaper.at, at) == 1:
        return leaper.at
    free = world.vacant & world.lines_from(leaper.at)
    beside = (tile for tile in neighbours(at) if tile in free)
    return min(beside, key=lambda tile: manhattan(leaper.at, tile), default=None)


def _leap(world: World, effect: Effect, casting: EffectContext) -> None:
    leaper = casting.source
    if isinstance(leaper, Creature) and casting.tiles and not leaper.has("rooted"):
        landing = landing_place(world, leaper, casting.tiles[-1])
        if landing and landing != leaper.at:
            place(world, leaper, landing)


def _teleport(world: World, effect: Effect, casting: EffectContext) -> None:
    """Only to where the victim could walk back from."""
    for target in _creatures(effect, casting):
        reachable = world.reachable_from(target.at) & world.vacant
        if spots := reachable - disc(world.grid, target.at, _TELEPORT_LEAST) or reachable:
            world.emit(Shifted(world.who(target), "teleported"))
            place(world, target, world.rng.choice(list(spots)))
            for monster in world.state.monsters if target.hero else ():
                monster.scent = 0


def can_swap(world: World, user: Creature, target: Creature) -> bool:
    """The hero goes only where they could walk back from, and so is never stranded."""
    if target is user or not is_movable(world.content, target):
        return False
    reachable = world.reachable_from(user.at) & world.safe
    return target.at in reachable and (user.hero or user.at in world.safe)


def trade_places(world: World, first: Creature, second: Creature, careful: bool = False) -> None:
    here, there = first.at, second.at
    second.at, second.windup = here, None
    place(world, first, there, careful=careful)
    if second.alive and second.at == here:
        place(world, second, here, careful=careful)


def _swap(world: World, effect: Effect, casting: EffectContext) -> None:
    user = casting.source
    for target in _creatures(effect, casting)[:1]:
        if isinstance(user, Creature) and user.alive and can_swap(world, user, target):
            world.emit(Shifted(world.who(user if target.hero else target), "swapped"))
            target.aware = True
            trade_places(world, user, target)


def free_tiles_near(world: World, at: Pos, count: int) -> list[Pos]:
    found: list[Pos] = []
    vacant = world.vacant
    for wave in world.grid.tile(at).waves(world.safe):
        found += wave & vacant
        if len(found) >= count:
            break
    return found[:count]


def _summon(world: World, effect: Effect, casting: EffectContext) -> None:
    assert effect.monster
    for at in free_tiles_near(world, _origin(world, casting), effect.amount):
        monster = world.spawn(effect.monster, at, "wander")
        monster.aware = monster.summoned = True
        monster.goal, monster.scent, monster.energy = world.hero.at, SCENT_TURNS, -100
        world.emit(Shifted(world.who(monster), "summoned"))


def _ally(world: World, effect: Effect, casting: EffectContext) -> None:
    """On the one tile that was aimed at, or else beside the source."""
    assert effect.monster
    aimed = len(casting.tiles) == 1 and effect.on != "self"
    near = casting.tiles[0] if aimed else _origin(world, casting)
    for at in free_tiles_near(world, near, effect.amount):
        call_ally(world, effect.monster, at, effect.turns + 1)


def _recharge(world: World, effect: Effect, casting: EffectContext) -> None:
    """Wands gain `turns` of charging."""
    for target in effect_targets(effect, casting):
        recharge_wands(world, target, effect.turns)


def _enchant(world: World, effect: Effect, casting: EffectContext) -> None:
    """The hero picks the item, unless the effect names one by its `stat` or takes away."""
    if effect.stat or effect.amount < 1:
        CORE_HANDLERS["enchant"](world, effect, casting)
    elif world.hero in effect_targets(effect, casting):
        gain_enchantments(world, world.hero, effect.amount)


def _inscribe(world: World, effect: Effect, casting: EffectContext) -> None:
    if world.hero in effect_targets(effect, casting):
        inscribe(world, world.hero, world.game, curse=effect.kind == "curse")


def _alarm(world: World, effect: Effect, casting: EffectContext) -> None:
    world.emit(Noted("alarm"))
    make_noise(world, _origin(world, casting), effect.amount)


def _map(world: World, effect: Effect, casting: EffectContext) -> None:
    for fixture in world.state.fixtures.values():
        if holds_secret(fixture):
            reveal(world, fixture)
    world.memory.remember(world.terrain.airy.grown())
    world.emit(Noted("mapped"))


GRID_HANDLERS: dict[EffectKind, Handler] = {
    **CORE_HANDLERS,
    **MONSTER_HANDLERS,
    "damage": _damage,
    "strike": _strike,
    "push": _push,
    "swap": _swap,
    "dig": dig,
    "terrain": lay_terrain,
    "unlock": unlock,
    "ally": _ally,
    "enchant": _enchant,
    "rune": _inscribe,
    "curse": _inscribe,
    "recharge": _recharge,
    "leap": _leap,
    "free_action": free_action,
    "teleport": _teleport,
    "summon": _summon,
    "cloud": _react,
    "stimulus": _react,
    "alarm": _alarm,
    "map": _map,
}
