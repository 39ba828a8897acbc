"""Turns events into lines of the log. A game registers its own events with `tell`."""

from collections.abc import Iterable, Iterator
from functools import singledispatch
from typing import Literal, NamedTuple

from app.game.core import events as e
from app.game.core.events import Event, Roll, Who
from app.game.core.stat_words import stat_name
from generation.words import a

Tone = Literal["plain", "dim", "good", "bad", "warning"]


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"
    roll: Roll | None = None


def narrate(events: Iterable[Event]) -> list[Line]:
    return [line for event in until_death(events) if (line := tell(event))]


def until_death(events: Iterable[Event]) -> Iterator[Event]:
    """The events up to the hero's death. The rest of that turn is not told."""
    for event in events:
        yield event
        if isinstance(event, e.Died) and event.who.hero:
            return


@singledispatch
def tell(event: Event) -> Line | None:
    """None for what needs no words, or what the hero could not have known."""
    return None


def the(who: Who) -> str:
    if who.hero:
        return "you"
    return f"the {who.name.lower()}" if who.seen else "something"


def cause_phrase(cause: str) -> str:
    """A cause of death in a sentence. Only a capitalised one takes an article: `a ghoul`."""
    return a(cause.lower()) if cause[:1].isupper() else cause


def says(who: Who, you: str, it: str = "") -> str:
    """`You fall`, or `The ghoul falls`."""
    return f"{the(who).capitalize()} {you if who.hero else it or f'{you}s'}"


def about(who: Who, text: str, tone_for_hero: Tone, roll: Roll | None = None) -> Line | None:
    """A line about an actor, or None if the hero could not see it."""
    if not who.seen:
        return None
    return Line(text, tone_for_hero if who.hero else "plain", roll)


@tell.register
def _(event: e.Refused) -> Line:
    return Line(event.reason, "dim")


@tell.register
def _(event: e.Attacked) -> Line | None:
    if not (event.who.seen or event.target.seen):
        return None
    target = the(event.target)
    if event.outcome == "miss":
        return Line(f"{says(event.who, 'miss', 'misses')} {target}.", "dim", event.roll)
    plain = ("shoot", "shoots") if event.ranged else ("hit", event.verb)
    blow = f"{says(event.who, *plain)} {target}"
    if not event.damage:
        return Line(f"{blow}, but no harm is done.", "dim", event.roll)
    text = {
        "hit": f"{blow} for {event.damage}.",
        "critical": f"{blow} for {event.damage}, a critical hit!",
        "sneak": f"{says(event.who, 'catch', 'catches')} {target} off guard for {event.damage}!",
    }[event.outcome]
    return Line(text, "bad" if event.target.hero else "plain", event.roll)


@tell.register
def _(event: e.Hurt) -> Line | None:
    if event.by_attack:
        return None
    if not event.amount:
        return about(event.who, f"{says(event.who, 'are', 'is')} unharmed.", "dim")
    kind = "damage" if event.element in ("slash", "pierce", "blunt") else f"{event.element} damage"
    if owner := event.thorns_of:
        kind = "damage from your thorns" if owner.hero else f"damage from {the(owner)}'s thorns"
    elif event.condition:
        kind = f"damage ({event.condition})"
    elif event.cause[:1].islower():
        kind = f"{'damage' if event.element in event.cause else kind} from the {event.cause}"
    return about(event.who, f"{says(event.who, 'take')} {event.amount} {kind}.", "bad", event.save)


@tell.register
def _(event: e.Died) -> Line | None:
    if not event.who.seen:
        return None
    return Line(f"{says(event.who, 'die')}.", "bad" if event.who.hero else "good")


@tell.register
def _(event: e.Healed) -> Line | None:
    return about(event.who, f"{says(event.who, 'regain')} {event.amount} {event.what}.", "good")


@tell.register
def _(event: e.StatusGained) -> Line | None:
    text = f"{says(event.who, 'are', 'is')} {event.name}."
    return about(event.who, text, "bad" if event.harmful else "good", event.save)


@tell.register
def _(event: e.StatusResisted) -> Line | None:
    text = f"{says(event.who, 'are', 'is')} not {event.name}."
    return about(event.who, text, "dim", event.save) if event.save else None


@tell.register
def _(event: e.StatusEnded) -> Line | None:
    return Line(f"You are no longer {event.name}.", "dim") if event.who.hero else None


@tell.register
def _(event: e.SkillUsed) -> Line | None:
    if event.who.hero:
        return Line(f"You use {event.name}.")
    return Line(f"{says(event.who, 'use')} {event.name}.", "warning") if event.who.seen else None


@tell.register
def _(event: e.Triggered) -> Line | None:
    if event.quiet or not (event.name and event.who.seen):
        return None
    if event.who.hero:
        return Line(f"{event.name}!", "good")
    return Line(f"{the(event.who).capitalize()}: {event.name}!", "warning")


@tell.register
def _(event: e.TalentChosen) -> Line:
    return Line(f"You {'take the path of the' if event.path else 'learn'} {event.name}.", "good")


@tell.register
def _(event: e.GoldChanged) -> Line | None:
    text = f"{says(event.who, 'gain' if event.gold > 0 else 'lose')} {abs(event.gold)} gold."
    return about(event.who, text, "good" if event.gold > 0 else "bad")


@tell.register
def _(event: e.PhaseBegan) -> Line | None:
    return Line(f"{says(event.who, '', event.text)}!", "warning") if event.who.seen else None


@tell.register
def _(event: e.Levelled) -> Line:
    learnt = f" You learn {' and '.join(event.skills)}." if event.skills else ""
    return Line(f"You reach level {event.level}!{learnt}", "good")


@tell.register
def _(event: e.Raised) -> Line | None:
    change = f"{says(event.who, 'gain')} {event.amount:+}"
    if event.amount < 0:
        change = f"{says(event.who, 'lose')} {-event.amount}"
    text = f"{change} {'maximum ' * event.stat.startswith('max_')}{stat_name(event.stat)}."
    return about(event.who, text, "good" if event.amount > 0 else "bad")


@tell.register
def _(event: e.Robbed) -> Line:
    return Line(f"{says(event.who, 'snatch', 'snatches')} {event.gold} gold!", "warning")


@tell.register
def _(event: e.ItemHandled) -> Line:
    price = f" for {event.gold} gold" if event.gold else ""
    article = "" if event.name[:1].isdigit() else "the "
    return Line(f"You {event.verb} {article}{event.name}{price}.")


@tell.register
def _(event: e.Identified) -> Line:
    return Line(f"The {event.disguise} is {a(event.name)}.", "good")


@tell.register
def _(event: e.Enchanted) -> Line:
    return Line(f"Your {event.name} glows.", "good")


@tell.register
def _(event: e.PackFull) -> Line:
    return Line(f"Your pack has no room for the {event.name}.", "warning")


@tell.register
def _(event: e.Recharged) -> Line:
    return Line(f"Your {event.name} hums, ready again.", "good")


@tell.register
def _(event: e.EnchantmentGained) -> Line:
    return Line("An enchantment gathers in your hands, and waits for you to choose.", "good")


@tell.register
def _(event: e.RuneGained) -> Line:
    if not event.name:
        return Line("The ink finds nothing to cling to.", "dim")
    if event.curse:
        return Line(f"Your {event.old_name} is cursed! It is now {a(event.name)}.", "bad")
    return Line(f"Your {event.old_name} is now {a(event.name)}.", "good")


@tell.register
def _(event: e.ServicePaid) -> Line:
    return Line(f"You pay {event.gold} gold.")
