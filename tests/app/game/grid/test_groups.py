"""How the members of a group fight as one."""

import pytest

from app.game.core.events import Attacked
from app.game.grid.describe import describe_monster
from app.game.grid.noticing import rouse
from generation.model.things import Monster
from tests.app.game.grid.terrain_scenes import room, wait
from tests.app.game.scenes import of


def pair(picture, group="shield_and_sling"):
    """A game, its shield and its slinger."""
    kinds = {"n": "kobold_shieldbearer", "k": "kobold_slinger"}
    legend = {
        g: lambda at, id=id: Monster(at, id, 1, False, group=group) for g, id in kinds.items()
    }
    game = room(picture, **legend)
    return game, *sorted(game.world.state.monsters, key=lambda monster: monster.kind)


@pytest.mark.parametrize("group", ["shield_and_sling", None])
def test_a_group_wakes_together_even_round_a_corner(group):
    game, shield, slinger = pair("########\n#@..n#k#\n#......#\n########", group)
    rouse(game.world, shield, game.hero.at)
    assert slinger.aware == bool(group)


def test_a_shield_holds_its_place_while_the_slinger_shoots_past_it():
    game, shield, slinger = pair("########\n#@...nk#\n########")
    rouse(game.world, shield, game.hero.at)
    attackers = {event.who.id for event in of(Attacked, wait(game, 6))}
    assert attackers == {slinger.id} and shield.at == (5, 1)
    assert game.view.intent(shield) == "shielding"
    assert "Shield and Sling" in " ".join(describe_monster(game.view, shield).lines)


def test_a_shield_moves_to_stay_between_them():
    game, shield, slinger = pair("#######\n#@...k#\n#....n#\n#######")
    rouse(game.world, shield, game.hero.at)
    wait(game, 3)
    assert (shield.at, slinger.at) == ((4, 1), (5, 1))


def test_a_shield_with_nobody_to_shield_comes_for_the_hero():
    game, shield, slinger = pair("########\n#@...nk#\n########")
    rouse(game.world, shield, game.hero.at)
    slinger.hp = 0
    wait(game, 4)
    assert shield.at == (2, 1)
