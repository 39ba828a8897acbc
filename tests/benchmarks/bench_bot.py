"""How long the Crawl's bot takes over a run, from the seed to its end."""

import time

from app.game.crawl.bot import play_out
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from generation import open_generator


def run_times(seeds=range(1, 6)):
    """Seconds for each class on each seed, with how deep it got."""
    crawl = open_generator()
    content = crawl.sources.content
    for seed in map(str, seeds):
        for calling in content.playable("crawl"):
            start = time.perf_counter()
            floors = tuple(crawl.run(seed))
            game = Crawl(Setup(seed=seed, calling=calling, floors=floors, content=content))
            play_out(game.do, game)
            yield time.perf_counter() - start, game.state.depth


if __name__ == "__main__":
    seconds, depth = max(run_times())
    print(f"slowest of 20 bot runs: {seconds:.2f} s, to floor {depth}")
