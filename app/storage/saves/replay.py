"""Plays a run's commands again, and notices where the result parts from the record."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any, Generic

from msgspec import Struct
from msgspec.json import decode, encode
from msgspec.structs import astuple

from app.game.core.events import Event
from app.game.core.run import G
from app.storage.saves.run import CORRUPT_STATE_ERRORS, Run
from generation.errors import UndercroftError

_MARK_EVERY = 200
"""Commands between the states that are kept, so that a step back need not start over."""


class OtherRules(UndercroftError):
    """A run that was played under rules which would not give the same result."""


class Diverged(UndercroftError):
    def __init__(self, turn: int, detail: str) -> None:
        super().__init__(f"it first differs at turn {turn} ({detail})")
        self.turn = turn


class Replay(Generic[G]):
    def __init__(self, run: Run[G]) -> None:
        if run.rules != run.book.version:
            raise OtherRules(
                f"it was played under other rules (version {run.rules}, and these are "
                f"version {run.book.version}), so it cannot be replayed"
            )
        self.run = run
        self.game: G = run.rewound()
        self.position = 0
        self._marks: dict[int, bytes] = {}

    def __len__(self) -> int:
        return len(self.run.commands)

    @property
    def finished(self) -> bool:
        return self.position == len(self)

    def step(self) -> Sequence[Event]:
        index = self.position
        if index % _MARK_EVERY == 0 and index and index not in self._marks:
            self._marks[index] = encode(self.game.snapshot())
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
        self.position = max((mark for mark in self._marks if mark <= position), default=0)
        if self.position:
            book = self.run.book
            self.game = book.open(
                self.run.setup, decode(self._marks[self.position], type=book.state)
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
    """By value throughout: an actor equals only itself, and JSON omits a default by identity."""
    return bool(_values(ours) == _values(theirs))


def _values(state: Any) -> Any:
    if isinstance(state, Struct):
        return type(state), _values(astuple(state))
    if is_dataclass(state):
        return [_values(getattr(state, field.name)) for field in fields(state)]
    if isinstance(state, dict):
        return {key: _values(value) for key, value in state.items()}
    return list(map(_values, state)) if isinstance(state, list | tuple) else state
