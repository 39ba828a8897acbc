"""How the Realm's hero fares, over 50 seeds of 20,000 ticks unless the options say otherwise."""

import argparse
import statistics
import sys
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from app.game.realm import events as e
from app.game.realm.commands import Advance, SetStance
from app.game.realm.stuck_detector import StuckDetector
from app.jobs.processes import ProcessPool, usable_cores
from app.storage.realm import begin_realm
from generation import load_sources
from generation.pipeline.seed import parse_seeds


@dataclass
class Played:
    seed: str
    fault: str | None = None
    ticks: int = 0
    idle: int = 0
    events: list = field(default_factory=list)
    boss_fights: list = field(default_factory=list)
    """For each boss slain, the ticks for which it was in sight and hunting the hero."""

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def first_win(self, tier):
        wins = (left for left in self.of(e.Left) if left.reason in ("boss", "cleared"))
        return next((left.tick for left in wins if left.tier >= tier), None)


def play(options, seed):
    game, played = begin_realm(load_sources(), seed, options.calling).game, Played(seed)
    game.do(SetStance(options.stance))
    detector, fights = StuckDetector(game), Counter()
    while game.state.tick < options.ticks and not played.fault:
        events = game.do(Advance())
        played.fault = detector.fault(events)
        played.events += (event for event in events if isinstance(event, e.Milestone))
        if (world := game.dungeon_world) and world.boss in game.now.hunters:
            fights[game.state.inside] += 1
        if any(isinstance(event, e.Dropped) for event in events):
            played.boss_fights.append(fights.pop(game.state.inside, 0))
        if options.first_age and game.state.age.outcome:
            break
    played.ticks, played.idle = game.state.tick, game.state.tally.idle
    return played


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
    ages = [age for run in runs for age in run.of(e.AgeEnded)]
    for name, is_first in (("first", True), ("later", False)):
        some = [age for age in ages if (age.age == 1) == is_first]
        lost, lengths = sum(age.outcome == "fell" for age in some), [age.ticks for age in some]
        yield f"{name} ages ended: {len(some)}, {lost} lost; ticks: {spread(lengths)}"
    idle = [100 * run.idle / run.ticks for run in runs]
    yield f"idle: {statistics.mean(idle):.1f}% of ticks, and at most {max(idle):.1f}%"
    yield f"ticks of a boss fight: {spread([n for run in runs for n in run.boss_fights])}"
    counts = [
        Counter(getattr(event, "reason", type(event).__name__) for event in run.events)
        for run in runs
    ]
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
    given = parser.parse_args()
    from tests.benchmarks import bench_realm_hero as importable  # Workers cannot import __main__.

    with ProcessPool(given.jobs) as pool:
        runs = []
        for run in pool.results(partial(importable.play, given), map(str, parse_seeds(given.seed))):
            ages = [f"{age.outcome} at {age.tick}" for age in run.of(e.AgeEnded)]
            print(run.seed, run.fault or ages, f"idle {run.idle}/{run.ticks}", file=sys.stderr)
            runs.append(run)
    print(*figures(runs), sep="\n")
