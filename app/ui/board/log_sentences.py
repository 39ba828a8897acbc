"""Joins the lines about one creature into a sentence, so that a busy turn fits a small log."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from app.game.core import events as core
from app.game.core.events import Event, Who
from app.game.core.narration import Line, the
from app.game.grid import events as grid

_JOINED = core.SkillUsed, core.Attacked, core.Hurt, core.StatusGained, core.Died, grid.Shifted


class LoggedEvent(NamedTuple):
    event: Event
    line: Line


def summed(events: Iterable[Event]) -> list[Event]:
    """Like wounds become one, as a cloud's and its poison's, even if the victim moved."""
    result: list[Event] = []
    for event in events:
        if isinstance(event, core.Hurt) and (found := _like_wound(result, event)):
            place, earlier = found
            result[place] = replace(event, amount=event.amount + earlier.amount)
        else:
            result.append(event)
    return result


def _like_wound(told: list[Event], wound: core.Hurt) -> tuple[int, core.Hurt] | None:
    """It looks back only over the same victim's other wounds and conditions."""
    for place in reversed(range(len(told))):
        other = told[place]
        if not isinstance(other, core.Hurt | core.StatusGained) or other.who.id != wound.who.id:
            break
        if (
            isinstance(other, core.Hurt)
            and replace(wound, amount=other.amount, who=other.who) == other
        ):
            return place, other
    return None


def condensed(told: Iterable[LoggedEvent], *, keep_rolls: bool) -> list[LoggedEvent]:
    """`The rat takes 4 damage, is thrown back and is stunned.` It has its last part's tone.

    With `keep_rolls`, a line that has a roll to show stays by itself.
    """
    result = []
    for subject, group in groupby(told, lambda each: _subject(each, keep_rolls)):
        run = list(group)
        result += [_joined(subject[0], run)] if subject and len(run) > 1 else run
    return result


def _subject(told: LoggedEvent, keep_rolls: bool) -> tuple[Who, bool] | None:
    """Whom the line is about, and whether they act in it. The hero's lines and exclamations
    are never joined.
    """
    event, line = told
    if not isinstance(event, _JOINED) or (keep_rolls and line.roll):
        return None
    who = event.who
    if who.hero or not who.seen or not line.text.startswith(_opening(who)) or "!" in line.text:
        return None
    return replace(who, at=None), isinstance(event, core.SkillUsed | core.Attacked)


def _opening(who: Who) -> str:
    return f"{the(who).capitalize()} "


def _joined(who: Who, run: list[LoggedEvent]) -> LoggedEvent:
    opening = _opening(who)
    parts = [each.line.text.removeprefix(opening) for each in run]
    if all(part.startswith("is ") for part in parts):
        parts[1:] = (part.removeprefix("is ") for part in parts[1:])
    *first, last = parts
    link = ", then" if isinstance(run[-2].event, core.Attacked) else " and"
    text = f"{opening}{', '.join(part.rstrip('.') for part in first)}{link} {last}"
    is_bad = any(each.line.tone == "bad" for each in run)
    return LoggedEvent(run[-1].event, Line(text, "bad" if is_bad else run[-1].line.tone))
