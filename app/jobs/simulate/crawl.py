"""Simulates the Crawl, and single `dungeon` floors, which are played by its rules."""

from typing import Any

from app.game.core.run import Outcome
from app.game.crawl.bot import Bot, Bumper, TerrainBlindBot, play_out
from app.game.crawl.game import CrawlCommand
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.jobs.simulate.base import DoCommand, SimulationOptions, Simulator
from app.storage.saves.run import Run
from generation.authored.maps.convert import floor_from_map
from generation.generator import open_generator
from generation.model.floor import Floor

_BOTS = {"bot": Bot, "bumper": Bumper, "no-terrain": TerrainBlindBot}


class _OutOfTime(Exception):
    pass


class CrawlSimulator(Simulator):
    bots = tuple(_BOTS)

    def begin(self, options: SimulationOptions, seed: str, calling: str) -> Run[Any]:
        if options.map:
            floors: tuple[Floor, ...] = (
                floor_from_map(options.map, options.sources.content, seed),
            )
        else:
            floors = tuple(open_generator(options.game, options.sources).run(seed))
        setup = Setup(
            seed=seed,
            calling=calling,
            floors=floors,
            content=options.sources.content,
            standalone=options.game == "dungeon",
        )
        return Run(RULEBOOK, setup)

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
