"""The Crawl's balance figures: `python -m tests.benchmarks.crawl_balance LOG --seeds 1 100`.

Each run is added to the log as a line of JSON, and the figures are for all that the log holds.
A run that is already there is not played again, so a job that was cut short can be resumed.
"""

import argparse
import gc
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import msgspec

from app.game.crawl.setup import Setup
from app.jobs.simulate.talent_summary import TalentSummary
from generation import open_generator
from generation.content.crawl import CRAWL_FLOORS
from tests.benchmarks.crawl_runs import BOTS, Run, play

DEPTHS = range(1, CRAWL_FLOORS + 1)
CLOSE_CALL = 1 / 3


def read(log):
    return msgspec.json.Decoder(Run).decode_lines(log.read_bytes()) if log.exists() else []


def play_missing(log, seeds, bots, callings):
    crawl, done = open_generator(), {(run.bot, run.seed, run.calling) for run in read(log)}
    content = crawl.sources.content
    gc.freeze()
    for seed in map(str, seeds):
        floors = tuple(crawl.run(seed))
        for calling in callings or content.playable("crawl"):
            setup = Setup(seed=seed, calling=calling, floors=floors, content=content)
            for bot in (bot for bot in bots if (bot, seed, calling) not in done):
                line = msgspec.json.encode(play(setup, bot)) + b"\n"
                with log.open("ab") as file:
                    file.write(line)


def grouped(runs, key):
    groups = defaultdict(list)
    for run in runs:
        if name := getattr(run, key):
            groups[name].append(run)
    return dict(sorted(groups.items()))


def share(part, whole):
    return f"{part / whole:.0%}" if whole else "-"


def outcomes(name, runs):
    second, fourth = (sum(max(run.floors) >= depth for run in runs) for depth in (2, 4))
    ends = Counter(run.outcome for run in runs)
    visits = [visit for run in runs for depth, visit in run.floors.items() if depth > 1]
    groups = share(sum(v.group_fights for v in visits), sum(v.fights for v in visits))
    kills = sum((Counter(run.kills) for run in runs), Counter())
    deaths = Counter(run.depth for run in runs if run.outcome == "died")
    reached = (share(count, len(runs)) for count in (second, fourth, ends["won"]))
    cells = len(runs), *reached, ends["stuck"], groups, share(kills["terrain"], kills.total())
    return row(name, cells, 8) + row("", (deaths[depth] for depth in DEPTHS), 3, 1)


def row(name, cells, width, name_width=16):
    return f"{name:<{name_width}}" + "".join(f"{cell:>{width}}" for cell in cells)


def by_floor(runs):
    visits = [[run.floors[depth] for run in runs if depth in run.floors] for depth in DEPTHS]
    measures = {
        "level": lambda v: v.level,
        "armour": lambda v: v.armour,
        "health": lambda v: v.max_hp,
        "% health lost": lambda v: 100 * v.lost,
        "% close calls": lambda v: 100 * (v.lowest < CLOSE_CALL),
    }
    yield row("floor", DEPTHS, 5)
    for name, measure in measures.items():
        yield row(name, (round(mean(map(measure, each))) for each in visits if each), 5)


def report(bot, runs):
    heads = "runs", "floor 2", "floor 4", "won", "stuck", "2+ foes", "terrain"
    yield row(bot, heads, 8) + "  deaths on floors 1-12"
    for name, some in {**grouped(runs, "calling"), "all": runs, **grouped(runs, "path")}.items():
        yield outcomes(name, some)
    yield from by_floor(runs)
    met = Counter(kind for run in runs for kind in run.bosses)
    slain = Counter(kind for run in runs for kind, is_slain in run.bosses.items() if is_slain)
    yield "bosses slain: " + ", ".join(f"{k} {slain[k]} of {n}" for k, n in met.items())
    causes = Counter(run.cause for run in runs if run.outcome == "died")
    yield "killers: " + ", ".join(f"{cause} {n}" for cause, n in causes.most_common(10))
    yield from (f"stuck: {r.seed} {r.calling} {r.depth}" for r in runs if r.outcome == "stuck")
    taken = Counter(talent for run in runs for talent in run.talents)
    idle = Counter(talent for run in runs for talent in run.idle_talents)
    mostly = (f"{t} {n} of {taken[t]}" for t, n in idle.most_common() if 2 * n > taken[t] > 2)
    yield "talents that mostly never fired: " + ", ".join(mostly)
    if bot == "random-talents":
        talents = TalentSummary()
        for run in runs:
            talents.add(run)
        yield from talents.lines()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, metavar=("FIRST", "LAST"))
    parser.add_argument("--bot", choices=BOTS, action="append")
    parser.add_argument("--class", dest="callings", action="append")
    options = parser.parse_args()
    if options.seeds:
        seeds = range(options.seeds[0], options.seeds[1] + 1)
        play_missing(options.log, seeds, options.bot or ["bot"], options.callings)
    for bot, runs in grouped(read(options.log), "bot").items():
        print(*report(bot, runs), "", sep="\n")


if __name__ == "__main__":
    main()
