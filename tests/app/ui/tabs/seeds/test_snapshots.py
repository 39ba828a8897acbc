import pytest

from app.jobs.processes import ProcessPool
from app.storage.pins import Pin, Pins
from app.ui.links import Inspect
from app.ui.shell.studio import Studio
from app.ui.tabs.seeds.sweep.page import SweepPage
from tests.app.ui.pilot import LARGE, SMALL, only, press, settle, still, until

OVERLAYS = ["partition", "room-graph", "distance", "route", "danger", "hidden", "locks"]
CORRIDORS = ["end", *["pageup"] * 7, ","]
REROLLED = ["ctrl+r", "e"]


@pytest.fixture
def snap(snap_compare, home, fixed):
    def compare(size, keys, after=None):
        async def prepare(pilot):
            await press(pilot, *keys)
            if after:
                await after(pilot)
            metrics = pilot.app.tab.inspector.panel.metrics
            await until(pilot, lambda: metrics.usual or not metrics.display)
            await settle(pilot)

        still(home)
        studio = Studio(Inspect(seed="moth", depth=5), tabs=only("seeds"))
        return snap_compare(studio, terminal_size=size, run_before=prepare)

    return compare


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
@pytest.mark.parametrize(
    "keys", [CORRIDORS, ["v"], [*REROLLED, "=", "b"]], ids=["timeline", "overview", "compare"]
)
def test_view(snap, size, keys):
    assert snap(size, keys)


def test_compare_without_colour(snap, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert snap(SMALL, [*REROLLED, "=", "b"])


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_overlay(snap, overlay):
    assert snap(SMALL, "o" * (OVERLAYS.index(overlay) + 1))


@pytest.mark.parametrize(
    "keys",
    ["xh", "c", "tjl", ["ctrl+r"], "X", "b", "f", "g", [*REROLLED, "="], ["t", "l", "ctrl+s"]],
    ids=[
        "why",
        "checks",
        "parameters",
        "reroll",
        "export",
        "pins",
        "pin",
        "game",
        "compare",
        "save",
    ],
)
def test_panel(snap, home, keys):
    Pins(home.saves).add(Pin("crawl", "moth~5.loot.1", 5, "A chest behind a secret wall"))
    assert snap(SMALL, keys)


@pytest.mark.parametrize(
    ("size", "keys"), [(LARGE, ""), (SMALL, "l"), (SMALL, "o")], ids=["metrics", "vaults", "heat"]
)
def test_sweep(snap, monkeypatch, size, keys):
    # A worker process would not see the fixed floors.
    monkeypatch.setattr(ProcessPool, "_call", lambda _, task: task())

    async def swept(pilot):
        pilot.app.tab.pages[SweepPage].query_one("#range").value = "1..10"
        await press(pilot, "enter")
        await until(pilot, "Swept 10/10")
        await press(pilot, *keys)

    assert snap(size, "w", swept)
