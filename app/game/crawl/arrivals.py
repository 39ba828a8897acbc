"""Where the hero, and the monsters that follow or fall, are put on coming to a floor."""

from collections.abc import Sequence

from app.game.grid.effects import free_tiles_near
from app.game.grid.events import Shifted
from app.game.grid.mechanisms import has_closed_a_way
from app.game.grid.state import Creature, WorldState
from app.game.grid.world import World
from generation.model.geometry import Pos, manhattan
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID


def arrival_tile(world: World, *, going_down: bool) -> Pos:
    """For a hero who came by the stairs."""
    stairs = world.terrain.tiles_of(STAIRS_UP_ID if going_down else STAIRS_DOWN_ID)
    at = next(iter(stairs), world.floor.entry)
    # One who left by a chasm may not have opened the way to the stairs down. But beyond a way
    # that a wire has closed, the entry is the wrong side.
    if going_down or _is_joined_to_entry(world, at) or has_closed_a_way(world):
        return at
    return world.floor.entry


def fall_landing(world: World) -> Pos:
    """A random tile that can be walked to from the entry, with no key and no secret."""
    clouds = world.grid.tiles(cloud.at for cloud in world.state.clouds.values())
    spots = world.reachable_from(world.floor.entry) & world.vacant - clouds
    return world.rng.choice(spots) if spots else world.floor.entry


def clear_hero_tile(world: World) -> None:
    """Move aside any monster that stands where the hero has come in."""
    for monster in world.state.monsters:
        if monster.at == world.hero.at:
            monster.at = next(iter(free_tiles_near(world, monster.at, 1)), monster.at)


def take_followers(world: World) -> list[Creature]:
    """Remove the monsters that follow the hero by the stairs from this floor, and return them."""
    followers = [monster for monster in world.state.monsters if _follows(world, monster)]
    world.state.monsters = [m for m in world.state.monsters if m not in followers]
    return followers


def place_followers(world: World, followers: Sequence[Creature]) -> None:
    tiles = free_tiles_near(world, world.hero.at, len(followers))
    for monster, at in zip(followers, tiles, strict=False):
        _add_monster(world, monster, at)
        world.emit(Shifted(world.who(monster), "followed"))


def place_fallen(world: World, above: WorldState) -> None:
    """Those that went down a chasm on the floor above are met here, as hurt as they fell."""
    for monster in above.fallen_monsters:
        monster.aware, monster.stance, monster.energy = False, "guard", 0
        _add_monster(world, monster, fall_landing(world))
    above.fallen_monsters = []
    clear_hero_tile(world)


def _is_joined_to_entry(world: World, at: Pos) -> bool:
    ground = world.open | world.layout.doors | world.grid.tiles(world.props)
    return at in world.grid.tile(world.floor.entry).flood(ground)


def _follows(world: World, monster: Creature) -> bool:
    monster_def = world.monster_def(monster)
    stays = monster_def.boss or "stationary" in monster_def.habits
    held = monster.has("helpless") or monster.has("rooted") or monster.has("afraid")
    return monster.aware and manhattan(monster.at, world.hero.at) == 1 and not (stays or held)


def _add_monster(world: World, monster: Creature, at: Pos) -> None:
    """For one from another floor, whose id there may be taken here."""
    state = world.state
    monster.id, monster.at, monster.goal = state.next_id, at, world.hero.at
    monster.windup = None
    state.next_id += 1
    state.monsters.append(monster)
