"""The Realm, for `simulate`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from app.game.core.events import Event
from app.game.core.run import Outcome
from app.game.realm.commands import Advance
from app.game.realm.events import Milestone
from app.game.realm.stuck_detector import StuckDetector
from app.jobs.simulate.base import DoCommand, Report, SimulationOptions, Simulator
from app.storage.home import find_home
from app.storage.realm import begin_realm, trim_commands, user_config
from app.storage.saves.run import Run

USUAL_TICKS = 20_000


class RealmSimulator(Simulator):
    def begin(self, options: SimulationOptions, seed: str, calling: str) -> Run[Any]:
        return begin_realm(options.sources, seed, calling, user_config(find_home()))

    def play(self, options: SimulationOptions, run: Run[Any], do: DoCommand) -> Outcome:
        detector, advance = StuckDetector(run.game), Advance()
        for _ in range(USUAL_TICKS if options.ticks is None else options.ticks):
            trim_commands(run)
            if detector.fault(do(advance)):
                return "stuck"
        return "alive"

    def reports(self, run: Run[Any], events: Sequence[Event]) -> Iterator[Report]:
        for event in events:
            if isinstance(event, Milestone):
                name = re.sub(r"\B([A-Z])", r"_\1", type(event).__name__).lower()
                yield {"tick": event.tick, "event": name, **msgspec.to_builtins(event)}


SIMULATOR = RealmSimulator
