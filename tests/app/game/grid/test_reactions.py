"""Each reaction, as a small scene."""

import pytest
from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.conditions import add_status
from app.game.core.events import Died, Hurt, Refused
from app.game.core.traits import add_trait
from app.game.crawl.commands import TakeStairs
from app.game.crawl.game import Crawl
from app.game.grid.commands import Cast, Fire, Interact, Move, Throw
from app.game.grid.describe import describe_tile
from app.game.grid.events import HarmfulTerrainMet, MoodAnnounced, Noted, PropMet
from generation.content.loader import load_content
from generation.errors import ContentError
from generation.model.geometry import EAST, WEST
from generation.model.things import Monster, Trap
from tests.app.game.grid.terrain_scenes import (
    cloud_tiles,
    gas,
    hall,
    hunting,
    room,
    row,
    stimulus,
    wait,
)
from tests.app.game.scenes import gift, loaded_dice, of


def monster(kind, health=None, **own):
    return lambda at: Monster(at, kind, 1, False, "guard", health=health, **own)


def hurt_names(events):
    return {event.who.name for event in of(Hurt, events)}


@pytest.mark.parametrize(
    ("before", "sent", "after"),
    [
        ("#@.,,,w,#", "fire", "#.....w,#"),
        ("#@.ff.f.#", "fire", "#.....f.#"),
        ("#@.xxx.x#", "fire", "#......x#"),
        ("#@.oo,.o#", "fire", "#......o#"),
        ("#@.HH.H.#", "fire", "#.....H.#"),
        ("#@.H..H.#", "blast", "#.....H.#"),
        ("#@.C..C.#", "blast", "#..;..C.#"),
        ("#@.C..C.#", "fire", "#..C..C.#"),
        ("#@.www.w#", "cold", "#..iii.w#"),
        ("#@.WWW..#", "cold", "#..iWW..#"),
        ("#@.ii...#", "fire", "#..wi...#"),
        ("#@.~~...#", "water", "#...~...#"),
        ("#@.~~...#", "cold", "#...~...#"),
        ("#@.0....#", "hit", "#.ooo...#"),
        ("#@.U.~..#", "hit", "#wwww...#"),
        ("#@.8.C..#", "hit", "#....;..#"),
        ("#@.Y,,.,#", "hit", "#......,#"),
    ],
)
def test_what_a_stimulus_leaves_behind(before, sent, after):
    game = hall(before)
    stimulus(game, sent, (3, 1))
    wait(game, 14)
    assert row(game) == after
    assert not game.world.state.clouds


def test_fire_takes_a_turn_for_each_tile_of_grass_and_none_for_webs():
    grass, webs = hall("#@.,,,#"), hall("#@.xxx#")
    for game in (grass, webs):
        stimulus(game, "fire", (3, 1))
    assert (row(grass), row(webs)) == ("#...,,#", "#.....#")
    wait(grass, 1)
    assert row(grass) == "#....,#"


def test_oil_burns_longer_than_grass():
    game = hall("#@.,.o#")
    stimulus(game, "fire", (3, 1))
    stimulus(game, "fire", (5, 1))
    wait(game, 6)
    assert cloud_tiles(game, "fire") == {(5, 1)}


def test_shock_runs_through_the_whole_pool_and_no_further():
    game = hall("#@.wWzB.r#", z="zombie", B="bat", r="rat", under={"z": "w", "B": "w", "r": "w"})
    assert hurt_names(stimulus(game, "shock", (3, 1))) == {"Zombie"}


def test_fire_on_water_makes_steam_that_blocks_sight():
    game = hall("#@.w..#")
    stimulus(game, "fire", (3, 1))
    assert cloud_tiles(game, "steam") == {(3, 1)}
    assert (5, 1) not in game.view.visible


def test_ice_over_the_deep_melts_back_into_it():
    game = room("#####\n#@W.#\n#...#\n#####")
    stimulus(game, "cold", (2, 1))
    assert (2, 1) in game.view.walkable
    stimulus(game, "fire", (2, 1))
    assert row(game) == "#.W.#"


