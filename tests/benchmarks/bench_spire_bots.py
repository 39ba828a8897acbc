"""Has each bot climb the Spire, from a new House and from a grown one, and prints how far it gets.

python -m tests.benchmarks.bench_spire_bots [FIRST..LAST] [BOT ...]

The callings take the seeds in turn, so every bot makes the same climbs.
"""

import sys
from collections import defaultdict
from itertools import cycle
from statistics import mean

from app.game.spire.climb import Climb
from app.jobs.simulate.spire import BOTS, bot_setup
from generation.generator import open_generator


def main(seeds, names):
    generator = open_generator("spire")
    content, ends = generator.sources.content, defaultdict(list)
    for seed, calling in zip(map(str, seeds), cycle(content.playable("spire"))):
        floors = tuple(generator.run(seed))
        for name in names:
            climb = Climb(bot_setup(name, seed, calling, floors, content))
            outcome = BOTS[name].bot.play_out(climb.do, climb)
            ends[name, calling].append((outcome, climb.state.guardians, climb.state.depth))
    print(f"{'bot':<10}{'calling':<10}first Guardian  top  mean floor  stuck")
    for name in names:
        rows = {calling: ends[name, calling] for bot, calling in ends if bot == name}
        for calling, runs in (rows | {"all": [run for r in rows.values() for run in r]}).items():
            outcomes, guardians, depths = zip(*runs, strict=True)
            first, top = mean(map(bool, guardians)), outcomes.count("won") / len(runs)
            figures = f"{first:14.0%}{top:5.0%}{mean(depths):12.1f}{outcomes.count('stuck'):7}"
            print(f"{name:<10}{calling:<10}{figures}")


if __name__ == "__main__":
    first, last = map(int, (sys.argv[1] if sys.argv[1:] else "1001..1100").split(".."))
    main(range(first, last + 1), sys.argv[2:] or list(BOTS))
