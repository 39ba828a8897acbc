"""The Spire, for `simulate`. It never reads or changes the player's House."""

from typing import Any

from app.game.core.run import Outcome
from app.game.spire.bot import play_out
from app.game.spire.house import House, grown_house
from app.game.spire.rulebook import RULEBOOK
from app.game.spire.setup import Setup
from app.jobs.simulate.base import DoCommand, SimulationOptions, Simulator
from app.storage.saves.run import Run
from generation.generator import open_generator


class SpireSimulator(Simulator):
    bots = ("new", "grown")
    """The same bot, setting out from a new House or from a fully grown one."""

    def begin(self, options: SimulationOptions, seed: str, calling: str) -> Run[Any]:
        floors = tuple(open_generator("spire", options.sources).run(seed))
        content = options.sources.content
        house = grown_house(content) if options.bot == "grown" else House()
        setup = Setup(seed=seed, calling=calling, floors=floors, content=content, house=house)
        return Run(RULEBOOK, setup)

    def play(self, options: SimulationOptions, run: Run[Any], do: DoCommand) -> Outcome:
        return play_out(do, run.game, options.ticks)


SIMULATOR = SpireSimulator
