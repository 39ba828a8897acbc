"""The adventure that teaches: each lesson works the first time, and every class can finish."""

import pytest

from app.game.core.events import Hurt
from app.game.crawl.bot import play_out
from app.game.crawl.game import Crawl
from app.game.crawl.setup import setup_for
from app.game.grid.commands import Cast, Interact, Turn, Wait
from app.storage.adventures import open_adventure
from generation.authored.maps.check import check_map
from generation.model.geometry import EAST
from tests.app.game.scenes import of


@pytest.fixture(scope="module")
def mill():
    return open_adventure("dry_mill")


def kinds(game):
    return [monster.kind for monster in game.world.state.monsters]


def test_its_maps_have_no_warnings(mill):
    assert [check_map(spec.source, mill.sources.content) for spec in mill.specs] == [[]] * 3


@pytest.mark.parametrize("calling", ["fighter", "rogue", "cleric", "wizard"])
def test_the_bot_wins_it_and_meets_a_talent(mill, calling):
    game = Crawl(setup_for(mill, "1", calling))
    assert (play_out(game.do, game), game.hero.level > 1) == ("won", True)


def test_the_quern_alone_is_worth_a_level(mill):
    game = Crawl(setup_for(mill, "1", "rogue"))
    next(monster for monster in game.world.state.monsters if monster.kind == "idle_quern").hp = 0
    game.do(Wait())
    assert game.talent_offer()


def test_the_barrel_takes_every_sack_and_spares_the_hero(mill):
    game = Crawl(setup_for(mill, "1", "fighter", depth=2, start=(8, 3)))
    game.do(Turn(EAST))
    events = game.do(Interact("shove"))
    assert "weevil_sack" not in kinds(game)
    assert not [event for event in of(Hurt, events) if event.who.hero]


def test_one_torch_takes_the_straw_and_all_in_it(mill):
    game = Crawl(setup_for(mill, "1", "fighter", depth=2, start=(20, 3)))
    game.do(Cast("torch", (23, 3)))
    assert "chaff_man" not in kinds(game) and game.hero.hp == game.hero.max_hp


def test_the_embers_go_out_in_the_pool_and_do_not_freeze_it(mill):
    game = Crawl(setup_for(mill, "1", "fighter", depth=2, start=(16, 9)))
    for ember in game.world.state.monsters:
        ember.aware = ember.kind == "stray_ember"
    for _ in range(20):
        game.do(Wait())
        assert game.view.terrain((15, 9)).id == "shallow_water"
    assert "stray_ember" not in kinds(game)
