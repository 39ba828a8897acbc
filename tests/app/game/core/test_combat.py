import pytest

from app.game.core.combat import attack, attack_stats
from app.game.core.conditions import add_status, end_turn
from app.game.core.damage import after_defences, hurt
from app.game.core.dice import Dice, dice, odds
from app.game.core.events import Attacked, Died, Roll, StatusResisted
from app.game.core.growth import gain_xp, roll_attributes, xp_for_level
from generation.pipeline.rng import DeterministicRNG, Domain
from tests.app.game.scenes import gift, loaded_dice, of, scene


def duel(kind="zombie", **options):
    game = scene("####\n#@m#\n####", m=kind, **options)
    return game, game.world.state.monsters[0]


def blow(game, attacker, target):
    attack(game.world, attacker, target)
    return of(Attacked, game.world.take_events())


@pytest.mark.parametrize("text", ["2d6+1", "1d4-1", "3d8", "7"])
def test_dice_read_back_as_written(text):
    assert str(dice(text)) == text


def test_dice_cover_their_range_and_no_more():
    rng = DeterministicRNG("dice", Domain.PLAY)
    assert {Dice(2, 4, 1).roll(rng) for _ in range(500)} == set(range(3, 10))


@pytest.mark.parametrize(("bonus", "dc"), [(0, 11), (5, 12), (30, 10), (0, 40)])
def test_the_odds_shown_are_the_odds_rolled(bonus, dc):
    assert odds(bonus, dc) == sum(Roll("", die, bonus, dc).passed for die in range(1, 21)) / 20


def test_a_twenty_is_a_critical_hit_on_any_armour():
    game, zombie = duel()
    gift(loaded_dice(game, 20), zombie, armour=90)
    assert blow(game, game.hero, zombie)[0].outcome == "critical"


def test_a_one_misses_however_good_the_attacker():
    game, zombie = duel()
    gift(loaded_dice(game, 1), accuracy=90)
    assert blow(game, game.hero, zombie)[0].outcome == "miss"
    assert zombie.hp == zombie.max_hp


def test_a_blow_on_the_unaware_needs_no_roll_and_wakes_them():
    game, zombie = duel(aware=False)
    (hit,) = blow(loaded_dice(game, 1), game.hero, zombie)
    assert (hit.outcome, hit.roll, zombie.aware) == ("sneak", None, True)
    assert zombie.hp == zombie.max_hp - hit.damage


def test_resistance_weakness_and_immunity_scale_a_wound():
    _, skeleton = duel("skeleton")
    wounds = [after_defences(skeleton, 8, kind) for kind in ("slash", "pierce", "blunt", "poison")]
    assert wounds == [8, 6, 12, 0]


def test_two_who_always_riposte_trade_one_answer_only():
    game, knight = duel("skeleton_knight")
    gift(gift(loaded_dice(game, 1), riposte=100), knight, riposte=100)
    assert [hit.who.hero for hit in blow(game, game.hero, knight)] == [True, False]


def test_the_dead_die_once():
    game, zombie = duel()
    for _ in range(2):
        hurt(game.world, zombie, 99, "blunt", "test")
    assert len(of(Died, game.world.take_events())) == 1


def test_poison_bites_each_turn_then_wears_off():
    game, _ = duel()
    add_status(game.world, game.hero, "poisoned", 3)
    health = [game.hero.hp]
    for _ in range(4):
        end_turn(game.world, game.hero)
        health.append(game.hero.hp)
    assert health[0] > health[1] > health[2] > health[3] == health[4]


def test_nobody_is_paralysed_twice_running():
    game, _ = duel()
    add_status(game.world, game.hero, "paralysed", 1)
    end_turn(game.world, game.hero)
    add_status(game.world, game.hero, "stunned", 1)
    assert of(StatusResisted, game.world.take_events())
    assert not game.hero.has("helpless")


@pytest.mark.parametrize(
    ("attribute", "stat"),
    [("STR", "melee"), ("DEX", "armour"), ("CON", "max_hp"), ("INT", "lore"), ("WIS", "notice"),
     ("CHA", "charm")],
)  # fmt: skip
def test_every_attribute_matters(attribute, stat):
    game, _ = duel()
    before = game.hero.stat(stat)
    assert gift(game, **{attribute: 4}).hero.stat(stat) == before + 2


def test_a_finesse_weapon_uses_the_better_of_strength_and_dexterity():
    game, _ = duel(calling="rogue")
    assert attack_stats(game.content, game.hero).damage.plus == game.hero.modifier("DEX") > 0


@pytest.mark.parametrize("calling", ["fighter", "rogue", "cleric", "wizard"])
def test_a_hero_grows_to_level_ten_and_learns_every_skill(calling):
    game, _ = duel(calling=calling)
    gain_xp(game.world, game.hero, 10**6)
    assert (game.hero.level, xp_for_level(game.content, 11)) == (10, None)
    assert set(game.hero.skills) == set(game.content.classes[calling].skills)
    assert game.hero.hp == game.hero.max_hp


def test_rolled_attributes_put_the_best_roll_where_the_class_needs_it():
    game, _ = duel()
    for seed in range(50):
        rng = DeterministicRNG(str(seed), Domain.PLAY)
        scores = roll_attributes(game.content.classes["wizard"], rng)
        assert 3 <= min(scores.values()) <= max(scores.values()) == scores["INT"] <= 18
