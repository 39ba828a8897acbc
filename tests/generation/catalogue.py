"""A few seeds, written out to be read. After a change that is meant to alter floors, rewrite them:

python -m tests.generation.catalogue
"""

from pathlib import Path

from generation.export.text import render
from tests.generation.helpers import crawl

FOLDER = Path(__file__).parent / "seeds"
SEEDS = {"42": None, "moth": "1..11", "moth~5.corridors.2": "5"}


def path_of(seed):
    return FOLDER / f"crawl-{seed.replace('~', '-')}.txt"


def page(seed):
    depths = crawl().select(crawl().accept(seed), SEEDS[seed])
    return "".join(render(crawl(), (crawl().generate(seed, depth) for depth in depths)))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in SEEDS:
        path_of(name).write_text(page(name), encoding="utf-8", newline="\n")
