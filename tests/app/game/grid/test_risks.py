"""Enchantments, curses, prizes, shrines, chests, unknown items, momentum and traders."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from app.game.core.actor import Item
from app.game.core.commands import Enchant, Equip, Unequip, Use
from app.game.core.describe import describe_item
from app.game.core.events import EnchantmentGained, Refused
from app.game.core.growth import xp_for_killing
from app.game.core.item_words import describe_bargain, enchantment_gains
from app.game.core.risks import harms_user
from app.game.core.wands import charges_left
from app.game.crawl.bot import Bot
from app.game.grid.commands import BuyService, Interact, Move, PickUp, TakePrize, Wait, Zap
from app.game.grid.events import ChestMet, PrizeMet
from app.storage.saves.run import load_run
from generation.content.loader import load_content
from generation.model import things as t
from generation.model.geometry import EAST
from tests.app.game.scenes import gift, loaded_dice, of, scene

CONTENT = load_content()
CELL = "####\n#@.#\n####"


def test_an_enchantment_waits_for_the_item_that_the_player_picks():
    game = scene(CELL, pack=["scroll_enchant_weapon", "wand_walls", "lockpick"])
    assert of(EnchantmentGained, game.do(Use(0)))
    assert of(Refused, game.do(Enchant(1))) and of(Refused, game.do(Enchant("helm")))
    turns = game.state.turns
    game.do(Enchant(0))
    assert charges_left(CONTENT, game.hero.pack[0]) == 2 and game.state.turns == turns
    assert of(Refused, game.do(Enchant("weapon")))


@pytest.mark.parametrize(
    ("item", "gains"),
    [
        (Item("ring_strength"), ["+1 STR", "+1 health"]),
        (Item("wand_walls"), ["+1 charge", "every 200 turns"]),
        (Item("spear", rune="embers"), ["+1 to hit", "+1 damage", "fires 35%"]),
        (Item("robe", rune="lead"), ["comes off", "+1 armour"]),
    ],
)
def test_what_an_enchantment_would_add_is_told_beforehand(item, gains):
    assert enchantment_gains(CONTENT, scene(CELL).hero, item) == gains


def test_a_cursed_item_stays_on_until_it_is_enchanted_and_keeps_its_rule():
    game = scene(CELL, pack=["mace"])
    game.hero.gear["weapon"] = Item("spear", rune="thirst")
    assert of(Refused, game.do(Unequip("weapon"))) and of(Refused, game.do(Equip(0)))
    assert game.view.gear_appraiser.next_change(game.hero) is None
    game.hero.enchantments = 1
    game.do(Enchant("weapon"))
    assert game.hero.has("leech")
    assert not of(Refused, game.do(Equip(0)))


def test_a_scroll_that_picks_its_own_item_lifts_a_curse_too():
    game = scene(CELL, pack=["scroll_enchant_armour"])
    game.hero.gear["armour"] = Item("robe", rune="lead")
    assert of(Refused, game.do(Unequip("armour")))
    game.do(Use(0))
    assert not of(Refused, game.do(Unequip("armour")))


@pytest.mark.parametrize(("scroll", "curse"), [("scroll_runes", False), ("scroll_malice", True)])
def test_a_scroll_puts_a_rune_or_a_curse_on_one_worn_item(scroll, curse):
    game = scene(CELL, pack=[scroll])
    game.do(Use(0))
    assert [CONTENT.runes[i.rune].curse for i in game.hero.gear.values() if i.rune] == [curse]


def prize(item):
    return lambda at: t.Loot(at, item, 1, prize="three")


def at_prizes():
    prizes = {"a": prize("dagger"), "b": prize("plate_armour"), "c": prize("sling")}
    game = scene("######\n#@abc#\n######", pack=[], **prizes)
    assert of(PrizeMet, game.do(Move(EAST))) and not game.hero.pack
    return game


def test_of_three_prizes_one_is_given():
    game = at_prizes()
    assert of(PrizeMet, game.do(PickUp())) and of(Refused, game.do(TakePrize((1, 1))))
    game.do(TakePrize((4, 1)))
    assert [item.id for item in game.hero.pack] == ["sling"] and not game.view.piles()


def test_the_bot_takes_the_best_prize():
    assert Bot().choose(at_prizes().view) == TakePrize((3, 1))


@pytest.mark.parametrize("blessing", CONTENT.blessings.values(), ids=lambda each: each.id)
def test_every_shrine_offers_a_boon_at_a_cost(blessing):
    assert all(describe_bargain(CONTENT, blessing.effects))


def at_locked_chest(**more):
    chest = lambda at: t.Chest(at, True, False, 1, ("spear",), (("spear", "rime"),))  # noqa: E731
    return loaded_dice(scene("####\n#@C#\n####", C=chest, **more), 1)


def test_a_chest_gets_one_try_at_forcing_and_then_needs_a_pick_or_a_wand():
    game = at_locked_chest(pack=["wand_opening"])
    game.do(Interact("force"))
    (question,) = of(ChestMet, loaded_dice(game, 20).do(Interact("force")))
    assert question.jammed and not question.options
    game.do(Zap(0, (2, 1)))
    game.do(Interact())
    assert game.hero.pack[-1] == Item("spear", rune="rime")


def test_a_chest_that_holds_what_the_run_needs_never_jams():
    game = at_locked_chest(pack=[])
    game.world.needed_items = frozenset(["spear"])
    game.do(Interact("force"))
    loaded_dice(game, 20).do(Interact("force"))
    assert game.hero.pack


@pytest.mark.parametrize("tier", [1, 2, 3, 4])
def test_an_unknown_item_is_a_gamble_in_every_tier(tier):
    table = [item for item in CONTENT.loot_table("crawl", tier) if item.effects]
    harmful = sum(item.weight for item in table if harms_user(CONTENT, item))
    assert 0.15 < harmful / sum(item.weight for item in table) < 0.35


def test_an_unknown_potion_tells_its_odds_and_can_do_lasting_harm():
    game = scene(CELL, pack=["potion_withering"])
    assert "would do you harm" in describe_item(CONTENT, game.hero, game.hero.pack[0])[-1]
    before = game.hero.max_hp
    game.do(Use(0))
    assert game.hero.max_hp == before - 3


def kill_a_rat(game):
    """Returns the experience gained, as a share of the usual."""
    rat, before = game.world.spawn("rat", (2, 1)), game.hero.xp
    rat.hp, rat.level = 1, 3
    game.do(Move(EAST))
    return (game.hero.xp - before) / xp_for_killing(rat)


def test_pressing_on_earns_experience_and_a_rest_ends_it():
    game = gift(scene(CELL), max_hp=500)
    shares = [kill_a_rat(game), kill_a_rat(game)]
    for is_hurt in (False, False, True):
        game.hero.hp = game.hero.max_hp // (1 + is_hurt)
        for _ in range(10):
            game.do(Wait())
        shares.append(kill_a_rat(game))
    assert shares == [1, 1, 1.1, 1.2, 1]


def test_a_trader_enchants_ever_more_dearly_and_identifies_and_recharges():
    game = scene("####\n#@T#\n####", pack=["potion_haste", "wand_walls"])
    hero, paid = game.hero, []
    hero.gold, hero.pack[1].charges_used = 1000, 1
    for order in (("enchant", "weapon"), ("enchant", "weapon"), ("identify", 0), ("recharge", 1)):
        before = hero.gold
        game.do(BuyService(*order))
        paid.append(before - hero.gold)
    assert paid[1] > paid[0] > 0 and all(paid)
    assert (hero.gear["weapon"].plus, hero.pack[1].charges_used) == (2, 0)
    assert "potion_haste" not in hero.disguises
    for order in (("identify", 0), ("recharge", 1), ("enchant", 0), ("enchant", 9)):
        assert of(Refused, game.do(BuyService(*order)))
    assert hero.gold == 1000 - sum(paid)


def test_the_bot_charms_one_of_two_foes_that_it_could_not_beat():
    game = scene("#####\n#@oo#\n#####", pack=["wand_charming"], o="orc_warrior")
    assert isinstance(Bot().choose(game.view), Zap)


def test_a_run_from_the_first_release_plays_on_and_picks_where_its_enchantments_go(tmp_path):
    with ZipFile(Path(__file__).parents[3] / "promises" / "0.1.0" / "home.zip") as home:
        game = load_run(
            Path(home.extract("saves/crawl-20261225-191430-01d853.json", tmp_path))
        ).game
    game.hero.pack = [Item("scroll_enchant_weapon")]
    before = game.hero.gear["armour"].plus
    game.do(Use(0))
    game.do(Enchant("armour"))
    assert game.hero.gear["armour"].plus == before + 1
    bot = Bot()
    assert not any(of(Refused, game.do(bot.choose(game.view))) for _ in range(30))
