"""The Spire, for `simulate`. It never reads or changes the player's House."""

from typing import Any, NamedTuple

from app.game.core.run import Outcome
from app.game.spire.bot import Bot
from app.game.spire.bot.baselines import Attacker, Clearer, Rotator, Rusher
from app.game.spire.heirs import inborn_traits
from app.game.spire.house import House, grown_house
from app.game.spire.rulebook import RULEBOOK
from app.game.spire.setup import Setup
from app.jobs.simulate.base import DoCommand, SimulationOptions, Simulator
from app.storage.saves.run import Run
from generation.content.model import Content
from generation.generator import open_generator
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.spire.model import SpireFloor


class BotChoice(NamedTuple):
    bot: Bot
    grown: bool = True
    """Whether it sets out from a House with every upgrade, unlock and page of lore."""


BOTS = {
    "new": BotChoice(Bot(), grown=False),
    "grown": BotChoice(Bot()),
    "rusher": BotChoice(Rusher()),
    "clearer": BotChoice(Clearer()),
    "rotator": BotChoice(Rotator()),
    "attacker": BotChoice(Attacker()),
}


def bot_setup(
    bot: str,
    seed: str,
    calling: str,
    floors: tuple[SpireFloor, ...],
    content: Content,
    rank: int = 0,
) -> Setup:
    """The seed picks the heir's trait."""
    traits = DeterministicRNG(seed, Domain.PLAY, "heir").shuffled(inborn_traits(content))[:1]
    return Setup(
        seed=seed,
        calling=calling,
        floors=floors,
        content=content,
        house=grown_house(content) if BOTS[bot].grown else House(),
        traits=tuple(traits),
        rank=rank,
    )


class SpireSimulator(Simulator):
    bots = tuple(BOTS)

    def begin(self, options: SimulationOptions, seed: str, calling: str) -> Run[Any]:
        floors = tuple(open_generator("spire", options.sources).run(seed))
        content = options.sources.content
        return Run(RULEBOOK, bot_setup(options.bot, seed, calling, floors, content, options.rank))

    def play(self, options: SimulationOptions, run: Run[Any], do: DoCommand) -> Outcome:
        return BOTS[options.bot].bot.play_out(do, run.game, options.ticks)


SIMULATOR = SpireSimulator
