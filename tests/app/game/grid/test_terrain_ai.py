"""How monsters, bots and explore use terrain, and keep out of its harm."""

from app.game.core.events import Hurt
from app.game.grid.ai.auto_travel import AutoExplore
from app.game.grid.ai.exploring import heeding_clouds
from app.game.grid.ai.fighting import CombatAI
from app.game.grid.ai.stop_rules import Stopped, Warnings
from app.game.grid.commands import Cast, Move, Wait
from app.game.grid.events import WoundUp
from generation.model.geometry import EAST, WEST
from tests.app.game.grid.terrain_scenes import cloud_tiles, gas, hall, hunting, room, stimulus, wait
from tests.app.game.scenes import gift, loaded_dice, of


def test_the_bot_waits_for_a_cloud_to_clear_though_an_ally_stands_in_it():
    game = hall("#@z.#", z="zombie")
    gift(game, game.world.state.monsters[0], allied=1)
    clouds = hall("#@g.#", g=gas("miasma", 3)).world.state.clouds
    game.world.state.clouds.update({key: c for key, c in clouds.items() if c.at == (2, 1)})
    assert heeding_clouds(game.view, Move(EAST)) == Wait()


def test_a_lamplighter_throws_only_at_a_hero_who_stands_in_fuel():
    for under, burns in (({"@": "o"}, True), ({}, False)):
        game = hunting(hall("#@.....u#", u="goblin_lamplighter", under=under))
        assert bool(of(WoundUp, wait(game, 4))) == bool(cloud_tiles(game, "fire")) == burns


def test_an_eel_marks_the_pool_and_then_shocks_it():
    game = hunting(hall("#@wwe#", e="sump_eel", under={"@": "w", "e": "W"}))
    wait(game, 1)
    assert set(game.view.marked()) == {(x, 1) for x in range(1, 5)}
    assert "shock" in {wound.element for wound in of(Hurt, wait(game, 2)) if wound.who.hero}


def test_a_lurker_drags_the_hero_in_and_under_and_keeps_to_the_water():
    game = loaded_dice(hunting(hall("#@Wl#", l="well_lurker", under={"l": "W"})), 2)
    wait(game, 2)
    assert (game.hero.at, game.hero.has("rooted")) == ((2, 1), True)
    game = hunting(hall("#@...Wl#", l="well_lurker", under={"l": "W"}))
    wait(game, 6)
    assert game.world.state.monsters[0].at[0] >= 5


def test_a_monster_walks_round_fire():
    game = hunting(room("######\n#@.oz#\n#....#\n######", z="skeleton"))
    stimulus(game, "fire", (3, 1))
    wait(game, 1)
    assert game.world.state.monsters[0].at == (4, 2)


def test_explore_stops_short_of_where_a_fire_is_about_to_be():
    game = hall("#@,,,.........#")
    stimulus(game, "fire", (4, 1))
    assert AutoExplore(game.view, Warnings()).next(game.view) == Stopped(
        "The way is not safe just now."
    )


def test_the_bot_uses_a_barrel_and_its_baseline_does_not():
    view = room("########\n#@...8z#\n#......#\n########", z="zombie").view
    assert CombatAI().choose(view) == Cast("torch", (5, 1))
    assert CombatAI(uses_terrain=False).choose(view) == Move(EAST)


def test_the_bot_swims_for_the_mainland_and_not_for_a_nearer_island():
    game = hall("#<WWW.#")
    game.hero.at = (4, 1)
    assert CombatAI().choose(game.view) == Move(WEST, sure=True)


def test_a_cloud_that_the_dark_has_hidden_again_is_still_avoided_for_a_while():
    game = hall("#..@.g#", dark=True, g=gas("miasma", 1))
    game.do(Move(EAST))
    for _ in range(3):
        game.do(Move(WEST))
    assert (5, 1) in game.view.harmful_clouds - game.view.visible
    wait(game, 20)
    assert not game.view.harmful_clouds
