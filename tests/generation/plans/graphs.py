"""Random plans, for tests, the soak and the benchmark."""

from itertools import combinations
from random import Random

import networkx as nx


def random_planar_links(seed, rooms, loops):
    random, graph = Random(seed), nx.empty_graph(1)
    for room in range(1, rooms):
        graph.add_edge(room, random.choice([n for n in graph if graph.degree[n] < 8]))
    pairs = list(combinations(graph, 2))
    random.shuffle(pairs)
    for a, b in pairs:
        is_full = len(graph.edges) == rooms - 1 + loops
        if not (is_full or graph.has_edge(a, b)) and max(graph.degree[a], graph.degree[b]) < 8:
            graph.add_edge(a, b)
            if not nx.is_planar(graph):
                graph.remove_edge(a, b)
    return [[str(a), str(b)] for a, b in graph.edges]
