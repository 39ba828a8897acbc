"""The Play tab. It shows one page at a time: the title, a run, or a replay."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import ComposeResult

from app.game.crawl.game import Scout
from app.game.crawl.morgue import morgue
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.storage.replay import Replay
from app.storage.run import Run, load_run
from app.storage.shelf import Damaged, Saved, read_shelf
from app.storage.slot import Slot
from app.ui import saves
from app.ui.links import Link, Play, Watch
from app.ui.play.keys import HELP
from app.ui.play.sheet import map_key
from app.ui.seeds import random_seed
from app.ui.tabs.paged import PagedTab
from app.ui.tabs.play.ending import Ending, Next
from app.ui.tabs.play.replay import ReplayView
from app.ui.tabs.play.session import Session
from app.ui.tabs.play.title import Title, Wish
from app.ui.text import Text
from app.ui.widgets.footer import Hint
from generation.errors import UndercroftError
from generation.generator import open_generator

Page = Title | Session | ReplayView


class PlayTab(PagedTab[Page]):
    HELP = HELP

    _calling: str | None = None

    def compose(self) -> ComposeResult:
        if not self.studio.arriving:
            self.page = self._title()
            yield self.page

    def _title(self) -> Title:
        return Title(read_shelf(self.studio.home.saves, "crawl"), self._calling, self._grant)

    def hints(self) -> Sequence[Hint]:
        return self.page.hints() if self.page else ()

    def help_extra(self) -> Text:
        return map_key(self.studio.look)

    def focus_default(self) -> None:
        if isinstance(self.page, Title):
            self.page.focus_default()
        else:
            super().focus_default()

    def hidden(self) -> None:
        if isinstance(self.page, Session | ReplayView):
            self.page.halt()

    async def follow(self, link: Link) -> None:
        if isinstance(link, Watch):
            await self._review(link.path, replay=True)
        elif isinstance(link, Play) and link.resume:
            await self._grant(read_shelf(self.studio.home.saves, "crawl").latest())
        elif isinstance(link, Play):
            await self._begin(link)
        if self.page is None:
            await self._turn_to(self._title())

    async def _to_title(self) -> None:
        if self._may_leave(self._to_title):
            await self._turn_to(self._title())

    async def _begin(self, link: Play) -> None:
        try:
            run = Run(RULEBOOK, self._setup(link))
        except UndercroftError as error:
            self.studio.warn(str(error))
            return
        if link.scouted:
            run.do(Scout())
        await self._play(saves.watched(self.studio, Slot(self.studio.home.saves, run)))

    def _setup(self, link: Play) -> Setup:
        sources = link.sources or self.studio.folders.load()
        generator = open_generator("crawl", sources)
        seed = generator.accept(link.seed or random_seed())
        floors = tuple(generator.run(seed))
        for rejected in sources.library.rejected[:3]:
            self.studio.warn(f"Left out {rejected}")
        return Setup(
            seed=str(seed),
            calling=link.calling
            or self._calling
            or next(iter(sources.content.playable("crawl")), ""),
            floors=floors,
            content=sources.content,
            rolled=link.rolled,
            depth=link.depth,
            start=link.start,
        )

    async def _play(self, slot: Slot) -> None:
        if self._may_leave(partial(self._play, slot)):
            self.slot, self._calling = slot, slot.run.setup.calling
            await self._turn_to(Session(slot, self._after_run), slot.run.setup.seed)

    async def _after_run(self, choice: Next) -> None:
        if choice == "replay" and self.slot:
            await self._watch(self.slot.run)
        else:
            await self._to_title()

    async def _grant(self, wish: Wish | None) -> None:
        match wish:
            case Play():
                await self._begin(wish)
            case Saved(path, header):
                await (self._review(path) if header.ended else self._continue(path))
            case Damaged():
                self._recover(wish)
            case None:
                self.studio.tell("There is no run to continue.")

    async def _review(self, path: Path, replay: bool = False) -> None:
        try:
            run = load_run(path)
        except UndercroftError as error:
            self.studio.warn(str(error))
            return
        if replay:
            await self._watch(run)
        else:
            ending = Ending(run.game, morgue(run.game), None, ())
            self.studio.open(ending, lambda then: self._watch(run) if then == "replay" else None)

    async def _watch(self, run: Run[Any]) -> None:
        try:
            replay = Replay(run)
        except UndercroftError as error:
            self.studio.warn(f"This run cannot be watched: {error}.")
            return
        if self._may_leave(partial(self._watch, run)):
            await self._turn_to(ReplayView(replay, self._to_title), run.setup.seed)
