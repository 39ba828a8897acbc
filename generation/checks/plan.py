"""The `plan` check, for floors that are built from a plan."""

from collections import Counter
from collections.abc import Iterator

from generation.checks.base import Fault
from generation.checks.registry import register_check
from generation.checks.survey import RecipeSurvey
from generation.content.plan import Plan
from generation.model.things import Door, Key, Lever
from generation.model.tiles import TileSet


@register_check("plan", when=lambda recipe: recipe.is_planned)
def plan(survey: RecipeSurvey) -> Iterator[Fault]:
    """The tiles join exactly the rooms that the plan links, secret ways included. A designer's
    doors, stairs, keys, levers, sizes and vaults are where the plan puts them.
    """
    rooms = survey.floor.rooms
    names = [room.id or str(index) for index, room in enumerate(rooms)]
    boxes = {name: survey.grid.box(room.box) for name, room in zip(names, rooms, strict=True)}
    given = survey.recipe.plan if survey.recipe.layout == "plan" else None
    if given:
        linked = [sorted((link.a, link.b)) for link in given.links]
    else:
        linked = [sorted(names[end] for end in each.rooms) for each in survey.floor.corridors]
    missing, ways = Counter(map(tuple, linked)), {}
    for way in (survey.walls.inverse() - survey.grid.union(boxes.values())).regions():
        beside = way.neighbours()
        ends = tuple(sorted(name for name, box in boxes.items() if box.overlaps(beside)))
        if missing[ends]:
            missing[ends] -= 1
            ways[ends] = way
        elif len(ends) > 1:
            yield Fault(f"a way joins {' and '.join(ends)}, which is not planned", tuple(way))
    for ends in +missing:
        yield Fault(f"no way of their own joins {' and '.join(ends)}")
    if given and not +missing:
        yield from _door_faults(survey, given, ways)
        yield from _room_faults(survey, given, boxes)


def _door_faults(
    survey: RecipeSurvey, plan: Plan, ways: dict[tuple[str, ...], TileSet]
) -> Iterator[Fault]:
    for link in plan.links:
        way = ways[tuple(sorted((link.a, link.b)))]
        found: set[object] = {(d.state, d.lock, d.wire) for d in survey.all(Door) if d.at in way}
        if way.overlaps(survey.secrets):
            found.add(("secret", None, None))
        plain = {("open", None, None), ("closed", None, None)}
        if not (found == {(link.door, link.lock, link.wire)} if link.door else found <= plain):
            yield Fault(f"the way {link} is not {link.door or 'plain'}", tuple(way))


def _room_faults(survey: RecipeSurvey, plan: Plan, boxes: dict[str, TileSet]) -> Iterator[Fault]:
    for name, at in ((plan.entry_id, survey.way_up), (plan.exit, survey.way_down)):
        if name and not (at and at in boxes[name]):
            yield Fault(f"{name} lacks its stairs")
    for index, room in enumerate(survey.floor.rooms):
        asked, holds = plan.room(room.id), room.box.holds
        met = {
            "key": set(asked.key) <= {key.lock for key in survey.all(Key) if holds(key.at)},
            "lever": set(asked.lever) <= {it.wire for it in survey.all(Lever) if holds(it.at)},
            "size": asked.size in (None, (room.box.width, room.box.height)),
            "vault": asked.vault in (None, room.vault),
        }
        for key in (key for key, is_met in met.items() if not is_met):
            yield Fault(f"{room.id} lacks its planned {key}", (room.box.centre,), (index,))
