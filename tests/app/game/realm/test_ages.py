import pytest
from msgspec.json import decode, encode

from app.game.core.actor import Item
from app.game.grid.commands import Wait
from app.game.realm import chronicle
from app.game.realm import events as e
from app.game.realm.ages import MOST_RULES, seed_of_age
from app.game.realm.commands import Advance, Enter, Leave, SetStance
from app.game.realm.loop import WorldLoop
from app.game.realm.state import State
from app.game.realm.threat import threat_rate
from generation.model.geometry import neighbours
from generation.realm.model import Tile
from tests.app.game.realm.stage import (
    advance,
    at_portal,
    in_scene,
    inside,
    rating,
    send_band,
    setup,
    until,
    wait,
)
from tests.app.game.scenes import of
from tests.generation.realm.worlds import realm


def beat_every_tier(game):
    for dungeon in game.state.dungeons:
        dungeon.clears = 1
    return until(game, e.LastDungeonOpened, 2)[1]


def in_the_last(game):
    beat_every_tier(game)
    game.hero.at = game.land.entrances[-1].at
    game.do(Enter())
    return game


def end_age(game, outcome):
    game.state.age.outcome = outcome
    return of(e.AgeBegan, game.do(Advance()))[0]


def test_the_threat_grows_with_unbeaten_dungeons_and_a_win_lowers_it():
    game = in_scene("######\n#<.B##\n######", 12, "star")
    rate = threat_rate(game.content, game.land, game.state)
    game.state.age.threat = 12.5
    summary = until(game, e.RaidEnded)[1]
    assert summary.threat == -5 and game.state.age.threat < 9
    assert threat_rate(game.content, game.land, game.state) < rate
    for dungeon in game.state.dungeons:
        dungeon.respawns_at = 10**6
    assert threat_rate(game.content, game.land, game.state) == 0


def test_a_manned_camp_sends_a_band_and_an_empty_one_does_not():
    manned, empty = WorldLoop(setup()), at_portal()
    for game in (manned, empty):
        game.state.age.threat, game.state.age.band_progress = 60.0, 10.0**6
        wait(game, 5)
    (band,) = manned.state.age.bands
    assert len(band.members) == 5 and not empty.state.age.bands
    assert any(raider.traits for raider in manned.bands.raiders(band))


def test_a_band_marches_on_the_town_while_the_hero_is_below_and_goes_home_with_its_plunder():
    game = in_scene("#####\n#<#B#\n#####")
    send_band(game)
    news = of((e.BandSighted, e.SiegeBegan, e.BandGone), wait(game, 340))
    assert list(map(type, news)) == [e.BandSighted, e.SiegeBegan, e.BandGone]
    assert not news[-1].beaten and 0 < game.state.age.town_health == 100 - news[-1].damage < 100
    assert not game.state.overworld.monsters


def test_raiders_push_past_those_who_stand_in_their_way():
    game = at_portal()
    first, *others = game.bands.raiders(band := send_band(game, camp=-1))
    band.members = [first.id]
    around = [at for at in neighbours(first.at) if not game.world.creature(at)]
    others += [game.world.spawn("realm_goblin", at) for at in around]
    before = game.bands.distance(band)
    game.bands.advance()
    assert game.bands.distance(band) < before and first.at not in [each.at for each in others]


def test_the_hero_does_not_set_out_for_a_band_that_they_know_no_way_to():
    game = WorldLoop(setup())
    game.state.age.buildings = ["waystone"]
    send_band(game, camp=-1).known = True
    advance(game, 1)
    assert rating(game, "defend") == (0, "a band, out of reach")


def test_the_hero_breaks_a_band_in_the_field():
    game = at_portal(8, "star")
    send_band(game).known = True
    gone = until(game, e.BandGone, 150)[1]
    assert gone.beaten and game.state.age.town_health == 100
    assert "in the field" in game.state.age.chronicle[-1].text


def test_raiders_who_fell_the_hero_sack_the_town_and_leave():
    game = at_portal(1)
    game.hero.at, game.hero.gear = game.land.town, {}
    send_band(game, threat=100)
    events = wait(game, 200)
    assert (
        len(of(e.Woke, events)) == 1
        and not game.state.age.bands
        and game.state.age.town_health <= 85
    )


def test_a_breached_town_falls_as_the_hero_comes_out():
    game = in_scene("#####\n#<#B#\n#####")
    game.state.age.town_health = 1
    send_band(game)
    events = wait(game, 140)
    assert len(of(e.TownBreached, events)) == 1 and not of(e.AgeEnded, events)
    (ended,) = of(e.AgeEnded, game.do(Leave()))
    assert (ended.outcome, ended.age) == ("fell", 1)


