"""A floor as a `networkx` graph, and the routes through it."""

from itertools import pairwise
from typing import TYPE_CHECKING

from generation.spire.model import Link, SpireFloor

if TYPE_CHECKING:
    from networkx import Graph


def graph_of(floor: SpireFloor) -> "Graph[int]":
    """Its rooms and links. Secret exits are left out."""
    import networkx as nx

    graph: Graph[int] = nx.Graph()
    graph.add_nodes_from(room.id for room in floor.rooms)
    graph.add_edges_from(floor.links)
    return graph


def shortest_path(floor: SpireFloor) -> list[int]:
    """From the entrance to the guardian. Of several as short, the one with the fewest fights."""
    import networkx as nx

    def cost(_: int, room: int, __: object) -> int:
        return 1000 + len(floor.rooms[room].monsters)

    return list(nx.dijkstra_path(graph_of(floor), floor.main_path[0], floor.main_path[-1], cost))


def loops(floor: SpireFloor) -> list[list[int]]:
    """A basis of the cycles that avoid the guardian. Each passes through two branches or more."""
    import networkx as nx

    graph = graph_of(floor)
    graph.remove_nodes_from(room.id for room in floor.of_type("guardian"))
    return [list(cycle) for cycle in nx.cycle_basis(graph, 0)]


def links_along(rooms: list[int] | tuple[int, ...], closed: bool = False) -> set[Link]:
    steps = pairwise([*rooms, *rooms[:1]] if closed else rooms)
    return {(min(step), max(step)) for step in steps}
