from dataclasses import replace

import pytest

from app.game.core.actor import Item, StatusEffect
from app.game.grid.commands import Wait
from app.game.grid.state import Windup
from app.storage.folders import Folders
from app.storage.slot import record
from app.ui.links import Watch
from app.ui.studio import Studio
from app.ui.tabs.play import title
from tests.app.ui.pilot import LARGE, SIZES, SMALL, only, press, settle, still
from tests.app.ui.play.stage import PROPS, RESUME, props, run_on, shelve, tier_floor

# For each tier: the hero, a hunter and a sleeper.
PLACES = {
    1: ((21, 5), (25, 5), (20, 3)),
    2: ((15, 13), (16, 12), (12, 14)),
    3: ((10, 16), (12, 15), (8, 19)),
    4: ((10, 24), (6, 24), (8, 23)),
}
ROOM = """
    #####=#######
    #..{.....!..#
    #.$@T....g..#
    #..&...~~...#
    #......~~..>#
    #############
"""


def in_tier(tier):
    at, hunter, sleeper = PLACES[tier]
    run = run_on(tier_floor(tier), start=at)
    world = run.game.world
    grid = world.grid
    passable = world.terrain & ~world.layout.secrets
    world.remember(grid.around(sum(list(grid.waves(grid.bit(at), passable))[:46])))
    world.spawn("prop_ghoul", hunter).aware = True
    world.spawn("prop_ghoul", sleeper, "asleep")
    hero = run.game.hero
    hero.hp, hero.gold, hero.cooldowns = hero.max_hp * 3 // 4, 40 * tier, {"prop_shove": 4}
    hero.pack = [Item("prop_tonic")]
    return run


def in_danger():
    run = run_on(ROOM, start=(5, 2))
    drake = run.game.world.spawn("prop_drake", (8, 1))
    drake.aware = True
    drake.windup = Windup("prop_breath", (5, 2), ((7, 1), (6, 1), (6, 2), (5, 1), (5, 2)), 1)
    run.game.hero.statuses = [StatusEffect("poisoned", 3)]
    run.game.world.state.keys.append("brass")
    return run


@pytest.fixture
def shot(snap_compare, home):
    def compare(run, *keys, size=SMALL, settings=(), link=RESUME):
        still(home, *settings)
        if run:
            shelve(run)

        async def act(pilot):
            await settle(pilot)
            await press(pilot, *keys)

        app = Studio(link, Folders(content=(PROPS,)), tabs=only("play"))
        return snap_compare(app, terminal_size=size, run_before=act)

    return compare


@pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
@pytest.mark.parametrize("tier", PLACES)
def test_tier(shot, tier, size):
    assert shot(in_tier(tier), size=size)


@pytest.mark.parametrize("look", ["dark", "light", "ascii", "no_colour", "tiny"])
def test_danger(shot, monkeypatch, look):
    if look == "no_colour":
        monkeypatch.setenv("NO_COLOR", "1")
    settings = {"light": ['theme = "light"'], "ascii": ["ascii = true"]}.get(look, ())
    assert shot(in_danger(), size=(40, 12) if look == "tiny" else SMALL, settings=settings)


KEYS = {
    "chest": "h", "fountain": "k", "shrine": "j", "trader": "l", "sell": "l s", "pack": "i",
    "item": "i a", "use": "q", "skills": "a", "sheet": "C", "messages": "M", "help": "?",
    "look": "x", "aim": "c", "leave": "N",
}  # fmt: skip


@pytest.mark.parametrize("dialog", KEYS)
def test_dialog(shot, dialog):
    run = run_on(ROOM)
    run.game.hero.gold = 120
    assert shot(run, *KEYS[dialog].split())


@pytest.mark.parametrize(("dialog", "start", "key"), [("lock", (5, 1), "k"), ("lava", (6, 3), "l")])
def test_question(shot, dialog, start, key):
    assert shot(run_on(ROOM, start=start), key)


def test_ending(shot):
    assert shot(run_on(ROOM), "N", "g")


def test_replay(shot, home):
    run = run_on("#####\n#@..#\n#####")
    path = shelve(run)
    for _ in range(4):
        run.do(Wait())
    record(run, path)
    assert shot(None, ".", link=Watch(game="crawl", path=path))


@pytest.mark.parametrize(
    ("keys", "size"),
    [("", SMALL), ("", LARGE), ("s", SMALL), ("r", SMALL)],
    ids=["80x24", "120x40", "seed", "runs"],
)
def test_title(shot, monkeypatch, keys, size):
    monkeypatch.setattr(title, "random_seed", lambda: "amber-raven")
    monkeypatch.setattr("time.strftime", lambda *_: "2026-01-01 12:00")
    classes = {id: props().classes[id] for id in ("squire", "titan")}
    monkeypatch.setattr(Studio, "content", replace(props(), classes=classes))
    lost = run_on(ROOM)
    lost.game.state.outcome, lost.game.state.cause = "died", "Ghoul"
    shelve(lost, "crawl-lost.json")
    assert shot(run_on(ROOM), *keys, size=size, link=None)
