"""What events look like: lines of the log, and flashes on the map."""

from collections.abc import Iterable, Sequence

from textual.content import Content

from app.game.core import events as core
from app.game.core.events import Event
from app.game.core.narration import Line, says, until_death
from app.game.grid import events as grid
from app.game.grid.narration import narrate
from app.game.grid.world import World
from app.ui.board.log_sentences import LoggedEvent, condensed, summed
from app.ui.board.map_overlay import Flash, Flashes
from app.ui.text import line
from app.ui.widgets.log import Headline
from generation.model.geometry import Pos

_TONES = {"plain": "", "dim": "$muted", "good": "$success", "bad": "$error", "warning": "$warning"}
_MOST_FRAMES = 6
_BLOOD, _SPARK, _HEALING, _FIND = "#ff3020", "#fff2c0", "#60f090", "#ffd24a"


def log_lines(events: Sequence[Event], *, every_roll: bool) -> list[Content]:
    """A roll that the player asked for is always shown. `every_roll` adds those of combat."""
    spent = any(map(_is_spending, events))
    shown: list[Content] = []
    for event, told in condensed(_told(summed(_up_to_death(events)), spent), keep_rolls=every_roll):
        if isinstance(event, core.PhaseBegan | grid.MoodAnnounced | grid.StoryTold):
            shown.append(headline(styled(told)))
        else:
            shown.append(
                styled(told, roll=every_roll or isinstance(event, grid.Found | grid.Tried))
            )
    return shown


def _told(events: Sequence[Event], spent: bool) -> list[LoggedEvent]:
    return [
        LoggedEvent(each, told)
        for each in events
        for told in narrate([each]) or _immunity(each) * spent
    ]


def _up_to_death(events: Sequence[Event]) -> list[Event]:
    """In the Realm the hero wakes again, and the log goes on from there."""
    shown = list(until_death(events))
    if not (rest := events[len(shown) :]):
        return shown
    from app.game.realm.events import Woke  # It brings the Realm's generator, so not at start-up.

    woke = next((n for n, event in enumerate(rest) if isinstance(event, Woke)), None)
    return shown if woke is None else shown + _up_to_death(rest[woke:])


def headline(text: Content) -> Headline:
    bold = text.stylize("bold")
    return Headline(bold.plain, list(bold.spans))


def _is_spending(event: Event) -> bool:
    if isinstance(event, core.ItemHandled):
        return event.verb in ("read", "throw")
    return isinstance(event, core.SkillUsed) and event.who.hero


def _immunity(event: Event) -> list[Line]:
    """Usually left unsaid, since a cloud would repeat it every turn."""
    if isinstance(event, core.StatusResisted) and event.who.seen and not event.who.hero:
        return [Line(f"{says(event.who, 'are', 'is')} unaffected.", "dim")]
    return []


def styled(told: Line, *, roll: bool = False) -> Content:
    figures = f" ({told.roll})" if roll and told.roll else ""
    return line((told.text, _TONES[told.tone]), (figures, "$muted"))


def flashes(events: Iterable[Event]) -> list[Flashes]:
    """The frames to show in turn. Each link of a chain has its own, so the eye can follow it."""
    frames: list[dict[Pos, Flash]] = [{}]
    for event in events:
        match event:
            case grid.Reacted(colour=colour, tiles=tiles, spreading=False):
                if frames[-1] and len(frames) < _MOST_FRAMES:
                    frames.append({})
                frames[-1] |= dict.fromkeys(tiles, Flash(colour, witnessed=True))
            case grid.PropShoved(tiles=tiles):
                frames[-1] |= dict.fromkeys(tiles, Flash(_SPARK))
            case core.SkillUsed() | grid.Shot() | grid.TrapFired():
                frames[-1] |= dict.fromkeys(event.tiles, Flash(event.colour))
            case core.Triggered(who, quiet=False) if who.seen:
                frames[-1] |= dict.fromkeys(event.tiles, Flash(_FIND if who.hero else _BLOOD))
            case core.Hurt(who, amount) if who.at and who.seen and amount:
                frames[-1][who.at] = Flash(_BLOOD if who.hero else _SPARK)
            case core.Healed(who) if who.at and who.seen:
                frames[-1][who.at] = Flash(_HEALING)
            case grid.Found(at):
                frames[-1][at] = Flash(_FIND)
    return [frame for frame in frames if frame]


def mood_lines(world: World) -> list[Content]:
    """For a floor that no command led to, and whose mood no event has therefore told."""
    mood = world.content.moods.get(world.floor.mood or "")
    return [headline(styled(Line(mood.text, "warning")))] if mood else []
