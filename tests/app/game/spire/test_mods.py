"""Content that loads is played to an end."""

from app.game.core.conditions import add_status
from app.game.spire.bot import Bot
from app.game.spire.climb import Climb
from tests.app.game.spire.climbs import choose, inside, rolling, toughen, with_class


def test_a_class_with_other_attributes_and_no_mana_can_climb():
    climb = Climb(with_class("fighter"))
    assert climb.hero.max_mana == 0
    assert Bot().play_out(climb.do, climb) in ("died", "won")


def test_a_stun_that_never_ends_still_gives_the_turn_back():
    climb = rolling(toughen(inside(monsters=["quartz_crab"])), 0)
    add_status(climb.world, climb.hero, "stunned", 10**6)
    choose(climb, "guard")
    assert 2 < climb.world.fight.round < 1000
