import pytest

from app.game.core.actor import Item
from app.game.core.run import Summary
from app.game.spire.bot import Bot
from app.game.spire.commands import Choose, Go
from app.game.spire.house import Bequest
from app.game.spire.rulebook import RULEBOOK
from app.storage.house import HouseFile
from app.storage.saves.run import Run
from app.storage.saves.slot import record
from app.ui.links import Play, Watch
from app.ui.shell.studio import Studio
from tests.app.game.spire.climbs import setup_of, staged
from tests.app.ui.pilot import LARGE, SIZES, SMALL, only, press, settle, still

SEED_7 = ["S", "ctrl+u", "7", "enter"]


@pytest.fixture
def shown(snap_compare, home, fixed_floors):
    def compare(link=None, keys=(), size=SMALL, settings=()):
        still(home, *settings)

        async def act(pilot):
            await settle(pilot)
            await press(pilot, *keys)
            await settle(pilot)

        return snap_compare(Studio(link, tabs=only("spire")), terminal_size=size, run_before=act)

    return compare


def resumed(home, setup, *commands, until=None):
    run = Run(RULEBOOK, setup)
    for command in commands:
        run.do(command)
    while until and not until(run.game):
        run.do(Bot().choose(run.game))
    record(run, home.saves / "spire-test.json")
    return Play(game="spire", resume=True)


def midway(home):
    setup = setup_of("4", depth=12)
    return resumed(
        home, setup, until=lambda c: len(c.world.here.cleared) == 4 and not c.world.challenge
    )


@pytest.mark.parametrize("size", SIZES)
def test_a_floor(shown, home, size):
    assert shown(midway(home), size=size)


def test_a_floor_on_paper_and_in_ascii(shown, home):
    assert shown(midway(home), settings=['theme = "light"', "ascii = true"])


@pytest.mark.parametrize("size", SIZES)
def test_a_fight(shown, home, size):
    setup = staged("arcanist", monsters=["quartz_golem", "quartz_urchin"], colour="orange")
    assert shown(resumed(home, setup, Go(1), Choose("cast:sp_ember")), size=size)


@pytest.mark.parametrize(
    "room",
    [
        {"type": "puzzle", "puzzle": "crowns"},
        {"type": "puzzle", "puzzle": "wards"},
        {"type": "gauntlet", "hazards": ("blades", "torrent", "darts")},
        {"type": "encounter", "feature": "feast"},
    ],
    ids=lambda room: room.get("puzzle", room["type"]),
)
def test_a_room(shown, home, room):
    assert shown(resumed(home, staged(colour="violet", loot=["quartz_axe"], **room), Go(1)))


def test_the_prompt_for_a_riddle(shown, home):
    setup = staged(type="puzzle", puzzle="riddle", feature="ink")
    assert shown(resumed(home, setup, Go(1)), ["e", *"zzz", "enter"])


def test_a_guardian_shows_where_a_blow_landed(shown, home):
    setup = staged(depth=15, monsters=["sunstone_heliarch"], type="guardian", rank="guardian")
    assert shown(resumed(home, setup, Go(1)), "3")


def test_a_choice_of_relics(shown, home):
    setup = staged(monsters=["quartz_splinter"], rank="warden", relics=True)
    assert shown(resumed(home, setup, Go(1), until=lambda c: not c.world.fight))


def test_the_pack(shown, home):
    assert shown(resumed(home, setup_of()), keys="i")


@pytest.mark.parametrize(
    "keys",
    ["", "1", "2", "2a", "3", "b", "L"],
    ids=["hall", "calling", "store", "stored_item", "upgrades", "heir", "lore"],
)
def test_the_house(shown, home, keys):
    heir = {"seed": "1", "calling": "vanguard", "level": 4, "turns": 200}
    died = Summary(hero="Aldith", outcome="died", depth=7, cause="Red Butcher", **heir)
    home_again = Summary(hero="Bram", outcome="exited", depth=5, cause="went home", **heir)
    with HouseFile(home.saves).changing() as house:
        for name, left in (
            ("a", Bequest(heir=died, knowledge=3, pages=("commission", "work_song"))),
            ("b", Bequest(heir=home_again, gold=420, items=(Item("quartz_axe"),))),
        ):
            house.send_out(name, ())
            house.bank(name, left)
    assert shown(keys=[*SEED_7, *keys])


def test_the_house_with_room_to_spare(shown):
    assert shown(keys=SEED_7, size=LARGE)


@pytest.mark.parametrize("keys", ["N", "Ng", "C"], ids=["leaving", "ending", "climber"])
def test_a_dialog(shown, home, keys):
    assert shown(resumed(home, setup_of()), keys=keys)


def test_a_replay(shown, home):
    midway(home)
    assert shown(Watch(game="spire", path=home.saves / "spire-test.json"), keys="....")


def test_explore_mode_on_a_dense_floor(shown):
    assert shown(keys=[*SEED_7, "5", *"<" * 9, "o", "o", "o"], size=LARGE)
