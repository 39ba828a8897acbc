import shutil
import time
from pathlib import Path

import pytest

from app.jobs.impact import Impact, PinChange
from app.jobs.playtest import BotRun, ClassResults
from app.jobs.playtest_floor import PlacedVault
from app.storage.pins import Pin, Pins
from app.storage.vault_trash import Trash, Trashed
from app.ui.links import EditVault
from app.ui.shell.studio import Studio
from generation.model.floor import Floor
from generation.model.geometry import Box
from generation.model.things import Door, Lever, Monster
from tests.app.ui.editor.test_reactions import FUSE
from tests.app.ui.pilot import LARGE, SIZES, SMALL, only, press, settle, still, until
from tests.app.ui.tabs.vaults.painting import write
from tests.app.ui.tabs.vaults.test_library import GRIDS
from tests.generation.helpers import CLEAN_VAULT

BOTH = pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
CAFE = EditVault(id="cafe")
PREVIEWED = ("until", "next seed")
WITH_TOML = ("ctrl+u", ("until", "cafe.toml"))
"""For pictures that should not change whenever the generator does."""

ROWS = (
    "######################",
    "#.......#######.....##",
    "#....................#",
    "#.......#######..~~..#",
    "####.##########..~~.>#",
    "#.......#######......#",
    "#########.############",
    "#<..................##",
    "######################",
)
THINGS = (Monster((3, 2), "skeleton", 4, False), Door((14, 2), "closed"), Lever((5, 2), "w"))
PLACED = PlacedVault(
    Floor(seed="1", depth=4, tier=2, theme="mines", rows=ROWS, entry=(1, 7), things=THINGS),
    Box(0, 0, 9, 7),
    (),
)


@pytest.fixture
def shot(snap_compare, home):
    def compare(*steps, link=CAFE, size=SMALL, settings=()):
        """A step is a key, `("until", text)`, or a function."""
        still(home, *settings)
        write(home)

        async def act(pilot):
            await settle(pilot)
            for step in steps:
                if isinstance(step, str):
                    await press(pilot, step)
                elif isinstance(step, tuple):
                    await until(pilot, step[1])
                else:
                    step()

        return snap_compare(Studio(link, tabs=only("vaults")), terminal_size=size, run_before=act)

    return compare


@BOTH
def test_library(shot, home, size):
    write(home, CLEAN_VAULT.replace("#...$#", "#...$.").replace("Café of", "A leak in"), "a_leak")
    assert shot(link=EditVault(), size=size)


@BOTH
def test_painter(shot, size, monkeypatch):
    monkeypatch.setattr("app.ui.tabs.vaults.side_panel.place_vault", lambda *_: PLACED)
    assert shot(PREVIEWED, size=size)


def test_problems_and_mirror_painting_in_the_light_theme(shot):
    steps = (*WITH_TOML, *"ykkh+", "space", ("until", "#..+.+..#"))
    assert shot(*steps, settings=['theme = "light"'], size=LARGE)


def test_a_selection_without_colour_in_ascii(shot, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert shot(*WITH_TOML, "v", "space", *"llk", settings=["ascii = true"])


@pytest.mark.parametrize(
    "keys",
    [["d"], ["m"], [":"], ["a"], ["z"], ["k", "h", "e"]],
    ids=["details", "picker", "terrain", "actions", "resize", "change"],
)
def test_dialog(shot, keys):
    assert shot(*WITH_TOML, *keys)


def test_leaving(shot):
    assert shot(*WITH_TOML, "^", "space", ("until", "#...^...#"), "N", "enter")


def test_rename(shot):
    assert shot("d", link=EditVault())


def test_saving_before_the_inspector(shot):
    assert shot(*WITH_TOML, "^", "space", ("until", "#...^...#"), "I")


def test_saving_over_a_broken_file(shot, home):
    def outside():
        write(home, "map = [")

    steps = ("^", "space", ("until", "#...^...#"), outside, ("until", "map = ["), "ctrl+s")
    assert shot(*WITH_TOML, *steps)


def test_conflict(shot, home):
    def outside():
        write(home, CLEAN_VAULT.replace("One lever.", "Two."))

    steps = ("^", "space", ("until", "#...^...#"), outside, ("until", "another editor"))
    assert shot(*WITH_TOML, *steps)


def test_import(shot, tmp_path):
    (tmp_path / "maps.txt").write_text(GRIDS)
    assert shot(("until", "Import all"), "down", "down", link=EditVault(path=tmp_path / "maps.txt"))


def test_the_file_chooser(shot, tmp_path, monkeypatch):
    (folder := tmp_path / "maps" / "more").mkdir(parents=True)
    for name in ("crypts.des", "rooms.xp", "vault.txt"):
        (folder.parent / name).touch()
    monkeypatch.chdir(folder.parent)
    assert shot("i", link=EditVault())


def test_restore(shot, monkeypatch):
    deleted = [
        Trashed(Path(name), Path("vaults", name), when)
        for name, when in (("cafe.toml", 1_767_323_040), ("old_well.toml", 1_767_000_000))
    ]
    monkeypatch.setattr(Trash, "contents", lambda _: deleted)
    monkeypatch.setattr(time, "localtime", time.gmtime)
    assert shot("u", link=EditVault())


def test_recovery_after_a_crash(shot, home):
    (drafts := home.saves / "drafts").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("draft-format-1.json"), drafts)
    assert shot(("until", "were kept"), link=EditVault())


def test_the_bots_results(shot, monkeypatch):
    def results(calling, died, stuck, lost):
        outcomes = ["died"] * died + ["stuck"] * stuck + ["won"] * (50 - died - stuck)
        return ClassResults([BotRun(calling, 4, outcome, lost, "an ogre") for outcome in outcomes])

    fates = {"fighter": (0, 0, 0.2), "rogue": (0, 2, 0.5), "wizard": (31, 0, 1.1)}
    by_class = {calling: results(calling, *fate) for calling, fate in fates.items()}
    monkeypatch.setattr("app.jobs.playtest.run_bot", lambda sources, pool: iter([by_class]))
    assert shot("B", ("until", "done"))


def test_impact(shot, home, monkeypatch):
    Pins(home.saves).add(pin := Pin("crawl", "moth", 4, "a fine start"))
    found = Impact((PinChange(pin, (4, 6), "gains it"),), 1000, 310, 420)
    monkeypatch.setattr("app.jobs.impact.impact", lambda *_: iter([found]))
    assert shot("A", ("until", "done"))


def test_a_chain_of_reactions(shot, home):
    link = EditVault(path=write(home, FUSE, "fuse"))
    assert shot("ctrl+u", ("until", "fuse.toml"), "ctrl+e", "a", *"lll", link=link)


def test_the_command_palette(shot):
    assert shot(*WITH_TOML, "ctrl+p", ("until", "Key: N"))
