"""Invents a plan over cells that touch: one main loop, loops nested on it, and dead ends."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import sqrt

from generation.content.patterns import LoopPart, Pattern
from generation.content.plan import Plan, PlanLink, PlanRoom
from generation.layouts.plan.progress import rooms_reached
from generation.pipeline.rng import DeterministicRNG
from generation.stages.doors import LOCKS, WIRES

Graph = Mapping[str, Sequence[str]]

_MAIN_LOOP_TRIES = 16
_NESTING_TRIES = 40
_LONGEST_DETOUR = 6
_LONGEST_SHORT_WAY = 3


class LoopPlanner:
    """Grows `plan` to `count` rooms. Each room is named after its cell."""

    def __init__(
        self, touching: Graph, count: int, patterns: Sequence[Pattern], rng: DeterministicRNG
    ) -> None:
        self.touching, self.count, self.patterns, self.rng = touching, count, patterns, rng
        self.plan = Plan(links=())
        self.loops: list[tuple[Pattern | None, list[str]]] = []
        """Each with its rooms. One that no pattern suits is left plain."""
        self._open: dict[str, list[str]] = {}
        """By room, those that it is linked to with no door between."""
        self._unenclosed: list[str] = []
        """The rooms not yet found to have no free cell beside them."""

    def add_main_loop(self) -> bool:
        """Through three cells far apart. Return whether there is one."""
        most = min(self.count, round(2.4 * sqrt(self.count)))
        cells, best = list(self.touching), list[str]()
        for _ in range(_MAIN_LOOP_TRIES):
            corners = self.rng.shuffled(cells)[:3]
            ring = corners[:1]
            for a, b in pairwise([*corners, corners[0]]):
                if not (leg := _route(self.touching, a, b, {*ring, *corners} - {b})):
                    break
                ring += leg[1:]
            else:
                if len(ring) <= self.count + 1 and (
                    not best or abs(len(ring) - 1 - most) < abs(len(best) - 1 - most)
                ):
                    best = ring
        if best:
            goal = max(1, 2 * len(best) // 5)
            self.plan = Plan(links=(), entry=best[0], exit=best[goal])
            self._add_loop(best[: goal + 1], best[goal:][::-1], is_main=True)
        return bool(best)

    def nest_loops(self) -> None:
        """Each is a detour round a stretch that has no door, so it leads round no lock."""
        misses = 0
        while len(self._open) < self.count and misses < _NESTING_TRIES:
            misses += 1
            if not (start := self._room_with_space()):
                return
            long, spare = [start], self.count - len(self._open)
            for _ in range(min(self.rng.between(2, _LONGEST_DETOUR), spare)):
                if onward := [cell for cell in self._free_beside(long[-1]) if cell not in long]:
                    long.append(self.rng.choice(onward))
            while len(long) > (2 if misses < _NESTING_TRIES // 2 else 1):
                if short := self._way_back(long):
                    self._add_loop(short, [*long, short[-1]], is_main=False)
                    misses = 0
                    break
                long.pop()

    def add_dead_ends(self) -> bool:
        """Return whether the plan now has all its rooms."""
        while len(self._open) < self.count:
            if not (room := self._room_with_space()):
                return False
            link = PlanLink(room, self.rng.choice(self._free_beside(room)))
            self._adopt(replace(self.plan, links=(*self.plan.links, link)))
        return True

    def _room_with_space(self) -> str | None:
        """Any room that has a free cell beside it."""
        while self._unenclosed:
            if self._free_beside(room := self.rng.choice(self._unenclosed)):
                return room
            self._unenclosed.remove(room)
        return None

    def _free_beside(self, room: str) -> list[str]:
        return [cell for cell in self.touching[room] if cell not in self._open]

    def _way_back(self, long: list[str]) -> list[str]:
        """The longest short way from the start of a detour to a room beside its end."""
        ends = (room for room in self.touching[long[-1]] if room in self._open and room != long[0])
        ways = (_route(self._open, long[0], end, (), _LONGEST_SHORT_WAY) for end in ends)
        return max(ways, key=len, default=[])

    def _add_loop(self, short: list[str], long: list[str], is_main: bool) -> None:
        """Give it the least used pattern that fits, and leaves every room within reach."""
        new = [*pairwise(long), *(pairwise(short) if is_main else ())]
        plain = replace(self.plan, links=(*self.plan.links, *(PlanLink(*ends) for ends in new)))
        used = Counter(pattern.name for pattern, _ in self.loops if pattern)
        for pattern in sorted(self.rng.shuffled(self.patterns), key=lambda each: used[each.name]):
            plan = self._patterned(plain, pattern, short, long, is_main)
            if plan and len(rooms_reached(plan)) == len(plan.room_ids):
                self._adopt(plan)
                self.loops.append((pattern, short + long[1:-1]))
                return
        self._adopt(plain)
        self.loops.append((None, short + long[1:-1]))

    def _patterned(
        self, plan: Plan, pattern: Pattern, short: list[str], long: list[str], is_main: bool
    ) -> Plan | None:
        places = {"short": short[1:-1], "long": long[1:-1], "goal": short[-1:]}
        parts = [("short", pattern.short, short), ("long", pattern.long, long)]
        parts.append(("goal", pattern.goal, short))
        if pattern.prize:
            host, taken = short[0 if pattern.prize.at == "start" else -1], plan.room_ids
            free = [cell for cell in self.touching[host] if cell not in taken]
            if not free or len(taken) >= self.count:
                return None
            prize = self.rng.choice(free)
            links = (*plan.links, PlanLink(host, prize))
            plan = replace(plan, links=links, exit=prize if is_main else plan.exit)
            places["prize"] = [prize]
            parts.append(("prize", pattern.prize, [host, prize]))
        rooms = dict(plan.rooms)
        for place, part, way in parts:
            is_filled = part.monsters is not None or part.items or part.terrain
            needed = [*part.opened_from, *([place] if is_filled else [])]
            if not all(places[each] for each in needed):
                return None
            if is_filled and plan.entry in places[place]:
                return None
            for name in places[place] if is_filled else ():
                room = rooms.get(name, PlanRoom())
                rooms[name] = replace(
                    room,
                    random_monsters=part.monsters,
                    random_items=part.items,
                    terrain=part.terrain or room.terrain,
                )
            if part.door:
                plan, link = _with_door(plan, part, way)
                for name in (places[each][len(places[each]) // 2] for each in part.opened_from):
                    room = rooms.get(name, PlanRoom())
                    if room.key or room.lever:
                        return None
                    key, lever = (tuple(filter(None, [it])) for it in (link.lock, link.wire))
                    rooms[name] = replace(room, key=key, lever=lever)
        return replace(plan, rooms=rooms)

    def _adopt(self, plan: Plan) -> None:
        rooms = plan.room_ids
        self._unenclosed += (room for room in rooms if room not in self._open)
        self.plan, self._open = plan, {room: [] for room in rooms}
        for link in plan.links:
            if not link.door:
                self._open[link.a].append(link.b)
                self._open[link.b].append(link.a)


def _with_door(plan: Plan, part: LoopPart, way: list[str]) -> tuple[Plan, PlanLink]:
    """The door goes by the room at one end of `way`, with a lock or wire of its own."""
    a, b = (way[1], way[0]) if part.at == "start" else way[-2:]
    words = LOCKS if part.door == "locked" else WIRES
    laps, index = divmod(sum(link.door == part.door for link in plan.links), len(words))
    name = f"{words[index]}-{laps + 1}" if laps else words[index]
    lock, wire = (name if part.door == door else None for door in ("locked", "sealed"))
    shut = PlanLink(a, b, part.door, lock, wire)
    ends = (a, b), (b, a)
    links = tuple(shut if (link.a, link.b) in ends else link for link in plan.links)
    return replace(plan, links=links), shut


def _route(
    graph: Graph, start: str, end: str, avoiding: Container[str], most: int = 1000
) -> list[str]:
    """The shortest, of `most` links at most, with both ends. It is empty if there is none."""
    routes, seen = [[start]], {start}
    for route in routes:
        for cell in graph[route[-1]] if len(route) <= most else ():
            if cell == end:
                return [*route, cell]
            if cell not in seen and cell not in avoiding:
                seen.add(cell)
                routes.append([*route, cell])
    return []
