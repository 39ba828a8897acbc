"""The milestones of a Realm, and the log's words for them."""

from typing import Literal

from app.game.core.events import Event
from app.game.core.narration import Line, Tone, cause_phrase, tell
from app.game.realm.state import AgeOutcome
from generation.content.items import Rarity
from generation.words import a, counted, listed

Reason = Literal["boss", "cleared", "emergency", "died", "player"]


class Milestone(Event, frozen=True):
    """Each is a line of `simulate realm --events`."""

    tick: int


class Entered(Milestone, frozen=True):
    dungeon: int
    generation: int
    level: int
    gear: int
    hp: int
    max_hp: int
    template: str
    name: str
    tier: int
    modifiers: tuple[str, ...] = ()


class Left(Milestone, frozen=True):
    dungeon: int
    reason: Reason
    hp: int
    max_hp: int
    tier: int


class Dropped(Milestone, frozen=True):
    """A boss's prize."""

    boss: str
    item: str
    rarity: Rarity
    name: str


class Respawned(Milestone, frozen=True):
    dungeon: int
    generation: int
    name: str
    modifiers: tuple[str, ...] = ()
    """Their names."""


class Crafted(Milestone, frozen=True):
    item: str
    grade: int
    name: str


class Woke(Milestone, frozen=True):
    """In town, after dying."""

    cause: str
    kept_pack: bool = False
    """Whether the pack and the purse were saved."""


class Built(Milestone, frozen=True):
    building: str
    name: str
    price: int
    text: str


class RuneAdded(Milestone, frozen=True):
    rune: str
    name: str
    item: str
    item_name: str
    """What it was cut into."""


class Repaired(Milestone, frozen=True):
    town_health: int
    price: int


class BandSighted(Milestone, frozen=True):
    name: str
    raiders: int


class SiegeBegan(Milestone, frozen=True):
    name: str


class BandGone(Milestone, frozen=True):
    name: str
    beaten: bool
    """If not, it has gone home with its plunder."""
    damage: int
    town_health: int


class TownBreached(Milestone, frozen=True):
    """While the hero is in a dungeon. Unless it is the last, and they win it, the town falls."""

    in_last_dungeon: bool


class LastDungeonOpened(Milestone, frozen=True):
    dungeon: int
    name: str


class BountyPaid(Milestone, frozen=True):
    gold: int


class AgeEnded(Milestone, frozen=True):
    outcome: AgeOutcome
    age: int
    ticks: int
    hero: str
    level: int


class AgeBegan(Milestone, frozen=True):
    age: int
    land_seed: str
    hero: str
    trait: str | None
    heirloom: str | None
    rules: tuple[str, ...]


class RaidEnded(Event, frozen=True):
    """The summary of a visit to a dungeon."""

    name: str
    tier: int
    boss: str
    won: bool
    first: bool
    """Whether this portal had never been beaten."""
    died: bool
    boss_health: int
    """In percent."""
    modifiers: tuple[str, ...]
    rooms: tuple[int, int]
    """Cleared, and in all."""
    ticks: int
    slain: int
    elites: int
    lowest_health: int
    gold: int
    levels: int
    prize: str
    threat: int
    """How much it has changed the threat."""

    @property
    def verdict(self) -> str:
        if self.won:
            return f"The {self.boss} is slain"
        how = "Fell" if self.died else "Fled"
        if self.boss_health == 100:
            return f"{how}, with the {self.boss} unhurt"
        return f"{how}, with the {self.boss} at {self.boss_health}%"


class ChoiceExplained(Event, frozen=True):
    """Why the hero has just taken a talent or a rune."""

    name: str
    reason: str


class Remark(Event, frozen=True):
    """Something that the watcher is told at any speed, and that needs no kind of its own."""

    text: str
    tone: Tone = "plain"


class Slept(Event, frozen=True):
    pass


_LEAVINGS = {
    "boss": Line("The boss is dead and its prize taken. You step out.", "good"),
    "cleared": Line("No enemy is left. You step out.", "good"),
    "emergency": Line("You take the emergency exit!", "bad"),
    "player": Line("You climb back out."),
}


@tell.register
def _(event: Entered) -> Line:
    return Line(f"You enter the {event.name}, tier {event.tier}.", "warning")


@tell.register
def _(event: Left) -> Line | None:
    return _LEAVINGS.get(event.reason)


@tell.register
def _(event: Dropped) -> Line:
    return Line(f"It drops {a(event.rarity)} prize: {event.name}!", "good")


@tell.register
def _(event: Respawned) -> Line:
    change = f"It is {listed(event.modifiers)} now." if event.modifiers else "It has changed."
    return Line(f"The portal to the {event.name} lights again. {change}", "warning")


@tell.register
def _(event: Crafted) -> Line:
    return Line(f"The smith makes you the {event.name}.", "good")


@tell.register
def _(event: Woke) -> Line:
    pockets = "" if event.kept_pack else " with empty pockets"
    return Line(f"Felled by {cause_phrase(event.cause)}, you wake in town{pockets}.", "bad")


@tell.register
def _(event: Built) -> Line:
    return Line(f"The town raises {a(event.name)}. {event.text}", "good")


@tell.register
def _(event: Repaired) -> Line:
    return Line(
        f"For {event.price} gold, the masons bring the town back to {event.town_health}.", "good"
    )


@tell.register
def _(event: BandSighted) -> Line:
    return Line(f"The bell rings: {event.name} are marching, {event.raiders} strong.", "warning")


@tell.register
def _(event: SiegeBegan) -> Line:
    return Line(f"{event.name} are at the walls!", "bad")


@tell.register
def _(event: BandGone) -> Line:
    if not event.beaten:
        return Line(f"{event.name} go home laden. The town is down to {event.town_health}.", "bad")
    cost = f"They cost the town {event.damage}." if event.damage else "They never saw the walls."
    return Line(f"{event.name} are broken. {cost}", "good")


@tell.register
def _(event: TownBreached) -> Line:
    hope = "Only this dungeon's fall can save it." if event.in_last_dungeon else "It is too late."
    return Line(f"Far above, the town's gate is down. {hope}", "bad")


@tell.register
def _(event: LastDungeonOpened) -> Line:
    return Line(f"Every tier is beaten. The ground splits, and the {event.name} opens.", "warning")


@tell.register
def _(event: BountyPaid) -> Line:
    return Line(f"The bounty is yours: {event.gold} gold.", "good")


@tell.register
def _(event: AgeEnded) -> Line:
    if event.outcome == "won":
        return Line(f"The portals go out. Age {event.age} is won.", "good")
    return Line(f"The town has fallen. Age {event.age} is lost.", "bad")


@tell.register
def _(event: AgeBegan) -> Line:
    return Line(f"Age {event.age} begins. {event.hero} comes ashore in a new land.", "warning")


@tell.register
def _(event: RaidEnded) -> Line | None:
    if not (event.won or event.slain or event.threat):
        return None
    return Line(
        f"{event.name}: {event.verdict}. {event.slain} slain in {counted(event.ticks, 'tick')}.",
        "good" if event.won else "bad",
    )


@tell.register
def _(event: Remark) -> Line:
    return Line(event.text, event.tone)


@tell.register
def _(event: Slept) -> Line:
    return Line("You sleep at the inn, and wake whole.", "good")


@tell.register
def _(event: ChoiceExplained) -> Line:
    return Line(f"You choose {event.name}, because {event.reason}.")


@tell.register
def _(event: RuneAdded) -> Line:
    return Line(f"A rune of {event.name} is cut into the {event.item_name}.", "good")
