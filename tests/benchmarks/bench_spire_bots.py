"""Has each bot climb the Spire, from a new House and from a grown one, and prints how far it gets.

python -m tests.benchmarks.bench_spire_bots [FIRST..LAST] [new] [grown] [BOT ...]

The callings take the seeds in turn, so every bot makes the same climbs.
"""

import sys
from itertools import cycle
from statistics import mean

from app.game.spire.climb import Climb
from app.jobs.simulate.spire import BASELINES, FULL_BOT, bot_setup
from generation.generator import open_generator

BOTS = {"full": FULL_BOT, **BASELINES}
HOUSES = ("new", "grown")


def row(label, runs):
    outcomes, guardians, depths = zip(*runs, strict=True)
    first, top = mean(map(bool, guardians)), outcomes.count("won") / len(runs)
    return f"{label:<26}{first:14.0%}{top:6.0%}{mean(depths):12.1f}{outcomes.count('stuck'):7}"


def main(seeds, houses, names):
    generator = open_generator("spire")
    content, towers = generator.sources.content, {seed: generator.run(seed) for seed in seeds}
    callings = list(content.playable("spire"))
    print(f"{'':<26}first Guardian   top  mean floor  stuck")
    for name in names:
        for house in houses:
            runs = []
            for (seed, floors), calling in zip(towers.items(), cycle(callings)):
                setup = bot_setup(seed, calling, tuple(floors), content, grown=house == "grown")
                climb = Climb(setup)
                outcome = BOTS[name].play_out(climb.do, climb)
                runs.append((outcome, climb.state.guardians, climb.state.depth))
            print(row(f"{name}, {house} House", runs), flush=True)
            for turn, calling in enumerate(callings[: len(runs)] if name == "full" else ()):
                print(row(f"  {calling}", runs[turn :: len(callings)]), flush=True)


if __name__ == "__main__":
    first, last = map(int, (sys.argv[1] if sys.argv[1:] else "1001..1100").split(".."))
    houses = [word for word in sys.argv[2:] if word in HOUSES] or HOUSES
    names = [word for word in sys.argv[2:] if word not in HOUSES] or list(BOTS)
    main([str(seed) for seed in range(first, last + 1)], houses, names)
