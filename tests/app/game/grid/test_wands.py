"""Each wand in a little scene, and the limits that keep a run winnable."""

import random
from dataclasses import replace

import msgspec
import pytest

from app.game.core.actor import Item
from app.game.core.events import Attacked, Recharged, Refused
from app.game.core.wands import charges_left
from app.game.crawl.bot import Bot
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.game.crawl.state import State
from app.game.grid.commands import Move, Wait, Zap
from app.game.grid.predictions import predict_zap
from app.game.grid.terrain_effects import inside_outer_wall
from app.game.grid.zapping import wand_reach
from generation.content.effects import Effect
from generation.content.loader import load_content
from generation.model import things as t
from generation.model.geometry import EAST, manhattan, neighbours
from generation.pipeline.seed import Seed
from tests.app.game.scenes import floor_from, gift, of, scene
from tests.generation.helpers import crawl

HALL = """
    ##############
    #............#
    #.@..z.......#
    #............#
    ##############
"""
FOE = (5, 2)


def zapped(wand, at, picture=HALL, **legend):
    """The hero's part alone, before any monster has moved."""
    game = gift(scene(picture, pack=[wand], **{"z": "zombie"} | legend), max_hp=200)
    game.hero.energy += 100
    game.events = game.do(Zap(0, at))
    game.foe = next(iter(game.world.state.monsters), None)
    return game


def row(game, y):
    return "".join(game.world.terrain.at((x, y)).glyph for x in range(game.world.grid.width))


SHOWS = {
    "wand_digging": ("#########\n#@##.##.#\n#########", (2, 1), lambda g: row(g, 1) == "#.......#"),
    "wand_exchange": (HALL, FOE, lambda g: (g.hero.at, g.foe.at) == (FOE, (2, 2))),
    "wand_walls": (HALL, FOE, lambda g: row(g, 2) == "#...K.K......#"),
    "wand_beckoning": (HALL, FOE, lambda g: g.foe.at == (3, 2)),
    "wand_charming": (HALL, FOE, lambda g: g.foe.on_hero_side and not g.view.foes()),
    "wand_gusts": (HALL, FOE, lambda g: g.foe.at == (9, 2)),
    "wand_winter": ("######\n#@~~.#\n######", (3, 1), lambda g: row(g, 1) == "#....#"),
    "wand_springs": (HALL, FOE, lambda g: row(g, 2) == "#..wwwww.....#"),
    "wand_thickets": (HALL, FOE, lambda g: g.foe.has("rooted") and '"""""' in row(g, 2)),
    "wand_scarecrows": (HALL, (4, 1), lambda g: g.world.creature((4, 1)).on_hero_side),
    "wand_banishing": (HALL, FOE, lambda g: g.foe.at != FOE),
    "wand_opening": (
        "#####\n#@=.#\n#####",
        (2, 1),
        lambda g: g.world.thing((2, 1)).state == "open",
    ),
}


@pytest.mark.parametrize("wand", [i.id for i in load_content().items.values() if i.kind == "wand"])
def test_each_wand_does_what_it_says_for_one_charge(wand):
    picture, at, holds = SHOWS[wand]
    game = zapped(wand, at, picture)
    assert holds(game)
    assert game.hero.pack[0].charges_used == 1


def test_digging_stops_at_the_outer_wall_and_then_costs_nothing():
    game = zapped("wand_digging", (2, 1), "#####\n#@%##\n#####")
    assert row(game, 1) == "#...#"
    assert game.world.thing((2, 1)) == t.Door((2, 1), "open")
    game.hero.pack = [Item("wand_digging")]
    assert of(Refused, game.do(Zap(0, (1, 0))))
    assert game.hero.pack[0].charges_used == 0


def test_a_wall_spares_stairs_and_things_and_is_soon_gone():
    game = zapped("wand_walls", (4, 2), "#######\n#.....#\n#@.!.>#\n#.....#\n#######")
    assert row(game, 2) == "#...K>#"
    for _ in range(15):
        game.do(Wait())
    assert row(game, 2) == "#....>#"
    assert game.view.terrain((4, 2)).walkable


def test_a_swap_never_strands_the_hero():
    game = zapped("wand_exchange", (4, 1), "######\n#@~~z#\n######")
    assert of(Refused, game.events)
    assert game.hero.at == (1, 1)


def test_a_spent_wand_is_refused_until_it_has_recharged():
    game = zapped("wand_opening", (2, 1), "######\n#@==.#\n######")
    wand = game.hero.pack[0]
    game.do(Move(EAST))
    assert "spent" in game.do(Zap(0, (3, 1)))[0].reason
    wand.recharge_turns = game.content.items[wand.id].recharge - 1
    assert of(Recharged, game.do(Wait()))
    assert charges_left(game.content, wand) == 1


def test_a_charmed_monster_fights_its_fellows_and_lets_the_hero_by():
    game = zapped("wand_charming", (2, 1), "######\n#@zz.#\n######")
    blows = of(Attacked, [event for _ in range(3) for event in game.do(Wait())])
    assert {(blow.who.id, blow.target.id) for blow in blows} == {(1, 2), (2, 1)}
    game.do(Move(EAST))
    assert (game.hero.at, game.foe.at) == ((2, 1), (1, 1))


def test_a_boss_cannot_be_charmed():
    assert not zapped("wand_charming", FOE, z="dracolich").foe.on_hero_side


