"""The painter in a real pseudo-terminal, with about 50 vaults and with about 500."""

import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from app.storage.home import Home
from app.storage.tables import read_through
from generation.vault.library import shipped_files
from tests.generation.helpers import CLEAN_VAULT
from tests.terminal import UNDERCROFT, Terminal

STARTS = 7
FRAME_GAP = 0.02
"""Longer than any pause inside one frame, and shorter than the preview's wait."""


@contextmanager
def home_with(count):
    with tempfile.TemporaryDirectory() as folder:
        home, shipped = Home.at(Path(folder)), shipped_files()
        read_through(home.cache / "content.json")
        home.vaults.mkdir()
        (home.vaults / "cafe.toml").write_text(CLEAN_VAULT, encoding="utf-8")
        rooms = [path for path in shipped if path.stem != "throne"]
        for n in range(count - len(shipped) - 1):
            (home.vaults / f"copy{n}.toml").write_bytes(rooms[n % len(rooms)].read_bytes())
        yield home


def opened(home, *arguments):
    command = [*UNDERCROFT, "vault", "edit", *arguments]
    return Terminal(command, UNDERCROFT_HOME=str(home.saves.parent), PYTHONDONTWRITEBYTECODE="")


def start(home):
    with opened(home) as terminal:
        return terminal.until_printed("Café") - terminal.started


def stroke(terminal, keys):
    sent = terminal.type(keys)
    return terminal.settle(quiet=FRAME_GAP) - sent


def strokes(terminal, pause):
    """Each paints or takes back a door that is in error, so canvas and problem list both change."""
    times = []
    for key in " u" * 40:
        times.append(stroke(terminal, key))
        terminal.pause(pause)
    return times


def drag(terminal):
    """A held button, moved a tile at a time over the board's top two rows."""
    left, top = 26, 7
    path = [*((x, 0) for x in range(15)), *((14 - x, 1) for x in range(15))]
    moves = [f"\x1b[<{32 * bool(n)};{left + 2 * x};{top + y}M" for n, (x, y) in enumerate(path)]
    times = [stroke(terminal, move) for move in moves]
    terminal.type(f"\x1b[<0;{left};{top + 1}m")
    return times


def outside_edit(terminal, path):
    began = time.perf_counter()
    path.write_text(CLEAN_VAULT.replace("One lever.", "Elsewhere."), encoding="utf-8")
    return terminal.until_printed("Elsewhere.") - began


def figures(times):
    return f"median {1000 * median(times):.1f} ms, 95% {1000 * quantiles(times, n=20)[-1]:.1f} ms"


if __name__ == "__main__":
    for count in (50, 500):
        with home_with(count) as home:
            print(f"{count} vaults: start {median(start(home) for _ in range(STARTS)):.3f} s")
            with opened(home, "cafe") as terminal:
                terminal.until("next seed")
                print(f"  outside edit {outside_edit(terminal, home.vaults / 'cafe.toml'):.2f} s")
                terminal.type("+")
                terminal.pause(0.5)
                print("  quick strokes:", figures(strokes(terminal, 0.01)))
                print("  strokes while the preview follows:", figures(strokes(terminal, 0.1)))
                terminal.type("#")
                terminal.pause(0.5)
                print("  mouse drag:", figures(drag(terminal)))
