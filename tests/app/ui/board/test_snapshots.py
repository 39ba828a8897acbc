import os
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.game.core.actor import Item, StatusEffect
from app.game.core.growth import gain_xp
from app.game.grid.commands import Wait
from app.game.grid.state import Windup
from app.storage.folders import Folders
from app.storage.home import Home
from app.storage.saves.slot import Slot, record
from app.ui.board.playtest import Playtest
from app.ui.links import Watch
from app.ui.shell.studio import Studio
from app.ui.tabs.play import adventure_menu, title
from generation.adventure.catalogue import Listing
from tests.app.game.scenes import floor_from
from tests.app.ui.board.rooms import FORGE, MOODS, SHOWCASES, ablaze, in_mood, run_in
from tests.app.ui.board.stage import (
    LEGEND,
    PROPS,
    RESUME,
    among_riches,
    disk_full,
    props,
    run_on,
    shelve,
    tier_floor,
)
from tests.app.ui.pilot import LARGE, SIZES, SMALL, only, press, settle, still, until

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
    passable = world.terrain.passable - world.layout.secrets
    world.memory.remember(grid.union(list(grid.tile(at).waves(passable))[:46]).grown())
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


def title_content():
    return replace(props(), classes={id: props().classes[id] for id in ("squire", "titan")})


@pytest.fixture
def shot(snap_compare, home, monkeypatch):
    monkeypatch.setattr(title, "random_seed", lambda: "amber-raven")
    monkeypatch.setattr(title, "daily_seed", lambda: "2026-01-01")

    def compare(run, *keys, size=SMALL, settings=(), link=RESUME, tabs=("play",), then=None):
        still(home, *settings)
        if run:
            shelve(run)

        async def act(pilot):
            await settle(pilot)
            await press(pilot, *keys)
            if then:
                await then(pilot)

        app = Studio(link, Folders(content=(PROPS,)), tabs=only(*tabs))
        return snap_compare(app, terminal_size=size, run_before=act)

    return compare


@pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
@pytest.mark.parametrize("tier", PLACES)
def test_tier(shot, tier, size):
    assert shot(in_tier(tier), size=size)


def settings_for(look, monkeypatch):
    if look == "no_colour":
        monkeypatch.setenv("NO_COLOR", "1")
    return {"light": ['theme = "light"'], "ascii": ["ascii = true"]}.get(look, ())


@pytest.mark.parametrize("look", ["dark", "light", "ascii", "no_colour", "tiny"])
def test_danger(shot, monkeypatch, look):
    settings = settings_for(look, monkeypatch)
    assert shot(in_danger(), size=(40, 12) if look == "tiny" else SMALL, settings=settings)


@pytest.mark.parametrize("mood", MOODS)
def test_mood(shot, mood):
    assert shot(in_mood(mood))


@pytest.mark.parametrize("look", ["dark", "no_colour"])
@pytest.mark.parametrize("name", SHOWCASES)
def test_every(shot, monkeypatch, name, look):
    assert shot(SHOWCASES[name](), settings=settings_for(look, monkeypatch))


@pytest.mark.parametrize("look", ["dark", "light", "ascii", "no_colour"])
def test_ablaze(shot, monkeypatch, look):
    assert shot(ablaze(), settings=settings_for(look, monkeypatch))


@pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
def test_chain_preview(shot, size):
    assert shot(run_in(FORGE), "v", size=size)


KEYS = {
    "chest": "h", "fountain": "k", "shrine": "j", "trader": "l", "sell": "l s", "pack": "i",
    "item": "i c", "use": "q", "skills": "a", "sheet": "C", "messages": "M", "help": "?",
    "look": "x", "aim": "v", "leave": "N", "throw": "t", "read_all": "x e",
    "slots": "!", "settings": "f12", "keys": "f12 right j j j j j j enter f",
}  # fmt: skip


@pytest.mark.parametrize("dialog", KEYS)
def test_dialog(shot, dialog):
    run = run_on(ROOM)
    run.game.hero.gold = 120
    assert shot(run, *KEYS[dialog].split())


