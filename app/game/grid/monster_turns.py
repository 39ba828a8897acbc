"""What a monster does with its turn."""

from msgspec.structs import replace

from app.game.core.conditions import is_immune
from app.game.core.damage import heal, resistance
from app.game.core.skills import active_skills
from app.game.grid.allies import nearest_rival
from app.game.grid.blows import deal_blow
from app.game.grid.casting import land_skill, use_skill
from app.game.grid.events import DoorMoved
from app.game.grid.hazards import cloud_harms, place
from app.game.grid.lairs import MENDS_PERCENT, is_waiting, lair_of
from app.game.grid.monster_groups import shielding_position
from app.game.grid.monster_skills import choose_skill
from app.game.grid.noticing import SCENT_TURNS, chance_to_notice, rouse, sees_hero
from app.game.grid.routes import step_towards
from app.game.grid.state import TURN, Cloud, Creature, tile_key
from app.game.grid.terrain import is_floundering, step_cost
from app.game.grid.world import World
from generation.content.effects import Effect
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos, heading, manhattan, neighbours, within
from generation.model.things import Door, Pit
from generation.model.tiles import TileSet

_FLEES_BELOW = 0.34
_AMBUSH_RANGE = 2
_RETREAT_TURNS = 4
_SHOOTING_DISTANCE = 3
_STRAYS = 0.4
_BACKS_OFF = 0.5
_WANDER_RANGE = 28
"""Across and down. It takes in all of a Crawl floor."""


def in_wander_range(a: Pos, b: Pos) -> bool:
    return abs(a[0] - b[0]) <= _WANDER_RANGE and abs(a[1] - b[1]) <= _WANDER_RANGE


def is_fleeing(world: World, monster: Creature) -> bool:
    broken = "flees" in world.monster_def(monster).habits and monster.health < _FLEES_BELOW
    return broken or monster.retreat > 0 or monster.has("afraid")


def take_turn(world: World, monster: Creature) -> None:
    if monster.has("helpless"):
        monster.windup = None
    elif monster.has("allied"):
        _help_hero(world, monster)
    elif windup := monster.windup:
        if windup.turns <= 0:
            monster.windup = None
            land_skill(
                world, monster, world.content.skills[windup.skill], windup.centre, windup.tiles
            )
    elif _gets_clear(world, monster):
        return
    elif is_waiting(world, monster):
        _keep_lair(world, monster)
    elif monster.aware:
        _hunt(world, monster)
    else:
        _idle(world, monster)


def _gets_clear(world: World, monster: Creature) -> bool:
    """Make for safe ground. One that is out of its depth can do nothing else."""
    floundering = is_floundering(world.terrain.at(monster.at), monster)
    if not floundering:
        if not (world.state.clouds and monster.aware) or manhattan(monster.at, world.hero.at) == 1:
            return False
        if not _fears_tile(world, monster, monster.at):
            return False
    walkable = _walkable(world, monster) - world.occupied
    goals = walkable - _clouds_to_avoid(world, monster)
    way = walkable | (world.terrain.deep - world.occupied) if floundering else walkable
    ahead = step_towards(monster.at, goals, way, {}) if walkable else None
    if ahead:
        _step(world, monster, ahead)
    return floundering or ahead is not None


def _help_hero(world: World, ally: Creature) -> None:
    """It fights hand to hand, and between fights it keeps near the hero."""
    ally.windup = None
    if _gets_clear(world, ally):
        return
    rival = nearest_rival(world, ally)
    if not (rival and _engage(world, ally, rival)) and manhattan(ally.at, world.hero.at) > 2:
        _approach(world, ally, world.hero.at)


def _turns_on_ally(world: World, monster: Creature) -> bool:
    """An ally of the hero draws every foe to which it is at least as near."""
    if (ally := nearest_rival(world, monster)) is None:
        return False
    nearer = manhattan(monster.at, ally.at) <= manhattan(monster.at, world.hero.at)
    return (nearer or not sees_hero(world, monster)) and _engage(world, monster, ally)


