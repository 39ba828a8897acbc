"""How much the room decides fights: `python -m tests.benchmarks.terrain_balance 1 100`.

For each class it plays the seeds with the bot, and again with its use of terrain switched off.
"""

import argparse
from collections import Counter

from app.game.core.events import Died
from app.game.crawl.bot import Bot, TerrainBlindBot, play_out
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from generation import open_generator

BOTS = {"bot": Bot, "no-terrain": TerrainBlindBot}


def play(setup, bot, tally):
    game = Crawl(setup)

    def do(command):
        deaths = (e for e in game.do(command) if isinstance(e, Died) and not e.who.hero)
        tally.update(key for death in deaths for key in ("kills", death.by))

    outcome = play_out(do, game, bot)
    tally.update(("runs", outcome))
    if outcome != "won":
        tally[game.state.depth] += 1
    return outcome, game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--bot", choices=BOTS, action="append")
    parser.add_argument("--verbose", action="store_true", help="print a line for every run")
    options, crawl = parser.parse_args(), open_generator()
    content = crawl.sources.content
    tallies = {(b, c): Counter() for b in options.bot or BOTS for c in content.playable("crawl")}
    for seed in map(str, range(options.first, options.last + 1)):
        floors = tuple(crawl.run(seed))
        for (bot, calling), tally in tallies.items():
            setup = Setup(seed=seed, calling=calling, floors=floors, content=content)
            outcome, game = play(setup, BOTS[bot](), tally)
            if options.verbose or outcome == "stuck":
                print(seed, bot, calling, outcome, game.state.depth, game.state.cause, flush=True)
    print("bot         class     won  stuck  killed by terrain  runs ended on floors 1-12")
    for (bot, calling), tally in tallies.items():
        won, share = tally["won"] / tally["runs"], tally["terrain"] / max(1, tally["kills"])
        floors = " ".join(str(tally[depth]) for depth in range(1, 13))
        print(f"{bot:<11} {calling:<8} {won:>4.0%} {tally['stuck']:>6} {share:>18.1%}  {floors}")


if __name__ == "__main__":
    main()
