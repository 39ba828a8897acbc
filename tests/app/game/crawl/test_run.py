from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.game.core.actor import Item
from app.game.core.commands import Drop, Equip, Resign, Scout, Unequip, Use
from app.game.core.conditions import add_status
from app.game.core.events import Refused
from app.game.crawl.bot import Bot, Bumper, play_out
from app.game.crawl.commands import TakeStairs
from app.game.crawl.game import Crawl
from app.game.crawl.masher import Masher
from app.game.crawl.morgue import morgue
from app.game.crawl.setup import Setup
from app.game.crawl.state import State
from app.game.grid import commands as c
from app.game.grid.commands import Cast, Move, Wait
from app.game.grid.layout import holds_secret
from app.game.grid.narration import narrate
from app.game.grid.state import tile_key
from generation.content.loader import load_content
from generation.errors import UsageError
from generation.model.floor import Floor
from generation.model.geometry import DIRECTIONS, EAST, SOUTH, WEST
from generation.model.things import Pit, Prop
from generation.pipeline.rng import DeterministicRNG, Domain
from tests.app.game.grid.terrain_scenes import room
from tests.app.game.scenes import floor_from, gift, of, scene

CLASSES = list(load_content().playable("crawl"))


def stored_run(seed, calling, **options):
    """A run on twelve stored floors. `seed` changes only the dice."""
    stored = (Path(__file__).parent / "floors.jsonl").read_bytes()
    floors = tuple(msgspec.json.Decoder(Floor).decode_lines(stored))
    return Crawl(
        Setup(seed=seed, calling=calling, floors=floors, content=load_content(), **options)
    )


def two_floors(upper):
    floors = (floor_from(upper, m="skeleton"), floor_from("######\n#<...#\n######", depth=2))
    return Crawl(Setup(seed="stairs", calling="fighter", floors=floors, content=load_content()))


def test_stairs_work_both_ways_and_a_floor_stays_as_it_was_left():
    game = two_floors("######\n#<+>!#\n######")
    assert of(Refused, game.do(TakeStairs()))
    for command in (c.Move(EAST), c.Move(EAST), c.Move(EAST), TakeStairs()):
        game.do(command)
    assert (game.state.depth, game.hero.at) == (2, (1, 1))
    game.do(TakeStairs())
    assert (game.state.depth, game.hero.at) == (1, (3, 1))
    assert game.view.thing((2, 1)).thing.state == "open"


def test_only_a_monster_beside_the_hero_follows():
    game = two_floors("#########\n#<>m...m#\n#########")
    game.do(c.Move(EAST))
    game.state.worlds[1].monsters[0].aware = True
    game.do(TakeStairs())
    assert [len(game.state.worlds[depth].monsters) for depth in (1, 2)] == [1, 1]


def test_death_ends_the_run_and_the_morgue_says_how():
    game = scene("####\n#~@#\n####")
    game.hero.hp = 1
    log = [line.text for line in narrate(game.do(c.Move(WEST, sure=True)))]
    assert game.do(c.Wait()) == [Refused("The run is over.")]
    assert "Killed by lava on floor 1" in morgue(game, log)
    assert "You die." in morgue(game, log)


def test_a_win_names_the_last_floors_own_boss_and_the_morgue_names_runes():
    boss = next(kind for kind in load_content().monsters.values() if "keeps_lair" in kind.habits)
    game = scene("####\n#@b#\n####", aware=False, b=boss.id)
    game.world.state.monsters[0].hp, game.hero.pack = 1, [Item("spear", rune="rime")]
    log = [line.text for line in narrate(game.do(Move(EAST)))]
    assert log[-1] == f"{game.place} is empty. You have won!"
    assert f"{boss.name.removeprefix('The ')} and took the Catacombs" in morgue(game)
    assert "Spear of Rime" in morgue(game)


def test_scouting_and_resigning_are_on_the_record():
    game = scene("###\n#@#\n###")
    game.do(Scout())
    game.do(Resign())
    assert (game.summary().scouted, game.summary().outcome) == (True, "exited")


def test_an_unknown_class_is_refused_with_the_known_ones():
    with pytest.raises(UsageError, match="fighter, rogue, cleric, wizard"):
        scene("###\n#@#\n###", calling="bard")


def test_a_hero_who_starts_deep_is_grown_to_suit():
    game = stored_run("deep", "rogue", depth=9)
    assert (game.state.depth, game.hero.level, game.summary().scouted) == (9, 8, True)
    worn = [game.content.items[item.id] for item in game.hero.gear.values()]
    assert len(worn) > 4 and all(2 in item.tiers and not item.artifact for item in worn)


@pytest.mark.parametrize("calling", CLASSES)
def test_the_bot_plays_a_run_to_its_end(calling):
    game = stored_run("bot", calling)
    assert play_out(game.do, game) in ("won", "died")
    assert game.state.kills


def test_the_bot_wades_back_when_lava_has_cut_it_off():
    game = gift(scene("########\n#><~~.@#\n########"), max_hp=200)
    assert play_out(game.do, game) == "exited"


def test_the_bot_crosses_webs_to_a_lever_when_the_stairs_are_known_and_sealed_off():
    game = scene("############\n#/.....<@|>#\n############")
    game.world.change_terrain({(x, 1): "web" for x in (3, 4, 5)})
    game.world.memory.remember(game.world.grid.everything)
    assert play_out(game.do, game) == "exited"


