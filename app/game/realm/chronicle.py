"""The story of an age, written from its events as they happen."""

from collections.abc import Iterator

from app.game.core.events import Event, TalentChosen
from app.game.core.narration import Line, cause_phrase
from app.game.realm import events as e
from app.game.realm.state import Entry, State
from app.game.realm.threat import rules_of
from generation.content.model import Content
from generation.words import a, counted, listed

MOST_ENTRIES = 100
MOST_AGES = 20
_CLOSE_CALL = 25
"""A raid that is won from under this percentage of health is worth a line."""


def record(content: Content, state: State, event: Event) -> None:
    """Past its limit, the chronicle loses its second line, and so keeps how the age began."""
    age = state.age
    if told := _line(content, state, event):
        age.chronicle.append(Entry(age.ticks, told.text, told.tone))
        if len(age.chronicle) > MOST_ENTRIES:
            del age.chronicle[1]
        if isinstance(event, e.AgeEnded):
            state.past_ages = [*state.past_ages, age.chronicle[-1]][-MOST_AGES:]


def _line(content: Content, state: State, event: Event) -> Line | None:
    hero = state.hero.name
    match event:
        case e.RaidEnded():
            return _raid(hero, event)
        case e.AgeBegan():
            return Line(" ".join(opening_sentences(content, state)))
        case e.Built():
            return Line(f"The town raised {a(event.name)}.")
        case e.RuneAdded():
            return Line(f"{hero} had a rune of {event.name} cut into the {event.item_name}.")
        case e.BandGone():
            return _band(hero, event)
        case e.TownBreached():
            return Line(f"The gate gave way while {hero} was under the ground.", "bad")
        case e.Woke():
            return Line(f"{hero} was carried home, felled by {cause_phrase(event.cause)}.", "bad")
        case e.LastDungeonOpened():
            return Line(f"With every tier beaten, the {event.name} opened.", "warning")
        case TalentChosen(path=True):
            return Line(f"{hero} took the path of the {event.name}.")
        case e.AgeEnded():
            return _ending(event)
    return None


def _band(hero: str, band: e.BandGone) -> Line:
    if not band.beaten:
        return Line(f"{band.name} plundered the town, and left it at {band.town_health}.", "bad")
    if band.damage:
        return Line(
            f"{hero} drove {band.name} from the walls, with the town at {band.town_health}.",
            "warning",
        )
    return Line(f"{hero} broke {band.name} in the field.", "good")


def _ending(age: e.AgeEnded) -> Line:
    if age.outcome == "won":
        return Line(f"Age {age.age}: {age.hero} put out the portals, at level {age.level}.", "good")
    return Line(f"Age {age.age}: the town fell, with {age.hero} at level {age.level}.", "bad")


def _raid(hero: str, raid: e.RaidEnded) -> Line | None:
    """A rematch that went as expected is left out."""
    place = f"the {' '.join((*raid.modifiers, raid.name))}"
    if not raid.won:
        left = (
            f"with the {raid.boss} at {raid.boss_health}%"
            if raid.boss_health < 100
            else "short of its boss"
        )
        return (
            None
            if raid.died or not raid.slain
            else Line(f"{hero} fled {place}, {left}.", "warning")
        )
    if raid.lowest_health < _CLOSE_CALL:
        return Line(
            f"Down to {raid.lowest_health}% health, {hero} slew the {raid.boss} in {place}.", "good"
        )
    prize = f", and took the {raid.prize}" if raid.prize else ""
    told = f"{hero} slew the {raid.boss} in {place} (tier {raid.tier}){prize}."
    return Line(told, "good") if raid.first else None


def opening_sentences(content: Content, state: State) -> Iterator[str]:
    """Sentences on who begins this age, and under what rules."""
    age = state.age
    trait = f" the {content.traits[age.trait].name}" if age.trait else ""
    heirloom = f", with the family's {content.items[age.heirloom].name}" if age.heirloom else ""
    yield f"{state.hero.name}{trait} came ashore{heirloom}."
    if rules := rules_of(content, age):
        yield f"It was an age of {listed(rule.name for rule in rules)}."


def age_summary(content: Content, state: State) -> Iterator[str]:
    """The figures of the age so far, a line to each subject."""
    age, now, hero = state.age, state.tally, state.hero
    won, fled = now.clears - age.earlier_totals.clears, now.escapes - age.earlier_totals.escapes
    deaths = counted(now.deaths - age.earlier_totals.deaths, "death")
    yield f"{hero.name}, level {hero.level}, after {age.ticks:,} ticks"
    yield f"{counted(won, 'raid')} won, {fled} fled, {deaths}"
    bands, built = counted(age.bands_broken, "band"), counted(len(age.buildings), "building")
    yield f"{bands} broken, {built} raised"
    lowest = f" (lowest {age.lowest_town_health})" * (age.lowest_town_health < age.town_health)
    yield f"Town {age.town_health}{lowest}, threat {int(age.threat)}"
