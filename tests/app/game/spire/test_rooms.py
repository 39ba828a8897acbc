import pytest
from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.commands import Drop, Resign, Use
from app.game.core.events import Refused
from app.game.spire.climb import Climb
from app.game.spire.commands import Go
from app.game.spire.doors import room_status
from app.game.spire.mana import scar, would_scar
from app.game.spire.rewards import give_item, win_room
from generation.spire.model import Secret
from tests.app.game.spire.climbs import CONTENT, choose, inside, option, rolling, staged, toughen

SCENES = CONTENT.spire.scenes


def pack(climb):
    return [item.id for item in (*climb.hero.pack, *climb.hero.gear.values())]


def gauntlet(share, hazards=("darts", "darts", "fumes")):
    return rolling(inside(type="gauntlet", hazards=hazards, loot=["sp_ether"]), share)


def test_a_hazard_allows_the_other_attribute_at_a_penalty_and_each_tires():
    climb = gauntlet(0.9)
    assert (option(climb, "speed").note, option(climb, "vigor").note) == ("70%", "65%")
    choose(climb, "speed")
    assert (option(climb, "speed").note, option(climb, "vigor").note) == ("60%", "65%")
    choose(climb, "focus")
    assert option(climb, "speed").note == "75%"


@pytest.mark.parametrize(("first", "odds"), [("gale", 75), ("fumes", 65), ("chain", 85)])
def test_a_hazard_may_drain_or_rest_the_attribute_that_meets_it(first, odds):
    climb = gauntlet(0.9, (first, "gale"))
    choose(climb, "vigor")
    assert option(climb, "vigor").note == f"{odds}%"


def test_a_brutal_hazard_is_easier_to_pass_and_hurts_twice():
    plain, brutal = (gauntlet(0, (hazard, "gale")) for hazard in ("darts", "blades"))
    assert (option(plain, "speed").note, option(brutal, "speed").note) == ("70%", "85%")
    for climb in (plain, brutal):
        choose(climb, "speed")
    assert brutal.hero.max_hp - brutal.hero.hp == 2 * (plain.hero.max_hp - plain.hero.hp) > 0


@pytest.mark.parametrize(("share", "won"), [(0.9, True), (0, False)])
def test_a_gauntlet_always_lets_you_through_but_keeps_its_prize_from_the_clumsy(share, won):
    climb = gauntlet(share)
    choose(climb, "speed", "speed", "vigor")
    assert 1 in climb.world.here.cleared
    assert ("sp_ether" in pack(climb), climb.hero.health == 1) == (won, won)


@pytest.mark.parametrize(
    ("ways", "prize"),
    [(["tool", "through"], True), (["heave", "heave", "through"], True), (["lean"] * 4, False)],
)
def test_force_and_the_right_tool_both_pay(ways, prize):
    climb = rolling(inside(type="strength", feature="portcullis", loot=["sp_ether"]), 0.9)
    choose(climb, *ways)
    assert climb.hero.gold == 10 and ("sp_ether" in pack(climb)) == prize
    assert ("sp_crowbar" in pack(climb)) == ("tool" not in ways)


def test_a_vault_is_fought_for_and_then_gives_one_thing():
    loot = ["quartz_axe", "quartz_helm"]
    climb = inside(type="treasure", colour="copper", monsters=["quartz_wisp"], loot=loot)
    choose(rolling(climb, 0.9), "strike", "item:1")
    assert set(loot) & set(pack(climb)) == {"quartz_helm"} and not climb.world.here.waiting


@pytest.mark.parametrize(("share", "gold"), [(0.9, 45), (0, 10)])
def test_reaching_deeper_for_coins_is_a_gamble(share, gold):
    climb = rolling(inside(type="reward", colour="copper", feature="coins", gold=30), share)
    choose(climb, "dig", "take")
    assert climb.hero.gold == gold


def test_a_warp_and_an_attribute_are_lasting_rewards():
    climb = inside(type="reward", colour="silver", feature="warp", warp=3)
    choose(climb, "warp")
    assert (climb.state.depth, climb.world.here.cleared) == (3, [0])
    climb = inside(type="reward", colour="gold", feature="attribute", boons=("wit", "speed"))
    choose(climb, "boon:wit")
    assert (climb.hero.score("WIT"), climb.hero.score("SPD")) == (12, 11)


def test_an_artifact_is_found_only_once():
    climb = Climb(staged(type="reward", feature="artifact", loot=["sp_clear_eye"]))
    give_item(climb.world, Item("sp_clear_eye"))
    climb.do(Go(1))
    assert [each.id for each in climb.options()] == ["gold", "back"]


def test_a_merchant_buys_sells_and_waits():
    climb = inside(type="merchant", colour="copper", loot=["sp_ether"])
    assert choose(climb, "buy:0") == [Refused("You have only 0 gold.")]
    climb.hero.gold = 35
    choose(climb, "turn", "sell:0", "turn", "back", "return", "buy:0")
    assert climb.hero.gold == 6 and "sp_ether" in pack(climb) and "sp_salve" not in pack(climb)