@pytest.mark.parametrize(("dialog", "start", "key"), [("lock", (5, 1), "k"), ("lava", (6, 3), "l")])
def test_question(shot, dialog, start, key):
    assert shot(run_on(ROOM, start=start), key)


def test_talents(shot):
    run = run_on(ROOM)
    gain_xp(run.game.world, run.game.hero, 60)
    assert shot(run, "*", "3")


def test_boss(shot):
    run = run_on(ROOM)
    boss = run.game.world.spawn("prop_tyrant", (6, 1))
    boss.aware, boss.hp, boss.statuses = True, 70, [StatusEffect("slowed", 3)]
    assert shot(run)


def test_bestiary(shot, monkeypatch):
    ours = {id: each for id, each in props().monsters.items() if id.startswith("prop_")}
    monkeypatch.setattr(Studio, "content", SimpleNamespace(**vars(props()) | {"monsters": ours}))
    assert shot(run_on(ROOM), "&")


@pytest.mark.parametrize("keys", ["h n", "j"], ids=["enchant", "prizes"])
def test_item_dialog(shot, keys):
    assert shot(among_riches(), *keys.split())


def test_ending(shot):
    assert shot(run_on(ROOM), "N", "g")


def test_morgue(shot):
    assert shot(run_on(ROOM), "N", "g", "M")


def test_inspect(shot):
    assert shot(run_on(ROOM), "I", tabs=("play", "seeds"))


@pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
def test_playtest(shot, size):
    async def begin(pilot):
        floor = floor_from(ROOM, **LEGEND)
        await pilot.app.push_screen(Playtest(floor, props(), "squire", title="The Fair"))
        await until(pilot, "nothing here is saved")

    assert shot(run_on(ROOM), size=size, then=begin)


@pytest.fixture
def short_home(home, monkeypatch):
    """These dialogs name a path, which must be the same on every machine."""
    monkeypatch.chdir(home.saves.parent)
    here = Home.at(Path())
    monkeypatch.setattr(Home, "at", lambda folder: here)


def test_fallback(shot, short_home, monkeypatch):
    monkeypatch.setattr(Studio, "content", title_content())
    path = shelve(run_on(ROOM))
    Slot.resume(path).close()
    path.write_bytes(b"")
    assert shot(None, then=lambda pilot: until(pilot, "Continue from the fallback"))


def test_damaged_saves(shot, short_home, monkeypatch):
    monkeypatch.setattr(Studio, "content", title_content())
    for when, name in enumerate(("crawl-empty.json", "crawl-void.json")):
        path = shelve(run_on(ROOM), name)
        path.write_bytes(b"")
        os.utime(path, (when, when))
    assert shot(None, "d", link=None)


def test_not_saved(shot, short_home):
    async def leave(pilot):
        pilot.app.tab.slot.flush()
        with disk_full():
            await press(pilot, ".", "N", "s")
            await until(pilot, "Leave it anyway")
        pilot.app.clear_notifications()

    assert shot(run_on(ROOM), then=leave)


def test_replay(shot, home):
    run = run_on("#####\n#@..#\n#####")
    path = shelve(run)
    for _ in range(4):
        run.do(Wait())
    record(run, path)
    assert shot(None, ".", link=Watch(game="crawl", path=path))


@pytest.mark.parametrize(
    ("keys", "size"),
    [("", SMALL), ("", LARGE), ("S", SMALL), ("R", SMALL), ("g", SMALL), ("v", SMALL)],
    ids=["80x24", "120x40", "seed", "runs", "ranks", "adventures"],
)
def test_title(shot, short_home, monkeypatch, keys, size):
    monkeypatch.setattr("time.strftime", lambda *_: "2026-01-01 12:00")
    monkeypatch.setattr(Studio, "content", title_content())
    listings = [Listing("cellar", "The Cellar", 3, Path("cellar"), "Somebody left the door open.")]
    monkeypatch.setattr(adventure_menu, "listed_adventures", lambda: listings)
    lost = run_on(ROOM)
    lost.game.state.outcome, lost.game.state.cause = "died", "Ghoul"
    shelve(lost, "crawl-lost.json")
    assert shot(run_on(ROOM), *keys, size=size, link=None)
