"""Checks every floor of many Spire seeds, and prints the figures that they show together.

python -m tests.benchmarks.bench_spire_floors [SEEDS]
"""

import sys
import time

from generation.checks.base import failed
from generation.content.spire import RANKS
from generation.generator import open_generator
from tests.generation.spire.figures import FigureCounter


def main(seeds):
    generator = open_generator("spire")
    tally, broken, began = FigureCounter(generator.sources.content.spire), 0, time.process_time()
    for seed in range(1, seeds + 1):
        run = generator.run(seed)
        tally.add(run)
        for floor in run:
            if names := failed(generator.check(floor)):
                broken += 1
                print(f"seed {seed}, floor {floor.depth} fails {', '.join(names)}")
    each = (time.process_time() - began) / seeds / 25 * 1000
    print(f"{seeds * 25} floors, {broken} failing, {each:.2f} ms each to make and check")
    figures, metals = list(tally.figures()), list(tally.metal_figures())
    worst = max(metals, key=lambda figure: abs(2 * figure.value - figure.least - figure.most))
    for figure in [*figures, worst]:
        bounds = f"{figure.least:.1f} to {figure.most:.1f}"
        value = f"{figure.value:5.1f}{figure.unit}"
        print(f"{'ok ' if figure.holds else 'OUT'} {value}  {figure.name} ({bounds})")
    for domain in RANKS:
        print(
            "{:<10}{:5.1f} rooms {:4.1f} loops {:4.1f} steps".format(
                domain, *tally.shape_of(domain)
            )
        )
    return int(broken > 0 or not all(figure.holds for figure in figures + metals))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000))
