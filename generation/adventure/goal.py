"""Where an adventure's goal is on a floor, and putting it there."""

from msgspec.structs import replace

from generation.adventure.story import Goal
from generation.checks.survey import Survey
from generation.content.model import Content
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID
from generation.model.things import Chest, Loot, Monster, Thing


def goal_places(floor: Floor, goal: Goal, content: Content) -> list[Pos]:
    """The tile of the monster to slay, or of the item to fetch or of whatever holds it."""
    brought = (
        p.at
        for p in floor.wiring
        if p.kind == "monster" and p.id and is_goal_monster(p.id, None, goal, content)
    )
    return [*(thing.at for thing in floor.things if _is_goal(thing, goal, content)), *brought]


def is_goal_monster(kind: str, drops: tuple[str, ...] | None, goal: Goal, content: Content) -> bool:
    """Whether a monster is the one to slay, or carries the item to fetch."""
    carried = content.monsters[kind].always_drops if drops is None else drops
    return kind == goal.slay or goal.fetch in carried


def _is_goal(thing: Thing, goal: Goal, content: Content) -> bool:
    match thing:
        case Monster():
            return is_goal_monster(thing.id, thing.drops, goal, content)
        case Loot():
            return thing.id == goal.fetch
        case Chest():
            return goal.fetch in thing.items
    return False


def with_goal_placed(floor: Floor, goal: Goal, content: Content) -> Floor:
    """As far from the way in as a room allows. A floor that holds the goal is left as it is."""
    if not goal or goal_places(floor, goal, content):
        return floor
    survey = Survey(floor)
    free = survey.progress.reached - survey.occupied - survey.stairs
    free = (free & floor.terrain.layers().get(FLOOR_ID, free)) or free
    far_room = next((tiles for n in survey.furthest if (tiles := survey.rooms[n] & free)), free)
    roomy = far_room - survey.ground.inverse().neighbours()
    if not (spots := roomy or far_room):
        return floor
    at = max(spots, key=lambda tile: survey.distances.steps_to(floor.grid.tile(tile)) or 0)
    thing: Thing = Loot(at, goal.fetch or "", floor.tier)
    if goal.slay:
        kind = content.monsters[goal.slay]
        thing = Monster(at, kind.id, kind.tier, kind.boss, "guard")
    return replace(floor, things=(*floor.things, thing))
