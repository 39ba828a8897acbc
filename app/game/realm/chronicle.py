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
            return Line(" ".join(inheritance(content, state)))
        case e.Built():
            return Line(f"The town raised {a(event.name)}.")
        case e.Etched():
            return Line(f"{hero} had a rune of {event.name} cut into the {event.gear}.")
        case e.BandGone(beaten=True, damage=0):
            return Line(f"{hero} broke {event.name} in the field.", "good")
        case e.BandGone(beaten=True):
            return Line(f"{hero} lifted the siege of {event.name}. Town: {event.town}.", "warning")
        case e.BandGone():
            return Line(f"{event.name} plundered the town, and left it at {event.town}.", "bad")
        case e.TownBreached():
            return Line(f"The gate gave way while {hero} was under the ground.", "bad")
        case e.Woke():
            return Line(f"{hero} was carried home, felled by {cause_phrase(event.cause)}.", "bad")
        case e.LastOpened():
            return Line(f"With every tier beaten, the {event.name} opened.", "warning")
        case e.BountyPaid():
            return Line(f"{hero} claimed a bounty.")
        case TalentChosen(path=True):
            return Line(f"{hero} took the path of the {event.name}.")
        case e.AgeEnded(outcome="won"):
            return Line(
                f"Age {event.age}: {hero} put out the portals, at level {event.level}.", "good"
            )
        case e.AgeEnded():
            return Line(
                f"Age {event.age}: the town fell, with {hero} at level {event.level}.", "bad"
            )
    return None


def _raid(hero: str, raid: e.RaidEnded) -> Line | None:
    """A rematch that went as expected is left out."""
    place = f"the {' '.join((*raid.modifiers, raid.name))}"
    if not raid.won:
        left = f"with the {raid.boss} at {raid.boss_health}%"
        return None if raid.died else Line(f"{hero} fled {place}, {left}.", "warning")
    if raid.lowest < _CLOSE_CALL:
        return Line(
            f"Down to {raid.lowest}% health, {hero} slew the {raid.boss} in {place}.", "good"
        )
    prize = f", and took the {raid.prize}" if raid.prize else ""
    told = f"{hero} slew the {raid.boss} in {place} (tier {raid.tier}){prize}."
    return Line(told, "good") if raid.first else None


def inheritance(content: Content, state: State) -> Iterator[str]:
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
    won, fled = now.clears - age.before.clears, now.escapes - age.before.escapes
    deaths = counted(now.deaths - age.before.deaths, "death")
    yield f"{hero.name}, level {hero.level}, after {age.ticks:,} ticks"
    yield f"{counted(won, 'raid')} won, {fled} fled, {deaths}"
    yield f"{counted(age.bands_broken, 'band')} broken, {counted(len(age.buildings), 'building')} raised"
    yield f"The town at {age.town}, the threat at {int(age.threat)}"