@pytest.mark.parametrize(("outcome", "banked"), [("died", 150), ("exited", 190)])
def test_half_of_the_gold_sent_by_a_merchant_reaches_the_house(outcome, banked):
    climb = Climb(replace(staged(type="merchant", colour="copper"), id="real"))
    climb.do(Go(1))
    assert choose(climb, "send") == [Refused("You have too little gold.")]
    climb.hero.gold = 301
    choose(climb, "send")
    assert climb.hero.gold == 0
    climb.hero.gold = 40
    climb.world.end(outcome, "")
    assert climb.bequest().gold == banked


def test_a_sanctuary_rests_you_once_a_floor():
    climb = inside(type="sanctuary", colour="white", feature="sanctuary")
    climb.hero.hp = 1
    choose(climb, "choice:0")
    assert climb.hero.hp == 1 + climb.hero.max_hp * 55 // 100
    climb.world.here.cleared.remove(1)
    climb.do(Go(0))
    climb.do(Go(1))
    assert choose(climb, "choice:0") == [Refused("You have rested on this floor.")]


def test_a_font_lifts_scarring_for_five_encounters():
    climb = inside("arcanist", type="font", colour="white", feature="font")
    hero, most = climb.hero, climb.hero.max_mana
    scar(climb.world, hero, 2)
    choose(climb, "choice:0")
    assert hero.mana == most and not would_scar(climb.world, hero, most)
    ceilings = []
    for _ in range(5):
        climb.world.start(inside(type="strength", feature="lid").world.challenge)
        win_room(climb.world, xp=False)
        ceilings.append(hero.max_mana)
    assert ceilings == [most] * 4 + [most - 4]


def test_knowledge_outlives_death_and_nothing_else_does():
    climb = inside(type="lore", colour="indigo", feature="repository")
    climb.hero.gold = 50
    choose(climb, "choice:0", "choice:2")
    assert climb.world.here.revealed and 1 in climb.world.here.cleared
    climb.do(Resign())
    left = climb.bequest()
    assert (left.knowledge, left.gold, left.items) == (2, 0, ())


def test_the_bell_brings_home_the_loot_but_not_the_issued_kit():
    climb = Climb(staged())
    climb.hero.gold, climb.hero.pack = 50, [Item("sp_escape_bell"), Item("sp_salve", 3)]
    climb.do(Use(0))
    assert climb.state.outcome == "exited"
    assert (climb.bequest().gold, climb.bequest().items) == (50, (Item("sp_salve"),) * 2)


def test_there_are_fifteen_encounters_and_every_choice_says_what_it_does_and_works():
    assert sum(s.room == "encounter" and not s.golden for s in SCENES.values()) >= 15
    for scene in SCENES.values():
        assert len(scene.choices) >= 2
        for index in range(len(scene.choices)):
            for share in (0, 0.99):
                fields = {"monsters": ["quartz_wisp"], "loot": ["quartz_axe"]}
                climb = toughen(inside("arcanist", type=scene.room, feature=scene.id, **fields))
                climb.hero.gold = 100
                assert option(climb, f"choice:{index}").detail
                told = choose(rolling(climb, share), f"choice:{index}")[0]
                assert told.text and climb.options()


def secretive(secret):
    setup = staged(type="merchant", draught=True)
    floors = (replace(setup.floors[0], secrets=(secret,)), *setup.floors[1:])
    climb = Climb(replace(setup, floors=floors))
    climb.do(Go(1))
    choose(climb, "back")
    return climb


def test_searching_finds_each_kind_of_secret():
    climb = secretive(Secret(1, "shortcut", 4))
    assert room_status(climb.world, 4) == "unknown"
    choose(rolling(climb, 0.9), "search", "door:4")
    assert climb.world.here.room == 4
    choose(climb := rolling(secretive(Secret(1, "skip", 4)), 0.9), "search", "skip")
    assert climb.state.depth == 4
    choose(climb := rolling(secretive(Secret(1, "reward", None, gold=7)), 0.9), "search", "search")
    assert climb.hero.gold == 7


def test_the_third_search_of_a_floor_takes_time():
    climb = rolling(secretive(Secret(1, "skip", 4)), 0)
    choose(climb, "search", "search", "search")
    assert (climb.world.here.time, climb.world.here.found) == (2, [])


def test_what_a_full_pack_cannot_take_is_left_lying():
    climb = inside(type="reward", feature="item", loot=["sp_ether"])
    climb.hero.pack = [Item("quartz_axe") for _ in range(CONTENT.tuning.pack_size)]
    choose(climb, "item:0")
    assert option(climb, "take:0").barred
    climb.do(Drop(0))
    choose(climb, "take:0")
    assert "sp_ether" in pack(climb)


def test_a_door_keeps_its_number_after_a_visit():
    climb = Climb(staged(type="merchant"))
    before = [each.id for each in climb.options()]
    choose(climb, "door:1", "back", "door:0")
    assert [each.id for each in climb.options()] == before


def test_a_shop_s_rows_stay_put_after_a_purchase_or_a_sale():
    climb = inside(type="merchant", loot=["sp_ether", "sp_ether", "quartz_axe"])
    climb.hero.gold = 999

    def rows():
        return [(each.label, bool(each.barred)) for each in climb.options() if not each.role]

    def take(row):
        before = rows()
        choose(climb, climb.options()[row].id)
        assert rows() == [(name, gone or n == row) for n, (name, gone) in enumerate(before)]

    take(1)
    take(2)
    choose(climb, "turn")
    take(0)
    take(2)
    assert [item.id for item in climb.hero.pack] == ["sp_crowbar", "quartz_axe"]
