from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from generation import open_generator, sweep
from generation.checks.base import Fault
from generation.crawl.generator import CrawlGenerator
from generation.errors import GenerationError, UsageError
from generation.model.things import Monster
from generation.sweeps.histogram import Histogram
from generation.sweeps.ordered import in_order

CRAWL = open_generator()


def has_vault(floor, *ids):
    return any(room.vault in ids for room in floor.rooms)


def monsters(floor):
    return [thing.id for thing in floor.things if isinstance(thing, Monster)]


@pytest.fixture(scope="module")
def floors():
    return [CRAWL.generate(seed, depth) for seed in range(1, 21) for depth in (2, 3, 4)]


@pytest.mark.parametrize(
    ("where", "wanted"),
    [
        ("", lambda f: True),
        ("depth<=3 rooms>=9", lambda f: f.depth <= 3 and len(f.rooms) >= 9),
        ("vault=ossuary,wake", lambda f: has_vault(f, "ossuary", "wake")),
        ("Rooms = 7..8 AND tier != 2", lambda f: 7 <= len(f.rooms) <= 8 and f.tier != 2),
        ("monster!=RAT monsters>5", lambda f: "rat" not in monsters(f) and len(monsters(f)) > 5),
        ("rooms==7,9 failed!=any", lambda f: len(f.rooms) in (7, 9)),
    ],
)
def test_a_filter_finds_what_a_plain_loop_finds(floors, where, wanted):
    expected = [(floor.seed, floor.depth) for floor in floors if wanted(floor)]
    assert expected
    assert [(f.seed, f.depth) for f in sweep("crawl", "1..20", "2..4", where)] == expected


@pytest.mark.parametrize(
    ("where", "told"),
    [
        ("room>3", 'did you mean "rooms"?); use one of depth, tier, rooms'),
        ("vault=osuary", 'did you mean "ossuary"'),
        ("failed=nothing", "use one of any, "),
        ("rooms", "using <, <=, =, !=, >= or >, and one of depth"),
        ("rooms>=", "cannot be read"),
        ("rooms=>3", "cannot be read"),
        ("rooms>3 or depth<2", "cannot be read"),
        ("__import__('os')", "cannot be read"),
        ("rooms>nan", "needs a number"),
        ("rooms<3..5", "needs a number"),
        ("rooms=9..7", "write rooms=7..9"),
        ('vault=""', 'cannot be ""'),
        ("vault>3", "write vault=ID"),
    ],
)
def test_a_bad_filter_says_what_is_allowed(where, told):
    with pytest.raises(UsageError) as error:
        sweep("crawl", "1..2", where=where)
    assert told in str(error.value)


def test_any_executor_gives_the_same_floors_and_statistics():
    alone = sweep("crawl", "1..12", where="rooms>8")
    with ThreadPoolExecutor(3) as threads:
        shared = sweep("crawl", "1..12", where="rooms>8", executor=threads)
        assert list(shared) == list(alone)
    assert shared.tally.census == alone.tally.census
    assert (shared.tally.heat[30, 30].counts == alone.tally.heat[30, 30].counts).all()


def test_the_statistics_count_the_matching_floors(floors):
    swept = sweep("crawl", "1..20", "2..4", "depth<4")
    kept = [floor for floor in floors if floor.depth < 4]
    assert len(list(swept)) == len(kept)
    tally = swept.tally
    assert (tally.seeds, tally.floors) == (20, 40)
    assert tally.metrics["rooms"].mean == sum(len(floor.rooms) for floor in kept) / len(kept)
    rats = next(each for each in tally.occurrences("monster") if each.id == "rat")
    assert rats.floors == sum("rat" in monsters(floor) for floor in kept)
    assert tally.heat[30, 30].counts[0, 4, 9] == sum(floor.rows[4][9] in ".<>" for floor in kept)
    assert tally.heat[30, 30].counts[1].sum() == sum(len(monsters(floor)) for floor in kept)


def test_failures_are_counted_whether_or_not_they_match(monkeypatch):
    build = CrawlGenerator.build

    def flaky(self, seed, depth, trace):
        if seed.base == "3":
            raise GenerationError("no")
        return build(self, seed, depth, trace)

    def fussy(_, floor):
        return {"keys": [Fault("")] * (floor.seed == "2")}

    monkeypatch.setattr(CrawlGenerator, "build", flaky)
    monkeypatch.setattr(CrawlGenerator, "check", fussy)
    swept = sweep("crawl", "1..4", "1", "failed=keys")
    assert [found.seed for found in swept] == ["2"]
    assert swept.tally.failures == {"keys": 1, "generation": 1}


@pytest.mark.parametrize(
    ("where", "depths"),
    [("depth<=3", [1, 2, 3]), ("rooms>0 depth>9 depth!=11", [10, 12]), ("depth=40", [])],
)
def test_floors_that_the_filter_rules_out_by_depth_are_not_made(monkeypatch, where, depths):
    swept, made, build = sweep("crawl", "7", where=where), [], CrawlGenerator.build

    def counted(self, seed, depth, trace):
        made.append(depth)
        return build(self, seed, depth, trace)

    monkeypatch.setattr(CrawlGenerator, "build", counted)
    assert [found.depth for found in swept] == made == depths


def test_endless_work_is_only_read_a_little_ahead():
    tasks = count()
    with ThreadPoolExecutor(2) as threads:
        assert list(islice(in_order(str, tasks, threads, ahead=4), 3)) == ["0", "1", "2"]
    assert next(tasks) <= 3 + 4


def test_a_histogram_bins_whole_numbers_evenly_and_knows_its_usual_range():
    histogram = Histogram(range(1, 101))
    assert histogram.usual == (5, 95)
    assert histogram.bins(10) == [10] * 10
    assert Histogram([0.25, 0.5, 0.75]).bins(2) == [1, 2]
    assert Histogram([1, *[3] * 500]).bars(3) == ["▁ █"]
