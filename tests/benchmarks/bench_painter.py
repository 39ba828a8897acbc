"""The painter in a real pseudo-terminal, with about 50 vaults and with about 500."""

import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

from app.storage.home import Home
from generation.authored.library import shipped_files
from tests.benchmarks.bench_app import fill_cache
from tests.generation.helpers import CLEAN_VAULT
from tests.terminal import UNDERCROFT, Terminal

STARTS = 7
STROKES = 100
FRAME_GAP = 0.02
"""Longer than any pause inside one frame, and shorter than the preview's wait."""


@contextmanager
def home_with(count):
    with tempfile.TemporaryDirectory() as folder:
        home, shipped = Home.at(Path(folder)), shipped_files()
        fill_cache(home)
        home.vaults.mkdir()
        (home.vaults / "cafe.toml").write_text(CLEAN_VAULT, encoding="utf-8")
        rooms = [path for path in shipped if path.stem != "throne"]
        for n in range(count - len(shipped) - 1):
            (home.vaults / f"copy{n}.toml").write_bytes(rooms[n % len(rooms)].read_bytes())
        yield home


def opened(home, *arguments, kind="vault"):
    command = [*UNDERCROFT, kind, "edit", *arguments]
    return Terminal(command, UNDERCROFT_HOME=str(home.saves.parent), PYTHONDONTWRITEBYTECODE="")


def start(home):
    with opened(home) as terminal:
        return terminal.until_printed("Café") - terminal.started


def stroke(terminal, keys):
    sent = terminal.type(keys)
    return terminal.settle(quiet=FRAME_GAP) - sent


def strokes(terminal, pauses, signs=("1 error", "Valid")):
    """A door that is in error, then floor again, so the canvas and the problems both change."""
    times = []
    for (key, verdict), pause in zip(cycle(zip(" u", signs, strict=True)), pauses):
        terminal.screen  # noqa: B018  Reading it forgets what was printed before.
        sent = terminal.type(key)
        times.append(terminal.until_printed(verdict) - sent)
        terminal.pause(pause)
    return times


def drag(terminal):
    """A held button, moved a tile at a time over the canvas's top two rows."""
    left, top = 26, 7
    path = [*((x, 0) for x in range(15)), *((14 - x, 1) for x in range(15))]
    moves = [f"\x1b[<{32 * bool(n)};{left + 2 * x};{top + y}M" for n, (x, y) in enumerate(path)]
    times = [stroke(terminal, move) for move in moves]
    terminal.type(f"\x1b[<0;{left};{top + 1}m")
    return times


def outside_edit(terminal, path, notes):
    began = time.perf_counter()
    path.write_text(CLEAN_VAULT.replace("One lever.", notes), encoding="utf-8")
    return terminal.until_printed(notes) - began


def figures(times):
    return f"median {1000 * median(times):.1f} ms, 95% {1000 * quantiles(times, n=20)[-1]:.1f} ms"


def paint(home):
    with opened(home, "cafe") as terminal:
        terminal.until("next seed")
        edits = (outside_edit(terminal, home.vaults / "cafe.toml", f"Edit{n}.") for n in range(8))
        print(f"  outside edit, slowest: {max(edits):.2f} s")
        terminal.type("^ l+")
        terminal.pause(1)
        print("  quick strokes:", figures(strokes(terminal, [0.03] * STROKES)))
        lulls = [0.1 + 0.002 * n for n in range(100)]
        print("  strokes with the preview catching up:", figures(strokes(terminal, lulls)))
        terminal.type("#")
        terminal.pause(1)
        print("  mouse drag:", figures(drag(terminal)))


@contextmanager
def large_map(home):
    """A full map in the editor, with a chest for a brush."""
    path = home.saves.parent / "large.toml"
    make = ["generate", "dungeon", "--seed", "1", "--size", "128x128", "--out", str(path)]
    subprocess.run([*UNDERCROFT, *make], check=True, capture_output=True)
    with opened(home, str(path), kind="map") as terminal:
        terminal.until("Drag a thing")
        terminal.type("l. $")
        terminal.pause(2)
        yield terminal


def map_strokes(terminal, pauses):
    """A chest and then floor again, each timed until the tile is on the screen."""
    return strokes(terminal, pauses, signs=("chest", "floor"))


def paint_large(home):
    with large_map(home) as terminal:
        print("  strokes on a 128x128 map:", figures(map_strokes(terminal, [0.03] * STROKES)))
        lulls = [0.1 + 0.01 * n for n in range(40)]
        print("  the same with the checks catching up:", figures(map_strokes(terminal, lulls)))


def starts_and_strokes():
    """Medians: the start with 50 vaults and 500, a stroke with each, and one on a large map."""
    with home_with(50) as few, home_with(500) as many:
        rounds = [(start(few), start(many)) for _ in range(STARTS)]
        on_vaults = quick(few), quick(many)
        with large_map(few) as terminal:
            on_map = median(map_strokes(terminal, [0.03] * STROKES))
    return [median(times) for times in zip(*rounds, strict=True)], on_vaults, on_map


def quick(home):
    with opened(home, "cafe") as terminal:
        terminal.until("next seed")
        terminal.type("^ l+")
        terminal.pause(1)
        return median(strokes(terminal, [0.03] * STROKES))


if __name__ == "__main__":
    with home_with(50) as few, home_with(500) as many:
        rounds = [(start(few), start(many)) for _ in range(STARTS)]
        for count, home, times in zip(
            (50, 500), (few, many), zip(*rounds, strict=True), strict=True
        ):
            print(f"{count} vaults: start {median(times):.3f} s")
            paint(home)
            paint_large(home)
