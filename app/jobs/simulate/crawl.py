"""Simulates adventures: the Crawl, a lone map or dungeon, or one that somebody made."""

from typing import Any

from app.game.core.run import Outcome
from app.game.crawl.bot import Bot, Bumper, RandomTalentBot, TerrainBlindBot, play_out
from app.game.crawl.commands import CrawlCommand
from app.game.crawl.masher import Masher
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import setup_for
from app.jobs.simulate.base import DoCommand, SimulationOptions, Simulator
from app.storage.saves.run import Run
from generation.adventure.model import adventure_for

_BOTS = {
    "bot": Bot,
    "bumper": Bumper,
    "masher": Masher,
    "no-terrain": TerrainBlindBot,
    "random-talents": RandomTalentBot,
}


class _OutOfTime(Exception):
    pass


class CrawlSimulator(Simulator):
    bots = tuple(_BOTS)

    def begin(self, options: SimulationOptions, seed: str, calling: str) -> Run[Any]:
        adventure = options.adventure or adventure_for(options.game, options.sources)
        return Run(RULEBOOK, setup_for(adventure, seed, calling, rank=options.rank))

    def play(self, options: SimulationOptions, run: Run[Any], do: DoCommand) -> Outcome:
        def in_time(command: CrawlCommand) -> None:
            if options.ticks is not None and run.game.state.turns >= options.ticks:
                raise _OutOfTime
            do(command)

        try:
            return play_out(in_time, run.game, _BOTS[options.bot]())
        except _OutOfTime:
            return "alive"


SIMULATOR = CrawlSimulator
