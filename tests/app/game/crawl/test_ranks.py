"""The gentle game, and the rule that each rank adds."""

import pytest

from app.game.core.events import Triggered
from app.game.core.ranks import GENTLE, highest_open, rank_named, rank_rules, ranks_of
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.game.grid.commands import Move, Wait
from generation.content.loader import load_content
from generation.errors import UsageError
from generation.model.geometry import EAST
from tests.app.game.scenes import floor_from, gift, loaded_dice

CONTENT = load_content()
PAIR = "#######\n#@z..z#\n#######"


def at_rank(rank, picture=PAIR, luck=0):
    floors = (floor_from(picture, z="zombie"),)
    setup = Setup(seed="1", calling="fighter", floors=floors, content=CONTENT, rank=rank, luck=luck)
    game = loaded_dice(Crawl(setup), 19)
    for monster in game.world.state.monsters:
        monster.aware = True
    return game, *game.world.state.monsters


def fired(events):
    return [event.name for event in events if isinstance(event, Triggered)]


def test_each_rank_adds_one_rule_and_is_opened_by_a_win_below_it():
    assert ranks_of(CONTENT, "crawl") == [GENTLE, 0, 1, 2, 3, 4, 5]
    assert [len(rank_rules(CONTENT, "crawl", n)) for n in range(-1, 6)] == [1, 0, 1, 2, 3, 4, 5]
    wins = [None, GENTLE, 0, 4, 5]
    assert [highest_open(CONTENT, "crawl", win) for win in wins] == [0, 0, 1, 5, 5]


def test_a_rank_is_named_as_people_type_it():
    assert [rank_named(word, CONTENT, "crawl") for word in (" Gentle", "usual", "3")] == [-1, 0, 3]
    with pytest.raises(UsageError, match="use gentle, usual, 1, 2, 3, 4, 5"):
        rank_named("6", CONTENT, "crawl")


def test_the_gentle_game_spares_the_hero_once_a_floor():
    game, *_ = at_rank(GENTLE)
    for outcome in ("alive", "died"):
        game.hero.hp = 1
        while game.hero.hp == 1:
            game.do(Wait())
        assert game.state.outcome == outcome
    assert game.summary().rank == GENTLE


@pytest.mark.parametrize("rank", [0, 1])
def test_from_rank_1_a_death_enrages_the_others(rank):
    game, near, far = at_rank(rank)
    near.hp = 1
    game.do(Move(EAST))
    assert bool(far.status("enraged")) == (rank == 1)


@pytest.mark.parametrize("rank", [1, 2])
def test_from_rank_2_a_badly_hurt_foe_wakes_those_near(rank):
    game, near, far = at_rank(rank, "########\n#@z.#.z#\n#......#\n########")
    gift(game, near, max_hp=100)
    near.hp, far.aware, far.stance = 40, False, "asleep"
    game.do(Move(EAST))
    assert far.aware == (rank == 2)


@pytest.mark.parametrize("rank", [2, 3])
def test_from_rank_3_a_deep_wound_weakens(rank):
    game, *_ = at_rank(rank)
    game.hero.hp = before = game.hero.max_hp // 2
    while game.hero.hp >= before:
        game.do(Wait())
    assert bool(game.hero.status("weakened")) == (rank == 3)


@pytest.mark.parametrize("rank", [3, 4])
def test_from_rank_4_some_of_the_dead_leave_miasma(rank):
    fouled = 0
    for luck in range(12):
        game, near, _ = at_rank(rank, luck=luck)
        near.hp = 1
        game.do(Move(EAST))
        fouled += any(cloud.id == "miasma" for cloud in game.view.clouds())
    assert 0 < fouled < 12 if rank == 4 else not fouled


def test_at_rank_5_a_foe_must_be_killed_twice():
    game, near, _ = at_rank(5)
    near.hp = 1
    assert "Not dead yet" in fired(game.do(Move(EAST))) and near.alive
    near.hp = 1
    game.do(Move(EAST))
    assert not near.alive
