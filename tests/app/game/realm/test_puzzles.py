"""Levers that must be pulled in order."""

from itertools import permutations

import pytest

from app.game.grid.ai.auto_travel import AutoExplore
from app.game.grid.ai.stop_rules import Stopped, Warnings
from app.game.grid.commands import Interact
from app.game.grid.describe import describe_tile
from app.game.grid.events import Balked, DoorMoved
from app.game.grid.mechanisms import ordered_levers
from generation.model.geometry import NORTH
from tests.app.game.realm.stage import in_scene, setup, until
from tests.app.game.scenes import of

HALL = """
    ##############
    #/././#......#
    #..@..|.....B#
    ##############
"""
LEVERS = [(1, 1), (3, 1), (5, 1)]


def puzzle(order):
    templates = setup().content.realm.templates.values()
    game = in_scene(HALL, level=12, template=next(t.id for t in templates if t.puzzle.ordered))
    assert sorted(lever.turn for lever in ordered_levers(game.world.state)) == [0, 1, 2]
    for turn, index in enumerate(order):
        game.world.fixture(LEVERS[index]).turn = turn
    return game


def pull(game, index):
    game.hero.at, game.hero.facing = (LEVERS[index][0], 2), NORTH
    return game.do(Interact())


def said(game, index):
    return describe_tile(game.view, LEVERS[index])[0].lines[-1]


def test_a_lever_out_of_turn_undoes_the_others_and_what_was_learnt_is_shown():
    game = puzzle((2, 0, 1))
    assert of(Balked, pull(game, 0)) and said(game, 0).endswith("comes second or third.")
    assert not of(Balked, pull(game, 2))
    assert of(Balked, pull(game, 1)) == [Balked(LEVERS[1], 1)]
    assert not any(lever.spent for lever in ordered_levers(game.world.state))
    assert said(game, 1).endswith("comes third.") and said(game, 2).endswith("comes first.")
    opened = [bool(of(DoorMoved, pull(game, index))) for index in (2, 0, 1)]
    assert opened == [False, False, True]


@pytest.mark.parametrize("order", permutations(range(3)))
def test_the_hero_works_out_any_order_and_never_repeats_a_mistake(order):
    events, _ = until(puzzle(order), DoorMoved, most=100)
    mistakes = of(Balked, events)
    assert len(mistakes) == len(set(mistakes)) <= 3


def test_exploring_leaves_the_order_to_the_player():
    game = puzzle((0, 1, 2))
    step = AutoExplore(game.view, Warnings()).next(game.view, ())
    assert isinstance(step, Stopped) and "a lever is unpulled" in step.reason
