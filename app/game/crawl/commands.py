"""The commands that a run of the Crawl takes."""

from app.game.core.commands import ChooseTalent, Resign, Scout
from app.game.core.run import Command
from app.game.grid.commands import GridCommand


class TakeStairs(Command, frozen=True):
    """Whichever stairs the hero is standing on."""


CrawlCommand = GridCommand | TakeStairs | ChooseTalent | Scout | Resign
