import pytest
from msgspec.structs import replace

from app.game.core.events import Hurt, Refused
from app.game.core.stats import refresh
from app.game.crawl.game import Crawl
from app.game.grid import events as e
from app.game.grid.commands import Interact, Move, Search, Turn, Wait
from app.game.grid.describe import describe_tile
from app.game.grid.narration import narrate
from generation.model.geometry import EAST, NORTH, SOUTH, WEST
from generation.model.things import Chest, Collapsing, Door, Key, Pit
from tests.app.game.scenes import loaded_dice, of, scene


def corridor(row, **options):
    wall = "#" * (len(row) + 2)
    return scene(f"{wall}\n#{row}#\n{wall}", **options)


def chest(locked=False, trapped=False):
    return lambda at: Chest(at, locked, trapped, 1, ("spear",))


def state(game, at):
    return game.world.thing(at).state


def test_turning_and_walking_into_a_wall_are_free():
    game = corridor("@.")
    game.do(Turn(WEST))
    assert game.hero.facing == WEST
    game.do(Move(NORTH))
    assert (game.hero.facing, game.hero.at, game.state.turns) == (NORTH, (1, 1), 0)


def test_a_closed_door_opens_and_an_open_one_closes():
    game = corridor("@+.")
    assert game.view.terrain((3, 1)) is None
    game.do(Move(EAST))
    assert (state(game, (2, 1)), game.view.terrain((3, 1)).id) == ("open", "floor")
    game.do(Interact())
    assert (state(game, (2, 1)), game.world.in_sight((3, 1))) == ("closed", False)


def test_a_locked_door_asks_for_its_key():
    assert corridor("@=.").do(Interact()) == [e.LockMet(at=(2, 1), options=())]


def test_a_key_opens_its_own_door_and_no_other():
    game = corridor("I@k=", I=lambda at: Door(at, "locked", lock="iron"))
    for way in (EAST, WEST):
        game.do(Move(way))
    assert game.do(Move(WEST)) == [e.LockMet((1, 1), ())]
    game.do(Move(EAST))
    assert game.do(Move(EAST)) == [e.LockMet((4, 1), ("key",))]
    game.do(Interact("key"))
    assert (state(game, (4, 1)), game.view.keys) == ("open", [])


def test_a_lockpick_rolls_dexterity_against_twelve_and_half_the_depth():
    game = loaded_dice(corridor("@=.", pack=["lockpick"], depth=6), 14)
    game.hero.gear.clear()  # A hero who starts this deep wears a ring that adds to DEX.
    refresh(game.world, game.hero)
    (tried,) = of(e.Tried, game.do(Interact("pick")))
    assert (str(tried.roll), state(game, (2, 1))) == ("DEX 14+1 against 15", "open")


def test_failing_at_a_lock_breaks_the_pick_sooner_or_later():
    game = loaded_dice(corridor("@=.", pack=["lockpick"]), 2)
    for _ in range(40):
        game.do(Interact("pick"))
    assert (game.hero.pack, state(game, (2, 1))) == ([], "locked")


def test_a_sealed_door_waits_for_every_lever_and_plate():
    game = corridor("/@o|.")
    game.do(Move(WEST))
    game.do(Move(WEST))
    assert state(game, (4, 1)) == "sealed"
    game.do(Move(EAST))
    assert state(game, (4, 1)) == "open"


def test_a_secret_wall_is_wall_in_every_way_until_found():
    secret, plain = loaded_dice(corridor("@%.$"), 2), corridor("@#.$")
    assert describe_tile(secret.view, (2, 1)) == describe_tile(plain.view, (2, 1))
    assert (secret.view.rows(), secret.view.walkable) == (plain.view.rows(), plain.view.walkable)
    assert secret.do(Move(EAST)) == secret.do(Interact())[1:] == []
    assert of(e.Found, loaded_dice(secret, 10).do(Search()))
    assert state(secret, (2, 1)) == "open"


def test_coming_near_a_secret_gives_a_hint_and_passing_gives_one_roll():
    game = scene("""
        #######
        #@....#
        ####%##
        ####.##
        #######
    """)
    loaded_dice(game, 2)
    assert e.Noted("draught") in game.do(Move(EAST))
    game.do(Move(EAST))
    assert not of(e.Found, loaded_dice(game, 20).do(Move(EAST)))
    assert of(e.Found, game.do(Search()))


def test_a_hidden_pit_is_fallen_into_and_then_known():
    game = loaded_dice(corridor("@.^."), 2)
    game.do(Move(EAST))
    assert game.view.thing((3, 1)) is None
    assert of(e.Fell, game.do(Move(EAST)))
    assert game.hero.hp < game.hero.max_hp
    assert game.view.thing((3, 1)).thing == Pit((3, 1), hidden=False)