def test_a_scarecrow_that_is_struck_down_is_not_one_of_the_heros_kills():
    game = gift(scene(HALL, pack=["wand_scarecrows"], z="zombie"), max_hp=200)
    game.do(Zap(0, (4, 2)))
    game.world.creature((4, 2)).hp = 0
    game.do(Wait())
    assert [monster.kind for monster in game.world.state.monsters] == ["zombie"]
    assert not game.state.kills


def test_a_scarecrow_draws_the_blows_and_then_fades():
    game = zapped("wand_scarecrows", (4, 2))
    scarecrow = game.world.creature((4, 2))
    gift(game, scarecrow, max_hp=500)
    blows = of(Attacked, [event for _ in range(8) for event in game.do(Wait())])
    assert blows and not any(blow.target.hero for blow in blows)
    for _ in range(3):
        game.do(Wait())
    assert scarecrow not in game.world.state.monsters


def test_a_pull_turns_to_bring_a_foe_to_the_hero_and_stops_in_lava():
    aslant = "#########\n#@......#\n#.......#\n#.....z.#\n#########"
    game = zapped("wand_beckoning", (6, 3), aslant)
    assert manhattan(game.foe.at, game.hero.at) == 1
    assert zapped("wand_beckoning", (5, 1), "#######\n#@.~.z#\n#######").foe.at == (3, 1)


def test_lengthening_a_condition_costs_a_charge():
    game = zapped("wand_winter", FOE)
    game.do(Zap(0, game.foe.at))
    assert game.hero.pack[0].charges_used == 2


@pytest.mark.parametrize("wand", SHOWS)
def test_the_preview_marks_the_tiles_that_change(wand):
    picture, at, _ = SHOWS[wand]
    before, after = scene(picture, z="zombie"), zapped(wand, at, picture)
    definition = before.content.items[wand]
    outcomes = predict_zap(before.view, definition, at)
    reacting = before.view.preview_chain(
        definition.zap, before.view.preview(wand_reach(definition), at)
    )
    marked = {tile for outcome in outcomes for tile in outcome.tiles} | set(reacting.tiles)
    was, now = before.world.terrain, after.world.terrain
    assert outcomes or reacting.links
    assert {tile for tile in before.world.grid.everything if was.at(tile) != now.at(tile)} <= marked
    if {"push", "swap"} & {effect.kind for effect in definition.zap}:
        assert marked & {after.foe.at, after.hero.at}


def test_the_bot_digs_to_the_stairs_where_the_way_round_is_long():
    picture = (
        "################\n#@.............#\n##############.#\n#>.............#\n################"
    )
    game = scene(picture, pack=["wand_digging"])
    game.world.memory.remember(game.world.grid.everything)
    assert Bot().choose(game.view) == Zap(0, (1, 2))


@pytest.mark.parametrize("seed", range(4))
def test_no_zapping_breaks_the_outer_wall_or_cuts_the_hero_off_from_the_stairs(seed):
    floor, content = crawl().build(Seed(str(seed)), 2 + 3 * seed, None), load_content()
    game = Crawl(Setup(seed="s", calling="fighter", floors=(floor,), content=content))
    world, hero, rng = game.world, gift(game, max_hp=1000, soak=1000).hero, random.Random(seed)

    def reaches_stairs():
        ground = world.terrain.walkable | world.terrain.where(lambda kind: kind.id == "crystal")
        return (
            world.grid.tile(hero.at).flood(ground).overlaps(world.terrain.tiles_of("stairs_down"))
        )

    hero.pack = [Item(wand, plus=99) for wand in SHOWS]
    zaps = 0
    for _ in range(60):
        hero.at = rng.choice(
            list(world.vacant & world.grid.tile(hero.at).flood(world.safe)) or [hero.at]
        )
        world.look()
        foes = [foe.at for foe in game.view.foes()]
        aim = rng.choice([*foes, *neighbours(hero.at)])
        zaps += not of(Refused, game.do(Zap(rng.randrange(len(SHOWS)), aim)))
        assert reaches_stairs() or hero.at not in world.safe
    assert not (world.terrain.airy - inside_outer_wall(world.grid))
    assert zaps > 10
    saved = msgspec.json.encode(game.snapshot())
    assert msgspec.json.encode(msgspec.json.decode(saved, type=State)) == saved


def test_the_bot_does_not_repeat_a_zap_that_was_refused():
    game = scene("########\n#@o..o.#\n########", pack=["wand_walls"], o="orc_warrior")
    game.world.change_terrain({(x, 1): "white_marble" for x in range(1, 7)})
    bot = Bot()
    assert of(Refused, game.do(bot.choose(game.view)))
    assert not of(Refused, game.do(bot.choose(game.view)))


@pytest.mark.parametrize(
    "effect",
    [
        Effect(kind="cloud", cloud="firedamp", turns=8),
        Effect(kind="leap"),
        Effect(kind="reduce_cooldown", on="self"),
        Effect(kind="free_action", on="self"),
        Effect(kind="recharge", on="self"),
    ],
    ids=lambda effect: effect.kind,
)
def test_a_wand_whose_effect_gives_no_event_still_costs_a_charge(effect):
    shipped = load_content()
    wand = replace(shipped.items["wand_scarecrows"], zap=(effect,))
    content = replace(shipped, items=shipped.items | {wand.id: wand})
    floors = (floor_from(HALL, z="zombie"),)
    game = Crawl(Setup(seed="scene", calling="fighter", floors=floors, content=content))
    game.hero.pack = [Item(wand.id)]
    assert not of(Refused, game.do(Zap(0, (4, 1))))
    assert game.hero.pack[0].charges_used == 1
