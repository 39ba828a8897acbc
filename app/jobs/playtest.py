"""The bot tries a vault many times with each class."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from app.game.core.events import Hurt
from app.game.crawl.bot import play_out
from app.game.crawl.game import Crawl, CrawlCommand
from app.game.crawl.setup import Setup
from app.jobs.playtest_floor import on_its_own, stage, with_keys_at_hand
from app.jobs.processes import Processes
from generation.generator import Sources

TRIES = 50


class Try(NamedTuple):
    calling: str
    level: int
    outcome: str
    lost: float
    """All the damage taken, as a share of full health. Healing can take it past 1."""
    cause: str | None


@dataclass
class Tally:
    """One class's tries so far."""

    tries: list[Try] = field(default_factory=list)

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


def try_once(sources: Sources, number: int) -> list[Try]:
    """Each class meets the forced vault as seed `number` deals it, with nothing else about."""
    staged = on_its_own(stage(sources, str(number)))
    floors = (with_keys_at_hand(staged),)
    setup = partial(Setup, seed=str(number), floors=floors, content=sources.content)
    return [_played(Crawl(setup(calling=c))) for c in sources.content.playable("crawl")]


def _played(game: Crawl) -> Try:
    hero, damage = game.hero, 0
    level, health = hero.level, hero.max_hp

    def do(command: CrawlCommand) -> None:
        nonlocal damage
        events = game.do(command)
        damage += sum(e.amount for e in events if isinstance(e, Hurt) and e.who.hero)

    outcome = play_out(do, game)
    return Try(hero.kind, level, outcome, damage / health, game.state.cause)


def trials(sources: Sources, pool: Processes) -> Iterator[dict[str, Tally]]:
    """The tallies by class, after each seed."""
    done: list[Try] = []
    for found in pool.results(partial(try_once, sources), range(1, TRIES + 1)):
        done += found
        yield {
            calling: Tally([each for each in done if each.calling == calling])
            for calling in sources.content.playable("crawl")
        }
