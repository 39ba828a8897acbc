"""What the rules of every kind of room have in common."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from app.game.spire.challenges import Challenge
from app.game.spire.option import Option
from app.game.spire.world import SpireWorld

C = TypeVar("C", bound=Challenge)


class RoomRules(ABC, Generic[C]):
    """The rules for one challenge. All that changes is in `state`, which is saved."""

    def __init__(self, world: SpireWorld, state: C) -> None:
        self.world, self.hero, self.state = world, world.hero, state

    @abstractmethod
    def options(self) -> list[Option]: ...
