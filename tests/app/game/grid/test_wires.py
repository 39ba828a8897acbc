"""Wires in play."""

import msgspec

from app.game.crawl.bot import play_out
from app.game.crawl.commands import TakeStairs
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.game.crawl.state import State
from app.game.grid.commands import Interact, Move, Turn, Wait
from app.game.grid.events import StoryTold, TerrainChanged
from app.game.grid.state import tile_key
from generation.adventure.story import Story
from generation.content.loader import load_content
from generation.model.geometry import EAST, NORTH
from tests.app.game.scenes import gift, of
from tests.generation.authored.wired import MAP, floor_of


def game_on(drawn):
    floors, content = (floor_of(drawn.replace("/", "\n")),), load_content()
    game = Crawl(Setup(seed="1", calling="fighter", floors=floors, content=content, story=Story()))
    return gift(game, max_hp=200)


def test_each_part_does_its_work_once_and_a_save_remembers():
    game = game_on(MAP)
    assert game.view.terrain((3, 2)).id == "chasm" and game.view.thing((3, 2)) is None
    game.do(Turn(NORTH))
    events = game.do(Interact())
    assert of(StoryTold, events) == [StoryTold("Chains rattle.", about="wire")]
    assert of(TerrainChanged, events) == [TerrainChanged("wire", "", ((3, 2), (4, 2)), quiet=True)]
    while game.hero.at != (9, 2):
        game.do(Move(EAST))
    assert len(game.world.state.monsters) == 1
    game.do(Move(EAST))
    assert [monster.aware for monster in game.world.state.monsters] == [True, True]
    assert game.world.terrain.at((7, 2)).id == "wall"
    assert {cloud.id for cloud in game.world.state.clouds.values()} == {"smoke"}

    game = Crawl(game.setup, msgspec.json.decode(msgspec.json.encode(game.snapshot()), type=State))
    game.do(Wait())
    wired, _ = game.world.state.monsters
    assert game.world.terrain.at((16, 2)).id == "wall"
    wired.hp = 0
    game.do(Wait())
    assert game.world.terrain.at((16, 2)).id == "floor"
    assert game.view.terrain((17, 2)) is None or (17, 2) in game.view.visible


def test_a_wire_s_wall_outlasts_the_temporary_terrain_that_it_replaced():
    game = game_on("########/#<.Px..#/#.....>#/########")
    game.world.change_terrain({(4, 1): "oil"})
    game.world.state.temporary_terrain[tile_key((4, 1))] = 4
    for command in (Move(EAST), Move(EAST), Wait(), Wait(), Wait()):
        game.do(command)
    assert game.world.terrain.at((4, 1)).id == "wall"


def test_a_wire_waits_for_all_of_its_switches():
    game = game_on("#########/#<P.P.r>#/#########")
    game.do(Move(EAST))
    game.do(Move(EAST))
    assert not game.world.state.monsters
    game.do(Move(EAST))
    assert game.world.state.monsters


def test_a_closing_wall_pushes_out_whoever_and_whatever_is_in_it():
    game = game_on("########/#<.Px..#/#.....>#/########")
    monster = game.world.spawn("skeleton", (4, 1), "asleep")
    game.world.put_down((4, 1), game.hero.pack[0])
    game.do(Move(EAST))
    game.do(Move(EAST))
    assert monster.at in game.world.safe
    assert [pile.at in game.world.safe for pile in game.world.state.piles.values()] == [True]


def test_the_bot_works_every_kind_of_switch():
    game = game_on(MAP)
    assert play_out(game.do, game) == "won"


def test_the_bot_walks_into_a_room_that_it_has_only_looked_into():
    game = game_on(MAP)
    floor = floor_of("\n#########\n#<....h.#\n####o####\n####>####\n#########\n")
    enter, wall = sorted(floor.wiring, key=lambda part: part.kind)
    wiring = (msgspec.structs.replace(enter, wire="out", radius=0), wall)
    floors = (msgspec.structs.replace(floor, wiring=wiring),)
    game = Crawl(msgspec.structs.replace(game.setup, floors=floors))
    assert play_out(game.do, game) == "won"


def test_coming_back_up_does_not_put_the_hero_behind_a_wall_that_has_closed():
    upper, game = floor_of("\n#######\n#<xP.>#\n#######\n"), game_on(MAP)
    floors = (upper, msgspec.structs.replace(upper, depth=2, wiring=()))
    game = Crawl(msgspec.structs.replace(game.setup, floors=floors))
    for command in (*[Move(EAST)] * 4, TakeStairs(), TakeStairs()):
        game.do(command)
    assert (game.state.depth, game.hero.at) == (1, (5, 1))
