import itertools
import os
import pickle
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import msgspec
import pytest

from generation.authored.library import load_library, shipped_files
from generation.checks.base import failed
from generation.content.loader import load_content
from generation.crawl.tiers import TIERS
from generation.describe.floor import describe_floor
from generation.errors import ContentError
from generation.export.json import json_line
from generation.generator import load_sources, open_generator
from generation.model.floor import Floor
from generation.model.things import Chest, Door, Loot, Monster, Trader
from generation.pipeline.trace import Trace
from tests.generation.crawl.figures import sweep
from tests.generation.helpers import crawl, crawl_with


def test_a_sample_passes_every_check_and_shows_every_figure():
    figures = sweep(range(1, 61))
    assert figures["failures"] == []
    assert 0.085 < figures["corridors with a wanderer"] < 0.115
    assert 0.125 < figures["stragglers"] < 0.175
    assert figures["corridors that turn"] >= 1 / 3
    assert figures["floors with a loop"] >= 2 / 3
    assert figures["floors with a lock"] >= 1 / 3
    assert figures["large rooms with a shape"] >= 1 / 2
    assert figures["plain rooms with something to use"] >= 2 / 3
    assert 0.2 < figures["floors with a mood"] < 0.3
    assert list(figures["room counts"]) == list(range(6, 13))
    assert len(figures["chests by (locked, trapped)"]) == 4
    for name in ("crowd", "strength", "worth"):
        by_tier = [sum(figures[name][d - 1] for d in t.depths) / len(t.depths) for t in TIERS]
        assert by_tier == sorted(by_tier)


def test_stragglers_are_commonest_on_the_first_floor_of_a_tier():
    first, second, third = (
        sum(crawl().metrics(crawl().generate(seed, depth))["stragglers"] for seed in range(400))
        for depth in TIERS[1].depths
    )
    assert first > 2 * second > 4 * third > 0


def test_a_retry_is_the_exception():
    traces = [Trace() for _ in range(44)]
    for seed, trace in enumerate(traces):
        crawl().generate(seed, 1 + seed % 11, trace)
    assert sum(trace.attempts for trace in traces) / len(traces) < 1.35


def test_a_floor_is_the_same_alone_or_in_its_run():
    run = crawl().run("moth")
    alone = open_generator()
    assert [alone.generate("moth", depth) for depth in range(12, 0, -1)] == run[::-1]


def test_neither_the_hash_seed_nor_the_order_of_vault_files_matters(tmp_path):
    described = (describe_floor(floor, crawl().sources) for floor in crawl().run("moth"))
    expected = "".join(map(json_line, described))
    for hash_seed, step in (("1", 1), ("2", -1)):
        for index, file in enumerate(shipped_files()[::step]):
            (tmp_path / hash_seed / f"{index:03}").mkdir(parents=True)
            shutil.copy(file, tmp_path / hash_seed / f"{index:03}")
        command = [
            "generate",
            "--seed",
            "moth",
            "--format",
            "json",
            "--vaults",
            tmp_path / hash_seed,
        ]
        printed = subprocess.check_output(
            [sys.executable, "-c", "from app.cli import main; main()", *command],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            text=True,
        )
        assert printed.splitlines() == expected.splitlines()


def test_sources_and_floors_survive_being_sent_elsewhere():
    floors = open_generator("crawl", pickle.loads(pickle.dumps(crawl().sources))).run(3)
    assert [msgspec.json.decode(json_line(f), type=Floor) for f in floors] == crawl().run(3)


def test_the_throne_is_the_same_for_every_seed_and_passes_its_checks():
    one, other = crawl().generate(1, 12), crawl().generate("moth", 12)
    assert msgspec.structs.replace(other, seed="1") == one
    assert failed(crawl().check(one)) == []
    assert (one.theme, len(one.rooms), one.corridors, one.find(">")) == ("throne", 1, (), None)
    assert [t.id for t in one.things if isinstance(t, Monster) and t.boss] == ["dracolich"]


