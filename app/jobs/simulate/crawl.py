"""The Crawl, for `simulate`."""

from typing import Any

from app.game.core.run import Outcome
from app.game.crawl.bot import Bot, Bumper, play_out
from app.game.crawl.game import CrawlCommand
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.jobs.simulate.base import Do, Order, Simulator
from app.storage.saves.run import Run
from generation.generator import open_generator

_BOTS = {"bot": Bot, "bumper": Bumper}


class _OutOfTime(Exception):
    pass


class CrawlSimulator(Simulator):
    bots = tuple(_BOTS)

    def begin(self, order: Order, seed: str, calling: str) -> Run[Any]:
        floors = tuple(open_generator("crawl", order.sources).run(seed))
        content = order.sources.content
        return Run(RULEBOOK, Setup(seed=seed, calling=calling, floors=floors, content=content))

    def play(self, order: Order, run: Run[Any], do: Do) -> Outcome:
        def in_time(command: CrawlCommand) -> None:
            if order.ticks is not None and run.game.state.turns >= order.ticks:
                raise _OutOfTime
            do(command)

        try:
            return play_out(in_time, run.game, _BOTS[order.bot]())
        except _OutOfTime:
            return "alive"


SIMULATOR = CrawlSimulator
