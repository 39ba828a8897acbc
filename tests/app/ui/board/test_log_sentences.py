import pytest
from msgspec.structs import replace

from app.game.core.events import Attacked, Died, Hurt, Roll, StatusGained, Who
from app.ui.board.event_display import log_lines

HERO, RAT, TWIN = Who(0, "Brann", True), Who(1, "Rat", False), Who(2, "Rat", False)


def shock(who, amount):
    return Hurt(who, amount, "shock", cause="pool")


def bite(outcome):
    return Attacked(RAT, HERO, outcome, "bites", Roll("attack", 12, 1, 10), 2)


@pytest.mark.parametrize(
    ("events", "told"),
    [
        ([shock(HERO, 1), shock(HERO, 2)], ["You take 3 shock damage from the pool."]),
        (
            [shock(RAT, 1), shock(replace(RAT, at=(9, 9)), 2)],
            ["The rat takes 3 shock damage from the pool."],
        ),
        (
            [shock(RAT, 4), Died(RAT, "pool", "terrain"), Died(TWIN, "pool", "terrain")],
            ["The rat takes 4 shock damage from the pool and dies.", "The rat dies."],
        ),
        ([Hurt(HERO, 1, "fire", cause="fire")], ["You take 1 damage from the fire."]),
        (
            [shock(RAT, 1), StatusGained(RAT, "slowed", True), shock(RAT, 2)],
            ["The rat takes 3 shock damage from the pool and is slowed."],
        ),
        ([replace(bite("critical"), damage=0)], ["The rat bites you, but no harm is done."]),
        ([bite("miss"), bite("hit")], ["The rat misses you, then bites you for 2."]),
        (
            [StatusGained(RAT, name, True) for name in ("slowed", "blinded")],
            ["The rat is slowed and blinded."],
        ),
        (
            [bite("critical"), bite("miss")],
            ["The rat bites you for 2, a critical hit!", "The rat misses you."],
        ),
    ],
)
def test_lines_about_one_creature_are_joined(events, told):
    assert [each.plain for each in log_lines(events, every_roll=False)] == told


def test_each_roll_keeps_a_line_of_its_own():
    assert len(log_lines([bite("miss"), bite("hit")], every_roll=True)) == 2
