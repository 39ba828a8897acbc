"""The app against a bare Textual one, side by side in a real pseudo-terminal."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median

from app.game.grid.state import Cloud
from app.storage.home import Home
from app.storage.saves.run import load_run
from app.storage.saves.slot import record
from app.storage.tables import cached_content, cached_vaults
from generation import open_generator
from generation.authored.library import shipped_files
from generation.content.loader import load_content
from generation.model.geometry import EAST, step
from tests.app.game.grid.terrain_scenes import room_run
from tests.terminal import FUNCTION_KEYS, UNDERCROFT, Terminal

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
KEY_REPEAT = 1 / 30
GAME_KEYS = "ou\t\t\tou\t\t\t.\x1b>>\t\thjklC\x1b"
"""Explore, use a key if asked, fight, close any dialog, go down, shuffle, and read the sheet."""
HARDY = "[classes.fighter]\nhp = 90000\n"
BLAZING_ROOM = (
    "#################",
    "#FFFFFF,,,,,,,,,#",
    "#FFFFFF,,,,,,,,,#",
    "#FFFFFFFFFFFFF,,#",
    "#FFFFFFFFFFFFFFF#",
    "#...............#",
    "#......@........#",
    "#...............#",
    "#...MMMM........#",
    "#...MMMM...www..#",
    "#...MMMM..wwww..#",
    "#################",
)
UNTROUBLED = HARDY + "[crawl]\ncrowding = 0\nwanderers = 0\n"


def play(seed="42"):
    return [*UNDERCROFT, "play", "--seed", seed, "--class", "fighter"]


def fill_cache(home):
    """As any earlier start would have."""
    cached_content(home.cache / "content.json")
    cached_vaults(home.cache / "shipped_vaults.json", shipped_files())


@contextmanager
def running(command, content=None, warm=True, saved=None):
    """Yields the terminal, and the seconds that it took to show the hero. `saved` is a run."""
    with tempfile.TemporaryDirectory() as home:
        if warm:
            fill_cache(Home.at(Path(home)))
        if saved:
            saved.checkpoint()
            record(saved, Home.at(Path(home)).saves / "crawl-bench.json")
        if content:
            (Path(home) / "content").mkdir()
            (Path(home) / "content" / "bench.toml").write_text(content)
            command = [*command, "--content", f"{home}/content"]
        # An installed copy has its bytecode, as Textual does.
        with Terminal(command, UNDERCROFT_HOME=home, PYTHONDONTWRITEBYTECODE="") as terminal:
            yield terminal, terminal.until_printed("@") - terminal.started


def start_times(*commands, warm=True, rounds=21):
    """The median for each command, taken in turns so that all meet the same machine."""

    def once(command):
        with running(command, warm=warm) as (_, seconds):
            return seconds

    taken = [[once(command) for command in commands] for _ in range(rounds)]
    return [median(times) for times in zip(*taken, strict=True)]


def key_time(terminal, keys):
    """The median from a key to the last byte of its frame."""
    terminal.pause(1)
    terminal.settle(first=0)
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


def seed_with_room_to_pace():
    """The first whose hero starts with two bare tiles to the east, so that every key is a step."""
    crawl = open_generator()
    for seed in map(str, count(1)):
        floor = crawl.generate(seed, 1)
        east = [step(floor.entry, EAST, far) for far in (1, 2)]
        bare = not any(thing.at in east for thing in floor.things)
        if bare and all(floor.glyph_at(at) == "." for at in east):
            return seed
    return None


def key_times():
    """Bare, then the app, then the app's lag after five seconds of pacing up and down."""
    with running(BARE) as (terminal, _):
        bare = key_time(terminal, "llhh" * 25)
    with running(play(seed_with_room_to_pace()), UNTROUBLED) as (terminal, _):
        return bare, key_time(terminal, "llhh" * 25), lag_after_holding(terminal, "llhh" * 38)


def room_ablaze(side):
    """A mapped floor of rooms. In the hero's, oil burns, fire runs through grass and gas drifts."""
    cell = ["#########", *["#........"] * 3, "#...8....", *["#........"] * 4]
    rows = [[cell[y % 9][x % 9] for x in range(side)] for y in range(side)]
    left = top = side // 2 - 9
    for y, row in enumerate(BLAZING_ROOM, top):
        rows[y][left : left + len(row)] = row
    picture = "\n".join(["#" * side, *(f"#{''.join(r[1:-1])}#" for r in rows[1:-1]), "#" * side])
    content = load_content()
    # The gas is harmless and slow to thin, and the oil slow to burn, so both outlast the keys.
    gas = replace(content.clouds["miasma"], effects=(), thinning=1)
    run = room_run(picture, content=replace(content, clouds=content.clouds | {gas.id: gas}))
    world, drawn = run.game.world, picture.splitlines()
    world.memory.remember(world.grid.everything)
    clouds = {at: Cloud(at, "fire", 200, False) for at in world.grid.matching(drawn, "F")}
    clouds |= {at: Cloud(at, gas.id, 200, False, 400) for at in world.grid.matching(drawn, "M")}
    world.set_clouds(clouds)
    return run


def key_times_ablaze():
    """Bare, then the app on a floor of the usual size, and on one of 128×128."""
    keys = "llhh" * 12
    with running(BARE) as (terminal, _):
        times = [key_time(terminal, keys)]
    for side in (30, 128):
        with running([*UNDERCROFT, "play", "--continue"], saved=room_ablaze(side)) as (terminal, _):
            times.append(key_time(terminal, keys))
            assert "▲" in terminal.text and "∘" in terminal.text, terminal.text
    return times


def open_every_tab(terminal):
    for number in (3, 4, 5, 6, 7, 2):
        terminal.type(FUNCTION_KEYS[number])
        terminal.settle(first=30)
        terminal.pause(1.5)


def press_and_wait(terminal, key):
    """Until the app sleeps, since keys that wait in its queue would count as growth."""
    terminal.type(key)
    terminal.pause(0.004)
    while terminal.is_busy:
        terminal.pause(0.002)


def memory():
    """Megabytes with all six tabs open, and then after each third of a long game."""
    with running(play(), HARDY) as (terminal, _):
        open_every_tab(terminal)
        figures = [terminal.megabytes]
        for _ in range(3):
            for key in islice(cycle(GAME_KEYS), 1000):
                press_and_wait(terminal, key)
                terminal.pause(0.1 * (key in "o>\x1b"))
            figures.append(terminal.megabytes)
        return figures


def memory_over_a_whole_run():
    """Megabytes after each third of a hardy bot's run to the Throne, replayed a step to a key."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "hardy.toml").write_text(HARDY)
        simulate = ["simulate", "crawl", "--seed", "9", "--class", "fighter", "--content", folder]
        simulate += ["--record", f"{folder}/runs"]
        subprocess.run([*UNDERCROFT, *simulate], check=True, capture_output=True)
        [run] = Path(folder, "runs").iterdir()
        steps = len(load_run(run).commands)
        with running([*UNDERCROFT, "replay", str(run)]) as (terminal, _):
            terminal.type(" ")
            open_every_tab(terminal)
            figures = []
            for _ in range(3):
                for _ in range(steps // 3):
                    press_and_wait(terminal, ".")
                figures.append(terminal.megabytes)
            terminal.until_printed("floor 12")
            return figures
