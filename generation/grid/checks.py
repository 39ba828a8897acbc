"""The checks that the Crawl's floors and the Realm's dungeons share."""

from collections import Counter
from collections.abc import Iterator

from generation.check import Fault
from generation.floor import Corridor
from generation.grid.bits import Mask
from generation.grid.survey import Survey
from generation.things import Chest, Door, Key, Lever, Plate


def size(survey: Survey) -> Iterator[Fault]:
    """The floor is of its set size, with solid wall all round."""
    grid, (width, height) = survey.grid, survey.size
    if len(survey.floor.rows) != height or set(map(len, survey.floor.rows)) != {width}:
        yield Fault(f"the floor is not {width}x{height}")
    edge = grid.everything & ~grid.interior
    yield from survey.faults((survey.ground | survey.lava) & edge, "the outer wall has a gap")


def corridors(survey: Survey) -> Iterator[Fault]:
    """Each corridor joins two rooms, is one tile wide and turns at most once. It may cross another
    at a right angle, but never runs beside one, cuts through no room or ring, and meets a vault
    only at an entrance. Outside the rooms, all that can be reached without a secret is corridor.
    """
    grid, dug, shared, rings = survey.grid, 0, 0, 0
    for mask in survey.corridors:
        shared |= dug & mask
        dug |= mask
    for footprint in survey.footprints:
        rings |= footprint
    doorsteps = [grid.beside(box & survey.ground) & ~box for box in survey.boxes]
    for corridor, mask in zip(survey.floor.corridors, survey.corridors, strict=True):
        if problem := _misshapen(survey, corridor, mask, rings, doorsteps):
            yield Fault(f"a corridor {problem}", corridor.path)
        alongside = grid.beside(mask) & (dug ^ mask)
        if crossings := mask & shared:
            alongside &= ~grid.beside(crossings)
            alongside |= crossings & (grid.beside(crossings) | ~grid.between(mask))
        if alongside:
            yield from survey.faults(alongside, "two corridors touch, and not by a square crossing")
    inside = dug
    for box in survey.boxes:
        inside |= box
    stray = survey.in_the_open & ~inside
    yield from survey.faults(stray, "open floor lies outside every room and corridor")


def _misshapen(
    survey: Survey, corridor: Corridor, mask: Mask, rings: Mask, doorsteps: list[Mask]
) -> str | None:
    grid, path, (a, b) = survey.grid, corridor.path, corridor.rooms
    if a == b or not (0 <= a < len(doorsteps) and 0 <= b < len(doorsteps)):
        return "does not join two rooms"
    if not mask:
        return "is not a straight line or an L"
    if mask & survey.ground != mask:
        return "is not floor all the way"
    start, end = grid.bit(path[0]), grid.bit(path[-1])
    for room, opening in ((a, start), (b, end)):
        if not opening & doorsteps[room]:
            return f"does not open into room {room}"
        if room in survey.entrances and not opening & survey.entrances[room]:
            return f"meets the vault in room {room} away from its entrances"
    return "cuts through a room or its ring" if mask & rings != start | end else None


def connected(survey: Survey) -> Iterator[Fault]:
    """The corridors join all rooms. With no lockpick, no secret and no step in lava, every room
    and all stairs can be reached. With the secrets found, so can every floor tile and every thing.
    """
    grid, floor, reached = survey.grid, survey.floor, survey.progress.reached
    if apart := _apart(len(floor.rooms), floor.corridors):
        yield Fault("no corridors join these rooms to the rest", rooms=apart)
    for index, box in enumerate(survey.boxes):
        if not box & reached:
            yield Fault(
                f"room {index} cannot be reached", (floor.rooms[index].box.centre,), (index,)
            )
    yield from survey.faults(survey.stairs & ~reached, "stairs cannot be reached")
    shut = grid.mask(gate.at for gate in survey.progress.shut)
    everywhere = grid.flood(reached, survey.ground & ~survey.blocked & ~shut)
    lost = survey.ground & ~everywhere & ~(grid.beside(everywhere) & survey.blocked)
    yield from survey.faults(lost, "these tiles cannot be reached, even by a secret")


def _apart(rooms: int, joins: tuple[Corridor, ...]) -> tuple[int, ...]:
    """The rooms that no chain of corridors joins to room 0."""
    onward: dict[int, list[int]] = {room: [] for room in range(rooms)}
    for corridor in joins:
        a, b = corridor.rooms
        if a in onward and b in onward:
            onward[a].append(b)
            onward[b].append(a)
    waiting = [0]
    while waiting:
        waiting += onward.pop(waiting.pop(), ())
    return tuple(onward)


def keys(survey: Survey) -> Iterator[Fault]:
    """Each locked door has its own key, and each sealed door its levers or plates, within reach
    before that door and without a secret.
    """
    for gate in survey.progress.shut:
        problem = "cannot be opened in time" if gate.needs else "has nothing that opens it"
        yield Fault(f"a door {problem}", (gate.at,))
    doors = survey.all(Door)
    locks = [door.lock for door in doors if door.state == "locked"]
    cut = [key.lock for key in survey.all(Key)]
    for key in survey.all(Key):
        if locks.count(key.lock) != 1 or cut.count(key.lock) != 1:
            yield Fault(f"the {key.lock} lock does not have one door and one key", (key.at,))
    wires = {None, *(door.wire for door in doors if door.state == "sealed")}
    switches: list[Lever | Plate] = [*survey.all(Lever), *survey.all(Plate)]
    for switch in switches:
        if switch.wire not in wires:
            yield Fault(f"a {switch.kind} works no door", (switch.at,))


def placement(survey: Survey) -> Iterator[Fault]:
    """No two things share a tile, but for a key in its chest. None is in a wall, in lava or on
    stairs.
    """
    things = survey.floor.things
    for thing in survey.astray:
        yield Fault(f"a {thing.kind} is off the map", (thing.at,))
    yield from survey.faults(survey.occupied & ~survey.ground, "a thing is in a wall or in lava")
    yield from survey.faults(survey.occupied & survey.stairs, "a thing is on the stairs")
    if survey.occupied.bit_count() < len(things):
        holders = {chest.at for chest in survey.all(Chest) if not chest.locked}
        held = holders & {key.at for key in survey.all(Key)}
        for at, count in Counter(thing.at for thing in things).items():
            if count > 1 + (at in held):
                yield Fault(f"{count} things share a tile", (at,))
