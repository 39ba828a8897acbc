"""The Crawl, as saves and replays know it."""

from app.game.core.run import Rulebook
from app.game.crawl.game import Crawl, CrawlCommand, State
from app.game.crawl.setup import Setup

RULEBOOK = Rulebook(
    name="crawl", version=1, setup=Setup, state=State, command=CrawlCommand, open=Crawl
)
