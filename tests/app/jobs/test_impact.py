from dataclasses import replace

from app.jobs.impact import Versions, compare, times_dealt
from app.storage.pins import Pin
from tests.generation.helpers import crawl

LIBRARY = crawl().sources.library
WAKE = LIBRARY.vaults["wake"]
SEEDS = range(1, 13)


def floors_with_wake(seed):
    floors = (crawl().generate(seed, depth) for depth in (1, 2, 3))
    return tuple(f.depth for f in floors if "wake" in [room.vault for room in f.rooms])


def test_an_edit_changes_just_the_floors_that_hold_the_vault():
    rows = (WAKE.rows[0], WAKE.rows[1].replace(".", "^", 1), *WAKE.rows[2:])
    versions = Versions.of(LIBRARY, WAKE, replace(WAKE, rows=rows))
    found = [compare(versions, Pin("crawl", str(seed), 1)).depths for seed in SEEDS]
    assert found == [floors_with_wake(seed) for seed in SEEDS]
    assert () in found and any(found)
    assert times_dealt(versions, SEEDS) == (sum(map(bool, found)),) * 2


def test_new_notes_change_no_floor():
    versions = Versions.of(LIBRARY, WAKE, replace(WAKE, notes="Other."))
    seed = next(filter(floors_with_wake, SEEDS))
    assert compare(versions, Pin("crawl", str(seed), 1)).depths == ()


def test_a_heavy_new_vault_is_dealt_in_every_run():
    versions = Versions.of(LIBRARY, None, replace(WAKE, id="new", weight=1e6))
    assert times_dealt(versions, SEEDS) == (0, len(SEEDS))
    assert compare(versions, Pin("crawl", "1", 1)).how == "gains it"


def test_a_pin_that_the_generator_refuses_says_why():
    change = compare(Versions.of(LIBRARY, WAKE, WAKE), Pin("crawl", "1~5.nothing.1", 5))
    assert "not a stage" in change.how