def test_water_puts_out_a_burning_creature_and_grass_catches_from_one():
    wet, dry = hall("#@w#"), hall("#@,,#")
    for game in (wet, dry):
        add_status(game.world, game.hero, "burning", 9)
        game.do(Move(EAST))
    assert not wet.hero.statuses
    assert cloud_tiles(dry, "fire") == {(2, 1), (3, 1)}


def test_nobody_attacks_from_deep_water():
    game = hall("#@z#", z="zombie", under={"@": "W"})
    assert of(Refused, game.do(Move(EAST)))
    game = hunting(hall("#@z#", z="zombie", under={"z": "W"}))
    assert not of(Hurt, wait(loaded_dice(game, 20), 4))


def test_a_swimmer_with_a_spear_can_make_for_a_shore_that_has_a_foe_beyond_it():
    game = hall("#@.z#", z="zombie", aware=False, under={"@": "W"})
    game.hero.gear["weapon"] = Item("spear")
    assert not of(Refused, game.do(Move(EAST)))
    assert game.hero.at == (2, 1)


def test_whoever_is_shoved_onto_ice_slides_on():
    game = hall("#@z.iii..#", z=monster("zombie", 99))
    game.do(Cast("shield_bash", (2, 1)))
    assert game.world.state.monsters[0].at == (7, 1)


def test_grass_hides_until_it_is_trampled():
    game = hall("#@,...z#", z="zombie", under={"z": ","})
    assert not game.view.monsters()
    game.do(Move(EAST))
    assert game.view.notice_distance == 2
    game.do(Move(EAST))
    assert (row(game)[2], game.view.notice_distance) == (".", 8)


def test_a_web_asks_first_and_then_holds_all_but_a_spider():
    game = hall("#@x.#")
    assert of(HarmfulTerrainMet, game.do(Move(EAST)))
    game.do(Move(EAST, sure=True))
    assert Noted("struggled") in game.do(Move(EAST))
    game = hunting(hall("#@xxa#", a="crypt_spider"))
    game.world.state.monsters[0].skills = []
    wait(game, 2)
    assert (game.world.state.monsters[0].at, row(game)) == ((2, 1), "#.xx.#")


def test_a_bridge_burns_into_its_chasm_unless_it_is_the_only_way():
    spare, only = room("#####\n#@b.#\n#.v.#\n#...#\n#####"), room("#####\n#@b.#\n#.v.#\n#####")
    for game in (spare, only):
        stimulus(game, "fire", (2, 1))
    assert (row(spare), row(only)) == ("#.v.#", "#.;.#")


BELOW = ["########\n#<.>=..#\n########"]


def test_the_hero_falls_to_the_next_floor_at_a_price_and_near_its_stairs():
    game = hall("#@v>#", below=BELOW)
    assert of(HarmfulTerrainMet, game.do(Move(EAST)))
    assert of(Hurt, game.do(Move(EAST, sure=True)))
    assert game.state.depth == 2
    assert game.hero.at[0] <= 3


@pytest.mark.parametrize("below", [[], ["####\n#<.#\n####"]])
def test_with_no_floor_to_fall_to_a_chasm_bars_the_hero_and_kills_a_monster(below):
    game = hall("#v@zv#", z=monster("zombie", 999, drops=("spear",)), below=below)
    assert of(Refused, game.do(Move(WEST, sure=True)))
    [death] = of(Died, game.do(Cast("shield_bash", (3, 1))))
    assert death.by == "terrain"
    assert [(pile.at, pile.items) for pile in game.view.piles()] == [((3, 1), [Item("spear")])]


def test_a_shoved_monster_is_met_below_hurt():
    game = hall("#>@zv#", z=monster("zombie", 99), below=BELOW)
    game.do(Cast("shield_bash", (3, 1)))
    assert not game.world.state.monsters
    game.do(Move(WEST))
    game.do(TakeStairs())
    [zombie] = game.world.state.monsters
    assert 0 < zombie.hp < 99 - 3


