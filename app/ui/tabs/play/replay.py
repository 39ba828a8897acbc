"""Watches a run of the Crawl played again."""

from collections.abc import Awaitable, Callable

from app.game.crawl.game import Crawl
from app.game.grid.view import HeroView
from app.storage.replay import Replay
from app.ui.play.board import Board
from app.ui.tabs.playback import Playback


class ReplayView(Playback):
    def __init__(self, replay: Replay[Crawl], leave: Callable[[], Awaitable[None]]) -> None:
        super().__init__(replay, Board(lambda: self.view), leave, speed=10)

    @property
    def view(self) -> HeroView:
        game: Crawl = self.replay.game
        return game.view
