"""An adventure's words and goal, in play."""

from collections.abc import Iterable, Iterator

from app.game.grid.events import StoryTold
from app.game.grid.state import Creature, WorldState
from app.game.grid.world import World
from generation.adventure.goal import is_goal_monster
from generation.adventure.story import Goal, Story
from generation.content.model import Content
from generation.model.things import Chest


def words_on_arriving(story: Story, world: World) -> Iterator[StoryTold]:
    if text := story.arrivals.get(world.floor.depth):
        yield StoryTold(text, world.floor.name, "floor")


def words_on_entering(world: World, entered: list[tuple[int, int]]) -> Iterator[StoryTold]:
    """`entered` holds the depth and index of each room whose words were told, and is added to."""
    for index, room in enumerate(world.floor.rooms):
        if room.text and room.holds(world.hero.at) and (world.floor.depth, index) not in entered:
            entered.append((world.floor.depth, index))
            yield StoryTold(room.text, room.name or "")


def has_fetched(hero: Creature, goal: Goal) -> bool:
    return bool(goal.fetch) and any(i.id == goal.fetch for i in (*hero.pack, *hero.gear.values()))


def has_goal_monster(goal: Goal, monsters: Iterable[Creature], content: Content) -> bool:
    """Whether one of these is the monster to slay, or carries the item to fetch."""
    return any(is_goal_monster(monster.kind, monster.drops, goal, content) for monster in monsters)


def is_goal_on_floor(goal: Goal, floor: WorldState, content: Content) -> bool:
    unopened = (fixture.thing for fixture in floor.fixtures.values() if not fixture.spent)
    in_chests = (item for thing in unopened if isinstance(thing, Chest) for item in thing.items)
    lying = (item.id for pile in floor.piles.values() for item in pile.items)
    return has_goal_monster(goal, floor.monsters, content) or goal.fetch in (*in_chests, *lying)
