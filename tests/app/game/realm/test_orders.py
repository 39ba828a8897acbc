"""Each lever changes what the hero does, and shows in the scores."""

import pytest

from app.game.core.events import Refused
from app.game.realm import events as e
from app.game.realm.commands import PostBounty, SetNextBuilding, SetStance
from app.game.realm.loop import WorldLoop
from tests.app.game.realm.stage import (
    advance,
    at_portal,
    inside,
    outfit,
    rating,
    score,
    send_band,
    setup,
    until,
)
from tests.app.game.scenes import of


def with_stance(game, stance):
    tick = game.state.tick
    game.do(SetStance(stance))
    assert game.state.tick == tick
    return game


def test_a_cautious_hero_waits_for_a_spare_level():
    steady, cautious = (with_stance(at_portal(3), s) for s in ("steady", "cautious"))
    assert of(e.Entered, advance(steady, 1)) and not of(e.Entered, advance(cautious, 5))
    assert rating(cautious, "dungeon") == (0, "tier 1 needs level 4")


def test_not_even_a_bold_hero_with_a_bounty_goes_in_below_the_thresholds():
    game = with_stance(at_portal(2, "star"), "bold")
    game.do(PostBounty(game.hero.at))
    assert not of(e.Entered, advance(game, 20))
    assert rating(game, "dungeon") == (0, "bounty needs level 3")


@pytest.mark.parametrize(("health", "leave"), [(0.35, ["cautious"]), (0.2, ["cautious", "steady"])])
def test_the_stance_moves_the_emergency_exit(health, leave):
    left = []
    for stance in ("cautious", "steady", "bold"):
        game = with_stance(inside(), stance)
        game.hero.hp = int(health * game.hero.max_hp)
        left += [stance] * len(of(e.Left, advance(game, 1)))
    assert left == leave


def test_a_bold_hero_raids_on_where_a_steady_one_turns_back_for_a_band():
    goals = []
    for stance in ("steady", "bold"):
        game = with_stance(at_portal(), stance)
        game.hero.at = game.land.town
        send_band(game).known = True
        advance(game, 1)
        goals.append(game.state.ai.goal)
    assert goals == ["defend", "dungeon"]


def test_a_bold_hero_seeks_the_modifier_that_a_cautious_one_shuns():
    chosen = []
    for stance in ("cautious", "bold"):
        game = with_stance(at_portal(4), stance)
        for dungeon, modifier in zip(game.state.dungeons, ("frantic", "venomous"), strict=False):
            dungeon.clears, dungeon.modifiers = 1, [modifier]
        game.hero.at = game.land.town
        advance(game, 1)
        chosen.append(score(game, "dungeon").why)
    assert chosen == ["tier 1, Venomous", "tier 1, Frantic"]


def test_a_bounty_sends_the_hero_to_its_portal_and_is_paid_for_the_boss():
    free, hired = at_portal(6, "star"), at_portal(6, "star")
    far = next(each for each in hired.land.entrances if each.tier == 2)
    hired.do(PostBounty(far.at))
    assert score(hired, "dungeon").why == "tier 2, for the bounty"
    assert score(hired, "dungeon").value > 0.75
    assert [until(game, e.Entered)[1].dungeon for game in (free, hired)] == [1, far.id]
    hired.dungeon_world.state.monsters.clear()
    assert until(hired, e.BountyPaid, 40)[1].gold == 80 and hired.state.orders.bounty is None


def test_a_bounty_on_a_camp_that_is_yet_to_be_found_is_sought_and_claimed():
    game = outfit(WorldLoop(setup()), 5, "star")
    camp = next(each for each in game.land.camps if each.grade == 2)
    game.do(PostBounty(camp.at))
    assert score(game, "explore").why == "seeks the bounty"
    events, _ = until(game, e.BountyPaid, 200)
    assert not of(e.Entered, events) and not game.outdoor_world.members(camp)


def test_the_next_building_changes_what_is_built_and_brings_the_hero_home():
    free, told = at_portal(1), at_portal(1)
    for game in (free, told):
        game.hero.gold = 1250
    told.do(SetNextBuilding("chapel"))
    assert rating(told, "build") == (0.8, "Chapel: as ordered")
    built = [until(game, e.Built, 60)[1].building for game in (free, told)]
    assert built[0] != built[1] == "chapel" and told.state.orders.building is None


def test_the_hero_saves_for_the_next_building():
    game = at_portal(1)
    game.hero.at, game.hero.gold, game.hero.pack = game.land.town, 1000, []
    game.do(SetNextBuilding("barracks"))
    assert not of(e.Built, advance(game, 5)) and "/3200g Barracks" in score(game, "build").why


@pytest.mark.parametrize(
    "order", [PostBounty((0, 0)), PostBounty((-9, 999)), SetNextBuilding("moon")]
)
def test_an_order_that_makes_no_sense_is_refused(order):
    game = at_portal()
    assert list(map(type, game.do(order))) == [Refused]
    assert (game.state.orders.bounty, game.state.orders.building) == (None, None)
