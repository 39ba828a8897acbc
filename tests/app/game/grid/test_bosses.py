"""The rule of each boss, and of the lair that it keeps to."""

import pytest

from app.game.core.damage import after_defences
from app.game.core.events import Hurt
from app.game.crawl.bot import play_out
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.game.grid.ai.auto_travel import AutoExplore
from app.game.grid.ai.stop_rules import Stopped, Warnings
from app.game.grid.commands import Cast, Interact, Move, Turn
from app.game.grid.events import LockMet
from app.jobs.playtest_floor import isolated, place_vault, sources_forcing
from generation.authored.lairs import is_lair
from generation.model.geometry import NORTH, SOUTH, WEST, step
from generation.model.things import Prop
from tests.app.game.grid.terrain_scenes import room, row, wait
from tests.app.game.scenes import gift, of
from tests.generation.helpers import crawl

LIBRARY = crawl().sources.library
LAIRS = [vault for vault in LIBRARY.vaults.values() if is_lair(vault, LIBRARY.content)]


def boss_of(game):
    return next(m for m in game.world.state.monsters if game.world.monster_def(m).boss)


def siege_keg(at):
    return Prop(at, "siege_keg")


def until_marked(game):
    for _ in range(20):
        if game.view.marked():
            return game.view.marked()
        wait(game, 1)
    raise AssertionError("nothing was marked")


def of_twenty(game):
    """What a blow of 20 does to the boss."""
    return after_defences(boss_of(game), 20, "slash")


def wounds(events, hero):
    return sum(event.amount for event in of(Hurt, events) if event.who.hero == hero)


def test_the_tallow_king_shrugs_off_wounds_until_his_last_candle_is_out():
    game = room(
        """
        ############
        #.c........#
        #.@c......K#
        ############
        """,
        K="tallow_king",
        c=lambda at: Prop(at, "corpse_candle"),
    )
    wait(game, 2)
    assert of_twenty(game) == 10
    game.do(Interact("tip"))
    wait(game, 4)
    assert of_twenty(game) == 10
    game.do(Turn(NORTH))
    game.do(Interact("tip"))
    wait(game, 4)
    assert of_twenty(game) == 20
    boss_of(game).hp = 10
    wait(game, 4)
    assert list(game.world.props.values()) == ["corpse_candle"] and of_twenty(game) == 10


@pytest.mark.parametrize(("behind", "taken"), [("C", 30), ("#", 10)])
def test_the_ram_reels_only_if_its_charge_ends_in_something_that_breaks(behind, taken):
    game = room(
        f"""
        ##########
        #{behind}..@...R#
        #........#
        ##########
        """,
        R="ossuary_ram",
    )
    assert set(until_marked(game)) >= {(x, 1) for x in range(2, 8)}
    events = game.do(Move(SOUTH))
    assert boss_of(game).at == (2, 1) and not wounds(events, hero=True)
    assert of_twenty(game) == taken
    assert row(game)[1] == {"C": ";", "#": "#"}[behind]


def test_the_ram_runs_down_a_hero_who_stays_on_the_line():
    game = room("#########\n#C..@..R#\n#########", R="ossuary_ram")
    until_marked(game)
    assert wounds(wait(game, 1), hero=True)
    assert (game.hero.at, boss_of(game).at, of_twenty(game)) == ((3, 1), (4, 1), 10)


SHOTFIRING = """
    ##########
    #........#
    #........#
    #.@....S.#
    #........#
    #........#
    ##########
"""


def test_the_shotfirer_rolls_up_a_keg_and_lights_it():
    game = room(SHOTFIRING, S="shotfirer")
    assert game.hero.at in until_marked(game)
    assert game.world.props == {(3, 3): "blasting_keg"}
    assert wounds(wait(game, 2), hero=True) and not game.world.props


def test_a_keg_that_is_shoved_back_leaves_the_shotfirer_reeling():
    game = room(SHOTFIRING, S="shotfirer")
    until_marked(game)
    assert of_twenty(game) == 10
    events = game.do(Interact("shove"))
    assert wounds(events, hero=False) and not wounds(events, hero=True)
    assert of_twenty(game) == 30


def test_a_keg_of_siege_powder_leaves_the_dracolich_reeling():
    game = room("##########\n#@....K.D#\n##########", D="dracolich", K=siege_keg)
    assert of_twenty(game) == 14
    events = game.do(Cast("torch", (6, 1)))
    assert wounds(events, hero=False)
    assert of_twenty(game) == 34


@pytest.mark.parametrize(("bank", "taken"), [("..@w", 10), ("@..w", 40)])
def test_the_sump_mother_is_hard_to_hurt_until_she_is_drawn_out_of_the_water(bank, taken):
    game = room(f"########\n#{bank}wV#\n########", V="sump_mother", under={"V": "w"})
    boss_of(game).cooldowns["undertow"] = 99
    wait(game, 8)
    assert of_twenty(game) == taken


