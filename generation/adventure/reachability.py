"""Proves that an adventure's goal can be reached on the floors of one seed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from generation.adventure.files import MANIFEST
from generation.adventure.goal import goal_places
from generation.adventure.loader import Finding
from generation.adventure.manifest import key_error, key_warning
from generation.adventure.model import Adventure, FloorSpec, named_rooms, room_keys
from generation.checks.survey import Survey
from generation.checks.wiring import softlocks
from generation.errors import suggest
from generation.model.floor import STAIRS_DOWN, Floor
from generation.model.geometry import Pos
from generation.model.locks import usable_from
from generation.model.things import Monster, Secret


def reachability_findings(adventure: Adventure, floors: Sequence[Floor]) -> Iterator[Finding]:
    """Errors for what cuts the hero off from the goal, and warnings for what only hinders them.

    The hero may use keys, levers, plates and secret walls, but no lockpick, swim or fall.
    """
    goal, content = adventure.story.goal, adventure.sources.content
    places = {floor.depth: goal_places(floor, goal, content) for floor in floors if goal}
    holders = [depth for depth, found in places.items() if found]
    last = holders[0] if holders else len(floors)
    for floor in floors[: last - 1]:
        yield from _way_down(floor, "so the next floor cannot be reached")
    target, key = goal.target_name(content), "goal.slay" if goal.slay else "goal.fetch"
    if not goal:
        yield from _way_out(floors[-1])
    elif not holders:
        cure = "paint it on a map, or write place_goal = true on a floor"
        yield Finding(MANIFEST, key_error(key, f"no floor holds {target}; {cure}"))
    else:
        yield from _way_to(floors[last - 1], places[last], target)
        if last < len(floors):
            message = f"{target} is on floor {last}, so the floors below it need never be seen"
            yield Finding(MANIFEST, key_warning(key, message))


def _way_out(floor: Floor) -> Iterator[Finding]:
    bosses = [thing.at for thing in floor.things if isinstance(thing, Monster) and thing.boss]
    if bosses and floor.find(STAIRS_DOWN) is None:
        return _way_to(floor, bosses, "the boss")
    return _way_down(floor, "so nobody can win; draw them, or set a goal")


def _way_down(floor: Floor, consequence: str) -> Iterator[Finding]:
    if stairs := floor.find(STAIRS_DOWN):
        yield from _way_to(floor, [stairs], "the stairs down")
    else:
        message = f"it has no stairs down, {consequence}"
        yield Finding(MANIFEST, key_error(f"floors[{floor.depth}]", message))


def _way_to(floor: Floor, places: list[Pos], what: str) -> Iterator[Finding]:
    key, (x, y) = f"floors[{floor.depth}]", places[0]
    if _reaches(floor, places):
        for fault in softlocks(Survey(floor), places[:1]) if floor.wiring else ():
            at = ",".join(map(str, fault.tiles[0]))
            yield Finding(
                MANIFEST, key_error(key, f"on the way to {what}, at {at}: {fault.message}")
            )
        return
    opened = replace(floor, things=tuple(t for t in floor.things if not isinstance(t, Secret)))
    if _reaches(opened, places):
        yield Finding(MANIFEST, key_warning(key, f"the only way to {what} is by a secret wall"))
    else:
        cure = "open a way, or put each key and lever before its door"
        yield Finding(MANIFEST, key_error(key, f"{what} at {x},{y} cannot be reached; {cure}"))


def _reaches(floor: Floor, places: list[Pos]) -> bool:
    """A chest is opened, and a monster is struck, from beside it."""
    survey = Survey(floor)
    usable = usable_from(survey.progress.reached, survey.blocked | survey.tiles_of(Monster))
    return any(at in usable for at in places)


def unknown_room_findings(adventure: Adventure, spec: FloorSpec, floor: Floor) -> Iterator[Finding]:
    """A warning for each room that the adventure has words for and the floor lacks."""
    rooms = named_rooms(floor, adventure.sources) if spec.room_words else ()
    known = [key for room in rooms for key in room_keys(room)]
    for name in sorted(spec.room_words.keys() - known):
        message = (
            f'the floor has no room "{name}"{suggest(name, known)}, so its words are not shown'
        )
        yield Finding(MANIFEST, key_warning(f"floors[{floor.depth}].rooms", message))
