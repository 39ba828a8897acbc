"""The Crawl's types and rules version, for saves and replays."""

from app.game.core.run import Rulebook
from app.game.crawl.commands import CrawlCommand
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.game.crawl.state import State

RULEBOOK = Rulebook(
    name="crawl", version=4, setup=Setup, state=State, command=CrawlCommand, open=Crawl
)
