"""Why a plan cannot be built, in one line with the key at fault and a cure."""

from collections import Counter
from collections.abc import Iterable

from generation.content.plan import MOST_LINKS, MOST_ROOMS, Plan, PlanLink
from generation.content.schema import BadKey
from generation.errors import suggest
from generation.layouts.plan.progress import links_by_room, rooms_reached
from generation.model.groups import Groups
from generation.words import listed

_MOST_LOOPS_ALWAYS_PLANAR = 3
_MOST_LISTED = 8


class PlanFault(BadKey):
    """It also says which links and rooms are at fault, for an editor to mark."""

    links: tuple[PlanLink, ...] = ()
    rooms: tuple[str, ...] = ()


def require_buildable(plan: Plan) -> None:
    """Raise `PlanFault` for the first thing that is wrong."""
    try:
        _require_all(plan)
    except PlanFault as fault:
        match fault.path:
            case ("plan", "links", int(index)):
                fault.links = (plan.links[index],)
            case ("plan", "rooms", str(name), *_):
                fault.rooms = (name,)
        raise


def _require_all(plan: Plan) -> None:
    _require_limits(plan)
    _require_sound_links(plan)
    _require_known_rooms(plan)
    _require_connected(plan)
    _require_openers(plan)
    _require_way_through(plan)
    _require_space_in_rooms(plan)
    _require_planar(plan)


def _in_links(
    problem: str, *index: int, links: Iterable[PlanLink] = (), rooms: Iterable[str] = ()
) -> PlanFault:
    fault = PlanFault(("plan", "links", *index), problem)
    fault.links, fault.rooms = tuple(links), tuple(rooms)
    return fault


def _require_limits(plan: Plan) -> None:
    if not plan.links:
        raise _in_links('a plan needs at least one link, such as [["gate", "hall"]]')
    if (count := len(plan.room_ids)) > MOST_ROOMS:
        raise _in_links(f"they name {count} rooms, and the limit is {MOST_ROOMS}")
    for name, links in links_by_room(plan).items():
        if len(links) > MOST_LINKS:
            raise _in_links(f'"{name}" has {len(links)} links, and the limit is {MOST_LINKS}')


def _require_sound_links(plan: Plan) -> None:
    joined, locks = set(), set()
    for index, link in enumerate(plan.links):
        if link.a == link.b:
            raise _in_links(f'it joins "{link.a}" to itself; name two rooms', index)
        if frozenset((link.a, link.b)) in joined:
            raise _in_links(f'"{link.a}" and "{link.b}" are linked twice; keep one', index)
        joined.add(frozenset((link.a, link.b)))
        for door, key, name in (("locked", "lock", link.lock), ("sealed", "wire", link.wire)):
            if link.door == door and not name:
                raise _in_links(f'a {door} door needs a {key}; add {key} = "bone"', index)
            if link.door != door and name:
                raise _in_links(f'only a {door} door has a {key}; take "{key}" out', index)
        if link.lock in locks:
            raise _in_links(f'another door has the "{link.lock}" lock; give each its own', index)
        locks |= {link.lock} - {None}


def _require_known_rooms(plan: Plan) -> None:
    known = plan.room_ids
    named = [(("entry",), plan.entry), (("exit",), plan.exit)]
    for path, name in (*named, *((("rooms", name), name) for name in plan.rooms)):
        if name is not None and name not in known:
            cure = suggest(name.lower(), known) or suggest(name, known) or "; link it to a room"
            raise PlanFault(("plan", *path), f'no link names "{name}"{cure}')
    if plan.exit == plan.entry_id:
        raise PlanFault(("plan", "exit"), f'"{plan.exit}" is the entry; name another room')
    for name in (plan.entry_id, plan.exit):
        if name and plan.room(name).vault:
            problem = "a vault cannot hold stairs; make another room the entry or exit"
            raise PlanFault(("plan", "rooms", name, "vault"), problem)
    for vault, count in Counter(plan.vault_ids).items():
        if count > 1:
            raise PlanFault(("plan", "rooms"), f'{count} rooms are the vault "{vault}"; keep one')


def _require_connected(plan: Plan) -> None:
    number = {name: index for index, name in enumerate(plan.room_ids)}
    groups = Groups(len(number))
    for link in plan.links:
        groups.join(number[link.a], number[link.b])
    entry = plan.entry_id
    if apart := [name for name in number if not groups.together(number[name], number[entry])]:
        raise _in_links(
            f'{_some(apart)} are not connected to the entry; add ["{entry}", "{apart[0]}"]'
            " or another link",
            rooms=apart,
        )


