"""The stage that hides exits."""

from generation.pipeline.rng import DeterministicRNG
from generation.spire.chart import gutter_between
from generation.spire.draft import SpireDraft
from generation.spire.model import Room, Secret

_SECOND_CHANCE = 0.2


def hide_secrets(draft: SpireDraft, rng: DeterministicRNG) -> None:
    count = rng.chance(draft.tables.secrets / 100) * (1 + rng.chance(_SECOND_CHANCE))
    kinds = ["reward", "shortcut", *["skip"] * (draft.depth + 2 <= draft.guardian_floor)]
    rooms = rng.shuffled(draft.inner)
    for kind in rng.shuffled(kinds)[:count]:
        secret, what = Secret(rooms[0].id, "reward", None), "a hidden cache"
        if kind == "skip":
            to = rng.between(draft.depth + 2, min(draft.depth + 3, draft.guardian_floor))
            secret, what = Secret(rooms[0].id, "skip", to), f"a stair to floor {to}"
        elif kind == "shortcut" and (ends := _shortcut(draft, rooms)):
            secret, what = Secret(ends[0], "shortcut", ends[1]), f"a shortcut to room {ends[1]}"
        rooms = [room for room in rooms if room.id != secret.room]
        draft.secrets.append(secret)
        draft.change(secret.room, draught=True)
        draft.note(f"Room {secret.room} hides {what}.", rooms=[secret.room])
    draft.change(rooms[-1].id, draught=True)
    draft.note(f"Room {rooms[-1].id} has a draught, but hides nothing.", rooms=[rooms[-1].id])


def _shortcut(draft: SpireDraft, rooms: list[Room]) -> tuple[int, int] | None:
    """The one that saves the longest walk, of those that can be drawn."""
    import networkx as nx

    floor = draft.freeze()
    for low in rooms:
        highs = [high.id for high in rooms if high.at[1] >= low.at[1] + 2]
        highs = [high for high in highs if gutter_between(floor, low.id, high) is not None]
        if highs:
            walk = nx.single_source_shortest_path_length(draft.graph, low.id)
            return low.id, max(highs, key=walk.__getitem__)
    return None