def test_the_sump_mother_shocks_the_whole_pool_and_floods_the_bank_when_hurt():
    game = room("########\n#..@wwV#\n########", V="sump_mother", under={"V": "w", "@": "w"})
    assert set(until_marked(game)) == {(x, 1) for x in range(3, 7)}
    boss_of(game).hp = 20
    game.do(Move(WEST))
    boss_of(game).cooldowns["undertow"] = 99
    wait(game, 6)
    assert row(game) == "#wwwwww#"
    wait(game, 8)
    assert row(game) == "#..wwww#"


BELFRY = """
    ###########
    #.........#
    #..#......#
    #.@#.C...A#
    #..#......#
    #.........#
    ###########
"""


@pytest.mark.parametrize("hides", [True, False])
def test_the_abbess_strikes_all_that_she_sees_and_is_left_reeling(hides):
    game = room(BELFRY, A="bell_abbess")
    game.hero.at = (3, 1)
    game.world.look()
    marked = until_marked(game)
    assert game.hero.at in marked and (2, 3) not in boss_of(game).windup.tiles
    events = [e for way in (WEST, SOUTH, SOUTH) for e in game.do(Move(way))] if hides else []
    while boss_of(game).windup:
        events += wait(game, 1)
    assert bool(wounds(events, hero=True)) != hides
    assert of_twenty(game) == 30


def test_the_abbess_brings_down_the_cracked_pillars_when_half_dead():
    game = room(BELFRY, A="bell_abbess")
    boss_of(game).aware, boss_of(game).hp = True, 50
    wait(game, 3)
    assert row(game, 3)[3:6] == "#.;"


def test_whoever_a_boss_s_new_phase_kills_is_gone_before_the_hero_acts_again():
    game = room(BELFRY, A="bell_abbess")
    bystander = game.world.spawn("rat", (5, 2), "asleep")
    bystander.hp, boss_of(game).aware, boss_of(game).hp = 1, True, 50
    game.do(Turn(SOUTH))
    assert boss_of(game).phase == 1 and bystander not in game.world.state.monsters


@pytest.mark.parametrize(("his", "caught"), [("[", True), ("]", False)])
def test_the_judge_condemns_the_heros_colour_and_himself_if_he_shares_it(his, caught):
    game = room(
        "#######\n#[]@J]#\n#######",
        J="chequered_judge",
        under={"@": "[", "J": his},
    )
    assert set(until_marked(game)) == {(1, 1), (3, 1), *[(4, 1)] * caught}
    events = game.do(Move(WEST))
    assert not wounds(events, hero=True)
    assert bool(wounds(events, hero=False)) == bool(boss_of(game).status("reeling")) == caught


def at_the_door(vault, calling="fighter", alone=False):
    """A hero of the lair's floor, in its doorway. It also gives the way out."""
    placed = place_vault(sources_forcing(LIBRARY, vault), "1")
    door, outside = placed.ways_in[0][:2]
    floor = isolated(placed, LIBRARY.content).floor if alone else placed.floor
    setup = Setup(seed="1", calling=calling, floors=(floor,), content=LIBRARY.content, start=door)
    game = Crawl(setup)
    game.world.state.monsters = [boss_of(game)]
    return game, (outside[0] - door[0], outside[1] - door[1])


def test_a_boss_keeps_to_its_lair_mends_there_and_is_passed_by_in_exploring():
    game, way_out = at_the_door(LIBRARY.vaults["ram_run"])
    gift(game, max_hp=500)
    boss = boss_of(game)
    wait(game, 2)
    boss.hp, boss.windup = 5, None
    game.hero.at = step(game.hero.at, way_out)
    wait(game, 20)
    assert (boss.at, boss.hp, game.view.intent(boss)) == (boss.home, boss.max_hp, "waiting")
    warnings, reasons = Warnings(), []
    while len(reasons) < 40 and not any("Nothing is left" in reason for reason in reasons):
        explore, events = AutoExplore(game.view, warnings), []
        while not isinstance(command := explore.next(game.view, events), Stopped):
            events = game.do(command)
            assert game.hero.at not in game.view.lairs
        reasons.append(command.reason)
        if of(LockMet, events):
            game.do(Interact("key"))
    assert "a boss is in its lair" in reasons[-1]


def test_a_charge_stops_at_the_lairs_door_and_a_boss_that_is_dragged_out_still_fights():
    game, way_out = at_the_door(LIBRARY.vaults["ram_run"])
    boss, door = boss_of(game), game.hero.at
    until_marked(game)
    game.hero.at = step(door, way_out, 2)
    wait(game, 1)
    assert boss.at == step(door, way_out, -1)
    boss.at = step(door, way_out)
    assert game.view.intent(boss) == "hunting"


@pytest.mark.parametrize("vault", LAIRS, ids=lambda vault: vault.id)
def test_the_bot_can_kill_each_boss_and_takes_its_prize_and_the_run_goes_on(vault):
    game, _ = at_the_door(vault, alone=True)
    gift(game, max_hp=300)
    kind = game.world.monster_def(boss_of(game))
    assert play_out(game.do, game) == "exited"
    assert kind.id in game.state.kills
    carried = {item.id for item in (*game.hero.pack, *game.hero.gear.values())}
    assert kind.always_drops and carried.issuperset(kind.always_drops)
