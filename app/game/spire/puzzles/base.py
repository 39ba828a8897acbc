"""A puzzle is a start, and moves that lead from state to state. One solver serves them all."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from functools import cached_property, reduce
from typing import ClassVar, Generic, TypeVar

S = TypeVar("S", bound=Hashable)

Label = tuple[int, str, str]
"""A move, its name, and a short note."""


class Puzzle(ABC, Generic[S]):
    rules: str
    start: S
    undoable: ClassVar[bool] = False
    """Whether a move can be taken back for free, because making it reveals nothing."""

    @abstractmethod
    def legal(self, state: S) -> Sequence[int]:
        """None are left once the try is over."""

    @abstractmethod
    def step(self, state: S, move: int) -> S: ...

    @abstractmethod
    def solved(self, state: S) -> bool: ...

    @abstractmethod
    def labels(self, state: S) -> Sequence[Label]:
        """Spent moves too, so that each keeps its number."""

    def moves_to_try(self, state: S) -> Sequence[int]:
        """The moves that the solver tries, in order."""
        return self.legal(state)

    def success_text(self, state: S) -> str:
        return "Something clicks, deep in the wall. Solved!"

    def failure_text(self, state: S) -> str:
        return "That is not it."

    @cached_property
    def par(self) -> int:
        """The moves that a solution takes."""
        return len(self.solve() or ())

    def after(self, moves: Sequence[int]) -> S:
        return reduce(self.step, moves, self.start)

    def solve(self, moves: Sequence[int] = ()) -> list[int] | None:
        """The moves that finish it from here, if any can."""
        dead_ends: set[S] = set()

        def search(state: S) -> list[int] | None:
            if self.solved(state):
                return []
            if state not in dead_ends:
                dead_ends.add(state)
                for move in self.moves_to_try(state):
                    if (rest := search(self.step(state, move))) is not None:
                        return [move, *rest]
            return None

        return search(self.after(moves))


Picks = tuple[int, ...]


class PickingPuzzle(Puzzle[Picks]):
    """Pick up to `length` of some named pieces, in order."""

    pieces: Sequence[str]
    length: int
    start: Picks = ()
    reusable: ClassVar[bool] = False

    def legal(self, state: Picks) -> Sequence[int]:
        if len(state) >= self.length:
            return ()
        return [n for n in range(len(self.pieces)) if self.reusable or n not in state]

    def step(self, state: Picks, move: int) -> Picks:
        return (*state, move)

    def labels(self, state: Picks) -> Sequence[Label]:
        return [(n, piece, "") for n, piece in enumerate(self.pieces)]
