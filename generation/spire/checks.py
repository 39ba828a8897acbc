"""The rules that every finished floor of the Spire must keep."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from generation.checks.base import Check, Fault
from generation.content.model import Content
from generation.content.spire import ALLOWED, CHALLENGE_HUES, METALS
from generation.spire.model import (
    MOST_LINKS,
    MOST_PUZZLES,
    Room,
    SpireFloor,
    guardian_floor_of,
    rank_of,
    tier_of,
)
from generation.words import counted

if TYPE_CHECKING:
    from networkx import Graph


class CheckedFloor(NamedTuple):
    floor: SpireFloor
    graph: "Graph[int]"
    content: Content

    def ids(self, kind: str) -> list[int]:
        return [room.id for room in self.floor.of_type(kind)]


def _fault(message: str, *rooms: Room | int) -> Fault:
    return Fault(message, rooms=tuple(r if isinstance(r, int) else r.id for r in rooms))


def rooms(it: CheckedFloor) -> Iterator[Fault]:
    """12 to 22 rooms, of which 2 to 4 are behind metal doors and at most 4 are puzzles."""
    if not 12 <= len(it.floor.rooms) <= 22:
        yield Fault(f"it has {counted(len(it.floor.rooms), 'room')}")
    if not 2 <= len(metal := [room for room in it.floor.rooms if room.colour in METALS]) <= 4:
        yield _fault(f"it has {counted(len(metal), 'metal door')}", *metal)
    if len(puzzles := it.ids("puzzle")) > MOST_PUZZLES:
        yield _fault(f"it has {len(puzzles)} puzzles", *puzzles)


def ends(it: CheckedFloor) -> Iterator[Fault]:
    """One entrance and one guardian's room, with the Spire Guardian on each fifth floor only."""
    for kind in ("entrance", "guardian"):
        if len(found := it.ids(kind)) != 1:
            yield _fault(f"it has {counted(len(found), f'{kind} room')}", *found)
    is_guardian_floor = it.floor.depth == guardian_floor_of(it.floor.depth)
    boss = it.content.spire.domains[rank_of(it.floor.depth)].guardian
    wanted = "guardian" if is_guardian_floor else "warden"
    for room in it.floor.of_type("guardian"):
        held = [monster.id for monster in room.monsters]
        if room.rank != wanted or not held or (boss in held) != is_guardian_floor:
            yield _fault(f"room {room.id} should hold the {wanted}", room)


def main_path(it: CheckedFloor) -> Iterator[Fault]:
    """The main path is a chain of links from the entrance to the guardian."""
    path = it.floor.main_path
    if not path or path[0] not in it.ids("entrance") or path[-1] not in it.ids("guardian"):
        yield _fault("it does not run from the entrance to the guardian", *path)
    if len(set(path)) < len(path):
        yield _fault("it passes through a room twice", *path)
    for a, b in pairwise(path):
        if not it.graph.has_edge(a, b):
            yield _fault(f"rooms {a} and {b} are not linked", a, b)


def min_path(it: CheckedFloor) -> Iterator[Fault]:
    """At least three rooms lie between the entrance and the guardian, secret exits aside."""
    import networkx as nx

    for start in it.ids("entrance"):
        near = nx.single_source_shortest_path(it.graph, start, cutoff=3)
        for way in (near[end] for end in it.ids("guardian") if end in near):
            yield _fault(f"a way to the guardian passes {counted(len(way) - 2, 'room')}", *way)


def connected(it: CheckedFloor) -> Iterator[Fault]:
    """Links are two-way, and reach every room without a secret or passing the guardian."""
    import networkx as nx

    known = {room.id for room in it.floor.rooms}
    for (a, b), count in Counter(tuple(sorted(link)) for link in it.floor.links).items():
        if a == b or count > 1 or not {a, b} <= known:
            yield _fault(f"the link {a}-{b} is not one link between two rooms", *{a, b} & known)
    guardians = it.ids("guardian")
    open_ways = it.graph.copy()
    open_ways.remove_nodes_from(guardians)
    for start in it.ids("entrance")[:1]:
        reached = set(nx.node_connected_component(open_ways, start))
        reached |= {end for end in guardians if not reached.isdisjoint(it.graph[end])}
        if cut_off := sorted(known - reached):
            yield _fault(f"{counted(len(cut_off), 'room')} cannot be reached", *cut_off)


