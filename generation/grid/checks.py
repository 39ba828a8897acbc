"""The checks that the Crawl's floors and the Realm's dungeons share."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import combinations, starmap
from operator import and_, or_

from generation.checks.base import Fault
from generation.grid.bits import Mask
from generation.grid.corridors import lone_groups
from generation.grid.survey import Survey
from generation.model.floor import Corridor
from generation.model.geometry import Pos
from generation.model.things import Chest, Door, Key, Lever, Plate


def size(survey: Survey) -> Iterator[Fault]:
    """The floor is of its set size, with solid wall all round."""
    grid, (width, height) = survey.grid, survey.size
    if survey.is_ragged or (grid.width, grid.height) != survey.size:
        yield Fault(f"the floor is not {width}x{height}")
    edge = grid.everything & ~grid.interior
    yield from survey.faults((survey.ground | survey.lava) & edge, "the outer wall has a gap")


def corridors(survey: Survey) -> Iterator[Fault]:
    """Each corridor joins two rooms, is one tile wide and turns at most once. It may cross another
    at a right angle, but never runs beside one, cuts through no room or ring, and meets a vault
    only at an entrance. Outside the rooms, all that can be reached without a secret is corridor.
    """
    bit, dug, ends = survey.grid.bit, survey.corridor_tiles, 0
    inside = reduce(or_, survey.boxes, 0)
    rings, doorsteps = survey.grid.around(inside), _doorsteps(survey, inside)
    for corridor, mask in zip(survey.floor.corridors, survey.corridors, strict=True):
        path, (a, b) = corridor.path, corridor.rooms
        if a == b or a not in doorsteps or b not in doorsteps:
            yield Fault("a corridor does not join two rooms", path)
        elif not mask:
            yield Fault("a corridor is not a straight line or an L", path)
        else:
            start, end = bit(path[0]), bit(path[-1])
            ends |= start | end
            if not (start & doorsteps[a] and end & doorsteps[b]):
                yield _missed(survey, b if start & doorsteps[a] else a, path)
    yield from survey.faults(dug & ~survey.ground, "a corridor is not floor all the way")
    yield from survey.faults(dug & rings & ~ends, "a corridor cuts through a room or its ring")
    yield from survey.faults(_touching(survey), "two corridors touch, and not by a square crossing")
    stray = survey.in_the_open & ~(inside | dug)
    yield from survey.faults(stray, "open floor lies outside every room and corridor")


def _doorsteps(survey: Survey, inside: Mask) -> dict[int, Mask]:
    """By room, where a corridor may end: beside its floor, and on no other room's ring."""
    rings = shared = 0
    for footprint in survey.footprints:
        shared |= rings & footprint
        rings |= footprint
    steps = survey.grid.beside(inside & survey.ground) & ~(inside | shared)
    doorsteps = dict(enumerate(map(steps.__and__, survey.footprints)))
    for room, entrances in survey.entrances.items():
        doorsteps[room] &= entrances
    return doorsteps


def _missed(survey: Survey, room: int, path: tuple[Pos, ...]) -> Fault:
    if room in survey.entrances:
        return Fault(f"a corridor meets the vault in room {room} away from its entrances", path)
    return Fault(f"a corridor does not open into room {room}", path)


def _touching(survey: Survey) -> Mask:
    grid, dug, masks = survey.grid, survey.corridor_tiles, survey.corridors
    # Corridors that keep apart share no tile, and each has one join fewer than it has tiles.
    joins = (dug & dug >> 1).bit_count() + (dug & dug >> grid.stride).bit_count()
    if sum(masks) == dug and joins == dug.bit_count() - len(masks) and all(masks):
        return 0
    shared = reduce(or_, starmap(and_, combinations(masks, 2)), 0)
    touching = 0
    for mask in masks:
        crossings = mask & shared
        touching |= grid.beside(mask) & (dug ^ mask) & ~grid.beside(crossings)
        touching |= crossings & (grid.beside(crossings) | ~grid.between(mask))
    return touching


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
    shut = grid.mask([gate.at for gate in survey.progress.shut])
    everywhere = grid.flood(reached, survey.ground & ~(survey.blocked | shut))
    lost = survey.ground & ~everywhere & ~(grid.beside(everywhere) & survey.blocked)
    yield from survey.faults(lost, "these tiles cannot be reached, even by a secret")


def _apart(rooms: int, joins: tuple[Corridor, ...]) -> tuple[int, ...]:
    """The rooms that no chain of corridors joins to room 0."""
    groups = lone_groups(rooms)
    for corridor in joins:
        a, b = corridor.rooms
        if 0 <= a < rooms and 0 <= b < rooms:
            groups = groups.replace(groups[a], groups[b])
    if len(set(groups)) <= 1:
        return ()
    return tuple(room for room, group in enumerate(groups) if group != groups[0])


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
