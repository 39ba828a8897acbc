"""How talents, relics, gear, lore, heirs and ranks come to a climber."""

from collections import Counter

import pytest
from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.commands import ChooseTalent, Equip, Resign
from app.game.core.events import Refused
from app.game.core.growth import gain_xp
from app.game.core.inventory import SLOTS
from app.game.core.traits import add_trait
from app.game.spire.climb import Climb
from app.game.spire.commands import Go
from app.game.spire.gear import appraiser
from app.game.spire.heirs import candidates
from app.game.spire.house import Bequest, House, grown_house
from app.game.spire.loot import room_loot
from app.game.spire.lore import find_pages, pages_in_order
from app.game.spire.relics import all_relics, colour_of, draw_relics
from app.game.spire.rewards import give_item
from generation.content.spire import CHALLENGE_HUES, RANKS
from tests.app.game.spire.climbs import (
    CONTENT,
    before_guardian,
    choose,
    inside,
    option,
    rolling,
    setup_of,
    staged,
    toughen,
)


def offered_colours(climb):
    return [colour_of(CONTENT.traits[id]) for id in climb.world.challenge.relics]


@pytest.mark.parametrize("calling", CONTENT.playable("spire"))
def test_each_level_offers_three_talents_of_the_calling_and_choosing_takes_no_turn(calling):
    climb = Climb(setup_of(calling=calling))
    assert isinstance(climb.do(ChooseTalent("sp_next"))[0], Refused)
    gain_xp(climb.world, climb.hero, 10**5)
    for _ in range(climb.hero.level - 1):
        options = climb.talent_offer().options
        assert [each.classes for each in options] == [(calling,)] * 3
        climb.do(ChooseTalent(options[0].id))
    assert climb.talent_offer() is None and climb.state.turns == 0


def test_thirty_relics_of_every_colour_are_open_from_the_first_climb_and_more_are_unlocked():
    new, grown = (Climb(setup_of(house=each)).world for each in (House(), grown_house(CONTENT)))
    open_ = draw_relics(new, [], 99)
    assert Counter(colour_of(CONTENT.traits[id]) for id in open_) == dict.fromkeys(
        CHALLENGE_HUES, 5
    )
    assert len(open_) < len(draw_relics(grown, [], 99)) == len(all_relics(CONTENT))
    assert "hexer" in House().locked(CONTENT) and not grown_house(CONTENT).locked(CONTENT)


def test_a_guardian_offers_relics_of_the_doors_taken_and_then_its_loot():
    climb = before_guardian(5)
    climb.state.recent_colours = ["green", "blue", "red", "blue", "green", "blue"]
    climb.world.fight.target.hp = 1
    choose(rolling(climb, 0.9), "strike")
    assert offered_colours(climb) == ["blue", "green", "blue"] and not climb.state.recent_colours
    relic = climb.world.challenge.relics[1]
    choose(climb, f"relic:{relic}")
    assert relic in climb.hero.traits and option(climb, "item:0")


def test_a_door_says_which_of_the_climber_s_relics_it_suits():
    climb = Climb(staged(type="strength", colour="green", feature="lid"))
    add_trait(climb.world, climb.hero, "sp_acorn")
    climb.do(Go(0))
    assert option(climb, "door:1").note == "+"
    assert "Suits your Acorn." in option(climb, "door:1").detail


def test_a_merchant_sells_one_relic():
    climb = inside(type="merchant", colour="copper")
    relic = climb.world.challenge.relic
    assert option(climb, "relic").barred
    climb.hero.gold = 1000
    choose(climb, "turn", "turn", "relic", "relic")
    assert relic in climb.hero.traits and climb.hero.gold == 1000 - 13 * 20


def test_a_domain_s_rule_is_left_behind_with_it():
    climb = Climb(setup_of())
    for depth, rank in zip(range(1, 26, 5), RANKS, strict=True):
        climb.world.go_up_to(depth)
        assert climb.hero.traits == [f"sp_rule_{rank}"]


@pytest.mark.parametrize("calling", ["vanguard", "arcanist"])
def test_gear_that_is_handed_over_is_never_what_one_has_and_always_better(calling):
    gear = 0
    climb = inside(calling, type="strength", feature="lid", loot=["quartz_rapier"])
    for seed in range(14):
        climb.world.setup = replace(climb.setup, seed=str(seed))
        [item] = room_loot(climb.world)
        if CONTENT.items[item.id].kind in SLOTS:
            gear += 1
            assert item not in (*climb.hero.pack, *climb.hero.gear.values())
            assert appraiser(climb.world).gain(climb.hero, item) > 0
        give_item(climb.world, item)
        while (best := appraiser(climb.world).best_upgrade(climb.hero)) is not None:
            climb.do(Equip(best))
    assert 4 <= gear < 14 and any(item.rune for item in climb.hero.gear.values())


def test_the_belt_holds_four_salves_and_a_fifth_is_left_lying():
    climb = inside(type="reward", feature="item", loot=["sp_salve"])
    climb.hero.pack = [Item("sp_salve", 4)]
    choose(climb, "item:0")
    assert climb.hero.pack == [Item("sp_salve", 4)]
    assert option(climb, "take:0").barred == "Your belt holds only 4."


