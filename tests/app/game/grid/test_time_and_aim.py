"""What each turn costs, and what the hero is shown."""

import pytest

from app.game.core.conditions import add_status
from app.game.crawl.commands import TakeStairs
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.game.grid.aiming import Reach
from app.game.grid.commands import Buy, Move, Search, Wait
from app.game.grid.state import Windup
from generation.content.loader import load_content
from generation.model.geometry import EAST
from generation.model.terrain import WALL_ID
from generation.model.things import Door, Trader
from tests.app.game.grid.terrain_scenes import run_with_terrain
from tests.app.game.scenes import floor_from, gift, loaded_dice, scene


def test_conditions_tick_on_the_stairs():
    floors = (floor_from("####\n#@>#\n####"), floor_from("####\n#<.#\n####", depth=2))
    game = Crawl(Setup(seed="s", calling="fighter", floors=floors, content=load_content()))
    game.do(Move(EAST))
    add_status(game.world, game.hero, "poisoned", 5)
    turns = game.hero.statuses[0].turns
    game.do(TakeStairs())
    assert (game.state.depth, game.state.turns) == (2, 2)
    assert game.hero.statuses[0].turns == turns - 1 and game.hero.health < 1


@pytest.mark.parametrize("flying", [0, 1])
def test_a_slow_step_ticks_conditions_for_each_turn_but_does_not_slow_a_flier(flying):
    game = gift(run_with_terrain("#####\n#@m.#\n#####").game, flying=flying)
    cost = game.world.terrain.at((2, 1)).cost
    game.hero.cooldowns = {"shield_bash": 10}
    game.do(Move(EAST))
    assert cost > 1 and game.state.turns == (1 if flying else cost)
    assert game.hero.cooldowns["shield_bash"] == 10 - game.state.turns
    assert bool(game.view.costs) != flying


def test_a_flying_monster_crosses_slow_ground_at_full_speed():
    game = run_with_terrain("#########\n#@.mmmmz#\n#########", z="zombie").game
    zombie = game.world.state.monsters[0]
    gift(game, zombie, flying=1, speed=-zombie.stat("speed"))
    for _ in range(3):
        game.do(Wait())
    assert zombie.at == (4, 1)


def test_a_search_from_the_draught_marker_finds_its_secret():
    game = loaded_dice(scene("#########\n#@....%.#\n#########"), 1)
    while not game.view.draughts:
        game.do(Move(EAST))
    assert game.hero.at == (4, 1) and game.view.draughts == [(5, 1)]
    game.do(Move(EAST))
    loaded_dice(game, 20).do(Search())
    assert isinstance(game.world.thing((6, 1)), Door)


def test_the_aim_preview_does_not_give_away_a_change_out_of_sight():
    game = scene("#######\n#@...##\n####.##\n####.##\n####.##\n#######")
    game.world.memory.remember(game.world.grid.everything)
    before = game.view.preview(Reach("ball", 6, 3), (4, 1))
    game.world.change_terrain({(4, 3): WALL_ID})
    game.world.look()
    assert (4, 4) in before and game.view.preview(Reach("ball", 6, 3), (4, 1)) == before


def test_a_trader_remembers_which_rows_were_sold():
    game = scene("####\n#@T#\n####", T=lambda at: Trader(at, ("spear", "spear", "longsword")))
    game.hero.gold = 9999
    game.do(Buy(0))
    game.do(Buy(1))
    assert game.view.sold_rows((2, 1)) == [0, 2]


@pytest.mark.parametrize("turns", [1, 2])
@pytest.mark.parametrize(("foe_speed", "hero_speed"), [(-50, 0), (-75, 0), (100, 0), (0, 100)])
def test_a_marked_blow_lands_when_its_mark_says_at_any_speed(foe_speed, hero_speed, turns):
    game = gift(scene("#####\n#@m.#\n#####", m="zombie"), speed=hero_speed, max_hp=200)
    foe = game.world.state.monsters[0]
    gift(game, foe, speed=foe_speed - foe.stat("speed"))
    foe.energy, game.hero.energy = 0, game.hero.energy + hero_speed
    foe.windup = readied = Windup("great_swing", foe.at, (game.hero.at,), turns)
    for left in range(turns, 0, -1):
        assert game.view.marked() == {game.hero.at: left}
        game.do(Wait())
    assert foe.windup is not readied and game.hero.health < 1
