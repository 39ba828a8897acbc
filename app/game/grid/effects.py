"""The effects that move things about a map."""

from app.game.core.context import EffectContext, Handler, effect_targets
from app.game.core.damage import hurt
from app.game.core.dice import Dice
from app.game.core.effects import CORE_HANDLERS, strike
from app.game.grid.events import Noted, Shifted
from app.game.grid.hazards import place
from app.game.grid.layout import holds_secret
from app.game.grid.noticing import SCENT_TURNS, make_noise, reveal
from app.game.grid.sight import disc
from app.game.grid.state import Cloud, Creature, tile_key
from app.game.grid.world import World
from generation.content.effects import Effect, EffectKind
from generation.model.geometry import Pos, heading, manhattan, neighbours, step
from generation.model.things import Pit

_SLAM = Dice(1, 6)
_TELEPORT_LEAST = 8


def _creatures(effect: Effect, casting: EffectContext) -> list[Creature]:
    return [actor for actor in effect_targets(effect, casting) if isinstance(actor, Creature)]


def _origin(world: World, casting: EffectContext) -> Pos:
    if isinstance(casting.source, Creature):
        return casting.source.at
    return casting.centre or world.hero.at


def _strike(world: World, effect: Effect, casting: EffectContext) -> None:
    x, y = _origin(world, casting)
    apart = (max(abs(c.at[0] - x), abs(c.at[1] - y)) for c in _creatures(effect, casting))
    strike(world, effect, casting, ranged=any(distance > 1 for distance in apart))


def _push(world: World, effect: Effect, casting: EffectContext) -> None:
    """Away from the blast, or else from its source. The furthest go first, to make room."""
    origin = _origin(world, casting)
    blast = casting.centre if casting.centre and len(casting.tiles) > 1 else None
    for target in sorted(_creatures(effect, casting), key=lambda c: -manhattan(origin, c.at)):
        fixed = not target.hero and "stationary" in world.monster_def(target).habits
        if not (fixed or target is casting.source or target.has("resolve")):
            away_from = blast if blast and blast != target.at else origin
            _shove(world, target, away_from, effect.amount, casting.cause)


def _shove(world: World, target: Creature, origin: Pos, distance: int, cause: str) -> None:
    pulling, at = distance < 0, target.at
    obstacle: Pos | None = None
    for _ in range(abs(distance)):
        ahead = step(at, heading(at, origin) if pulling else heading(origin, target.at))
        if ahead not in world.open - world.occupied:
            obstacle = ahead
            break
        at = ahead
        if isinstance(world.thing(at), Pit) or at not in world.terrain.safe:
            break
    target.windup = None
    if at != target.at:
        world.emit(Shifted(world.who(target), "pulled" if pulling else "pushed"))
        place(world, target, at)
    if obstacle and not pulling and target.alive:
        world.emit(Shifted(world.who(target), "slammed"))
        for body in filter(None, (target, world.creature(obstacle))):
            hurt(world, body, _SLAM.more(world.floor.tier // 2).roll(world.rng), "blunt", cause)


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
    if isinstance(leaper, Creature) and casting.tiles:
        landing = landing_place(world, leaper, casting.tiles[-1])
        if landing and landing != leaper.at:
            place(world, leaper, landing)


def _teleport(world: World, effect: Effect, casting: EffectContext) -> None:
    """Only to where the victim could walk back from."""
    grid, walkable = world.grid, world.safe | world.layout.doors
    for target in _creatures(effect, casting):
        reachable = grid.tile(target.at).flood(walkable) & world.vacant
        if spots := reachable - disc(grid, target.at, _TELEPORT_LEAST) or reachable:
            world.emit(Shifted(world.who(target), "teleported"))
            place(world, target, world.rng.choice(list(spots)))
            for monster in world.state.monsters if target.hero else ():
                monster.scent = 0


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


def _cloud(world: World, effect: Effect, casting: EffectContext) -> None:
    assert effect.cloud
    from_hero = casting.source is world.hero
    for at in casting.tiles or [creature.at for creature in _creatures(effect, casting)]:
        world.state.clouds[tile_key(at)] = Cloud(at, effect.cloud, effect.turns, from_hero)
        world.touch(at)


def _alarm(world: World, effect: Effect, casting: EffectContext) -> None:
    world.emit(Noted("alarm"))
    make_noise(world, _origin(world, casting), effect.amount)


def _map(world: World, effect: Effect, casting: EffectContext) -> None:
    for fixture in world.state.fixtures.values():
        if holds_secret(fixture):
            reveal(world, fixture)
    world.remember(world.terrain.passable.grown())
    world.emit(Noted("mapped"))


GRID_HANDLERS: dict[EffectKind, Handler] = {
    **CORE_HANDLERS,
    "strike": _strike,
    "push": _push,
    "leap": _leap,
    "teleport": _teleport,
    "summon": _summon,
    "cloud": _cloud,
    "alarm": _alarm,
    "map": _map,
}