def _require_openers(plan: Plan) -> None:
    locks = [link.lock for link in plan.links if link.lock]
    wires = [link.wire for link in plan.links if link.wire]
    held: set[tuple[str, str | None]] = set()
    for name, room in plan.rooms.items():
        for key, word, known in (("key", "lock", locks), ("lever", "wire", wires)):
            for opened in getattr(room, key):
                path = ("plan", "rooms", name, key)
                if opened not in known:
                    cure = suggest(opened, known) or f'; give a link {word} = "{opened}"'
                    raise PlanFault(path, f'no door has the {word} "{opened}"{cure}')
                if key == "key" and (key, opened) in held:
                    raise PlanFault(path, f'there are two "{opened}" keys; keep one')
                held.add((key, opened))
    for index, link in enumerate(plan.links):
        if (opened := link.lock or link.wire) and (key := _opener_of(link), opened) not in held:
            raise _in_links(f'nothing opens this door; give a room {key} = "{opened}"', index)


def _opener_of(link: PlanLink) -> str:
    return "key" if link.lock else "lever"


def _require_way_through(plan: Plan) -> None:
    """A room may lie behind a secret wall, but nothing that the player needs."""
    reached, findable = rooms_reached(plan), rooms_reached(plan, with_secrets=True)
    gates = [link for link in plan.links if link.lock or link.wire]
    for link in sorted(gates, key=lambda link: not {link.a, link.b} & reached):
        key, opened = _opener_of(link), link.lock or link.wire
        for name, room in plan.rooms.items():
            if opened in getattr(room, key) and name not in reached:
                barrier = "a secret wall" if name in findable else _barrier(plan, link, name)
                raise PlanFault(
                    ("plan", "rooms", name, key),
                    f'the "{opened}" {key} lies behind {barrier}; move it to a room that comes'
                    f" before its door: {_some(sorted(reached), 'or')}",
                )
        if not {link.a, link.b} & reached:
            problem = f"a {link.door} door cannot lie behind a secret wall; make it closed"
            raise _in_links(problem, plan.links.index(link))
    if plan.exit and plan.exit not in reached:
        problem = f'only a secret wall leads to "{plan.exit}"; give it an open way too'
        raise PlanFault(("plan", "exit"), problem)
    if not [name for name in reached - {plan.entry_id} if not plan.room(name).vault]:
        raise _in_links("the way down needs a room that is neither secret nor a vault; add one")


def _barrier(plan: Plan, link: PlanLink, room: str) -> str:
    """What keeps the player from `room`, which holds the opener of `link`."""
    links = tuple(PlanLink(each.a, each.b) if each is link else each for each in plan.links)
    unlocked = Plan(links=links, entry=plan.entry, rooms=plan.rooms)
    if room in rooms_reached(unlocked, with_secrets=True):
        return f"its own {'lock' if link.lock else 'sealed door'}"
    return "a door that cannot be opened first"


def _require_space_in_rooms(plan: Plan) -> None:
    for name, room in plan.rooms.items():
        for key in ("size", "terrain"):
            if room.vault and getattr(room, key):
                problem = f'a vault has its own {key}; take out "{key}" or "vault"'
                raise PlanFault(("plan", "rooms", name, key), problem)
        if room.size and room.size.width * room.size.height < room.least_area:
            raise PlanFault(
                ("plan", "rooms", name, "size"),
                f"what the room holds needs {room.least_area} tiles; make it larger",
            )


def _require_planar(plan: Plan) -> None:
    if len(plan.links) - len(plan.room_ids) + 1 <= _MOST_LOOPS_ALWAYS_PLANAR:
        return
    import networkx as nx

    graph: nx.Graph[str] = nx.Graph([(link.a, link.b) for link in plan.links])
    is_planar, crossing = nx.check_planarity(graph, counterexample=True)
    if not is_planar:
        at_fault = [link for link in plan.links if crossing.has_edge(link.a, link.b)]
        raise _in_links(
            f"the plan cannot lie flat: however the rooms are placed, two of"
            f" {listed(map(str, at_fault))} would cross; take one of them out",
            links=at_fault,
        )


def _some(names: list[str], conjunction: str = "and") -> str:
    quoted = [f'"{name}"' for name in names[:_MOST_LISTED]]
    if len(names) > _MOST_LISTED:
        quoted.append(f"{len(names) - _MOST_LISTED} more")
    return listed(quoted, conjunction)
