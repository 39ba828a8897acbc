"""The shipped adventures can be won, and the tricks that their words promise work."""

from functools import cache

import pytest

from app.game.crawl.bot import play_out
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup, setup_for
from app.game.grid.commands import Move, Wait
from app.game.grid.wire_effects import fire_wire
from app.storage.adventures import listed_adventures, open_adventure
from generation.adventure.booklet import booklet_of
from generation.authored.maps.check import check_map
from generation.authored.model import Vault
from generation.model.geometry import EAST

SHIPPED = ["dry_mill", "ordinary_cave", "spare_key"]
adventure = cache(open_adventure)


def begin(name, **where):
    return Crawl(setup_for(adventure(name), "1", "fighter", **where))


def monster(game, kind):
    return next(each for each in game.world.state.monsters if each.kind == kind)


def test_all_three_are_listed():
    assert set(SHIPPED) <= {each.id for each in listed_adventures() if not each.problem}


@pytest.mark.parametrize("name", SHIPPED)
def test_the_bot_wins_it_within_a_few_seeds_and_is_not_stuck(name):
    games = (Crawl(setup_for(adventure(name), str(seed), "fighter")) for seed in range(1, 9))
    outcomes = (play_out(game.do, game) for game in games)
    assert next(outcome for outcome in outcomes if outcome != "died") == "won"


@pytest.mark.parametrize("name", ["ordinary_cave", "spare_key"])
def test_its_maps_have_no_warnings(name):
    maps = [spec.source for spec in adventure(name).specs if isinstance(spec.source, Vault)]
    assert maps and not any(check_map(each, adventure(name).sources.content) for each in maps)


@pytest.mark.parametrize(("is_wet", "is_hurt"), [(True, False), (False, True)])
def test_a_wet_blanket_keeps_off_a_blast_that_blows_out_the_pilot_light(is_wet, is_hurt):
    game = begin("ordinary_cave", depth=5, start=(10, 7) if is_wet else (12, 7))
    boss = monster(game, "pilot_light")
    game.do(Wait())
    game.hero.at, boss.at = (15, 7), (17, 7)
    game.do(Move(EAST, sure=True))  # Onto a blowhole, whose gas the boss lights.
    assert "guttering" in [status.id for status in boss.statuses]
    assert (game.hero.hp < game.hero.max_hp) == is_hurt


def test_whoever_passes_the_hanging_stone_is_told_that_it_opens_the_way():
    game = begin("ordinary_cave", start=(23, 5))
    events = [event for _ in range(4) for event in game.do(Move(EAST, sure=True))]
    assert sum("looks ticklish" in repr(event) for event in events) == 1


def test_a_floor_played_alone_goes_by_its_own_name():
    setup = begin("ordinary_cave").setup
    playtest = Setup(seed="1", calling="fighter", floors=setup.floors[:1], content=setup.content)
    assert Crawl(playtest).place == "The Mouth of the Cave"


def test_the_guardroom_s_lever_drops_the_watch_to_the_next_floor():
    game = begin("spare_key")
    world = game.world
    watch = [m for m in world.state.monsters if world.terrain.at(m.at).id == "trapdoor"]
    wire = next(part.wire for part in world.floor.wiring if part.id == "shudder")
    fire_wire(world, wire)
    game.do(Wait())
    assert len(watch) == 3 and not [m for m in watch if m in world.state.monsters]


def test_the_booklet_tells_what_a_game_master_needs():
    text = booklet_of(adventure("ordinary_cave"), "1", "md").decode()
    for wanted in (
        "**Wet Blanket:** For a dozen turns",
        "**While guttering:** Nothing but a wick, until it catches again. (6 turns, toughness -100",
        "Firedamp, over 24 squares.",
        "brings a Flint Tick to each of [27,6] and [27,8]",
    ):
        assert wanted in text
    assert text.count("The whole cave heaves.") == text.count("Fresh water runs in.") == 1
