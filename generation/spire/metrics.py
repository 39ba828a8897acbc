"""A floor's metrics and a census of its contents, for sweeps and searches."""

from collections import Counter

from generation.content.spire import CHALLENGE_HUES, METALS
from generation.spire.model import Room, SpireFloor


def branch_colour_matches(floor: SpireFloor) -> list[bool]:
    """For each later challenge on a branch that opens with one: whether it has the same colour."""
    return [
        room.colour == floor.rooms[room.branch].colour
        for room in floor.rooms
        if room.branch is not None and room.branch != room.id
        if _is_challenge(room) and _is_challenge(floor.rooms[room.branch])
    ]


def _is_challenge(room: Room) -> bool:
    return room.colour in CHALLENGE_HUES


def measure(floor: SpireFloor) -> dict[str, float]:
    types = Counter(room.type for room in floor.rooms)
    hues = Counter(room.colour for room in floor.rooms)
    links = Counter(end for link in floor.links for end in link)
    guardian, loyal = floor.guardian, branch_colour_matches(floor)
    return {
        "rooms": len(floor.rooms),
        "links": len(floor.links),
        "branches": len({room.branch for room in floor.rooms} - {None}) - 1,
        # The links beyond those of a tree, once the guardian's room is taken away.
        "loops": len(floor.links) - links[guardian.id] - (len(floor.rooms) - 2),
        "dead_ends": sum(links[room.id] == 1 for room in floor.rooms if room is not guardian),
        "shortest": guardian.at[1] - 1,
        "doors": links[floor.main_path[0]],
        "loyalty": round(100 * sum(loyal) / len(loyal)) if loyal else 100,
        "refuge": int(any(floor.rooms[n].colour == "white" for n in floor.neighbours(guardian.id))),
        "secrets": len(floor.secrets),
        "monsters": sum(len(room.monsters) for room in floor.rooms),
        "coins": sum(room.gold for room in floor.rooms),
        "arenas": types["arena"],
        "puzzles": types["puzzle"],
        "vaults": types["treasure"],
        "encounters": types["encounter"],
        "fonts": types["font"],
        **{metal: hues[metal] for metal in METALS},
    }


def take_census(floor: SpireFloor) -> dict[str, list[str]]:
    loot_lists = [room.loot for room in floor.rooms] + [secret.loot for secret in floor.secrets]
    return {
        "room": [room.type for room in floor.rooms],
        "colour": [room.colour for room in floor.rooms if room.colour],
        "puzzle": [room.puzzle for room in floor.rooms if room.puzzle],
        "event": [room.feature for room in floor.of_type("encounter")],
        "secret": [secret.leads for secret in floor.secrets],
        "monster": [monster.id for room in floor.rooms for monster in room.monsters],
        "item": [item.id for loot in loot_lists for item in loot],
    }