def test_a_monster_that_is_struck_dead_as_it_falls_is_not_met_below():
    game = hall("#>@zv#", z=monster("zombie", 99), below=BELOW)
    add_trait(game.world, game.hero, "hound")
    loaded_dice(gift(game, damage=99), 19)
    assert of(Died, game.do(Cast("shield_bash", (3, 1))))
    assert game.state.kills == {"zombie": 1} and not game.world.state.fallen_monsters


def test_gas_fills_a_room_is_held_by_a_shut_door_and_thins_away():
    game = room("########\n#g..+..#\n#..@#..#\n########", g=gas("firedamp", 3))
    wait(game, 8)
    assert cloud_tiles(game, "firedamp") == {(x, y) for x in (1, 2, 3) for y in (1, 2)}
    game.hero.at = (3, 1)
    game.do(Move(EAST))
    wait(game, 60)
    assert not game.world.state.clouds


def test_gas_drifts_through_an_open_door():
    game = room("######\n#g.'@#\n#..#.#\n######", g=gas("firedamp", 4))
    wait(game, 9)
    assert (4, 1) in cloud_tiles(game, "firedamp")


def test_a_pocket_lies_still_until_it_is_seen():
    game = hall("#@+.gz#", g=gas("miasma", 3), z="rat")
    wait(game, 30)
    assert (len(cloud_tiles(game, "miasma")), len(game.world.state.monsters)) == (3, 1)
    game.do(Move(EAST))
    wait(game, 1)
    assert game.world.state.monsters[0].status("poisoned")


def test_firedamp_explodes_all_at_once_and_sets_off_a_barrel():
    game = hall("#@...g..8.r#", g=gas("firedamp", 5), r="rat")
    [death] = of(Died, game.do(Cast("torch", (4, 1))))
    assert (death.cause, death.by) == ("barrel of powder", "terrain")
    assert not cloud_tiles(game, "firedamp")


def test_a_prop_rolls_and_breaks_on_what_it_meets():
    free, blocked = hall("#@0......#"), hall("#@0..z...#", z="zombie")
    assert blocked.view.prop_path((2, 1), "shove") == [(3, 1), (4, 1)]
    for game in (free, blocked):
        game.do(Move(EAST))
    assert (free.world.props, row(free)) == ({(6, 1): "oil_barrel"}, "#........#")
    assert (blocked.world.props, row(blocked)) == ({}, "#..ooo...#")


def test_a_shove_that_would_catch_the_hero_asks_first():
    game = hall("#@8#")
    assert game.do(Move(EAST)) == [
        PropMet((2, 1), ("shove", "tip"), "barrel of powder", ("shove", "tip"))
    ]


def test_a_brazier_is_tipped_away_from_the_hero():
    game = hall("#@Y...#")
    assert not of(Hurt, game.do(Interact("tip")))
    assert cloud_tiles(game, "fire") == {(2, 1), (3, 1), (4, 1)}


@pytest.mark.parametrize(
    ("calling", "command"),
    [
        ("fighter", Cast("torch", (5, 1))),
        ("rogue", Fire((5, 1))),
        ("cleric", Cast("smite", (5, 1))),
        ("wizard", Cast("kindle", (5, 1))),
        ("fighter", Throw(0, (5, 1))),
    ],
)
def test_every_class_can_set_off_a_barrel_at_level_1(calling, command):
    game = hall("#@...8.r#", calling=calling, r="rat")
    game.hero.pack = [Item("potion_fire")]
    assert [death.by for death in of(Died, game.do(command))] == ["terrain"]


def test_a_trap_and_a_weapon_carry_their_elements():
    game = hall("#@t,,,#", t=lambda at: Trap(at, "firedamp", True))
    game.do(Move(EAST))
    assert row(game).startswith("#....")
    game = loaded_dice(hunting(hall("#@e#", e="censer_bearer", under={"@": "o"})), 19)
    game.world.state.monsters[0].skills = []
    wait(game, 1)
    assert cloud_tiles(game, "fire") == {(1, 1)}


