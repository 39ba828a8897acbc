"""Checks on the shape of a floor, for any layout."""

from collections.abc import Iterator

from generation.checks.base import Fault
from generation.checks.registry import has_stage, register_check
from generation.checks.survey import RecipeSurvey, Survey, faults_at
from generation.checks.vault_match import entrances_of
from generation.content.recipe import Recipe
from generation.content.spans import Size
from generation.model.floor import STAIRS_DOWN, STAIRS_UP
from generation.model.groups import Groups
from generation.model.locks import usable_from
from generation.model.things import Door, Key, Lever, Plate
from generation.model.tiles import TileSet


@register_check("size")
def size(survey: RecipeSurvey) -> Iterator[Fault]:
    """The floor is of its recipe's size, with solid wall all round."""
    wanted, rows = survey.recipe.size, survey.floor.rows
    if survey.recipe.fits_size:
        wanted = Size(survey.grid.width, survey.grid.height)
    if len(rows) != wanted.height or set(map(len, rows)) != {wanted.width}:
        yield Fault(f"the floor is not {wanted}")
    edge = survey.grid.interior.inverse()
    yield from faults_at(edge - survey.walls, "the outer wall has a gap")


def must_use_space(recipe: Recipe) -> bool:
    return recipe.layout != "vault" and (recipe.checks is None or "space" in recipe.checks)


def is_too_solid(ground: TileSet) -> bool:
    return 5 * len(ground) < ground.grid.width * ground.grid.height


@register_check("space", when=must_use_space)
def space(survey: Survey) -> Iterator[Fault]:
    """At least a fifth of the floor can be walked on."""
    if is_too_solid(survey.ground):
        yield Fault(f"only {len(survey.ground)} of {len(survey.grid.everything)} tiles are open")


@register_check("rooms")
def rooms(survey: RecipeSurvey) -> Iterator[Fault]:
    """There are as many rooms, in as many sizes, as the recipe asks for."""
    recipe, found = survey.recipe, survey.floor.rooms
    if recipe.rooms and not recipe.rooms.holds(len(found)):
        yield Fault(f"there are {len(found)} rooms, not {recipe.rooms}")
    if len({room.box.area for room in found}) < recipe.fewest_room_sizes:
        yield Fault(f"the rooms come in fewer than {recipe.fewest_room_sizes} sizes")


@register_check("vaults")
def vaults(survey: RecipeSurvey) -> Iterator[Fault]:
    """The vaults are those that the recipe names, or as many of its tier as it asks for. Each is
    stamped whole in one of eight orientations, appears once, and holds no stairs.
    """
    floor, asked = survey.floor, survey.recipe.vaults
    names = {index: room.vault for index, room in enumerate(floor.rooms) if room.vault}
    if asked.count and not asked.count.holds(len(names)):
        yield Fault(f"there are {len(names)} vaults, not {asked.count}", rooms=tuple(names))
    for name in sorted(set(asked.named) - set(names.values())):
        yield Fault(f"{name} is missing")
    if len(floor.rooms) > 1:
        yield from faults_at(survey.stairs & survey.vault_tiles, "a vault holds stairs")
    for index, name in names.items():
        vault = survey.vaults.get(name)
        if vault is None or (vault.tier != survey.recipe.tier and name not in asked.named):
            problem = f"is not a vault of tier {survey.recipe.tier}"
        elif entrances_of(survey, index) is None:
            problem = "is not stamped whole"
        elif list(names.values()).count(name) > 1:
            problem = "appears twice"
        else:
            continue
        yield Fault(f"{name} {problem}", (floor.rooms[index].box.centre,), (index,))


@register_check("connected")
def connected(survey: Survey) -> Iterator[Fault]:
    """The corridors join all rooms. With no lockpick, no secret and no step onto a collapsing floor
    or terrain that cannot be walked, every room and all stairs can be reached. With the secrets
    found, so can every floor tile and every thing, and each room that a plan puts behind one.
    """
    floor, reached = survey.floor, survey.progress.reached
    if apart := _rooms_apart(survey):
        yield Fault("no corridors join these rooms to the rest", rooms=apart)
    shut = survey.grid.tiles(gate.at for gate in survey.progress.shut)
    everywhere = reached.flood((survey.ground | survey.laid) - survey.blocked - shut)
    has_secret_links = survey.secrets.overlaps(survey.corridor_tiles)
    for index, tiles in enumerate(survey.rooms):
        if not tiles.overlaps(everywhere if has_secret_links else reached):
            centre = floor.rooms[index].box.centre
            yield Fault(f"room {index} cannot be reached", (centre,), (index,))
    yield from faults_at(survey.stairs - reached, "stairs cannot be reached")
    lost = survey.ground - usable_from(everywhere, survey.blocked)
    yield from faults_at(lost, "these tiles cannot be reached, even by a secret")


def _rooms_apart(survey: Survey) -> tuple[int, ...]:
    """The rooms that no chain of corridors, or of ways that a wire lays, joins to room 0."""
    rooms = range(len(survey.rooms))
    groups = Groups(len(rooms))
    for corridor in survey.floor.corridors:
        a, b = corridor.rooms
        if a in rooms and b in rooms:
            groups.join(a, b)
    for tiles in (survey.ground | survey.laid).regions() if survey.laid else ():
        joined = [room for room in rooms if tiles.overlaps(survey.rooms[room])]
        for room in joined if tiles.overlaps(survey.laid) else ():
            groups.join(joined[0], room)
    return tuple(room for room in rooms if not groups.together(0, room))


@register_check("stairs", when=has_stage("stairs"))
def stairs(survey: RecipeSurvey) -> Iterator[Fault]:
    """One way up, which is the entry, and one way down, in the room the longest walk from it."""
    floor, glyphs = survey.floor, "".join(survey.floor.rows)
    if glyphs.count(STAIRS_UP) != 1 or survey.way_up != floor.entry:
        yield Fault("the entry is not the one way up", (floor.entry,))
    down = survey.way_down
    if down is None or glyphs.count(STAIRS_DOWN) > 1:
        yield Fault(f"there are {glyphs.count(STAIRS_DOWN)} ways down")
    elif survey.recipe.is_planned:
        return
    elif not any(down in survey.rooms[index] for index in survey.furthest):
        yield Fault("the way down is not in the furthest room", (down,), tuple(survey.furthest))


@register_check("keys")
def keys(survey: Survey) -> Iterator[Fault]:
    """Each locked door has its own key, and each sealed door its levers or plates, within reach
    before that door and without a secret.
    """
    for gate in (gate for gate in survey.progress.shut if gate.at not in survey.laid):
        problem = "cannot be opened in time" if gate.needs else "has nothing that opens it"
        yield Fault(f"a door {problem}", (gate.at,))
    doors = survey.all(Door)
    door_locks = [door.lock for door in doors if door.state == "locked"]
    key_locks = [key.lock for key in survey.all(Key)]
    for key in survey.all(Key):
        if door_locks.count(key.lock) != 1 or key_locks.count(key.lock) != 1:
            yield Fault(f"the {key.lock} lock does not have one door and one key", (key.at,))
    wires = {None, *(door.wire for door in doors if door.state == "sealed")}
    wires.update(part.wire for part in survey.floor.wiring if not part.is_switch)
    switches: list[Lever | Plate] = [*survey.all(Lever), *survey.all(Plate)]
    for switch in switches:
        if switch.wire not in wires:
            yield Fault(f"a {switch.kind} works no door", (switch.at,))
