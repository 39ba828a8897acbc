import pytest

from app.game.core.actor import Item
from app.game.core.commands import Drop, Equip, Unequip, Use
from app.game.core.describe import compare_item, describe_item, skill_figures
from app.game.core.events import Identified, PackFull, Refused
from app.game.core.inventory import item_name
from app.game.core.trade import buying_price, selling_price
from app.game.grid.commands import Buy, Move, PickUp, Sell, Throw
from app.game.grid.narration import narrate
from generation.content.loader import load_content
from generation.model.geometry import EAST, WEST
from generation.model.things import Loot
from tests.app.game.scenes import gift, of, scene

ITEMS = [item for item in load_content().items.values() if "crawl" in item.games]


def ids(items):
    return [item.id for item in items]


def test_there_are_sixty_items_of_every_kind_and_enchanted_weapons_by_tier_three():
    kinds = {"weapon", "armour", "shield", "ring", "potion", "scroll", "lockpick", "gold"}
    assert len(ITEMS) >= 60
    assert kinds <= {item.kind for item in ITEMS}
    third = load_content().loot_table("crawl", 3)
    assert any(item.kind == "weapon" and item.bonuses.get("damage", 0) > 1 for item in third)


@pytest.mark.parametrize("item", ITEMS, ids=ids(ITEMS))
def test_every_item_can_be_described_and_worn_or_used(item):
    game = scene("#######\n#@...m#\n#######", pack=[item.id], m="rat")
    assert describe_item(game.content, game.hero, Item(item.id), known=True)
    events = game.do(Use(0) if item.effects else Equip(0))
    assert bool(of(Refused, events)) == (item.kind in ("lockpick", "gold", "wand"))
    assert narrate(events)


def test_a_potion_is_unknown_until_one_is_used():
    game = scene("###\n#@#\n###", pack=["potion_haste"])
    disguise = item_name(game.content, game.hero, Item("potion_haste"))
    assert "Haste" not in disguise
    assert "twice" not in " ".join(describe_item(game.content, game.hero, Item("potion_haste")))
    assert of(Identified, game.do(Use(0))) == [Identified(disguise, "Potion of Haste")]
    assert item_name(game.content, game.hero, Item("potion_haste")) == "Potion of Haste"


def test_no_two_potions_or_scrolls_look_alike():
    looks = scene("###\n#@#\n###").hero.disguises.values()
    assert len(set(looks)) == len(looks) > 20


def test_a_thrown_potion_bursts_where_it_lands():
    game = scene("#######\n#@...m#\n#######", pack=["potion_miasma"], m="ogre", aware=False)
    game.do(Throw(0, (5, 1)))
    assert game.world.state.monsters[0].status("poisoned")
    assert not game.hero.statuses


def test_a_two_handed_weapon_puts_the_shield_away_and_back():
    game = scene("###\n#@#\n###", pack=["greataxe"])
    game.do(Equip(0))
    assert ids(game.hero.pack) == ["short_sword", "buckler"]
    game.do(Equip(1))
    assert ids(game.hero.pack) == ["short_sword", "greataxe"]


def test_two_rings_can_be_worn():
    game = scene("###\n#@#\n###", pack=["ring_protection"] * 2)
    armour = game.hero.stat("armour")
    game.do(Equip(0))
    game.do(Equip(0))
    assert game.hero.stat("armour") == armour + 2


def test_an_item_is_compared_with_what_it_would_replace():
    game = scene("###\n#@#\n###")
    rows = compare_item(game.world, game.hero, Item("chain_mail"))
    assert ("armour", "14", "16", True) in rows
    assert ("stealth", "1", "-1", False) in rows
    assert game.hero.stat("armour") == 14


def test_a_full_pack_leaves_loot_lying_but_takes_a_key():
    game = scene("#####\n#@!k#\n#####", pack=["dagger"] * 20)
    assert of(PackFull, game.do(Move(EAST)))
    assert of(Refused, game.do(Unequip("weapon")))
    game.do(Move(EAST))
    assert (game.view.keys, ids(game.view.pile((2, 1)).items)) == (["brass"], ["spear"])


def test_what_is_dropped_is_picked_up_only_on_purpose():
    game = scene("####\n#@.#\n####", pack=["dagger"])
    for command in (Drop(0), Move(EAST), Move(WEST)):
        game.do(command)
    assert game.hero.pack == []
    game.do(PickUp())
    assert ids(game.hero.pack) == ["dagger"]


def test_a_trader_sells_only_to_those_who_can_pay():
    game = scene("####\n#@T#\n####", pack=["plate_armour"])
    assert of(Refused, game.do(Buy(0)))
    game.do(Sell(0))
    game.hero.gold += 10
    game.do(Buy(0))
    assert ids(game.hero.pack) == ["longsword"]
    assert game.view.thing((2, 1)).thing.items == ("potion_haste",)


def test_prices_follow_charm_and_never_allow_a_profit():
    game, sword = scene("###\n#@#\n###"), Item("longsword")
    plain = buying_price(game.content, game.hero, sword)
    gift(game, CHA=40)
    assert (
        selling_price(game.content, game.hero, sword)
        < buying_price(game.content, game.hero, sword)
        < plain
    )


def test_a_skill_states_its_figures():
    game = scene("###\n#@#\n###", calling="wizard")
    dart = game.content.skills["arcane_dart"]
    assert skill_figures(game.content, game.hero, dart) == [
        "1d6+3 arcane",
        f"range {dart.range}",
        "2 mana",
    ]


def test_a_first_bow_is_better_than_none():
    game = scene("###\n#@#\n###")
    assert compare_item(game.world, game.hero, Item("sling")) == [("shot", "none", "1d4", True)]


def test_with_a_crowded_pack_worse_gear_is_passed_over_but_can_be_picked_up():
    game = scene("#####\n#@!r#\n#####", pack=["dagger"] * 15, r=lambda at: Loot(at, "robe", 1))
    log = [line.text for _ in range(2) for line in narrate(game.do(Move(EAST)))]
    assert log == ["You take the Spear.", "You pass over the Robe."]
    game.do(PickUp())
    assert game.hero.pack[-1].id == "robe"
