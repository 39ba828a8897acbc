"""Beginning a Realm with the user's settings, and keeping its save from growing."""

from typing import Any

from app.game.realm.config import SimulationConfig, configured
from app.game.realm.loop import WorldLoop
from app.game.realm.rulebook import RULEBOOK
from app.game.realm.state import Setup
from app.storage.home import Home
from app.storage.saves.run import Run
from app.storage.settings import read_settings
from generation.generator import Sources
from generation.realm.generator import RealmGenerator

MOST_COMMANDS_KEPT = 2000


def user_config(home: Home) -> SimulationConfig:
    """Raises if the settings cannot be read, so that a simulation never ignores them silently."""
    return configured(read_settings(home.settings).tables.get("realm", {}), home.settings)


def begin_realm(
    sources: Sources, seed: str, calling: str | None = None, config: SimulationConfig | None = None
) -> Run[WorldLoop]:
    overworld = RealmGenerator(sources).overworld(seed)
    setup = Setup(
        seed=overworld.seed,
        calling=calling or next(iter(sources.content.playable("realm")), ""),
        overworld=overworld,
        content=sources.content,
        config=config or SimulationConfig(),
    )
    return Run(RULEBOOK, setup)


def trim_commands(run: Run[Any]) -> None:
    """Checkpoint once many commands are stored. Call it before a command, so one is left."""
    if len(run.commands) >= MOST_COMMANDS_KEPT:
        run.checkpoint()
