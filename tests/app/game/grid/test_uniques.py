"""The twist of each unique."""

import pytest

from app.game.core.conditions import add_status
from app.game.core.damage import hurt
from app.game.core.events import Hurt
from app.game.grid.commands import Cast, Move
from app.game.grid.events import Reacted, Slain
from generation.model.geometry import EAST
from tests.app.game.grid.terrain_scenes import cloud_tiles, room, row, wait
from tests.app.game.scenes import gift, loaded_dice, of


def meeting(inside, die=None, calling="fighter", **legend):
    """A game in one row of tiles, and then its monsters from west to east, all hunting."""
    wall = "#" * (len(inside) + 2)
    game = room(f"{wall}\n#{inside}#\n{wall}", calling=calling, **legend)
    for monster in game.world.state.monsters:
        monster.aware = True
    return loaded_dice(game, die) if die else game, *game.world.state.monsters


def strike_down(game, monster, amount=999):
    hurt(game.world, monster, amount, "arcane", "a test")
    return wait(game, 1)


def test_the_rat_bishop_is_healed_and_enraged_by_a_rats_death():
    game, rat, bishop = meeting("@..rB", r="rat", B="rat_bishop")
    bishop.hp = 1
    strike_down(game, rat)
    assert bishop.hp > 1 and bishop.status("enraged")


@pytest.mark.parametrize(("burning", "deaths"), [(False, 2), (True, 1)])
def test_the_twice_buried_man_gets_up_once_unless_he_is_burning(burning, deaths):
    game, man = meeting("@....Z", Z="twice_buried_man")
    if burning:
        add_status(game.world, man, "burning", 9)
    slain = [bool(of(Slain, strike_down(game, man))) for _ in range(deaths)]
    assert slain == [False] * (deaths - 1) + [True]


def test_widow_thimble_leaves_web_round_her_when_struck():
    game, widow = meeting("@A..", die=19, A="widow_thimble")
    gift(game, widow, max_hp=99)
    game.do(Move(EAST))
    assert row(game).startswith("#xxx")


def test_the_iron_canary_leaks_firedamp_and_lights_it_in_dying():
    game, canary = meeting("@......c", c="iron_canary")
    wait(game, 2)
    assert cloud_tiles(game, "firedamp")
    assert "explodes" in [event.verb for event in of(Reacted, strike_down(game, canary))]


def test_a_blow_from_the_paymaster_takes_gold_and_hastens_his_crew():
    game, paymaster, orc = meeting("@P...g", die=19, P="paymaster", g="ogre")
    game.hero.gold = 100
    wait(game, 1)
    assert (game.hero.gold, paymaster.gold) == (60, 40) and orc.status("hasted")


def test_old_lodestone_draws_in_a_hero_whom_it_sees():
    game, _ = meeting("@....L", L="old_lodestone")
    wait(game, 2)
    assert game.hero.at[0] > 1


def test_the_priors_wounds_heal_and_enrage_his_flock():
    game, prior, zealot = meeting("@....Fz", F="flagellant_prior", z="zealot")
    zealot.hp = 25
    hurt(game.world, prior, 20, "arcane", "a test")
    assert zealot.hp == 35 and zealot.status("enraged")


@pytest.mark.parametrize(("inside", "reflects"), [("@...S", True), ("@S...", False)])
def test_the_glass_saint_returns_half_of_what_is_thrown_from_afar(inside, reflects):
    game, saint = meeting(inside, calling="wizard", S="glass_saint")
    events = of(Hurt, game.do(Cast("arcane_dart", saint.at)))
    back = [event.amount for event in events if event.who.hero and event.element == "arcane"]
    assert back == [max(1, events[0].amount // 2)] * reflects


def test_each_miss_makes_the_last_duellist_hit_harder():
    game, duellist = meeting("@Q", die=1, Q="last_duellist")
    game.do(Move(EAST))
    game.do(Move(EAST))
    assert duellist.stat("damage") == 6


def test_the_cinder_bride_heals_only_in_the_fire_that_she_leaves():
    game, bride = meeting("@.....B", die=1, B="cinder_bride")
    bride.hp = 10
    wait(game, 3)
    assert bride.hp == 10 and len(cloud_tiles(game, "fire")) >= 3
    wait(game, 4)
    assert bride.hp > 10


def test_a_unique_drops_its_prize():
    game, bishop = meeting("@.B", B="rat_bishop")
    (slain,) = of(Slain, strike_down(game, bishop))
    assert set(slain.drops) >= set(game.content.monsters["rat_bishop"].always_drops) != set()