def gauntlet(calling="vanguard"):
    hazards = ("blades", "gale", "darts")
    return toughen(inside(calling, type="gauntlet", colour="yellow", hazards=hazards))


def test_two_gems_win_a_relic_of_the_door_s_colour_once_in_a_domain():
    climb = rolling(gauntlet(), 0.99)
    assert (option(climb, "speed").note, option(climb, "rich").note) == ("85%", "65%")
    choose(climb, "rich", "rich", "speed")
    assert offered_colours(climb) == ["yellow"] * 2 and climb.hero.gold == 10 + 2 * 20
    again = rolling(gauntlet(), 0.99)
    again.state.gem_relic_domains = climb.state.gem_relic_domains
    choose(again, "rich", "rich", "speed")
    assert not again.world.challenge and again.hero.gold == 50


def test_a_slip_spills_the_gems_and_shakes_the_next_try():
    steady, shaken = gauntlet(), gauntlet()
    choose(rolling(steady, 0.99), "rich", "vigor")
    choose(rolling(shaken, 0.99), "rich")
    choose(rolling(shaken, 0), "vigor")
    assert (steady.world.challenge.gems, shaken.world.challenge.gems) == (1, 0)
    assert (option(steady, "speed").note, option(shaken, "speed").note) == ("70%", "60%")


def test_a_spell_or_an_item_answers_a_hazard_with_no_roll():
    climb = rolling(gauntlet("duellist"), 0)
    mana = climb.hero.mana
    choose(climb, "cast:sp_flurry", "vigor", "use:sp_fire_flask")
    assert climb.hero.mana == mana - 3 and Item("sp_fire_flask") not in climb.hero.pack
    assert 1 in climb.world.here.cleared


@pytest.mark.parametrize(
    ("ways", "share", "prize", "relic"),
    [
        (["tool", "through"], 0, True, False),
        (["tool", "heave"], 0, False, False),
        (["tool", "heave", "lean"], 0.99, True, True),
        (["tool", "lean", "lean"], 0.99, True, False),
    ],
)
def test_shifting_an_open_obstacle_further_stakes_its_prize_on_a_relic(ways, share, prize, relic):
    climb = inside(type="strength", colour="green", feature="lid", loot=["sp_ether"])
    choose(rolling(climb, share), *ways)
    assert 1 in climb.world.here.cleared
    assert (Item("sp_ether") in climb.hero.pack, bool(climb.world.challenge)) == (prize, relic)


def test_a_heave_winds_the_next_effort_and_a_spell_shifts_it_once():
    climb = rolling(inside(type="strength", feature="pillar"), 0)
    before = option(climb, "heave").note
    choose(climb, "heave")
    assert (before, option(climb, "heave").note) == ("65%", "55%")
    choose(climb, "cast:sp_stagger")
    assert climb.world.challenge.shifted == 2 and option(climb, "heave").note == before
    assert "cast:sp_stagger" not in [each.id for each in climb.options()]


def test_lore_is_found_in_order_outlives_death_and_is_not_found_twice():
    pages, house = [page.id for page in pages_in_order(CONTENT)], House()
    assert len(pages) >= 25
    for name in "ab":
        climb = Climb(setup_of(house=house, depth=6))
        find_pages(climb.world, 4)
        climb.do(Resign())
        house.bank(name, climb.bequest())
    assert house.lore == pages[6:12] + pages[:2]


@pytest.mark.parametrize(
    "page", [p for p in pages_in_order(CONTENT) if p.weakness], ids=lambda p: p.id
)
def test_a_guardian_s_weakness_works_once_for_those_who_have_read_it(page):
    climb = toughen(before_guardian(5 * (RANKS.index(page.domain) + 1)))
    move, boss = f"cast:{page.weakness}", climb.world.fight.target
    assert isinstance(choose(climb, move)[0], Refused)
    climb.state.pages.append(page.id)
    before = boss.stat("damage")
    choose(climb, "nothing", move)
    harmed = any(CONTENT.statuses[each.id].harmful for each in boss.statuses)
    assert (harmed or boss.stat("damage") < before) and option(climb, move).barred


def test_three_unlike_heirs_stand_until_one_sets_out():
    house = House()
    first = candidates(CONTENT, house)
    assert len({heir.trait for heir in first}) == 3 and first == candidates(CONTENT, house)
    house.send_out("a", ())
    assert not {heir.name for heir in first} & {heir.name for heir in candidates(CONTENT, house)}
    hero = Climb(setup_of(heir=first[1].name, traits=(first[1].trait,))).hero
    assert hero.name == "Bram" and first[1].trait in hero.traits


def test_a_rank_adds_its_rule_to_those_below_and_only_a_win_counts():
    climb, house = Climb(setup_of(rank=2)), House()
    assert climb.hero.traits[:2] == ["sp_light_sleepers", "sp_vendetta"]
    house.bank("a", Bequest(heir=replace(climb.summary(), outcome="died")))
    assert house.best_win is None
    house.bank("b", Bequest(heir=replace(climb.summary(), outcome="won")))
    assert house.best_win == 2
