"""The app against a bare Textual one, side by side in a real pseudo-terminal."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from app.storage.home import Home
from app.storage.tables import read_through
from tests.terminal import FUNCTION_KEYS, UNDERCROFT, Terminal

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
PLAY = [*UNDERCROFT, "play", "--seed", "42", "--class", "fighter"]
ROUNDS = 21
KEY_REPEAT = 1 / 30
GAME_KEYS = "ou\t\t\tou\t\t\t.\x1b>>\t\thjkl"
"""Explore, use a key if asked, fight, close any dialog, go down, and shuffle about."""
HARDY = "[classes.fighter]\nhp = 90000\n"
UNTROUBLED = HARDY + "[crawl]\ncrowding = 0\nwanderers = 0\n"


@contextmanager
def running(command, content=None, warm=True):
    """Yields the terminal, and the seconds that it took to show the hero."""
    with tempfile.TemporaryDirectory() as home:
        if warm:
            read_through(Home.at(Path(home)).cache / "content.json")
        if content:
            (Path(home) / "content").mkdir()
            (Path(home) / "content" / "bench.toml").write_text(content)
            command = [*command, "--content", f"{home}/content"]
        # An installed copy has its bytecode, as Textual does.
        with Terminal(command, UNDERCROFT_HOME=home, PYTHONDONTWRITEBYTECODE="") as terminal:
            yield terminal, terminal.until_printed("@") - terminal.started


def start_times(*commands, warm=True):
    """The median for each command, taken in turns so that all meet the same machine."""

    def once(command):
        with running(command, warm=warm) as (_, seconds):
            return seconds

    rounds = [[once(command) for command in commands] for _ in range(ROUNDS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def key_time(terminal, keys):
    """The median from a key to the last byte of its frame."""
    terminal.settle(quiet=0.5)
    times = []
    for key in keys:
        sent = terminal.type(key)
        times.append(terminal.settle() - sent)
    return median(times)


def lag_after_holding(terminal, keys):
    """From the last repeat of a held key to the last byte."""
    for key in keys:
        terminal.pause(KEY_REPEAT)
        sent = terminal.type(key)
    return terminal.settle(quiet=0.15) - sent


def key_times():
    """Bare, then the app, then the app's lag after five seconds of pacing up and down."""
    with running(BARE) as (terminal, _):
        bare = key_time(terminal, "llhh" * 25)
    with running(PLAY, UNTROUBLED) as (terminal, _):
        return bare, key_time(terminal, "llhh" * 25), lag_after_holding(terminal, "llhh" * 38)


def open_every_tab(terminal):
    for number in (3, 4, 5, 6, 2):
        terminal.type(FUNCTION_KEYS[number])
        terminal.pause(1.5)


def memory():
    """Megabytes with all five tabs open, and then after each third of a long game."""
    with running(PLAY, HARDY) as (terminal, _):
        open_every_tab(terminal)
        figures = [terminal.megabytes]
        for _ in range(3):
            for key in islice(cycle(GAME_KEYS), 1000):
                terminal.type(key)
                terminal.pause(0.12 if key in "o>\x1b" else 0.01)
            figures.append(terminal.megabytes)
        return figures


def memory_over_a_whole_run():
    """Megabytes after each third of a bot's run to the Throne, replayed a step to a key."""
    with tempfile.TemporaryDirectory() as folder:
        simulate = ["simulate", "crawl", "--seed", "5", "--class", "fighter", "--record", folder]
        subprocess.run([*UNDERCROFT, *simulate], check=True, capture_output=True)
        [run] = Path(folder).iterdir()
        with running([*UNDERCROFT, "replay", str(run)]) as (terminal, _):
            terminal.type(" ")
            open_every_tab(terminal)
            figures = []
            for _ in range(3):
                for _ in range(1500):
                    terminal.type(".")
                    terminal.settle(quiet=0.008, first=0.05)
                figures.append(terminal.megabytes)
            terminal.until_printed("floor 12")
            return figures
