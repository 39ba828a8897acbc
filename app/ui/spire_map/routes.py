"""The routes that explore mode and the inspector can pick out on a floor."""

from typing import NamedTuple

from generation.content.model import Content
from generation.spire.describe import secret_words
from generation.spire.graph import links_along, loops, shortest_path
from generation.spire.model import Link, SpireFloor
from generation.words import counted


class Route(NamedTuple):
    name: str
    rooms: set[int]
    links: set[Link]
    caption: str


def routes(content: Content, floor: SpireFloor) -> list[Route]:
    main, short, cycles = floor.main_path, shortest_path(floor), loops(floor)
    fights = counted(sum(bool(floor.rooms[room].monsters) for room in short[:-1]), "fight")
    secrets = [
        f"{floor.rooms[s.room].name} hides {secret_words(content, s)}." for s in floor.secrets
    ]
    hidden = {s.room for s in floor.secrets} | {
        s.to for s in floor.secrets if s.leads == "shortcut"
    }
    return [
        Route(
            "Main path",
            set(main),
            links_along(main),
            f"The main path was laid first, and passes {counted(len(main) - 2, 'room')}.",
        ),
        Route(
            "Shortest path",
            set(short),
            links_along(short),
            f"The shortest way passes {counted(len(short) - 2, 'room')}, with {fights}.",
        ),
        Route(
            "Loops",
            {room for cycle in cycles for room in cycle},
            {link for cycle in cycles for link in links_along(cycle, closed=True)},
            f"{counted(len(cycles), 'loop')}, not counting any through the guardian.",
        ),
        Route(
            "Secrets",
            {room for room in hidden if room is not None},
            set(),
            " ".join(secrets) or "This floor has no secret exit.",
        ),
    ]
