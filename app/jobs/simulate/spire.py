"""The Spire, for `simulate`. It never reads or changes the player's House."""

from typing import Any

from app.game.core.run import Outcome
from app.game.spire.bot import Bot
from app.game.spire.bot.baselines import Attacker, Clearer, Rotator, Rusher
from app.game.spire.heirs import heir_traits
from app.game.spire.house import House, grown_house
from app.game.spire.rulebook import RULEBOOK
from app.game.spire.setup import Setup
from app.jobs.simulate.base import DoCommand, SimulationOptions, Simulator
from app.storage.saves.run import Run
from generation.content.model import Content
from generation.generator import open_generator
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.spire.model import SpireFloor

FULL_BOT = Bot()
BASELINES: dict[str, Bot] = {
    "rusher": Rusher(),
    "clearer": Clearer(),
    "rotator": Rotator(),
    "attacker": Attacker(),
}


def bot_setup(
    seed: str,
    calling: str,
    floors: tuple[SpireFloor, ...],
    content: Content,
    *,
    grown: bool,
    rank: int = 0,
) -> Setup:
    """The seed picks the heir's trait."""
    traits = DeterministicRNG(seed, Domain.PLAY, "heir").shuffled(heir_traits(content))[:1]
    return Setup(
        seed=seed,
        calling=calling,
        floors=floors,
        content=content,
        house=grown_house(content) if grown else House(),
        traits=tuple(traits),
        rank=rank,
    )


class SpireSimulator(Simulator):
    bots = ("new", "grown", *BASELINES)
    """The full bot from a new House or a fully grown one, and each baseline from a grown one."""

    def begin(self, options: SimulationOptions, seed: str, calling: str) -> Run[Any]:
        floors = tuple(open_generator("spire", options.sources).run(seed))
        content, grown = options.sources.content, options.bot != "new"
        setup = bot_setup(seed, calling, floors, content, grown=grown, rank=options.rank)
        return Run(RULEBOOK, setup)

    def play(self, options: SimulationOptions, run: Run[Any], do: DoCommand) -> Outcome:
        return BASELINES.get(options.bot, FULL_BOT).play_out(do, run.game, options.ticks)


SIMULATOR = SpireSimulator
