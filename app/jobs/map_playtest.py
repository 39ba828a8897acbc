"""The bot plays a map, and says where it was hurt and where it died."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.jobs.playtest import BotRun, ClassResults, bot_run, by_class
from app.jobs.processes import ProcessPool
from generation.adventure.story import Story
from generation.authored.maps.convert import floor_from_map
from generation.authored.model import Vault
from generation.content.model import Content
from generation.model.geometry import Pos

TRIES = 10


@dataclass(frozen=True)
class MapResults:
    """All the tries so far."""

    classes: dict[str, ClassResults]

    @property
    def runs(self) -> list[BotRun]:
        return [run for results in self.classes.values() for run in results.tries]

    @property
    def hurt(self) -> Counter[Pos]:
        """All the damage that the hero took, by where they stood."""
        total = Counter[Pos]()
        for run in self.runs:
            total.update(run.hurt)
        return total

    def ended(self, outcome: str) -> Counter[Pos]:
        """Where the hero `died`, or was `stuck`, and how often."""
        return Counter(run.last_at for run in self.runs if run.outcome == outcome)


def try_map(vault: Vault, content: Content, number: int) -> list[BotRun]:
    """Each class plays it, with the dice of seed `number`. The map must have a way in."""
    floors = (floor_from_map(vault, content, str(number)),)
    setup = partial(Setup, seed=str(number), floors=floors, content=content, story=Story())
    return [bot_run(Crawl(setup(calling=calling))) for calling in content.playable("crawl")]


def run_bot_on_map(
    vault: Vault, content: Content, pool: ProcessPool, tries: int = TRIES
) -> Iterator[MapResults]:
    """The results so far, after each seed."""
    done: list[BotRun] = []
    for found in pool.results(partial(try_map, vault, content), range(1, tries + 1)):
        done += found
        yield MapResults(by_class(done, content))