def test_a_death_is_put_down_to_hero_trap_or_terrain():
    game = loaded_dice(hall("#@r#", r=monster("rat", 1)), 19)
    assert [death.by for death in of(Died, game.do(Move(EAST)))] == ["hero"]
    for picture, killer in (("#@t#", "trap"), ("#@~#", "terrain"), ("#@.z#", "monster")):
        game = hunting(hall(picture, t=lambda at: Trap(at, "scythe", True), z="ogre"))
        loaded_dice(game, 19).hero.hp = 1
        assert of(Died, game.do(Move(EAST, sure=True)) + wait(game, 3))[0].by == killer


def test_in_the_dark_one_sees_what_is_near_or_lit():
    game = hall("#@.....,#", dark=True)
    assert ((3, 1) in game.view.visible, (4, 1) in game.view.visible) == (True, False)
    assert game.view.notice_distance == 3
    stimulus(game, "fire", (7, 1))
    assert {(5, 1), (7, 1)} <= set(game.view.visible)
    stimulus(game, "water", (7, 1))
    assert (5, 1) not in game.view.visible


def test_the_dark_keeps_the_hero_from_notice_and_a_splash_does_not():
    game = hall("#@w...z#", dark=True, z="skeleton")
    wait(game, 20)
    assert not game.world.state.monsters[0].aware
    game.do(Move(EAST))
    assert game.view.notice_distance == 5


def test_a_monster_that_attacks_from_the_dark_is_seen():
    game = hunting(hall("#@..k#", dark=True, k="kobold_slinger"))
    assert not game.view.foes()
    wait(game, 1)
    assert game.view.foes()


def test_look_says_what_a_tile_reacts_to():
    [(_, lines)] = describe_tile(hall("#@o#").view, (2, 1))
    assert lines[-1] == "Fire: it burns (all of it at once, 2d6 fire)."


def test_a_mood_is_announced_on_first_arrival():
    game = hall("#@>#", below=BELOW)
    first, second = game.setup.floors
    game = Crawl(replace(game.setup, floors=(first, replace(second, mood="flooded"))))
    game.do(Move(EAST))
    felt = [len(of(MoodAnnounced, game.do(TakeStairs()))) for _ in range(3)]
    assert felt == [1, 0, 0]


def test_a_map_monster_has_its_own_name_health_and_drops():
    game = hall("#@z#", z=monster("zombie", 3, name="Old Wick", drops=("spear", "dagger")))
    [wick] = game.view.monsters()
    assert (wick.name, wick.hp, wick.max_hp) == ("Old Wick", 3, 3)
    gift(game, damage=9).do(Move(EAST))
    assert game.view.pile((2, 1)).items == [Item("spear"), Item("dagger")]


TAR = """
[terrain.tar]
name = "Tar"
glyph = "t"
reacts.holy = { verb = "boils", spreads = true, %s cloud = "fire", turns = 2 }
"""


def test_a_modder_adds_a_reaction_with_no_code(tmp_path):
    (tmp_path / "tar.toml").write_text(TAR % 'becomes = "rubble",')
    game = hall("#@.tt#", content=load_content([tmp_path]), letters={"t": "tar"}, calling="cleric")
    game.do(Cast("smite", (3, 1)))
    assert row(game) == "#..;;#"


def test_a_reaction_that_could_burn_for_ever_is_refused(tmp_path):
    (tmp_path / "tar.toml").write_text(TAR % "")
    with pytest.raises(ContentError, match=r"tar.toml: terrain.tar.reacts.holy: .* for ever"):
        load_content([tmp_path])


def test_one_who_fell_past_a_lock_does_not_climb_back_behind_it():
    game = hall("#v@k=>#", below=["###\n#<#\n#>#\n###"])
    game.do(Move(WEST, sure=True))
    game.hero.at = (1, 1)
    game.do(TakeStairs())
    assert (game.state.depth, game.hero.at) == (1, (2, 1))


def test_a_blast_is_seen_before_its_own_smoke_hides_it():
    game = hall("#@....8r#", r="rat")
    [death] = of(Died, game.do(Cast("torch", (6, 1))))
    assert death.who.seen
    assert (6, 1) not in game.view.visible
    assert not game.view.things()
