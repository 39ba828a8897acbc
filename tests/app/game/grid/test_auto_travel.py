from app.game.grid.ai.auto_travel import AutoExplore, AutoRest, Travel
from app.game.grid.ai.stop_rules import Stopped, Warnings
from tests.app.game.scenes import loaded_dice, scene


def carry_out(game, auto_move):
    events = []
    while not isinstance(step := auto_move.next(game.view, events), Stopped):
        events = game.do(step)
    return step.reason


def test_exploring_opens_doors_takes_loot_and_says_what_is_left():
    game = scene("""
        ###########
        #@.+..#..!#
        ####.##.###
        #.=.....$##
        ###########
    """, pack=[])  # fmt: skip
    assert (
        carry_out(game, AutoExplore(game.view, Warnings()))
        == "Nothing is left to explore, but a door is still shut."
    )
    assert [item.id for item in game.hero.pack] == ["spear", "spear"]


def test_exploring_stops_for_a_monster_and_will_not_start_while_one_hunts():
    game = scene("#########\n#@.+...m#\n#########", m="zombie", aware=False)
    assert carry_out(game, AutoExplore(game.view, Warnings())) == "You see a zombie."
    game.world.state.monsters[0].aware = True
    assert carry_out(game, AutoExplore(game.view, Warnings())) == "Not with a zombie in sight."


def test_exploring_stops_at_the_stairs_and_then_goes_on():
    game = scene("########\n#@+.>+.#\n########")
    assert carry_out(game, AutoExplore(game.view, Warnings())) == "You see the stairs down."
    assert carry_out(game, AutoExplore(game.view, Warnings())) == "Nothing is left to explore."


def test_travel_uses_only_what_the_hero_knows():
    game = loaded_dice(scene("#######\n#@.^..#\n#.....#\n#####+#\n#####.#\n#######"), 2)
    assert carry_out(game, Travel(game.view, Warnings(), (5, 4))) == "You know no way there."
    assert carry_out(game, Travel(game.view, Warnings(), (5, 1))) == "You are hurt."
    assert carry_out(game, Travel(game.view, Warnings(), (5, 1))) == "You arrive."


def test_travel_goes_round_lava():
    game = scene("#####\n#@~.#\n#...#\n#####")
    assert carry_out(game, Travel(game.view, Warnings(), (3, 1))) == "You arrive."
    assert game.state.turns == 4


def test_resting_ends_at_full_health():
    game = scene("###\n#@#\n###")
    game.hero.hp -= 5
    assert carry_out(game, AutoRest(game.view, Warnings())) == "You are rested."
    assert game.hero.hp == game.hero.max_hp


def test_a_monster_that_runs_away_does_not_hold_up_a_rest():
    game = scene("########\n#@....m#\n########", m="rat")
    game.world.state.monsters[0].hp = 1
    game.hero.hp -= 1
    assert carry_out(game, AutoRest(game.view, Warnings())) == "You are rested."


def test_an_errand_names_the_find_that_stopped_it():
    game = loaded_dice(scene("##########\n#@...^..+#\n##########"), 20)
    assert carry_out(game, AutoExplore(game.view, Warnings())) == "You stop by the pit."


def test_a_sleeper_that_wakes_is_not_announced_as_a_stranger():
    game = loaded_dice(scene("#########\n#@.....m#\n#########", m="zombie", aware=False), 10)
    auto_move = Travel(game.view, Warnings(), (5, 1))
    game.do(auto_move.next(game.view))
    game.world.state.monsters[0].aware = True
    assert carry_out(game, auto_move) == "The zombie is after you."