def test_the_bot_goes_from_one_web_to_the_next_without_sweeping_the_floor_again():
    wall, places = "#" * 26, []
    game = room(f"{wall}\n#.........<@xxxxxxxxxxxx>#\n{wall}", dark=True)
    play_out(lambda command: (game.do(command), places.append(game.hero.at[0])), game)
    assert places[-1] == 24
    assert min(places[places.index(12) :]) == 12


def test_the_bot_in_the_end_crosses_a_beam_from_a_foe_that_it_cannot_see():
    picture = """
        ###########
        #######@|>#
        #######o###
        #Ivvvvvo###
        #######o###
        #######/###
        ###########
    """
    game = room(picture, under={"I": ","}, I="sentinel")
    game.world.state.monsters[0].aware = True
    game.world.memory.remember(game.world.grid.everything)
    assert play_out(game.do, game) == "exited"


def test_the_bot_clears_a_barrel_that_has_shut_it_in():
    game = scene("########\n#<@.0.>#\n########", **{"0": lambda at: Prop(at, "water_barrel")})
    assert play_out(game.do, game) == "exited"


@pytest.mark.parametrize("bot", [Bot, Bumper])
def test_a_bot_that_is_snared_on_the_stairs_waits_to_be_free(bot):
    game = scene("####\n#>@#\n####")
    game.do(c.Move(WEST))
    add_status(game.world, game.hero, "snared", 3)
    assert play_out(game.do, game, bot()) == "exited"


def test_the_bumper_uses_no_item_and_no_skill():
    game, used = stored_run("bot", "fighter"), set()
    play_out(lambda command: (used.add(type(command)), game.do(command)), game, Bumper())
    assert game.state.outcome == "died"
    assert used <= {c.Move, c.Wait, c.Turn, c.Interact, TakeStairs}


def test_the_bot_chooses_the_same_whatever_is_hidden_from_it():
    game, bot = stored_run("blind", "cleric"), Bot()
    for _ in range(250):
        state = msgspec.json.decode(msgspec.json.encode(game.snapshot()), type=State)
        twin = Crawl(game.setup, state)
        world = twin.world
        world.state.monsters = list(filter(world.perceives, world.state.monsters))
        world.state.piles = {key: pile for key, pile in world.state.piles.items() if pile.seen}
        for fixture in list(world.state.fixtures.values()):
            hidden_pit = isinstance(fixture.thing, Pit) and holds_secret(fixture)
            if hidden_pit or fixture.thing.at not in world.seen:
                del world.state.fixtures[tile_key(fixture.thing.at)]
                world.fixture_changed(fixture.thing.at)
        assert Bot().choose(twin.view) == Bot().choose(game.view)
        game.do(bot.choose(game.view))


def any_command(rng, game):
    x, y = game.hero.at
    near, index = (x + rng.between(-4, 4), y + rng.between(-4, 4)), rng.between(-1, 6)
    return rng.choice([
        c.Move(rng.choice([*DIRECTIONS, (2, 0)]), rng.chance(0.1)), c.Search(), c.PickUp(),
        c.Fire(near),
        c.Interact(rng.choice([None, "key", "pick", "force", "disarm", "drink", "might", "?"])),
        c.Cast(rng.choice([*game.hero.skills, "?"]), rng.choice([near, near, None])),
        c.Throw(index, near), Use(index), Equip(index), Drop(index), c.Buy(index), c.Sell(index),
        Unequip(rng.choice(["weapon", "ring"])), TakeStairs(),
    ])  # fmt: skip


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.sampled_from(CLASSES), st.integers(1, 12))
def test_no_command_breaks_the_rules_and_a_reloaded_game_keeps_step(seed, calling, depth):
    game, twin = (stored_run(str(seed), calling, depth=depth) for _ in range(2))
    rng, bot = DeterministicRNG(str(seed), Domain.PLAY), Bot()
    for _ in range(250):
        if game.state.outcome != "alive":
            break
        if rng.chance(0.1):
            saved = msgspec.json.encode(twin.snapshot())
            twin = Crawl(twin.setup, msgspec.json.decode(saved, type=State))
        command = any_command(rng, game) if rng.chance(0.4) else bot.choose(game.view)
        assert narrate(game.do(command)) == narrate(twin.do(command))
        bodies = [body.at for body in (game.hero, *game.world.state.monsters) if body.alive]
        assert len(set(bodies)) == len(bodies)
        assert all(at in game.world.open for at in bodies)
    assert msgspec.json.encode(game.snapshot()) == msgspec.json.encode(twin.snapshot())


def test_a_bot_whose_aims_send_it_to_and_fro_gives_them_up_for_the_stairs():
    class Ditherer(Bot):
        def _choose(self, view):
            return Move(WEST if view.hero.at[0] > 1 else EAST)

    game = scene("########\n#@....>#\n########")
    assert play_out(game.do, game, Ditherer()) == "exited"


def test_the_masher_uses_its_first_harmful_skill_and_stays_on_a_marked_tile():
    game = scene("#######\n#@...z#\n#.....#\n#######", calling="wizard", z="zombie")
    assert Masher().choose(game.view) == Cast("arcane_dart", (5, 1))
    game = scene("####\n#@z#\n#..#\n####", z="zombie")
    game.hero.cooldowns["shield_bash"] = 99
    while not game.view.marked():
        game.do(Wait())
    assert (Masher().choose(game.view), Bot().choose(game.view)) == (Move(EAST), Move(SOUTH))
