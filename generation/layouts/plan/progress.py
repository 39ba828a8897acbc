"""How far a player gets through a plan, before it has any tiles."""

from collections import defaultdict

from generation.content.plan import Plan, PlanLink


def rooms_reached(plan: Plan, *, with_secrets: bool = False) -> set[str]:
    """From the entry, opening each door once its key, or every one of its levers, is reached."""
    openers: dict[tuple[str, str | None], set[str]] = defaultdict(set)
    for name, room in plan.rooms.items():
        for lock in room.key:
            openers["locked", lock].add(name)
        for wire in room.lever:
            openers["sealed", wire].add(name)
    ways = links_by_room(plan)
    reached, waiting = {plan.entry_id}, list(ways[plan.entry_id])
    while True:
        shut, before = [], len(reached)
        while waiting:
            link = waiting.pop()
            if link.door == "secret" and not with_secrets:
                continue
            if link.door and not openers[link.door, link.lock or link.wire] <= reached:
                shut.append(link)
            elif (beyond := link.b if link.a in reached else link.a) not in reached:
                reached.add(beyond)
                waiting += ways[beyond]
        if len(reached) == before:
            return reached
        waiting = shut


def links_by_room(plan: Plan) -> dict[str, list[PlanLink]]:
    ways = defaultdict(list)
    for link in plan.links:
        ways[link.a].append(link)
        ways[link.b].append(link)
    return ways
