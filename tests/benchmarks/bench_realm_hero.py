"""How the Realm's hero fares, over 50 seeds of 20,000 ticks unless the options say otherwise.

With `--log FILE`, each seed's result is added to that file as a line of JSON. A seed that is
already there with the same options is not played again, so a job that was cut short can be resumed.
"""

import argparse
import statistics
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import msgspec

from app.game.realm import events as e
from app.game.realm.commands import Advance, SetStance
from app.game.realm.stuck_detector import StuckDetector
from app.jobs.processes import ProcessPool, usable_cores
from app.storage.realm import begin_realm
from generation import load_sources
from generation.pipeline.seed import parse_seeds


class Options(msgspec.Struct, frozen=True):
    calling: str
    stance: str
    ticks: int
    first_age: bool


class Played(msgspec.Struct):
    seed: str
    options: Options
    fault: str | None = None
    ticks: int = 0
    idle: int = 0
    exits: list[e.Left] = []
    ages: list[e.AgeEnded] = []
    milestones: dict[str, int] = {}
    """How often each kind came about. Leaving a dungeon is counted by its reason."""
    boss_fights: list[int] = []
    """For each boss slain, the ticks for which it was in sight and hunting the hero."""

    def first_win(self, tier):
        wins = (left for left in self.exits if left.reason in ("boss", "cleared"))
        return next((left.tick for left in wins if left.tier >= tier), None)


def play(options, seed):
    game, played = begin_realm(load_sources(), seed, options.calling).game, Played(seed, options)
    game.do(SetStance(options.stance))
    detector, fights, milestones = StuckDetector(game), Counter(), []
    while game.state.tick < options.ticks and not played.fault:
        events = game.do(Advance())
        played.fault = detector.fault(events)
        milestones += (event for event in events if isinstance(event, e.Milestone))
        if (world := game.dungeon_world) and world.boss in game.now.hunters:
            fights[game.state.inside] += 1
        if any(isinstance(event, e.Dropped) for event in events):
            played.boss_fights.append(fights.pop(game.state.inside, 0))
        if game.state.age.outcome:
            fights.clear()
            if options.first_age:
                break
    played.ticks, played.idle = game.state.tick, game.state.tally.idle
    played.exits = [event for event in milestones if isinstance(event, e.Left)]
    played.ages = [event for event in milestones if isinstance(event, e.AgeEnded)]
    played.milestones = dict(Counter(getattr(m, "reason", type(m).__name__) for m in milestones))
    return played


def play_all(options, seeds, jobs, log=None):
    lines = log.read_bytes() if log and log.exists() else b""
    kept = msgspec.json.Decoder(Played).decode_lines(lines)
    runs = {run.seed: run for run in kept if run.options == options}
    with ProcessPool(jobs) as pool:
        for run in pool.results(partial(play, options), [s for s in seeds if s not in runs]):
            runs[run.seed] = run
            if log:
                with log.open("ab") as file:
                    file.write(msgspec.json.encode(run) + b"\n")
            ages = [f"{age.outcome} at {age.tick}" for age in run.ages]
            print(run.seed, run.fault or ages, f"idle {run.idle}/{run.ticks}", file=sys.stderr)
    return [runs[seed] for seed in seeds]


def spread(ticks):
    return (
        f"median {statistics.median(ticks):.0f}, from {min(ticks)} to {max(ticks)}" if ticks else ""
    )


def figures(runs):
    stuck = [(run.seed, run.fault, run.ticks) for run in runs if run.fault]
    yield f"stuck or dithering: {len(stuck)} of {len(runs)} seeds {stuck or ''}"
    firsts = [tick for run in runs if (tick := run.first_win(1)) and tick <= 3000]
    yield f"first dungeon cleared by tick 3,000: {len(firsts)} seeds, {spread(firsts)}"
    lasts = [tick for run in runs if (tick := run.first_win(4))]
    yield f"a tier 4 dungeon cleared: {len(lasts)} seeds, {spread(lasts)}"
    ages = [age for run in runs for age in run.ages]
    for name, is_first in (("first", True), ("later", False)):
        some = [age for age in ages if (age.age == 1) == is_first]
        lost, lengths = sum(age.outcome == "fell" for age in some), [age.ticks for age in some]
        yield f"{name} ages ended: {len(some)}, {lost} lost; ticks: {spread(lengths)}"
    idle = [100 * run.idle / run.ticks for run in runs]
    yield f"idle: {statistics.mean(idle):.1f}% of ticks, and at most {max(idle):.1f}%"
    yield f"ticks of a boss fight: {spread([n for run in runs for n in run.boss_fights])}"
    counts = [Counter(run.milestones) for run in runs]
    for name in sorted({name for each in counts for name in each}):
        total, seeds = sum(each[name] for each in counts), sum(name in each for each in counts)
        yield f"{name}: {total} times, in {seeds} seeds"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1101..1150")
    parser.add_argument("--class", dest="calling", default="delver")
    parser.add_argument("--stance", default="steady", choices=["cautious", "steady", "bold"])
    parser.add_argument("--ticks", type=int, default=20_000)
    parser.add_argument("--first-age", action="store_true", help="stop when it ends")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    parser.add_argument("--log", type=Path, help="keep each seed's result here")
    given = parser.parse_args()
    from tests.benchmarks import bench_realm_hero as importable  # Workers cannot import __main__.

    options = importable.Options(given.calling, given.stance, given.ticks, given.first_age)
    seeds = list(map(str, parse_seeds(given.seed)))
    print(*figures(importable.play_all(options, seeds, given.jobs, given.log)), sep="\n")
