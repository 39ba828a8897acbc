"""All of a fixed map, whose rooms have their own words."""

import pytest

from app.ui.links import EditMap
from app.ui.shell.studio import Studio
from app.ui.tabs.maps.analysis import MapAnalysis
from app.ui.tabs.maps.rolling import Roll
from generation.authored.reader import parse_vault
from tests.app.ui.pilot import LARGE, SIZES, SMALL, press, settle, still, until
from tests.app.ui.tabs.maps.mapping import CRYPT, rolled, settled, write
from tests.app.ui.tabs.maps.test_import import tiled_map

BOTH = pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
ROOMS = {"Porch": (3, 2), "Chapel": (14, 4), "Strongroom": (2, 9), "Well Stair": (18, 9)}
KEYED = 'hook = "The bell rang last night."\n' + CRYPT
KEYED += "".join(
    f'\n[[rooms]]\nat = {list(at)}\nname = "{name}"\ntext = "Dust lies thick in the {name}."\n'
    for name, at in ROOMS.items()
)


@pytest.fixture
def shot(snap_compare, home):
    def compare(*steps, size=SMALL, text=KEYED, link=None):
        """A step is a key, `("until", text)`, or a function of the pilot."""
        still(home)
        path = write(home, text) if text else None

        async def act(pilot):
            await settle(pilot)
            for step in steps:
                if pilot.app.tab.files.document:
                    await settled(pilot)
                if isinstance(step, str):
                    await press(pilot, step)
                else:
                    await (until(pilot, step[1]) if isinstance(step, tuple) else step(pilot))
            if pilot.app.tab.files.document:
                await settled(pilot)

        return snap_compare(Studio(link or EditMap(path=path)), terminal_size=size, run_before=act)

    return compare


def test_the_first_screen(shot):
    assert shot(text=None)


def test_the_list(shot):
    assert shot(link=EditMap(), size=LARGE)


@BOTH
def test_a_kept_room_and_a_warning(shot, size):
    assert shot("ctrl+k", "l", "+", "space", size=size)


def test_an_overlay(shot):
    assert shot("ctrl+o", "b", ("until", "Steps from"), size=LARGE)


def test_the_candidates(shot, monkeypatch):
    def candidate(roll, seed):
        text = KEYED.replace("ww", "mm" if seed == "1" else "$$")
        return MapAnalysis(
            parse_vault(f"keep = [[1, 1, 6, 4]]\n{text}", "").vault, roll.analysis.sources
        )

    monkeypatch.setattr(Roll, "candidate", candidate)
    assert shot("ctrl+k", "n", rolled)


@pytest.mark.parametrize("keys", ["d", "Ma"], ids=["details", "room"])
def test_a_form(shot, keys):
    assert shot(*keys)


def test_the_legend_question(shot, tmp_path):
    assert shot(("until", "does not say"), "w", text=None, link=EditMap(path=tiled_map(tmp_path)))


def test_the_form_for_a_new_item(shot):
    assert shot("!", *"new", "enter", *"rapier", "enter", *"Hatpin", "down", "down")
