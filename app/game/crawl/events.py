"""The events that the Crawl adds to those of the grid, and their lines in the log."""

from app.game.core.events import Event
from app.game.core.narration import Line, tell
from app.game.core.run import Outcome


class Arrived(Event, frozen=True):
    depth: int
    place: str
    down: bool


class Ended(Event, frozen=True, omit_defaults=True):
    outcome: Outcome
    how: str = ""
    """How the run was won, as a sentence."""


@tell.register
def _(event: Arrived) -> Line:
    return Line(
        f"You {'descend' if event.down else 'climb'} to floor {event.depth}: {event.place}.", "good"
    )


@tell.register
def _(event: Ended) -> Line | None:
    if event.outcome != "won":
        return None
    return Line(f"{event.how}. You have won!", "good")
