import json
from pathlib import Path

import networkx as nx
import pytest
from msgspec.structs import replace

from generation.checks.base import failed
from generation.content.loader import load_content
from generation.errors import ContentError
from generation.export.json import json_line
from generation.generator import load_sources, open_generator
from generation.pipeline.trace import Trace
from generation.spire.graph import graph_of, loops, shortest_path
from tests.generation.spire.figures import FigureCounter
from tests.generation.spire.towers import sample, spire, tower

CATALOGUE = Path(__file__).parents[1] / "seeds" / "spire-42.txt"


def test_every_floor_of_a_sample_passes_every_check():
    assert [(f.seed, f.depth) for f in sample() if failed(spire().check(f))] == []


def test_a_sample_shows_the_figures():
    tally = FigureCounter(spire().sources.content.spire)
    for seed in range(1, 25):
        tally.add(tower(str(seed)))
    assert [figure for figure in tally.figures() if not figure.holds] == []


@pytest.mark.parametrize(("depths", "due"), [(range(1, 6), 83), (range(21, 26), 63)])
def test_copper_gives_way_with_height(depths, due):
    doors = [r.colour for f in sample() if f.depth in depths for r in f.rooms]
    metal = [hue for hue in doors if hue in ("copper", "silver", "gold")]
    assert 100 * metal.count("copper") / len(metal) == pytest.approx(due, abs=6)


def test_every_promise_of_a_metal_door_is_kept_somewhere():
    kept = {
        (r.colour, r.feature if r.type == "reward" else r.type) for f in sample() for r in f.rooms
    }
    assert kept >= {
        *(("copper", each) for each in ("coins", "merchant", "item")),
        *(("silver", each) for each in ("coins", "choice", "warp", "boost")),
        *(("gold", each) for each in ("coins", "artifact", "blessing", "attribute", "encounter")),
    }


def test_a_vault_holds_more_gold_than_any_room_but_a_guardian_s():
    for floor in sample():
        others = [r.gold for r in floor.rooms if r.type not in ("treasure", "guardian")]
        assert all(vault.gold > max(others) for vault in floor.of_type("treasure"))


def test_layers_loops_and_the_shortest_path_agree_with_networkx():
    for floor in sample(4):
        walk = nx.single_source_shortest_path_length(graph_of(floor), 0)
        assert {room.id: room.at[1] for room in floor.rooms} == walk
        measured = spire().metrics(floor)
        assert (measured["loops"], measured["shortest"]) == (
            len(loops(floor)),
            len(shortest_path(floor)) - 2,
        )
        for cycle in loops(floor):
            assert len({floor.rooms[room].branch for room in cycle} - {None}) >= 2


def test_a_floor_is_the_same_alone_and_with_a_trace():
    trace = Trace()
    floor = spire().generate("1", 7, trace)
    assert floor == tower("1")[6] == trace.steps[-1].frame
    assert {room for step in trace.steps for room in step.rooms} >= set(range(len(floor.rooms)))
    assert list(dict.fromkeys(step.stage for step in trace.steps)) == list(spire().stages)


def test_a_reroll_keeps_the_stages_before_it():
    before, after = tower("1")[4], spire().generate("1~5.colours.1", 5)
    assert after.links == before.links
    assert [room.colour for room in after.rooms] != [room.colour for room in before.rooms]


def test_a_domain_s_own_hazards_and_events_are_found_there_and_nowhere_else():
    tables, found = spire().sources.content.spire, set()
    for floor in sample():
        held = [tables.hazards[id] for room in floor.rooms for id in room.hazards]
        held += [tables.scenes[room.feature] for room in floor.of_type("encounter")]
        assert {each.domain for each in held} <= {None, floor.domain}
        found |= {(type(each), each.domain) for each in held if each.domain}
    assert len(found) == 2 * len(tables.domains)


def test_domains_of_one_shape_fail_the_figure_that_tells_them_apart():
    tally = FigureCounter(spire().sources.content.spire)
    tally.add([replace(tower("1")[0], domain=domain) for domain in ("quartz", "carnelian")])
    [figure] = [each for each in tally.figures() if "quartz and carnelian" in each.name]
    assert not figure.holds


def test_the_json_has_the_promised_fields():
    floor = json.loads(json_line(tower("1")[4]))
    assert (floor["kind"], floor["seed"], floor["domain"]) == ("spire", "1", "quartz")
    assert floor["rooms"][0].items() >= {"colour": None, "branch": None, "loot": []}.items()
    boss = floor["rooms"][floor["main_path"][-1]]
    assert boss["rank"] == "guardian"
    assert boss["monsters"] == [{"id": "quartz_colossus", "domain": "quartz"}]


def test_the_catalogue_has_not_changed():
    """Rewrite it with `make catalogue`."""
    text = "\n".join(f"{spire().text(floor)}\n" for floor in tower("42")[:5])
    assert text == CATALOGUE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "settings",
    [
        "fewest_rooms = 12\nmost_rooms = 12\nloops = 0\ncrossings = 0\nloyalty = 0\nsecrets = 100",
        "fewest_rooms = 18\nloops = 100\ncrossings = 4\nloyalty = 100\ncrowding = 100",
        """[spire.domains]
        quartz.shape = {fewest_steps=6, most_steps=6, smallest=0, largest=0, dead_ends=400}
        carnelian.shape = { fewest_steps = 3, winding = 100, crossings = 400, fourth_door = 100 }
        sunstone.shape = { smallest = 100, largest = 100, dead_ends = 400, loops = 0 }
        citrine.shape = { dead_ends = 0, winding = 100, fourth_door = 100, crossings = 0 }""",
    ],
)
def test_the_checks_hold_at_the_ends_of_every_range(tmp_path, settings):
    (tmp_path / "mine.toml").write_text(f"[spire]\n{settings}\n")
    generator = open_generator("spire", load_sources(content=[tmp_path]))
    floors = [floor for seed in range(4) for floor in generator.run(seed)]
    assert [name for floor in floors for name in failed(generator.check(floor))] == []


def test_a_table_cannot_put_a_fight_behind_a_white_door(tmp_path):
    (tmp_path / "mine.toml").write_text("[spire.doors.white.types]\narena = 1\n")
    with pytest.raises(ContentError, match='a white door cannot hide "arena"'):
        load_content([tmp_path])
