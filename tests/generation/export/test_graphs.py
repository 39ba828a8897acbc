import io
import shutil
import subprocess
from xml.etree import ElementTree

import networkx as nx
import pytest
from msgspec.structs import replace

from generation.spire.model import Secret
from tests.generation.export.scenes import AWKWARD_SEEDS, exported, shown, stored_floor, words_in

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


@pytest.fixture
def floor():
    return replace(
        stored_floor("spire", 7), secrets=(Secret(1, "skip", 10), Secret(2, "shortcut", 4))
    )


def graphml(floor):
    return nx.read_graphml(io.BytesIO(exported(floor, "graphml")), node_type=int)


def graphviz(floor):
    drawn = subprocess.run(["dot", "-Tsvg"], input=exported(floor, "dot"), capture_output=True)
    assert (drawn.returncode, drawn.stderr) == (0, b"")
    return drawn.stdout


def test_networkx_reads_the_rooms_and_links(floor):
    graph = graphml(floor)
    assert set(map(frozenset, graph.edges)) == set(map(frozenset, floor.links))
    assert [(n, data["type"], data.get("colour")) for n, data in graph.nodes(data=True)] == [
        (room.id, room.type, room.colour) for room in floor.rooms
    ]
    assert graph.nodes[1]["secrets"] == "skip:10"
    assert sum(main for *_, main in graph.edges(data="main_path")) == len(floor.main_path) - 1


def test_graphml_booleans_are_in_lower_case(floor):
    root = ElementTree.fromstring(exported(floor, "graphml"))
    assert {data.text for data in root.iterfind(".//{*}edge/{*}data")} == {"true", "false"}


@needs_graphviz
def test_graphviz_reads_the_rooms_and_links(floor):
    groups = ElementTree.fromstring(graphviz(floor)).findall(".//{*}g[@class]")
    titles = {
        kind: [g[0].text for g in groups if g.get("class") == kind] for kind in ("node", "edge")
    }
    assert sorted(map(int, titles["node"])) == [room.id for room in floor.rooms]
    edges = {frozenset(map(int, title.split("--"))) for title in titles["edge"]}
    assert edges == set(map(frozenset, floor.links))


def renamed(floor, text):
    return replace(floor, seed=text, rooms=(replace(floor.rooms[0], name=text), *floor.rooms[1:]))


@pytest.mark.parametrize("text", AWKWARD_SEEDS)
def test_seeds_and_names_stay_text_in_graphml(floor, text):
    graph = graphml(renamed(floor, text))
    assert graph.graph["seed"] == graph.nodes[0]["name"] == shown(text)


@needs_graphviz
@pytest.mark.parametrize("text", AWKWARD_SEEDS)
def test_seeds_and_names_stay_text_in_dot(floor, text):
    words = words_in(graphviz(renamed(floor, text)))
    assert {f"Floor 7, seed {shown(text)}", f"0. {shown(text)}"} <= set(words)


def test_the_game_master_s_page_has_every_room_and_secret(floor):
    words = words_in(exported(floor, "svg"))
    assert {str(room.id) for room in floor.rooms} | {"Secret exit", "Main path"} <= set(words)
    assert "a stair to floor 10" in " ".join(words)


def test_the_players_page_depends_only_on_doors_and_links(floor):
    rooms = tuple(
        replace(room, type="font", monsters=(), loot=(), hazards=(), name="")
        if room.colour
        else room
        for room in floor.rooms
    )
    ends = floor.main_path[0], floor.main_path[-1]
    emptied = replace(floor, seed="other", rooms=rooms, secrets=(), main_path=ends)
    assert exported(floor, "svg", player=True) == exported(emptied, "svg", player=True)
    assert not any(word.isdigit() for word in words_in(exported(floor, "svg", player=True)))
