"""The cards laid over the map: a raid's summary, the last dungeon, and the ends of an age."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.content import Content

from app.game.core.describe import describe_trait
from app.game.core.events import Event
from app.game.realm import events as e
from app.game.realm.ages import heirloom_of
from app.game.realm.chronicle import age_summary
from app.game.realm.loop import WorldLoop
from app.game.realm.threat import rules_of
from app.ui.text import Text, line, lines, plain
from app.ui.widgets.panel import Panel
from generation.words import counted

_TICKS_SHOWN = 30


class Card(NamedTuple):
    title: str
    text: Content
    good: bool
    seconds: float
    """How long the clock should wait for it to be read."""


def card_for(game: WorldLoop, events: Sequence[Event]) -> Card | None:
    """For the last of the events that has one."""
    if game.state.age.outcome:
        return _age_ended(game)
    for event in reversed(events):
        if isinstance(event, e.AgeBegan):
            return Card(f"Age {event.age}", lines(*inheritance_lines(game)), True, 10)
        if isinstance(event, e.LastDungeonOpened):
            template = game.content.realm.templates[game.land.entrances[-1].template]
            boss = game.content.monsters[template.boss].name
            stakes = f"Slay the {boss} to win the age. Until then, the threat grows fast."
            return Card(
                f"The {event.name} opens", lines(template.text, plain(stakes, "bold")), False, 7
            )
        if isinstance(event, e.RaidEnded):
            return _raid(event)
    return None


def _raid(raid: e.RaidEnded) -> Card:
    elites = f" ({counted(raid.elites, 'elite')})" * bool(raid.elites)
    gains = [f"{raid.gold:+} gold"] * bool(raid.gold)
    gains += [f"+{counted(raid.levels, 'level')}"] * bool(raid.levels)
    gains += [f"threat {raid.threat:+}"] * bool(raid.threat)
    rows: list[Text] = [plain(raid.verdict, "bold $success" if raid.won else "bold $error")]
    rows += [line("Prize: ", (raid.prize, "bold $accent"))] * bool(raid.prize)
    rows.append(f"{raid.slain} slain{elites}, {raid.rooms[0]}/{raid.rooms[1]} rooms")
    rows.append(f"{counted(raid.ticks, 'tick')}, lowest health {raid.lowest_health}%")
    rows += [plain(", ".join(gains), "$secondary")] * bool(gains)
    return Card(" ".join((*raid.modifiers, raid.name)), lines(*rows), raid.won, 3)


def _age_ended(game: WorldLoop) -> Card:
    age, content = game.state.age, game.content
    won, heirloom = age.outcome == "won", heirloom_of(content, game.hero)
    verdict = "The portals have gone out." if won else "The town has fallen."
    rows: list[Text] = [
        plain(verdict, "bold $success" if won else "bold $error"),
        *age_summary(content, game.state),
    ]
    rows += [f"An heir takes the {content.items[heirloom.id].name}."] if heirloom else []
    return Card(f"Age {age.number} is {'won' if won else 'lost'}", lines(*rows), won, 20)


def inheritance_lines(game: WorldLoop) -> Iterator[Text]:
    """What an heir began with, and under what rules. The first hero has none of it."""
    age, content, hero = game.state.age, game.content, game.hero
    if age.trait:
        trait = content.traits[age.trait]
        words = " ".join(describe_trait(content, trait, hero))
        yield line((f"{hero.name} the {trait.name}. ", "bold $accent"), words)
    if age.heirloom:
        yield line(("Heirloom: ", "bold"), content.items[age.heirloom].name)
    for rule in rules_of(content, age):
        yield line((f"{rule.name}: ", "bold $warning"), rule.text)


class CardPanel(Panel):
    """It goes by the game's clock, so it stays for as long as that is paused."""

    def __init__(self) -> None:
        super().__init__()
        self.display, self._ticks = False, range(0)

    def lay(self, card: Card, tick: int, *, for_one_tick: bool) -> None:
        self._ticks = range(tick, tick + (1 if for_one_tick else _TICKS_SHOWN))
        self.retitle(card.title)
        self.show(card.text)
        self.set_class(not card.good, "-grim")

    def keep_time(self, tick: int, *, hidden: bool, fighting: bool) -> None:
        """It covers the hero, so it goes as soon as a fight begins."""
        if fighting:
            self._ticks = self._ticks[:1]
        if (wanted := tick in self._ticks and not hidden) != self.display:
            self.display = wanted
