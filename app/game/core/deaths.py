"""Resolves deaths that cause other deaths, and makes sure that the chain ends."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

MAX_DEATH_EFFECTS = 50
"""For one action. A monster whose death summons and kills more would otherwise never stop."""


def resolve_deaths(
    find_dead: Callable[[], Sequence[T]],
    remove: Callable[[T], object],
    on_death: Callable[[T], object],
) -> None:
    """Remove every dead monster. Those past `MAX_DEATH_EFFECTS` set nothing off."""
    removed = 0
    while dead := find_dead():
        for monster in dead:
            remove(monster)
            removed += 1
            if removed <= MAX_DEATH_EFFECTS:
                on_death(monster)
