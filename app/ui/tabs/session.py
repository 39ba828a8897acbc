"""Autosaving, and the questions on leaving or inspecting a run, for the Crawl and the Spire."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType

from app.storage.saves.slot import Slot
from app.ui.dialogs import Choice, Confirm, Menu, answer
from app.ui.host import Host


class Autosave:
    """Saves on reaching another floor, and `every` so many turns."""

    def __init__(self, slot: Slot, every: int) -> None:
        state = slot.run.game.state
        self._slot, self._every, self._turns, self._depth = slot, every, state.turns, state.depth

    def consider(self) -> None:
        state = self._slot.run.game.state
        if state.depth != self._depth or state.turns - self._turns >= self._every:
            self._turns, self._depth = state.turns, state.depth
            self._slot.save()


class _LeaveMenu(Menu[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        answer("leave.save", "s", "Save and leave"),
        answer("leave.give_up", "g", "Give up"),
    ]


def leaving_menu(run: str, home: str, cost: str) -> Menu[str]:
    """Its result is "home" or "resign". `cost` says what giving up does."""
    later = f"The {run} can be continued later."
    choices = [
        Choice("home", f"Save, and go to the {home}", later, "leave.save"),
        Choice("resign", "Give up", cost, "leave.give_up"),
    ]
    return _LeaveMenu(f"Leave this {run}", choices)


def ask_to_scout(studio: Host, slot: Slot, run: str, then: Callable[[], object]) -> None:
    """It asks only if looking would change the record."""
    summary = slot.run.game.summary()
    if summary.scouted or summary.outcome != "alive":
        then()
    else:
        text = f"The inspector shows every secret, so the {run} will be marked as scouted."
        studio.open(Confirm("Inspect this floor", text, "Inspect", "Stay"), lambda y: y and then())
