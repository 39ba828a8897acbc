"""Finds the shortest ways through a maze from room to room, which are the floor's corridors."""

from generation.model.geometry import Pos, neighbours
from generation.pipeline.draft import DraftRoom, FloorDraft


def record_corridors(draft: FloorDraft, ways_in: dict[Pos, DraftRoom]) -> None:
    """Spread from every way in at once. Where two rooms' waves first meet, a corridor runs."""
    unseen = set(draft.passages) - ways_in.keys()
    source = {at: at for at in ways_in}
    came_from: dict[Pos, Pos] = {}
    joined: set[frozenset[DraftRoom]] = set()
    unused, queue = set(ways_in), list(ways_in)
    for here in queue:
        start = source[here]
        for there in neighbours(here):
            if there in unseen:
                unseen.remove(there)
                source[there], came_from[there] = start, here
                queue.append(there)
            elif (end := source.get(there, start)) is not start:
                a, b = ways_in[start], ways_in[end]
                if a is not b and (frozenset((a, b)) not in joined or unused & {start, end}):
                    joined.add(frozenset((a, b)))
                    unused -= {start, end}
                    path = (*reversed(_back(here, came_from)), *_back(there, came_from))
                    draft.add_corridor(a, b, path)
                    text = f"Traced the shortest way from room {a.index} to room {b.index}."
                    draft.note(text, path, (a.index, b.index))


def _back(at: Pos, came_from: dict[Pos, Pos]) -> list[Pos]:
    trail = [at]
    while trail[-1] in came_from:
        trail.append(came_from[trail[-1]])
    return trail
