"""The record of how a floor was made, kept only when someone asks for it."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from generation.frozen import Frozen
from generation.model.geometry import Box, Pos

F = TypeVar("F")


class Step(Frozen, Generic[F]):
    stage: str
    attempt: int
    """Counted from 1."""
    text: str
    frame: F
    """The floor as it stood after this step."""
    tiles: tuple[Pos, ...] = ()
    rooms: tuple[int, ...] = ()
    boxes: tuple[Box, ...] = ()
    """Outlines that the frame does not hold yet, such as the leaves of a partition."""
    failed: bool = False
    """This step gave the attempt up, and `text` says why."""
    undone: bool = False
    """A failure threw this step's work away, so it explains nothing on the finished floor."""


@dataclass
class Trace(Generic[F]):
    steps: list[Step[F]] = field(default_factory=list)

    @property
    def attempts(self) -> int:
        return 1 + sum(step.failed for step in self.steps)

    def explain(self, at: Pos) -> list[Step[F]]:
        """The steps that made this tile what it is, oldest first."""
        return [step for step in self.steps if not step.undone and at in step.tiles]
