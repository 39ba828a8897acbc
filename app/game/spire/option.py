"""One thing that the climber may choose now, and the two ways of leaving a room unfinished."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from app.game.spire.world import SpireWorld

Role = Literal["back", "yield", "undo", "search", "wear"]

SKIPPING_FLOORS = "Skip the dangers between, and all that they would teach and pay."


class Option(NamedTuple):
    id: str
    """What `Choose` names. Saves record it."""
    label: str
    act: Callable[[], object]
    note: str = ""
    """A few characters: the odds, or the cost."""
    detail: str = ""
    barred: str | None = None
    """Why it cannot be chosen now."""
    role: Role | None = None
    """An option that many rooms share has a key of its own, in place of a number."""
    room: int | None = None
    """Where it leads, if it is a door."""
    risky: bool = False
    """It has a lasting cost: a mana scar, or a stronger guardian."""
    may_hurt: bool = False
    """It can cost health, so `Climb.could_kill` has to try it out."""
    asks_first: bool = False
    """It cannot be taken back, so the player is asked to confirm it."""


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def why_unaffordable(world: SpireWorld, price: int) -> str | None:
    return f"You have only {world.hero.gold} gold." if price > world.hero.gold else None


def step_back(world: SpireWorld) -> Option:
    detail = "The room keeps, but its doors stay shut."
    return Option("back", "Step back", world.step_back, detail=detail, role="back")


def leave_for_now(world: SpireWorld) -> Option:
    detail = "You can come back while you are on this floor."
    return Option("back", "Leave it for now", world.open_doors, detail=detail, role="back")
