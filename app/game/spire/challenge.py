"""What every room has in common: some state, and the options that it offers now."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import Struct

if TYPE_CHECKING:
    from app.game.spire.climb import Climb

Role = Literal["back", "yield", "undo", "search", "wear"]


class Option(NamedTuple):
    id: str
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


class Challenge(Struct, kw_only=True, tag_field="kind", tag=str.lower):
    def options(self, climb: "Climb") -> list[Option]:
        raise NotImplementedError


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def step_back(climb: "Climb") -> Option:
    detail = "The room keeps, but its doors stay shut."
    return Option("back", "Step back", climb.withdraw, detail=detail, role="back")


def leave_for_now(climb: "Climb") -> Option:
    detail = "You can come back while you are on this floor."
    return Option("back", "Leave it for now", climb.defer, detail=detail, role="back")
