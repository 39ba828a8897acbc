from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generation.errors import UsageError
from generation.pipeline.seed import Seed, parse_seed, parse_seeds


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        ("  Moth ", "moth"),
        ("007", "7"),
        ("000", "0"),
        ("-007", "-007"),
        ("٠٠٧", "٠٠٧"),
        ("Straße", "strasse"),
        ("CAFE\u0301", "café"),
        ("a..b", "a..b"),
        ("1...3", "1...3"),
        ("x" * 200, "x" * 200),
        ("007~05.Corridors.2", "7~5.corridors.2"),
        ("moth~7.loot.1~2.rooms.1~7.loot.2", "moth~2.rooms.1~7.loot.3"),
        ("moth~5.rooms.0", "moth"),
    ],
)
def test_a_seed_has_one_spelling(typed, normal):
    assert str(parse_seed(typed)) == normal


def test_daily_is_the_date_in_utc():
    before = datetime.now(UTC).date().isoformat()
    seed = parse_seed("Daily~1.loot.1")
    assert seed.base in (before, datetime.now(UTC).date().isoformat())


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "empty"),
        ("x" * 201, "limit is 200"),
        ("ß" * 101, "limit is 200"),
        ("moth~", "not a reroll"),
        ("moth~five.rooms.1", "not a reroll"),
        ("~5.rooms.1", "before the ~"),
        ("1..3", "range"),
        ("\udcff", "UTF-8"),
    ],
)
def test_a_bad_seed_is_told_why(typed, cause):
    with pytest.raises(UsageError, match=cause):
        parse_seed(typed)


def test_a_range_includes_both_ends_and_is_not_held_in_memory():
    assert [str(seed) for seed in parse_seeds("08..10")] == ["8", "9", "10"]
    assert parse_seeds(f"1..{10**30}").count == 10**30
    with pytest.raises(UsageError, match=r"write 1\.\.3"):
        parse_seeds("3..1")


def test_rerolling_counts_up_and_drops_the_later_rerolls_of_that_floor():
    stages = ("rooms", "doors", "loot")
    seed = parse_seed("moth~5.rooms.1~5.doors.1~5.loot.4~6.loot.1").rerolled(5, "doors", stages)
    assert str(seed) == "moth~5.doors.2~5.rooms.1~6.loot.1"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(min_size=1, max_size=12))
def test_the_normal_spelling_reads_back_as_itself(text):
    try:
        seed = parse_seed(text)
    except UsageError:
        return
    assert isinstance(seed, Seed)
    assert parse_seed(str(seed)) == seed
