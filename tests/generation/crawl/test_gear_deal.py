"""Rolled gear is dealt over a run, and some vaults offer a choice of prizes."""

from collections import Counter
from functools import cache

import pytest

from generation.authored.legend import read_entry
from generation.authored.values import BadValue
from generation.authored.writer import entry_of
from generation.content.items import GEAR_KINDS
from generation.content.loader import load_content
from generation.crawl.gear_deal import is_dealt
from generation.model.things import Chest, Loot, Trader
from generation.pipeline.seed import Seed
from tests.generation.helpers import crawl

ITEMS = load_content().items
SEEDS = [str(n) for n in range(12)]


@cache
def run(seed):
    return [crawl().build(Seed(seed), depth, None) for depth in range(1, 12)]


def rolled(floor):
    """The ids on the floor, less those that its vaults name."""
    vaults = [crawl().sources.library.vaults[r.vault] for r in floor.rooms if r.vault]
    pieces = [piece for v in vaults for options in v.meanings.values() for piece in options]
    named = {item for piece in pieces for item in (piece.id, *piece.items)}
    lying = [thing.id for thing in floor.things if isinstance(thing, Loot)]
    held = [i for thing in floor.things if isinstance(thing, Chest | Trader) for i in thing.items]
    return [item for item in lying + held if item not in named]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_rolled_piece_comes_three_times_in_a_run_and_no_artifact_twice(seed):
    gear = Counter(i for floor in run(seed) for i in rolled(floor) if ITEMS[i].kind in GEAR_KINDS)
    assert len(gear) > 20
    assert all(count <= (1 if ITEMS[item].artifact else 2) for item, count in gear.items())


def test_a_piece_is_dealt_to_two_floors_of_its_own_tiers():
    for seed in SEEDS:
        depths = [depth for depth in range(1, 13) if is_dealt(seed, depth, ITEMS["greataxe"])]
        assert len(depths) == 2 and set(depths) <= set(range(4, 10))


def test_runes_go_only_on_what_they_fit_and_some_are_curses():
    runes = load_content().runes
    things = (thing for seed in SEEDS for floor in run(seed) for thing in floor.things)
    found = [pair for thing in things for pair in getattr(thing, "runes", ())]
    assert all(ITEMS[item].kind in runes[rune].fits for item, rune in found)
    assert 0 < sum(runes[rune].curse for _, rune in found) < len(found) / 3


def test_prizes_come_in_threes_of_different_kinds():
    floors = (floor for seed in SEEDS for floor in run(seed))
    offers = [[t.id for t in floor.things if isinstance(t, Loot) and t.prize] for floor in floors]
    assert sum(map(bool, offers)) >= len(SEEDS)
    assert {len({ITEMS[item].kind for item in offer}) for offer in offers if offer} == {3}


@pytest.mark.parametrize(
    "entry",
    [
        {"item": True, "prize": True},
        {"item": "spear", "rune": "rime", "prize": "left"},
        {"chest": ["spear", "lockpick"], "runes": {"spear": "rime"}},
    ],
)
def test_a_legend_entry_with_a_rune_or_a_prize_is_written_as_it_was_read(entry):
    assert entry_of(read_entry(entry, pytest.fail)) == entry


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"item": True, "rune": "rime"}, "needs a named item"),
        ({"chest": ["spear"], "runes": {"mace": "rime"}}, "does not hold"),
        ({"chest": ["spear"], "runes": ["rime"]}, "write runes ="),
    ],
)
def test_a_rune_with_nothing_to_go_on_is_refused(entry, message):
    with pytest.raises(BadValue, match=message):
        read_entry(entry, pytest.fail)