def _engage(world: World, monster: Creature, rival: Creature) -> bool:
    if manhattan(monster.at, rival.at) > 1:
        return _approach(world, monster, rival.at)
    monster.facing = heading(monster.at, rival.at)
    deal_blow(world, monster, rival)
    return True


def _keep_lair(world: World, monster: Creature) -> None:
    """Go home, mend there, and then stand guard again."""
    if monster.home and monster.at != monster.home and _approach(world, monster, monster.home):
        return
    heal(world, monster, max(1, monster.max_hp * MENDS_PERCENT // 100))
    if monster.hp == monster.max_hp:
        monster.aware, monster.stance, monster.goal, monster.scent = False, "guard", None, 0


def _idle(world: World, monster: Creature) -> None:
    """Noticing the hero takes a monster's turn, unless it was lying in wait."""
    hero = world.hero
    if sees_hero(world, monster):
        if monster.stance == "lurk":
            if manhattan(monster.at, hero.at) <= _AMBUSH_RANGE:
                rouse(world, monster, hero.at)
                _hunt(world, monster)
            return
        if world.monster_def(monster).boss or world.rng.chance(chance_to_notice(monster, hero)):
            rouse(world, monster, hero.at)
            return
    if monster.stance == "wander" and not (
        monster.goal and _approach(world, monster, monster.goal)
    ):
        monster.goal = _random_destination(world, monster) if world.rng.chance(0.2) else None


def _random_destination(world: World, monster: Creature) -> Pos | None:
    rooms = [room for room in world.floor.rooms if in_wander_range(monster.at, room.box.centre)]
    if not rooms:
        return None
    ground = world.rng.choice(rooms).area(world.grid) & world.safe
    return world.rng.choice(ground) if ground else None


def _hunt(world: World, monster: Creature) -> None:
    hero = world.hero
    if monster.goal is None or monster.stance != "wander":
        rouse(world, monster, hero.at)
    fleeing, monster.retreat = is_fleeing(world, monster), max(0, monster.retreat - 1)
    if monster.has("confused") and world.rng.chance(0.5):
        _step_at_random(world, monster)
    elif not fleeing and _turns_on_ally(world, monster):
        return
    elif sees_hero(world, monster):
        monster.goal, monster.scent = hero.at, SCENT_TURNS
        if not (fleeing and _back_away(world, monster)):
            _fight(world, monster)
    elif not (fleeing and monster.scent and _back_away(world, monster)):
        _track(world, monster)
    else:
        monster.scent -= 1


def _track(world: World, monster: Creature) -> None:
    hero = world.hero
    monster.scent = 0 if hero.has("unseen") else max(0, monster.scent - 1)
    if monster.scent:
        monster.goal = hero.at
    following = monster.goal and _approach(world, monster, monster.goal)
    if not following and not monster.scent:
        monster.aware, monster.goal = False, None
        monster.stance = "guard" if world.monster_def(monster).boss else "wander"


def _fight(world: World, monster: Creature) -> None:
    hero, habits = world.hero, world.monster_def(monster).habits
    distance, shy = manhattan(monster.at, hero.at), "keeps_distance" in habits
    if "erratic" in habits and world.rng.chance(_STRAYS):
        _step_at_random(world, monster)
    elif chosen := choose_skill(world, monster):
        use_skill(world, monster, *chosen)
    elif shy and distance < _SHOOTING_DISTANCE and world.rng.chance(_BACKS_OFF):
        if not _back_away(world, monster) and distance == 1:
            _strike(world, monster)
    elif distance == 1:
        _strike(world, monster)
    elif post := shielding_position(world, monster):
        if post != monster.at:
            _approach(world, monster, post)
    elif not (shy and _in_skill_range(world, monster)):
        _approach(world, monster, hero.at)


def _in_skill_range(world: World, monster: Creature) -> bool:
    skills = (s for s in active_skills(world.content, monster) if s.affects != "allies")
    return any(within(monster.at, world.hero.at, s.range or s.radius) for s in skills)


def _strike(world: World, monster: Creature) -> None:
    monster.facing = heading(monster.at, world.hero.at)
    if deal_blow(world, monster, world.hero) and "hit_and_run" in world.monster_def(monster).habits:
        monster.retreat = _RETREAT_TURNS


def _walkable(world: World, monster: Creature) -> TileSet:
    habits = world.monster_def(monster).habits
    if "stationary" in habits or monster.has("rooted"):
        return world.grid.empty
    tiles = world.open | world.layout.doors if "opens_doors" in habits else world.open
    terrain = world.terrain
    if (lair := lair_of(world, monster)) and monster.at in lair:
        tiles &= lair
    if monster.has("flying"):
        return tiles | terrain.gaps
    if "aquatic" in habits and monster.at in (waters := terrain.where(_is_wet)):
        return tiles & waters
    return tiles - terrain.harmful_to(monster) - terrain.where(lambda t: is_floundering(t, monster))


def _is_wet(terrain: TerrainDef) -> bool:
    return terrain.swimmable or terrain.emits == "water"


def _fears(world: World, cloud: Cloud, monster: Creature) -> bool:
    """Whether the cloud would do anything to it that it is not immune to."""

    def is_harmless(effect: Effect) -> bool:
        if effect.status:
            return is_immune(monster, world.content.statuses[effect.status])
        return effect.kind == "damage" and resistance(monster, effect.element) == 100

    effects = world.content.clouds[cloud.id].effects
    return cloud_harms(world, cloud, monster) and not all(map(is_harmless, effects))


def _clouds_to_avoid(world: World, monster: Creature) -> TileSet:
    """Clouds that it would go round, if there is a way round."""
    clouds = world.state.clouds.values()
    return world.grid.tiles(cloud.at for cloud in clouds if _fears(world, cloud, monster))


def _approach(world: World, monster: Creature, goal: Pos) -> bool:
    """Go round other creatures where that is possible, and else queue behind them."""
    grid, walkable = world.grid, _walkable(world, monster)
    target, costs = grid.tile(goal), world.terrain.costs_for(monster)
    ahead = step_towards(monster.at, target, walkable, costs) if walkable else None
    if ahead is None:
        return False
    if ahead not in walkable or world.creature(ahead) or _fears_tile(world, monster, ahead):
        free = walkable - world.occupied
        nearby = (grid.tile(monster.at) | target).grown().grown().grown()
        preferred = (free - _clouds_to_avoid(world, monster)) & nearby
        ahead = step_towards(monster.at, target, preferred, costs) or ahead
        # With no way round a cloud, only a monster that is hunting goes through.
        if ahead not in free or (not monster.aware and _fears_tile(world, monster, ahead)):
            return False
    _step(world, monster, ahead)
    return True


def _fears_tile(world: World, monster: Creature, at: Pos) -> bool:
    cloud = world.state.clouds.get(tile_key(at))
    return cloud is not None and _fears(world, cloud, monster)


def _back_away(world: World, monster: Creature) -> bool:
    grid, hero = world.grid, world.hero
    free = _walkable(world, monster) - world.occupied
    distance = manhattan(monster.at, hero.at)
    further = [
        at for at in neighbours(monster.at) if at in free and manhattan(at, hero.at) > distance
    ]
    if further:
        _step(
            world,
            monster,
            max(further, key=lambda at: len(grid.tile(at).neighbours() & free)),
        )
    return bool(further)


def _step_at_random(world: World, monster: Creature) -> None:
    at = world.rng.choice(neighbours(monster.at))
    if at in _walkable(world, monster) - world.occupied:
        _step(world, monster, at)


def _step(world: World, monster: Creature, at: Pos) -> None:
    """A monster avoids pits, and traps too unless it is chasing the hero or panicking."""
    thing, monster.facing = world.thing(at), heading(monster.at, at)
    if isinstance(thing, Door) and thing.state == "closed":
        world.change(replace(thing, state="open"))
        world.emit(DoorMoved(at, "opened", world.who(monster), world.in_sight(at)))
        world.look()
        return
    monster.energy -= TURN * (step_cost(world.terrain.at(at), monster) - 1)
    panicking = monster.has("afraid") or monster.has("confused") or monster.has("blind")
    chasing = monster.aware and world.in_sight(at)
    place(world, monster, at, careful=not (panicking or (chasing and not isinstance(thing, Pit))))
