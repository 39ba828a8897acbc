"""Terrain that is defined only in TOML is played by its properties."""

import heapq

import pytest

from app.game.core.events import Hurt
from app.game.crawl.bot import play_out
from app.game.grid.ai.auto_travel import AutoExplore, Travel
from app.game.grid.ai.stop_rules import Stopped, Warnings
from app.game.grid.commands import Move, Wait
from app.game.grid.describe import describe_tile
from app.game.grid.events import HarmfulTerrainMet
from app.game.grid.routes import route_to
from app.storage.saves.run import load_run
from app.storage.saves.slot import record
from app.ui.board.legend import map_key
from app.ui.board.scene import Scene
from app.ui.look import Look
from generation.model.geometry import EAST, WEST, manhattan, neighbours
from generation.model.things import Monster
from generation.model.tiles import grid_of
from generation.pipeline.rng import DeterministicRNG, Domain
from tests.app.game.grid.terrain_scenes import modded, run_with_terrain
from tests.app.game.scenes import gift, of

HALL = "#" * 24 + "\n#m@" + "." * 20 + "#\n" + "#" * 24


def plodder(at):
    return Monster(at, "test_plodder", 1, False, "guard")


def scene(picture, **legend):
    return run_with_terrain(picture, **legend).game


def follow(game, auto_move):
    """The tiles that it steps on."""
    trail, events = [], ()
    while not isinstance(command := auto_move.next(game.view, events), Stopped):
        events = game.do(command)
        trail.append(game.hero.at)
    return trail


def walk(game, way, steps):
    for _ in range(steps):
        game.do(Move(way))


def test_a_step_takes_the_cost_of_the_tile_stepped_onto():
    game = scene("#####\n#@m.#\n#####")
    game.do(Move(EAST))
    assert (game.hero.at, game.state.turns) == ((2, 1), 4)
    game.do(Move(EAST))
    assert game.state.turns == 5


@pytest.mark.parametrize(("ground", "turns"), [(".", 3), ("m", 6)])
def test_a_monster_pays_the_cost_too(ground, turns):
    game = scene(f"#######\n#@..{ground}p#\n#######", p=plodder)
    while game.world.state.monsters[0].at != (2, 1) and game.state.turns < 20:
        game.do(Wait())
    assert game.state.turns == turns


def test_travel_goes_round_slow_ground_only_where_that_is_quicker():
    short = scene("#####\n#@m.#\n#...#\n#####")
    assert follow(short, Travel(short.view, Warnings(), (3, 1))) == [(1, 2), (2, 2), (3, 2), (3, 1)]
    long = scene("#####\n#@m.#\n#.a.#\n#...#\n#####")
    assert follow(long, Travel(long.view, Warnings(), (3, 1))) == [(2, 1), (3, 1)]


@pytest.mark.parametrize("ground", "man")
def test_a_monster_goes_round_slow_or_harmful_ground(ground):
    game = scene(f"######\n#@.{ground}p#\n#....#\n######", p=plodder)
    game.do(Wait())
    assert game.world.state.monsters[0].at == (4, 2)


@pytest.mark.parametrize("seed", range(20))
def test_a_route_is_as_quick_as_any(seed):
    rng, grid = DeterministicRNG(str(seed), Domain.PLAY), grid_of(9, 7)
    cost = {at: rng.choice([1, 1, 2, 5]) for at in grid.everything if rng.chance(0.8)}
    start, goal, *_ = rng.shuffled(list(cost))
    best, queue = {}, [(0, start)]
    while queue:
        spent, at = heapq.heappop(queue)
        if at not in best:
            best[at] = spent
            for near in filter(cost.get, neighbours(at)):
                heapq.heappush(queue, (spent + cost[near], near))
    costs = {n: grid.tiles(at for at in cost if cost[at] == n) for n in (2, 5)}
    route = route_to(start, grid.tile(goal), grid.tiles(cost), costs)
    assert sum(map(cost.get, route)) == best.get(goal, 0)
    assert route[-1:] == [goal] * (goal in best)
    assert all(manhattan(a, b) == 1 for a, b in zip([start, *route], route, strict=False))


