"""The surroundings as the hero knows them, from which every preview is worked out."""

from app.game.core.narration import the
from app.game.grid.reactions.surroundings import Surroundings
from app.game.grid.world import World
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID, WALL_ID
from generation.model.things import Prop


def known_surroundings(world: World) -> Surroundings:
    """Terrain and props as last seen, and the clouds in sight. Unseen tiles are bare floor."""
    grid, seen, layout = world.grid, world.seen, world.memory.layout
    things = [thing for thing, _ in world.memory.things()]
    piles = [pile.at for pile in world.state.piles.values() if pile.seen]
    place = Surroundings(
        content=world.content,
        definitions=world.memory.terrain.definitions,
        made=world.floor.terrain,
        terrain=world.memory.terrain.as_dict(),
        clouds={c.at: c for c in world.state.clouds.values() if world.in_sight(c.at)},
        props={thing.at: thing.id for thing in things if isinstance(thing, Prop)},
        shut=layout.opaque,
        barred=layout.solid - layout.doors,
        kept=grid.tiles(piles + [thing.at for thing in things if not isinstance(thing, Prop)]),
        hero_at=world.hero.at,
    )
    place.set_terrain(world.layout.secrets, WALL_ID)
    place.set_terrain(seen.inverse(), FLOOR_ID)
    return place


def obstacle_name(world: World, at: Pos) -> str:
    """What stands in the way there, as far as the hero knows: `the wall`, `the ghoul`."""
    if (body := world.creature(at)) and world.perceives(body):
        return the(world.who(body))
    thing = next((each for each, _ in world.memory.things() if each.at == at), None)
    if isinstance(thing, Prop):
        return f"the {world.content.props[thing.id].name.lower()}"
    if at not in world.seen or body:
        return "something"
    if at in world.layout.secrets:
        return f"the {world.memory.terrain.definitions[WALL_ID].name.lower()}"
    return f"the {thing.kind if thing else world.memory.terrain.at(at).name.lower()}"