def test_the_last_dungeon_opens_only_when_every_tier_is_beaten():
    game = at_portal(1)
    for entrance, dungeon in zip(game.land.entrances, game.state.dungeons, strict=True):
        dungeon.clears = int(entrance.tier != 2)
    assert not of(e.LastDungeonOpened, advance(game, 3))
    opened, last = beat_every_tier(game), game.land.entrances[-1]
    assert opened.dungeon == last.id == len(setup().overworld.entrances) + 1
    assert game.land.glyph_at(last.at) == Tile.DUNGEON_ENTRANCE
    assert not of(e.LastDungeonOpened, advance(game, 3)) and last in game.now.portals


def test_slaying_the_last_boss_wins_the_age_even_with_the_gate_down():
    game = in_the_last(at_portal(1))
    assert not any(realm().check(game.dungeon_world.floor).values())
    game.state.age.town_health = 0
    game.dungeon_world.state.monsters.clear()
    events = game.do(Leave())
    assert of(e.Left, events) and of(e.AgeEnded, events)[0].outcome == "won"


def test_an_heir_has_a_new_land_a_trait_an_heirloom_and_a_rule():
    game = inside(9, "steel")
    game.do(SetStance("bold"))
    game.do(Leave())
    old, game.hero.gear["amulet"] = game.hero, Item("realm_bell")
    began = end_age(game, "won")
    hero, age = game.hero, game.state.age
    assert game.land.rows == realm().generate(began.land_seed, 0).rows != setup().overworld.rows
    assert (hero.level, hero.at, hero.traits[0]) == (1, game.land.town, began.trait)
    assert hero.name != old.name and hero.gear["amulet"].id == began.heirloom == "realm_bell"
    assert (age.number, len(age.rules), game.state.orders.stance) == (2, 1, "bold")
    again = WorldLoop(game.setup, decode(encode(game.snapshot()), type=State))
    assert advance(again, 40) == advance(game, 40)


def test_a_win_adds_a_rule_and_a_loss_changes_one():
    game, rules = at_portal(), [()]
    for outcome in ("won", "fell", "won", "won", "won"):
        rules.append(end_age(game, outcome).rules)
        assert rules[-1][-1] not in rules[-2]
    assert list(map(len, rules)) == [0, 1, 1, 2, MOST_RULES, MOST_RULES]


@pytest.mark.parametrize("seed", ["1", "x" * 200, "moth~0.town.1"])
def test_every_seed_gives_later_ages_a_seed_that_can_be_typed(seed):
    assert realm().accept(str(seed_of_age(seed, 12))) == seed_of_age(seed, 12)


def test_a_rule_changes_the_threat_and_the_dungeons():
    plain, harsh = at_portal(), at_portal()
    harsh.state.age.rules = ["long_nights", "champions"]
    rates = [threat_rate(game.content, game.land, game.state) for game in (plain, harsh)]
    for game in (plain, harsh):
        game.do(Enter())
    assert rates[1] == pytest.approx(1.2 * rates[0])
    assert (plain.dungeon_world.elites, harsh.dungeon_world.elites) == (0, 2)


def test_the_chronicle_keeps_its_first_line_and_its_latest_and_does_not_grow():
    game = at_portal()
    state, first = game.state, game.state.age.chronicle[0]
    for number in range(chronicle.MOST_ENTRIES + 5):
        chronicle.record(game.content, state, e.AgeEnded(0, "won", number, 0, "Odo", 3))
    assert (len(state.age.chronicle), state.age.chronicle[0]) == (chronicle.MOST_ENTRIES, first)
    assert len(state.past_ages) == chronicle.MOST_AGES and "Age 104" in state.past_ages[-1].text


def test_a_raid_ends_with_its_summary():
    game = in_scene("#######\n#<.s.B#\n#######", 12, "star", s="cave_spider")
    events, summary = until(game, e.RaidEnded)
    assert summary.won and summary.slain >= 2 and summary.ticks == game.state.tick
    assert summary.prize == of(e.Dropped, events)[0].name
    fled = inside()
    fled.hero.hp = fled.hero.max_hp // 5
    (summary,) = of(e.RaidEnded, fled.do(Leave()))
    assert (
        summary.verdict.startswith("Fled") and summary.lowest_health <= 20 and summary.threat == 2
    )


def test_a_command_after_the_end_only_begins_the_next_age():
    game = at_portal()
    game.state.age.town_health = 0
    assert of(e.AgeEnded, game.do(Wait()))
    assert not of(e.AgeBegan, game.do(SetStance("bold")))
    assert list(map(type, game.do(Wait()))) == [e.AgeBegan]