def test_what_blocks_sight_can_be_walked_into_and_seen_out_of():
    game = scene("######\n#@r..#\n######")
    assert game.view.rows()[1] == "#.r   "
    game.do(Move(EAST))
    assert game.view.rows()[1] == "#.r..#"


def test_harmful_terrain_asks_first_and_then_deals_its_own_damage():
    game = scene("####\n#@a#\n####")
    assert game.do(Move(EAST)) == [HarmfulTerrainMet((2, 1), EAST)]
    [wound] = of(Hurt, game.do(Move(EAST, sure=True)))
    assert wound.element == "poison"
    assert 2 <= wound.amount <= 8


@pytest.mark.parametrize("bonus", [{"resist_poison": 100}, {"flying": 1}])
def test_one_whom_it_cannot_harm_just_walks_in(bonus):
    game = gift(scene("####\n#@a#\n####"), **bonus)
    assert not of(Hurt, game.do(Move(EAST)))
    assert game.hero.at == (2, 1)


def test_its_effects_fall_on_whoever_ends_a_turn_there():
    game = scene("####\n#@n#\n####")
    game.do(Move(EAST, sure=True))
    assert [status.id for status in game.hero.statuses] == ["blinded"]


def test_explore_never_walks_into_harm_even_for_loot():
    game = scene("#######\n#@..n!#\n#######")
    game.world.put_down((4, 1), game.hero.pack[0])
    game.world.look()
    assert follow(game, AutoExplore(game.view, Warnings())) == []


def test_the_bot_crosses_harmful_ground_when_it_is_the_only_way_on():
    game = scene("#########\n#@<mrn.>#\n#########")
    assert play_out(game.do, game) == "won"


def test_look_and_the_legend_tell_of_it():
    view = scene("#####\n#@ma#\n#####").view
    assert describe_tile(view, (2, 1)) == [
        ("Mud", ["It sucks at the boots.", "A step onto it takes 4 turns."])
    ]
    assert describe_tile(view, (3, 1)) == [("Acid", ["Each turn in it: 2d4 poison damage."])]
    assert "%% mud" in map_key(Look(), modded()).plain


def test_a_change_of_terrain_changes_where_one_can_walk_and_see():
    game = scene("######\n#@#..#\n######")
    game.world.change_terrain({(2, 1): "test_mud"})
    game.do(Wait())
    assert game.view.rows()[1] == "#.m..#"
    assert (game.view.route(game.view.grid.tile((3, 1))), game.state.turns) == ([(2, 1), (3, 1)], 1)
    game.world.change_terrain({(2, 1): "wall"})
    game.do(Move(EAST))
    assert (game.hero.at, game.world.terrain.costly) == ((1, 1), {})
    assert (3, 1) not in game.view.visible


def test_a_change_out_of_sight_is_remembered_as_it_was_even_through_a_save(tmp_path):
    run = run_with_terrain(HALL)
    walk(run, EAST, 12)
    run.game.world.change_terrain({(1, 1): "test_reeds"})
    run.game.world.change_terrain({(1, 1): "test_acid"})
    run.do(Wait())
    record(run, tmp_path / "run.json")
    for game in (run.game, load_run(tmp_path / "run.json").game):
        drawing = Scene(game.view, Look())
        assert game.world.terrain.at((1, 1)).name == "Acid"
        assert game.view.terrain((1, 1)).name == "Mud"
        assert (1, 1) in game.view.walkable - game.view.harmful_terrain
        assert drawing.draw()[1][1].text == "%%"
        walk(game, WEST, 6)
        assert game.view.terrain((1, 1)).name == "Acid"
        assert (1, 1) in game.view.harmful_terrain - game.view.walkable
        assert drawing.draw()[1][1].text == "aa"
        assert not game.world.state.remembered_terrain


def test_a_change_that_was_never_seen_gives_nothing_away():
    game = scene(HALL)
    game.world.change_terrain({(22, 1): "test_acid"})
    game.do(Wait())
    assert (game.view.terrain((22, 1)), game.view.find("test_acid")) == (None, None)
    assert not game.view.harmful_terrain
    walk(game, EAST, 15)
    assert game.view.find("test_acid") == (22, 1)
