"""Which events the log tells while the clock runs. The faster it goes, the fewer."""

from app.game.core import events as core
from app.game.core.events import Event
from app.game.grid import events as grid
from app.game.realm.events import ChoiceExplained, Left, Milestone, RaidEnded, Remark

_HEAVY_DAMAGE = 10


def is_news(event: Event) -> bool:
    """Whether the log has it even when blows go by too fast to read."""
    match event:
        case core.ItemHandled():
            return event.verb == "equip"
        case Left():  # After a win, the raid's summary says as much.
            return event.reason not in ("boss", "cleared")
    return isinstance(event, Milestone | core.Levelled | RaidEnded | ChoiceExplained | Remark)


def is_worth_reading(event: Event) -> bool:
    """For a fight that is being followed: its blows, skills and deaths, but no small change."""
    match event:
        case core.Attacked():
            return event.who.hero or (event.target.hero and event.outcome != "miss")
        case core.Hurt():
            return event.who.hero or event.amount >= _HEAVY_DAMAGE
        case core.StatusGained():
            return event.who.hero and event.harmful
        case core.ItemHandled():
            return event.verb in ("equip", "drink")
        case core.SkillUsed() | core.Died() | core.PhaseBegan() | grid.WoundUp() | grid.TrapFired():
            return True
    return is_news(event)
