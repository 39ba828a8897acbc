"""Changes to a plan. Each gives a new one, which need not be buildable."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from generation.content.plan import ANY_ROOM, Plan, PlanLink, PlanRoom

Opener = Literal["key", "lever"]


def rooms_in(plan: Plan) -> list[str]:
    """With those that have lost their last link."""
    return list(dict.fromkeys([*plan.room_ids, *plan.rooms]))


def openers_needed(plan: Plan, opener: Opener) -> list[str]:
    """The names of the locks, or of the wires."""
    names = (link.lock if opener == "key" else link.wire for link in plan.links)
    return list(dict.fromkeys(filter(None, names)))


def with_link(plan: Plan, a: str, b: str) -> Plan:
    """Either room may be new."""
    if a == b or any({link.a, link.b} == {a, b} for link in plan.links):
        return plan
    return _rebuilt(plan, [*plan.links, PlanLink(a, b)], dict(plan.rooms))


def replacing_link(plan: Plan, old: PlanLink, new: PlanLink | None) -> Plan:
    """None removes it. A key follows its lock when that is renamed, and goes when that goes."""
    links = list(filter(None, (new if link == old else link for link in plan.links)))
    rooms = {name: plan.room(name) for name in rooms_in(plan)}
    if new and new.lock and old.lock:
        for name, room in rooms.items():
            keys = (new.lock if key == old.lock else key for key in room.key)
            rooms[name] = _holding(room, "key", keys)
    return _rebuilt(plan, links, rooms)


def without_room(plan: Plan, gone: str) -> Plan:
    links = [link for link in plan.links if gone not in (link.a, link.b)]
    return _rebuilt(plan, links, {name: plan.room(name) for name in rooms_in(plan) if name != gone})


def renaming_room(plan: Plan, old: str, new: str) -> Plan:
    def name(room: str) -> str:
        return new if room == old else room

    return Plan(
        links=tuple(replace(link, a=name(link.a), b=name(link.b)) for link in plan.links),
        entry=plan.entry and name(plan.entry),
        exit=plan.exit and name(plan.exit),
        rooms={name(id): room for id, room in plan.rooms.items()},
    )


def toggling_opener(plan: Plan, where: str, opener: Opener, name: str) -> Plan:
    """Put it in a room, or take it out. A lock has one key, so that is moved from elsewhere."""
    rooms, had = {where: ANY_ROOM, **plan.rooms}, name in getattr(plan.room(where), opener)
    for id, room in rooms.items():
        if id == where or opener == "key":
            others = [each for each in getattr(room, opener) if each != name]
            rooms[id] = _holding(room, opener, others + [name] * (id == where and not had))
    return _rebuilt(plan, list(plan.links), rooms)


def _holding(room: PlanRoom, opener: Opener, names: Iterable[str]) -> PlanRoom:
    keys: dict[str, Any] = {opener: tuple(names)}
    return replace(room, **keys)


def _rebuilt(plan: Plan, links: list[PlanLink], rooms: dict[str, PlanRoom]) -> Plan:
    """The entry stays where it was, and nothing is left that refers to what is gone."""
    new = Plan(links=tuple(links))
    locks, wires = (
        set(openers_needed(plan, opener)) - set(openers_needed(new, opener))
        for opener in ("key", "lever")
    )
    kept = {}
    for name, room in rooms.items():
        room = _holding(room, "key", (each for each in room.key if each not in locks))
        room = _holding(room, "lever", (each for each in room.lever if each not in wires))
        if room != ANY_ROOM or name not in new.room_ids:
            kept[name] = room
    known = {*new.room_ids, *kept}
    entry = plan.entry_id if plan.links else plan.entry
    is_implied = not plan.entry and links and links[0].a == entry
    return replace(
        new,
        entry=entry if entry in known and not is_implied else None,
        exit=plan.exit if plan.exit in known else None,
        rooms=kept,
    )
