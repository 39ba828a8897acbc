import pytest

from app.game.core.conditions import add_status
from app.game.core.dice import dice
from app.game.grid.ai.auto_fight import LONGEST_CHASE, AutoFight
from app.game.grid.ai.auto_travel import AutoExplore, AutoRest, Travel
from app.game.grid.ai.stop_rules import Stopped, Warnings
from app.game.grid.commands import Interact, Move
from app.game.grid.state import Windup
from generation.model.geometry import EAST, WEST
from generation.model.things import Chest, Door
from tests.app.game.grid.terrain_scenes import room
from tests.app.game.scenes import gift, loaded_dice, scene


def carry_out(game, auto_move):
    events = []
    while not isinstance(step := auto_move.next(game.view, events), Stopped):
        events = game.do(step)
    return step.reason


def key_for(game, kind, *arguments):
    """Each call is one press of its key, and gives the reason for stopping."""
    warnings = Warnings()
    return lambda: carry_out(game, kind(game.view, warnings, *arguments))


def test_exploring_opens_doors_takes_loot_and_says_what_is_left():
    game = scene("""
        ###########
        #@.+..#..!#
        ####.##.###
        #.=.....$##
        ###########
    """, pack=[])  # fmt: skip
    explore = key_for(game, AutoExplore)
    assert "beside a chest" in explore()
    assert explore() == "Nothing is left to explore, but a door is still shut."
    assert [item.id for item in game.hero.pack] == ["spear", "spear"]


def test_exploring_stops_for_a_monster_and_will_not_start_while_one_hunts():
    game = scene("#########\n#@.+...m#\n#########", m="zombie", aware=False)
    assert carry_out(game, AutoExplore(game.view, Warnings())) == "You see a zombie."
    game.world.state.monsters[0].aware = True
    assert carry_out(game, AutoExplore(game.view, Warnings())) == "Not with a zombie in sight."


def test_exploring_stops_at_the_stairs_and_then_goes_on():
    game = scene("########\n#@+.>+.#\n########")
    assert carry_out(game, AutoExplore(game.view, Warnings())) == "You see the stairs down."
    assert carry_out(game, AutoExplore(game.view, Warnings())) == "Nothing is left to explore."


def test_travel_uses_only_what_the_hero_knows():
    game = loaded_dice(scene("#######\n#@.^..#\n#.....#\n#####+#\n#####.#\n#######"), 2)
    assert carry_out(game, Travel(game.view, Warnings(), (5, 4))) == "You know no way there."
    assert carry_out(game, Travel(game.view, Warnings(), (5, 1))) == "You are hurt."
    assert carry_out(game, Travel(game.view, Warnings(), (5, 1))) == "You arrive."


def test_travel_goes_round_lava():
    game = scene("#####\n#@~.#\n#...#\n#####")
    assert carry_out(game, Travel(game.view, Warnings(), (3, 1))) == "You arrive."
    assert game.state.turns == 4


def test_travel_and_explore_name_the_harm_that_bars_the_way():
    game = scene("########\n#@~..+.#\n########")
    game.world.memory.remember(game.world.grid.tiles((x, y) for x in range(6) for y in range(3)))
    assert "through the lava" in carry_out(game, Travel(game.view, Warnings(), (4, 1)))
    assert "past the lava" in carry_out(game, AutoExplore(game.view, Warnings()))


def test_resting_ends_at_full_health():
    game = scene("###\n#@#\n###")
    game.hero.hp -= 5
    assert carry_out(game, AutoRest(game.view, Warnings())) == "You are rested."
    assert game.hero.hp == game.hero.max_hp


def test_a_monster_that_runs_away_does_not_hold_up_a_rest():
    game = scene("########\n#@....m#\n########", m="rat")
    game.world.state.monsters[0].hp = 1
    game.hero.hp -= 1
    assert carry_out(game, AutoRest(game.view, Warnings())) == "You are rested."


def test_exploring_names_the_find_that_stopped_it():
    game = loaded_dice(scene("##########\n#@...^..+#\n##########"), 20)
    assert carry_out(game, AutoExplore(game.view, Warnings())) == "You stop by the pit."


def test_a_sleeper_that_wakes_is_not_announced_as_a_stranger():
    game = loaded_dice(scene("#########\n#@.....m#\n#########", m="zombie", aware=False), 10)
    auto_move = Travel(game.view, Warnings(), (5, 1))
    game.do(auto_move.next(game.view))
    game.world.state.monsters[0].aware = True
    assert carry_out(game, auto_move) == "The zombie is after you."


@pytest.mark.parametrize(("glyph", "name"), [("/", "lever"), ("o", "plate"), ("$", "chest")])
def test_exploring_stops_beside_a_choice_and_the_next_key_makes_it(glyph, name):
    game = scene(f"########\n#@...{glyph}##\n#|######\n########")
    explore, thing = key_for(game, AutoExplore), game.world.fixture((5, 1))
    assert explore().startswith(f"You stop beside a {name}")
    assert game.hero.at == (4, 1) and not thing.spent
    explore()
    assert thing.spent


def test_a_chest_that_the_player_walks_away_from_waits_until_last_and_stops_them_again():
    game = scene("###########\n#..+..@.$##\n###########")
    explore = key_for(game, AutoExplore)
    assert "chest" in explore()
    game.do(Move(WEST))
    assert "chest" in explore()
    assert (1, 1) in game.view.seen and not game.world.fixture((8, 1)).spent


