"""The bot tries a vault many times with each class."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from app.game.core.events import Event, Hurt
from app.game.crawl.bot import play_out
from app.game.crawl.commands import CrawlCommand
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.jobs.playtest_floor import floor_to_play, isolated, place_vault
from app.jobs.processes import ProcessPool
from generation.content.model import Content
from generation.generator import Sources
from generation.model.geometry import Pos

TRIES = 50


class BotRun(NamedTuple):
    """How one class fared on one seed."""

    calling: str
    level: int
    outcome: str
    lost: float
    """All the damage taken, as a share of full health. Healing can take it past 1."""
    cause: str | None
    hurt: Mapping[Pos, int] = {}
    """The damage taken, by where the hero stood."""
    last_at: Pos = (0, 0)
    depth: int = 1
    """Of the floor on which it ended."""


@dataclass
class ClassResults:
    """One class's tries so far."""

    tries: list[BotRun] = field(default_factory=list)

    def count(self, outcome: str) -> int:
        return sum(each.outcome == outcome for each in self.tries)

    @property
    def survived(self) -> int:
        return len(self.tries) - self.count("died")

    @property
    def mean_lost(self) -> float:
        return sum(each.lost for each in self.tries) / max(len(self.tries), 1)

    @property
    def killer(self) -> str | None:
        causes = Counter(each.cause for each in self.tries if each.outcome == "died")
        return causes.most_common(1)[0][0] if causes else None


def try_once(sources: Sources, number: int) -> list[BotRun]:
    """Each class meets the forced vault as seed `number` deals it, with nothing else about."""
    placed = isolated(place_vault(sources, str(number)), sources.content)
    floors = (floor_to_play(placed),)
    setup = partial(Setup, seed=str(number), floors=floors, content=sources.content)
    return [bot_run(Crawl(setup(calling=c))) for c in sources.content.playable("crawl")]


def damage_to_hero(events: Iterable[Event]) -> int:
    return sum(event.amount for event in events if isinstance(event, Hurt) and event.who.hero)


def bot_run(game: Crawl) -> BotRun:
    """Have the bot play a game to its end."""
    hero, hurt = game.hero, Counter[Pos]()
    level, health = hero.level, hero.max_hp

    def do(command: CrawlCommand) -> None:
        events = game.do(command)
        if damage := damage_to_hero(events):
            hurt[game.hero.at] += damage

    outcome = play_out(do, game)
    lost = hurt.total() / health
    return BotRun(
        hero.kind, level, outcome, lost, game.state.cause, hurt, game.hero.at, game.state.depth
    )


def run_bot(sources: Sources, pool: ProcessPool) -> Iterator[dict[str, ClassResults]]:
    """Each class's results so far, after each seed."""
    done: list[BotRun] = []
    for found in pool.results(partial(try_once, sources), range(1, TRIES + 1)):
        done += found
        yield by_class(done, sources.content)


def by_class(runs: list[BotRun], content: Content) -> dict[str, ClassResults]:
    return {
        calling: ClassResults([each for each in runs if each.calling == calling])
        for calling in content.playable("crawl")
    }
