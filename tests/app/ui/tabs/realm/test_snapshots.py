"""The pictures are of a stored world, so no change to the generator or the tables alters them."""

import pytest

from app.game.grid.commands import Wait
from app.game.realm.commands import Leave, SetStance
from app.storage.saves.run import load_run
from app.storage.saves.slot import record
from app.ui.links import Play
from app.ui.shell.studio import Studio
from tests.app.game.realm.stage import send_band
from tests.app.storage.test_realm import FORMAT_1
from tests.app.ui.pilot import LARGE, SIZES, SMALL, only, press, settle, still

BOTH = pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])


def stay(game):
    pass


def go_out(game, at=None):
    game.hero.hp = 9
    game.do(Leave())
    game.hero.at = at or game.hero.at
    game.state.dungeons[2].respawns_at = game.state.tick + 180
    game.world.look()


def go_to_town(game):
    go_out(game, game.land.town)


@pytest.fixture
def shot(snap_compare, home):
    def compare(stage, *keys, size=SMALL, settings=()):
        still(home, *settings)
        run = load_run(FORMAT_1)
        run.rules = run.book.version  # or its replay would be refused
        stage(run.game)
        record(run, home.saves / "realm-staged.json")

        async def act(pilot):
            await settle(pilot)
            await press(pilot, *keys)

        app = Studio(Play(game="realm", resume=True), tabs=only("realm"))
        return snap_compare(app, terminal_size=size, run_before=act)

    return compare


@BOTH
def test_overworld(shot, size):
    assert shot(go_out, size=size)


@BOTH
def test_dungeon(shot, size):
    assert shot(stay, size=size)


def test_occupied_portal_on_the_light_theme(shot):
    assert shot(stay, "W", size=LARGE, settings=['theme = "light"'])


def test_minimap_in_ascii(shot):
    assert shot(go_out, "m", settings=["ascii = true"])


@pytest.mark.parametrize("keys", [("T", "enter"), ("T", "enter", "c"), ("N",)], ids="-".join)
def test_dialog(shot, keys):
    assert shot(go_to_town, *keys)


def under_siege(game):
    go_to_town(game)
    game.state.age.buildings = ["watchtower", "stables", "runeforge"]
    game.state.dungeons[0].modifiers = ["venomous", "gilded"]
    game.state.orders.bounty, game.state.age.town_health = game.land.entrances[1].at, 60
    game.hero.at, band = game.land.entrances[0].at, send_band(game, threat=40)
    while not band.siege_ticks:
        game.bands.advance()
    game.do(SetStance("bold"))


def fall(game):
    go_out(game)
    game.state.age.town_health = 0
    game.do(Wait())


def test_siege(shot):
    assert shot(under_siege, size=LARGE)


@pytest.mark.parametrize("keys", [(), ('"',), ("%",)], ids=["card", "chronicle", "orders"])
def test_the_end_of_an_age(shot, keys):
    assert shot(fall, *keys)


def test_replay(shot):
    assert shot(stay, ".", ".", ".", "R", ".", ".", ",")