def test_exploring_opens_a_disarmed_chest_without_stopping():
    game = scene("######\n#@..$#\n######")
    game.world.fixture((4, 1)).found = True
    assert key_for(game, AutoExplore)() == "Nothing is left to explore."
    assert not game.view.unspent(Chest)


def test_travel_stops_before_a_door_plate_on_its_way():
    game = scene("#######\n#@.o..#\n#|#####\n#######")
    travel = key_for(game, Travel, (5, 1))
    assert "plate" in travel() and not game.world.fixture((3, 1)).spent
    assert travel() == "You arrive."


@pytest.mark.parametrize("kind", [AutoExplore, AutoRest])
def test_a_foe_that_cannot_reach_the_hero_stops_them_once(kind):
    game = scene("########\n#@.~~m.#\n########", m="zombie")
    game.hero.hp -= 2
    key = key_for(game, kind)
    assert "cannot reach you" in key()
    assert key() in ("Nothing is left to explore.", "You are rested.")


def test_a_foe_that_can_shoot_across_stops_them_every_time():
    key = key_for(scene("########\n#@.~~m.#\n########", m="kobold_slinger"), AutoRest)
    assert key() == key() == "Not with a kobold slinger in sight."


def test_poison_stops_travel_once_and_again_when_it_is_dangerous():
    game = gift(scene(f"{'#' * 14}\n#@{'.' * 11}#\n{'#' * 14}"), max_hp=400)
    game.world.memory.remember(game.world.grid.everything)
    add_status(game.world, game.hero, "poisoned", 30)
    travel, warnings = lambda x: carry_out(game, Travel(game.view, warnings, (x, 1))), Warnings()
    assert [travel(6), travel(6)] == ["You are poisoned.", "You arrive."]
    game.hero.hp = 100
    assert "dangerous" in travel(12)
    assert travel(10) == "You arrive."
    game.hero.hp = dice(game.content.statuses["poisoned"].damage).most + 1
    assert "could kill you" in travel(1)


def test_a_stop_is_urgent_when_the_hero_is_badly_hurt():
    game = scene("#######\n#@...m#\n#######", m="rat")
    game.world.state.monsters[0].aware = True
    assert not AutoExplore(game.view, Warnings()).next(game.view, []).is_urgent
    game.hero.hp = 1
    assert AutoExplore(game.view, Warnings()).next(game.view, []).is_urgent


def test_the_fight_key_gives_up_a_chase_and_says_why():
    game = scene(f"{'#' * 30}\n#@..m{'.' * 24}#\n{'#' * 30}", m="rat")
    game.world.state.monsters[0].hp, fight, steps = 1, AutoFight(), 0
    add_status(game.world, game.world.state.monsters[0], "frightened", 99)
    gift(game, speed=game.world.state.monsters[0].stat("speed"))
    while not isinstance(move := fight.next(game.view), Stopped):
        game.do(move)
        steps += 1
    assert steps == LONGEST_CHASE and "keeps running" in move.reason


def test_the_fight_key_does_not_step_onto_a_marked_tile_but_strikes_a_foe_on_one():
    game = scene("#####\n#@.z#\n#####", z="zombie")
    zombie = game.world.state.monsters[0]
    zombie.windup = Windup("dead_weight", (2, 1), ((2, 1),), 1)
    assert "about to land in the way" in AutoFight().next(game.view).reason
    zombie.at = (2, 1)
    assert AutoFight().next(game.view) == Move(EAST)


def test_exploring_leaves_a_door_that_the_player_shut_until_last_and_then_asks():
    game = scene("############\n#!...@'.m.+#\n############", m="rat", pack=[])
    warnings, door = Warnings(), (6, 1)
    warnings.note_doors(game.do(Interact()))
    assert "the door that you shut" in carry_out(game, AutoExplore(game.view, warnings))
    assert door in game.view.shut and game.hero.pack
    carry_out(game, AutoExplore(game.view, warnings))
    assert door not in game.view.shut


@pytest.mark.parametrize(("short_by", "falls"), [(1, False), (6, False), (7, True)])
def test_a_pit_that_is_nearly_noticed_rings_hollow_and_stops_exploring(short_by, falls):
    game = scene("##########\n#@...^..+#\n##########")
    loaded_dice(game, game.content.tuning.search_dc - game.hero.stat("notice") - short_by)
    reason = carry_out(game, AutoExplore(game.view, Warnings()))
    assert (game.hero.health < 1) == falls and ("Search" in reason) != falls
    assert bool(game.view.thing((5, 1))) == falls


def test_the_fight_key_crosses_the_dark_before_it_takes_a_long_way_round():
    picture = "##########\n#@......z#\n#.######.#\n#........#\n##########"
    game = room(picture, dark=True, z="zombie")
    world = game.world
    world.memory.remember(world.grid.everything - world.grid.tiles([(5, 1), (6, 1)]))
    world.state.monsters[0].loud_turns = 2
    world.look()
    assert (5, 1) not in game.view.seen and AutoFight().next(game.view) == Move(EAST)


def test_the_fight_key_goes_on_when_its_own_step_has_hidden_the_foe():
    game = scene("#######\n#@.'.m#\n#######", m="zombie", aware=False)
    game.world.state.monsters[0].stance, fight = "asleep", AutoFight()
    game.do(fight.next(game.view))
    game.world.change(Door((3, 1), "closed"))
    game.world.look()
    assert not game.view.foes() and fight.next(game.view) == Move(EAST)
    game.do(Move(WEST))
    assert fight.next(game.view) == Stopped("No foe is in sight.")