def test_each_tier_has_one_trader_who_sells_no_gold():
    items = load_content().items
    for seed in range(5):
        traders = [(f.tier, t) for f in crawl().run(seed) for t in f.things if type(t) is Trader]
        assert [tier for tier, _ in traders] == [1, 2, 3, 4]
        for _, trader in traders:
            assert len(trader.items) >= 4
            assert all(items[item].kind != "gold" for item in trader.items)


def test_a_room_behind_a_lock_or_a_seal_holds_something():
    kinds = Counter()
    for floor in (floor for seed in range(5) for floor in crawl().run(seed)):
        for door in (t for t in floor.things if type(t) is Door and (t.lock or t.wire)):
            room = next(room for room in floor.rooms if room.box.grown().holds(door.at))
            if room.vault is None:
                kinds[door.state] += 1
                assert any(type(t) in (Chest, Loot) and room.box.holds(t.at) for t in floor.things)
    assert kinds["locked"] and kinds["sealed"]


@pytest.mark.parametrize("depth", range(1, 13))
def test_the_trace_ends_on_the_floor_and_explains_every_tile_and_thing(depth):
    trace = Trace()
    floor = crawl().generate("moth~5.corridors.1", depth, trace)
    assert trace.steps[-1].frame == floor == crawl().generate("moth~5.corridors.1", depth)
    for y, row in enumerate(floor.rows):
        for x, glyph in enumerate(row):
            assert trace.explain((x, y))[-1].frame.glyph_at((x, y)) == glyph
    for thing in floor.things:
        assert thing in trace.explain(thing.at)[-1].frame.things
    assert all(step.text[0].isupper() and step.text.endswith(".") for step in trace.steps)


def kept_steps(seed, depth):
    trace = Trace()
    floor = crawl().generate(seed, depth, trace)
    assert failed(crawl().check(floor)) == []
    steps = [step for step in trace.steps if not step.undone]
    return [(s.stage, s.text, s.frame.rows, s.frame.things) for s in steps]


@pytest.mark.parametrize("stage", crawl().stages)
def test_a_reroll_keeps_the_earlier_stages_and_the_other_floors(stage):
    earlier = crawl().stages[: crawl().stages.index(stage)]
    for seed in ("moth", "42"):
        base, rerolled = kept_steps(seed, 5), kept_steps(f"{seed}~5.{stage}.1", 5)
        assert base != rerolled
        assert [s for s in base if s[0] in earlier] == [s for s in rerolled if s[0] in earlier]
        assert crawl().generate(f"{seed}~5.{stage}.1", 6).things == crawl().generate(seed, 6).things


def test_new_loot_and_monster_tables_never_move_a_wall(tmp_path):
    (tmp_path / "x.toml").write_text("items.dagger.weight = 900\nmonsters.rat.weight = 0")
    changed = open_generator("crawl", load_sources(content=[tmp_path])).run(7)
    assert [floor.rows for floor in changed] == [floor.rows for floor in crawl().run(7)]
    assert changed[0].things != crawl().run(7)[0].things
    assert changed[0].library != crawl().run(7)[0].library


@pytest.mark.parametrize(
    ("room_size", "loops", "plenty"), itertools.product((-2, 3), (0, 4), (0, 3))
)
def test_every_check_holds_at_the_ends_of_the_parameters_ranges(room_size, loops, plenty):
    content = load_content()
    counts = dict.fromkeys(("crowding", "riches"), 100 * plenty)
    chances = ("locks", "mechanisms", "shortcuts", "wanderers", "stragglers")
    counts |= dict.fromkeys(chances, 100 * bool(plenty))
    tables = replace(content.crawl, room_size=room_size, loops=loops, **counts)
    generator = crawl_with(load_library(replace(content, crawl=tables)))
    for seed in range(2):
        assert [failed(generator.check(floor)) for floor in generator.run(seed)] == [[]] * 12


def test_a_tier_with_no_monsters_is_an_error_that_says_so():
    content = load_content()
    none = {name: replace(monster, weight=0) for name, monster in content.monsters.items()}
    with pytest.raises(ContentError, match=r"\[monsters\] has nothing for tier 1"):
        crawl_with(load_library(replace(content, monsters=none))).generate(1, 1)
