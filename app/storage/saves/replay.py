"""Plays a run's commands again, and finds where the result first differs from the save."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any, Generic

from msgspec import Struct
from msgspec.json import decode, encode
from msgspec.structs import asdict

from app.game.core.events import Event
from app.game.core.run import G
from app.storage.saves.run import CORRUPT_STATE_ERRORS, Run
from generation.errors import UndercroftError

_SNAPSHOT_EVERY = 200
"""Commands between the states that are kept, so that a step back need not start over."""


class OtherRules(UndercroftError):
    """A run that was played under rules which would not give the same result."""


class Diverged(UndercroftError):
    """A replay that does not give the result that was saved."""

    def __init__(self, turn: int, detail: str) -> None:
        super().__init__(f"it first differs at turn {turn} ({detail})")
        self.turn = turn


class Replay(Generic[G]):
    """Steps through a run's commands on a second game, and leaves the run itself alone."""

    def __init__(self, run: Run[G]) -> None:
        if run.rules != run.book.version:
            raise OtherRules(
                f"it was played under other rules (version {run.rules}, and these are "
                f"version {run.book.version}), so it cannot be replayed"
            )
        self.run = run
        self.game: G = run.rewound()
        self.position = 0
        self._snapshots: dict[int, bytes] = {}

    def __len__(self) -> int:
        return len(self.run.commands)

    @property
    def finished(self) -> bool:
        return self.position == len(self)

    def step(self) -> Sequence[Event]:
        index = self.position
        if index % _SNAPSHOT_EVERY == 0 and index and index not in self._snapshots:
            self._snapshots[index] = encode(self.game.snapshot())
        self.position += 1
        try:
            events = self.game.do(self.run.commands[index])
            if self.game.fingerprint() == self.run.fingerprints[index]:
                return events
        except CORRUPT_STATE_ERRORS:
            pass
        raise Diverged(self.game.summary().turns, f"command {self.position} of {len(self)}")

    def rewind(self, position: int) -> None:
        """Go back to `position` or a little before it. `game` is a new object afterwards."""
        self.position = max((at for at in self._snapshots if at <= position), default=0)
        if self.position:
            book = self.run.book
            self.game = book.open(
                self.run.setup, decode(self._snapshots[self.position], type=book.state)
            )
        else:
            self.game = self.run.rewound()


def verify(run: Run[Any]) -> None:
    """Raise `Diverged` or `OtherRules`, unless the commands lead exactly to the saved state."""
    replay = Replay(run)
    while not replay.finished:
        replay.step()
    if not same_state(replay.game.snapshot(), run.game.snapshot()):
        raise Diverged(replay.game.summary().turns, "the saved state is not where the commands end")


def same_state(ours: Any, theirs: Any) -> bool:
    """Compares field by field. `==` compares actors by identity, and JSON may omit defaults."""
    return bool(_values(ours) == _values(theirs))


def _values(state: Any) -> Any:
    if isinstance(state, Struct):
        # A struct lists in MENU_ONLY the fields that only order a menu, which older saves lack.
        skipped = getattr(state, "MENU_ONLY", ())
        return type(state), [_values(v) for name, v in asdict(state).items() if name not in skipped]
    if is_dataclass(state):
        return [_values(getattr(state, field.name)) for field in fields(state)]
    if isinstance(state, dict):
        return {key: _values(value) for key, value in state.items()}
    return list(map(_values, state)) if isinstance(state, list | tuple) else state