def exits(it: CheckedFloor) -> Iterator[Fault]:
    """No room has over five links. The entrance has three or more, in unlike challenge colours."""
    for room in it.floor.rooms:
        if (links := len(it.graph[room.id])) > MOST_LINKS:
            yield _fault(f"room {room.id} has {links} links", room)
    for start in it.ids("entrance"):
        doors = [room for room in it.floor.rooms if room.id in it.graph[start]]
        hues = {door.colour for door in doors if door.colour in CHALLENGE_HUES}
        if len(doors) < 3:
            yield _fault(f"the entrance has {counted(len(doors), 'door')}", start)
        if len(hues) < len(doors):
            yield _fault("the entrance's doors are not all unlike challenges", *doors)


def branches(it: CheckedFloor) -> Iterator[Fault]:
    """At least two side branches, one of which leaves the main path after the entrance."""
    path = it.floor.main_path
    firsts = [room.id for room in it.floor.rooms if room.branch == room.id and room.id not in path]
    if len(firsts) < 2:
        yield _fault(f"the side branches number {len(firsts)}", *firsts)
    later = [room for room in firsts if not set(it.graph[room]).intersection(path[:1])]
    if not any(set(it.graph[room]).intersection(path[1:-1]) for room in later):
        yield _fault("no branch leaves the main path after the entrance", *path)


def colours(it: CheckedFloor) -> Iterator[Fault]:
    """Each room's type is one that its door's colour allows."""
    for room in it.floor.rooms:
        if room.type not in (ALLOWED[room.colour] if room.colour else ("entrance", "guardian")):
            door = room.colour or "plain"
            yield _fault(f"room {room.id} is of type {room.type}, but its door is {door}", room)


def treasure(it: CheckedFloor) -> Iterator[Fault]:
    """Every fifth floor has one or two Treasure Vaults, and any other one or none."""
    least = it.floor.depth == guardian_floor_of(it.floor.depth)
    if not least <= len(vaults := it.ids("treasure")) <= least + 1:
        yield _fault(f"it has {counted(len(vaults), 'vault')}", *vaults)


def secrets(it: CheckedFloor) -> Iterator[Fault]:
    """A secret is a shortcut, a reward or a skip. Skips and warps never pass a Guardian."""
    depth = it.floor.depth
    landings = range(depth + 2, guardian_floor_of(depth) + 1)
    for secret in it.floor.secrets:
        room, to = secret.room, secret.to
        sound = room in it.graph and {
            "shortcut": to in it.graph and to != room and to not in it.graph[room],
            "reward": to is None,
            "skip": to in landings,
        }.get(secret.leads)
        if not sound:
            yield _fault(f"the {secret.leads} in room {room} cannot lead to {to}", room)
    for warp in it.floor.rooms:
        if warp.warp is not None and warp.warp not in landings:
            yield _fault(f"the warp in room {warp.id} cannot lead to floor {warp.warp}", warp)


def rank(it: CheckedFloor) -> Iterator[Fault]:
    """Every monster and all loot belong to the floor's Domain."""
    domain, tier, content = rank_of(it.floor.depth), tier_of(it.floor.depth), it.content
    if it.floor.domain != domain:
        yield Fault(f"floor {it.floor.depth} is in {domain}, not {it.floor.domain}")
    for room in it.floor.rooms:
        for monster in room.monsters:
            kind = content.monsters.get(monster.id)
            if monster.domain != domain or not (
                kind and "spire" in kind.games and kind.tier == tier
            ):
                yield _fault(f"the {monster.id} in room {room.id} is not of {domain}", room)
    loot_lists = [(r.id, r.loot) for r in it.floor.rooms] + [
        (s.room, s.loot) for s in it.floor.secrets
    ]
    for place, loot in loot_lists:
        for item in loot:
            ware = content.items.get(item.id)
            if item.domain != domain or not (ware and "spire" in ware.games and tier in ware.tiers):
                yield _fault(f"the {item.id} in room {place} is not of {domain}", place)


CHECKS: dict[str, Check[CheckedFloor]] = {
    "rooms": rooms,
    "ends": ends,
    "main-path": main_path,
    "min-path": min_path,
    "connected": connected,
    "exits": exits,
    "branches": branches,
    "colours": colours,
    "treasure": treasure,
    "secrets": secrets,
    "rank": rank,
}
