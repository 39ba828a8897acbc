"""The app in a home with 1,000 past runs a game, or with 5,000 vaults, beside an empty one."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from msgspec.json import decode, encode
from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.commands import Resign, Use
from app.game.spire.rulebook import RULEBOOK as SPIRE
from app.jobs.simulate.base import SimulationOptions, simulator
from app.storage.home import Home
from app.storage.house import HouseFile
from app.storage.saves.run import Run
from app.storage.saves.save_index import read_save_index
from app.storage.saves.savefile import Document
from generation import load_sources
from tests.app.game.spire.climbs import setup_of
from tests.benchmarks.bench_app import fill_cache
from tests.benchmarks.bench_painter import home_with
from tests.terminal import FUNCTION_KEYS, UNDERCROFT, Terminal

PAST_RUNS = 1000
VAULTS = 5000
ROUNDS = 5
IDLE_SECONDS = 20


def begun(game):
    player, sources = simulator(game), load_sources()
    order = SimulationOptions(game=game, sources=sources, bot=player.bots[0], ticks=1)
    return player.begin(order, "moth", next(iter(sources.content.playable(game))))


def add_past_runs(home, count):
    """Each climb has its own file and its place in the House. The others are links to one file."""
    home.saves.mkdir()
    (crawl := begun("crawl")).do(Resign())
    for run in (crawl, begun("realm")):
        first = home.saves / f"{run.book.name}-0.json"
        first.write_bytes(encode(run.document().with_checksums()))
        for n in range(1, count):
            os.link(first, home.saves / f"{run.book.name}-{n}.json")
    bell = Item("sp_escape_bell")
    climb = Run(SPIRE, replace(setup_of(kit=(bell,)), id="climb0"))
    climb.do(Use(climb.game.hero.pack.index(bell)))
    first_climb = encode(climb.document())
    with HouseFile(home.saves).changing() as house:
        for n in range(count):
            copy = decode(first_climb.replace(b'"climb0"', b'"climb%d"' % n), type=Document)
            (home.saves / f"spire-{n}.json").write_bytes(encode(copy.with_checksums()))
            house.send_out(f"climb{n}", ())
            house.bank(f"climb{n}", climb.game.bequest())
    for game in ("crawl", "spire", "realm"):
        read_save_index(home.saves, game)  # As the app would have, while they were played.


@contextmanager
def home_with_past_runs(count):
    with tempfile.TemporaryDirectory() as folder:
        home = Home.at(Path(folder))
        fill_cache(home)
        if count:
            add_past_runs(home, count)
        yield home


def opened(home, *arguments):
    folder = str(home.saves.parent)
    return Terminal([*UNDERCROFT, *arguments], UNDERCROFT_HOME=folder, PYTHONDONTWRITEBYTECODE="")


def waits(home):
    """Seconds from the start to the title, and from the House's page to the first room."""
    with opened(home) as terminal:
        title = terminal.until_printed("New run") - terminal.started
        terminal.type(FUNCTION_KEYS[5])
        terminal.until("Begin a climb")
        terminal.settle(quiet=0.5, first=0.5)
        terminal.screen  # noqa: B018  Reading it forgets what was printed before.
        sent = terminal.type("N")
        return title, terminal.until_printed("HP") - sent


def with_none_and_many():
    """The median time to the title, and to begin a climb, each empty and then with past runs."""
    with home_with_past_runs(0) as empty, home_with_past_runs(PAST_RUNS) as large:
        rounds = [(*waits(empty), *waits(large)) for _ in range(ROUNDS)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    return medians[0::2], medians[1::2]


def processor_seconds(terminal):
    """Of all the app's threads. It needs Linux's /proc."""
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def idle_share(*arguments):
    """The share of one core that the app uses with many vaults, while no key is pressed."""
    with home_with(VAULTS) as home, opened(home, *arguments) as terminal:
        terminal.until("Seeds")
        terminal.pause(IDLE_SECONDS)
        before = processor_seconds(terminal)
        terminal.pause(IDLE_SECONDS)
        assert terminal.process.poll() is None, terminal.text
        return (processor_seconds(terminal) - before) / IDLE_SECONDS


if __name__ == "__main__":
    for what, (none, many) in zip(("title", "climb"), with_none_and_many(), strict=True):
        print(f"{what}: {1000 * many:.0f} against {1000 * none:.0f} ms: {many / none:.2f}×")
    for command in ("inspect", "vault edit"):
        print(f"idle in {command}: {idle_share(*command.split()):.1%} of a core", flush=True)
