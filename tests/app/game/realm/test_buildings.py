"""Each building changes what the hero can do."""

import pytest

from app.game.core.actor import Item
from app.game.core.events import Refused, TalentChosen
from app.game.grid.commands import Buy, Move
from app.game.realm import events as e
from app.game.realm.commands import AddRune, Build, Recall, Repair, UpgradeGear
from app.game.realm.runeforge import runes_on_offer
from generation.model.geometry import EAST, WEST
from tests.app.game.realm.stage import advance, at_portal, in_scene, send_band, wait
from tests.app.game.scenes import of


def in_town(*buildings, gold=0):
    game = at_portal(1, "star")
    game.hero.at = game.land.town
    for building in buildings:
        game.hero.gold = 9999
        assert of(e.Built, game.do(Build(building)))
    game.hero.gold = gold
    return game


def test_a_building_is_paid_for_in_town_and_only_once():
    game = in_town(gold=199)
    assert game.do(Build("watchtower")) == [Refused("That costs 200 gold, and you have 199.")]
    game.hero.gold = 450
    assert of(e.Built, game.do(Build("watchtower"))) and game.hero.gold == 250
    assert of(Refused, game.do(Build("watchtower")))
    assert at_portal().do(Build("stables")) == [Refused("That can only be done in town.")]


@pytest.mark.parametrize("built", [(), ("watchtower",)])
def test_a_watchtower_gives_word_of_a_band_as_it_sets_out(built):
    game = in_town(*built)
    send_band(game, camp=-1)
    assert bool(of(e.BandSighted, wait(game, 5))) == bool(built)


def test_stables_halve_the_time_of_a_journey():
    def ticks(game):
        start = game.state.tick
        for way in (EAST, WEST) * 5:
            game.do(Move(way))
        return game.state.tick - start

    assert (ticks(in_town()), ticks(in_town("stables"))) == (10, 5)


def test_the_yard_teaches_and_the_still_house_sells():
    bare, grown = in_town(gold=999), in_town("yard", "apothecary", gold=999)
    assert set(grown.hero.skills) - set(bare.hero.skills) == {"realm_hurl", "realm_war_cry"}
    assert of(Refused, bare.do(Buy(2))) and not of(Refused, grown.do(Buy(2)))


@pytest.mark.parametrize("built", [(), ("waystone",)])
def test_a_waystone_brings_the_hero_home(built):
    game = in_town(*built)
    game.hero.at = game.land.entrances[-1].at
    game.do(Recall())
    assert (game.hero.at == game.land.town) == bool(built)


def test_a_waystone_is_no_way_out_of_a_dungeon_and_a_chapel_saves_the_pack():
    game = in_scene("######\n#<~###\n####B#\n######")
    game.state.age.buildings = ["waystone", "chapel"]
    assert of(Refused, game.do(Recall()))
    game.hero.hp, game.hero.gold, game.hero.pack = 1, 90, [Item("realm_steel", 4)]
    assert of(e.Woke, game.do(Move(EAST, sure=True)))[0].kept_pack
    assert (game.hero.gold, game.hero.pack) == (90, [Item("realm_steel", 4)])


def test_barracks_halve_a_siege():
    lost = []
    for buildings in ([], ["barracks"]):
        game = in_scene("#####\n#<#B#\n#####")
        game.state.age.buildings = buildings
        send_band(game)
        wait(game, 200)
        lost.append(100 - game.state.age.town_health)
    assert lost[1] == lost[0] // 2 > 0


def test_the_runeforge_cuts_only_what_it_offers_and_tempers():
    game = in_town("runeforge", gold=9999)
    offered = runes_on_offer(game.content, game.hero, "weapon", game.now.seed)
    other = next(rune for rune in game.content.runes.values() if rune not in offered)
    assert of(Refused, game.do(AddRune("weapon", other.id)))
    assert of(Refused, in_town(gold=9999).do(AddRune("weapon", offered[0].id)))
    game.do(AddRune("weapon", offered[0].id))
    game.do(UpgradeGear("weapon"))
    assert (game.hero.gear["weapon"].rune, game.hero.gear["weapon"].plus) == (offered[0].id, 1)


def test_the_hero_takes_talents_and_runes_and_says_why():
    game = at_portal(5, "star")
    game.state.age.buildings = list(game.content.realm.ages.buildings)
    game.hero.at, game.hero.gold = game.land.town, 4000
    events = advance(game, 8)
    taken = of((TalentChosen, e.RuneAdded), events)
    assert len(of(TalentChosen, events)) == 5
    for each, said in zip(taken[:6], of(e.ChoiceExplained, events)[:6], strict=True):
        assert each.name in said.name and said.reason


def test_repairs_cost_more_each_time():
    game = in_town(gold=9999)
    assert of(Refused, game.do(Repair()))
    prices = []
    for _ in range(2):
        game.state.age.town_health = 50
        prices += [mended.price for mended in of(e.Repaired, game.do(Repair()))]
    assert prices[0] < prices[1] and game.state.age.town_health == 100
