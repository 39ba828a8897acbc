"""How the Realm's hero fares over 50 seeds of 20,000 ticks. A class may be named as an argument."""

import statistics
import sys
from collections import Counter

from app.jobs.processes import usable_cores
from app.jobs.simulate.base import SimulationOptions
from app.jobs.simulate.batch import play_all
from generation import load_sources

SEEDS = range(1, 51)
_WON = ("boss", "cleared")


def first_win(reports, tier=1):
    wins = (r for r in reports if r.get("reason") in _WON and r["tier"] >= tier)
    return next((report["tick"] for report in wins), None)


def spread(ticks):
    return f"median tick {statistics.median(ticks):.0f}, latest {max(ticks)}"


def figures(calling):
    order = SimulationOptions(
        game="realm", sources=load_sources(), bot="bot", ticks=20_000, events=True
    )
    played = list(play_all(order, ((str(seed), calling) for seed in SEEDS), usable_cores()))
    stuck = [result.seed for result, _ in played if result.outcome == "stuck"]
    yield f"stuck or dithering: {len(stuck)} of {len(played)} seeds {stuck or ''}"
    firsts = [tick for _, reports in played if (tick := first_win(reports)) and tick <= 3000]
    yield f"first dungeon cleared by tick 3,000: {len(firsts)} seeds, {spread(firsts)}"
    lasts = [tick for _, reports in played if (tick := first_win(reports, 4))]
    yield f"a tier 4 dungeon cleared: {len(lasts)} seeds, {spread(lasts)}"
    counts = [Counter(r.get("reason", r["event"]) for r in reports) for _, reports in played]
    for name in ("entered", "boss", "cleared", "emergency", "died", "respawned"):
        total, seeds = sum(each[name] for each in counts), sum(name in each for each in counts)
        yield f"{name}: {total} times, in {seeds} seeds"


if __name__ == "__main__":
    print(*figures(sys.argv[1] if len(sys.argv) > 1 else "delver"), sep="\n")