def test_a_known_pit_is_edged_past_at_the_cost_of_a_turn():
    game = corridor("@O.")
    game.do(Move(EAST))
    assert (game.hero.at, game.hero.hp, game.state.turns) == ((2, 1), game.hero.max_hp, 2)


def test_a_trapped_plate_fires_once():
    game = loaded_dice(corridor("@_."), 2)
    fired = [of(e.TrapFired, game.do(Move(way))) for way in (EAST, EAST, WEST)]
    assert [len(traps) for traps in fired] == [1, 0, 0]


def test_lava_asks_first_and_then_burns():
    game = corridor("@~")
    assert game.do(Move(EAST)) == [e.HarmfulTerrainMet((2, 1), EAST)]
    assert "from the lava" in narrate(of(Hurt, game.do(Move(EAST, sure=True))))[0].text


def test_a_collapsing_floor_falls_behind_and_can_still_be_crossed():
    game = corridor("@c.", c=Collapsing)
    for way in (EAST, EAST, WEST, WEST):
        game.do(Move(way))
    assert game.world.thing((2, 1)) == Pit((2, 1), hidden=False)
    assert (game.hero.at, game.hero.hp) == ((1, 1), game.hero.max_hp)


def test_a_chest_hides_its_contents_and_gives_them_once():
    game = corridor("@$", pack=[])
    assert game.view.thing((2, 1)).thing.items == ()
    game.do(Move(EAST))
    assert of(Refused, game.do(Move(EAST)))
    assert [item.id for item in game.hero.pack] == ["spear"]


def test_a_key_in_a_chest_is_out_of_sight_until_it_is_opened():
    setup = corridor("@$").setup
    (floor,) = setup.floors
    floor = replace(floor, things=(Key((2, 1), "brass"), *floor.things))
    game = Crawl(replace(setup, floors=(floor,)))
    assert [known.thing.kind for known in game.view.things()] == ["chest"]
    assert of(e.KeyTaken, game.do(Move(EAST))) == [e.KeyTaken("brass")]


@pytest.mark.parametrize(("way", "label"), [("pick", "DEX"), ("force", "STR")])
def test_a_locked_chest_is_picked_or_forced(way, label):
    game = loaded_dice(corridor("@C", C=chest(locked=True), pack=["lockpick"]), 19)
    assert game.do(Interact())[0].options == ("pick", "force")
    assert of(e.Tried, game.do(Interact(way)))[0].roll.label == label
    assert game.view.thing((2, 1)).spent


def test_a_trapped_chest_springs_on_the_hasty():
    assert of(e.TrapFired, corridor("@C", C=chest(trapped=True)).do(Interact()))


def test_a_trap_on_a_chest_is_found_and_disarmed():
    game = loaded_dice(corridor("@C", C=chest(trapped=True)), 19)
    assert not game.view.thing((2, 1)).thing.trapped
    game.do(Search())
    assert game.do(Interact())[0].options == ("disarm", "open")
    assert not of(e.TrapFired, game.do(Interact("disarm")) + game.do(Interact()))
    assert game.view.thing((2, 1)).spent


def test_a_fountain_asks_then_heals_once():
    game = corridor("@{")
    game.hero.hp = 1
    assert game.do(Move(EAST)) == [e.FountainMet((2, 1), ("drink",))]
    game.do(Interact("drink"))
    assert game.hero.hp == game.hero.max_hp
    assert of(Refused, game.do(Interact("drink")))


def test_a_shrine_keeps_its_offer_and_grants_one_blessing():
    game = corridor("@&")
    (offer,) = game.do(Move(EAST))
    game.do(Wait())
    assert game.do(Interact()) == [offer]
    assert len(offer.options) == 3
    assert narrate(game.do(Interact(offer.options[0])))
    assert of(Refused, game.do(Interact(offer.options[1])))


@pytest.mark.parametrize(("row", "come"), [("#@.r.B#", ["rat"]), ("#@...B#", [])])
def test_a_map_draws_only_wanderers_of_the_kinds_that_it_began_with(row, come):
    setup = scene(f"#######\n{row}\n#######", r="rat", B="tallow_king").setup
    game = Crawl(replace(setup, floors=(replace(setup.floors[0], kind="dungeon"),)))
    assert [kind.id for kind in game.world.wanderers()] == come


def test_long_lingering_draws_a_wanderer_from_out_of_sight():
    game = scene("""
        ############
        #@#........#
        #..........#
        ############
    """)
    events = [event for _ in range(game.content.tuning.wanderer_turns) for event in game.do(Wait())]
    assert events.count(e.Noted("wanderer")) == len(game.world.state.monsters) == 1
    game.do(Move(SOUTH))
    assert game.view.foes()
