"""A game's tab. It shows one page at a time, and may have a run open."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Protocol, cast

from textual import work
from textual.widget import Widget

from app.storage.saves.replay import Replay
from app.storage.saves.run import Run, load_run
from app.storage.saves.save_index import Damaged, Saved, SaveIndex, fallback_of, read_save_index
from app.storage.saves.savefile import BadSave
from app.storage.saves.slot import Slot
from app.ui import saves
from app.ui.board.view import PlayView
from app.ui.dialogs import Confirm
from app.ui.links import Link, Play, Watch
from app.ui.tabs.autoplay import AutoplayPage
from app.ui.tabs.base import Tab
from app.ui.tabs.playback import ReplayPage
from app.ui.widgets.base import free_lines_when_removed
from app.ui.widgets.footer import Hint
from generation.errors import UndercroftError


class _HasHints(Protocol):
    def hints(self) -> Sequence[Hint]: ...


class GameTab(Tab):
    GAME: ClassVar[str]
    RUN: ClassVar[str]
    """The game's word for a run."""

    page: Widget | None = None
    """It has `hints`, as a tab does."""
    slot: Slot | None = None
    """The run that is open, or one that could not be saved when it was left."""

    # Each game's tab implements these.

    async def _go_home(self) -> None:
        """Show the page that comes up when a run or a replay is left."""
        raise NotImplementedError

    async def _begin(self, link: Play) -> None:
        raise NotImplementedError

    async def _play(self, slot: Slot) -> None:
        """Show the page on which this run is played."""
        raise NotImplementedError

    def _playback(self, replay: Replay[Any]) -> ReplayPage:
        raise NotImplementedError

    # The tab's hooks.

    def hints(self) -> Sequence[Hint]:
        return cast(_HasHints, self.page).hints() if self.page else ()

    def focus_default(self) -> None:
        parts = self.page.walk_children(Widget, with_self=True) if self.page else ()
        self.screen.set_focus(next((part for part in parts if part.can_focus), None))

    def shown(self) -> None:
        if isinstance(self.page, AutoplayPage):
            self.page.set_running(running=True)

    def hidden(self) -> None:
        if isinstance(self.page, AutoplayPage):
            self.page.set_running(running=False)
        for view in self.query(PlayView):
            view.halt()

    def persist(self) -> str | None:
        if self.slot is None:
            return None
        self.slot.save()
        self.slot.flush()
        return self.slot.problem

    async def follow(self, link: Link) -> None:
        if isinstance(link, Watch):
            await self._watch_file(link.path)
        elif isinstance(link, Play):
            await (self._open(self.save_index().latest()) if link.resume else self._begin(link))
        if self.page is None:
            await self._go_home()

    # Pages and saves.

    def save_index(self) -> SaveIndex:
        return read_save_index(self.studio.home.saves, self.GAME)

    async def show_page(self, page: Widget, seed: str | None = None) -> None:
        """Call it in the app's own queue, so that a key typed meanwhile meets the new page."""
        old, self.page = self.page, page
        with self.app.batch_update():
            if old:
                free_lines_when_removed(old)
                await old.remove()
            await self.mount(page)
        self.seed = seed
        if self.studio.tab is self:
            self.focus_default()
        self.refresh_bindings()

    def _new_slot(self, run: Run[Any]) -> Slot:
        return saves.warn_on_failed_writes(self.studio, Slot(self.studio.home.saves, run))

    async def _open(self, save: Saved | Damaged | None) -> None:
        match save:
            case Saved(path, header):
                await (self.show_ended_run(path) if header.ended else self._continue(path))
            case Damaged():
                self._recover(save)
            case None:
                self.studio.tell(f"There is no {self.RUN} to continue.")

    async def _continue(self, path: Path) -> None:
        try:
            await self._play(saves.warn_on_failed_writes(self.studio, Slot.resume(path)))
        except BadSave as error:
            self._recover(Damaged(path, str(error), fallback_of(path)))
        except UndercroftError as error:
            self.studio.warn(str(error))

    @work
    async def _recover(self, damaged: Damaged) -> None:
        if slot := await saves.offer_fallback(self.studio, damaged):
            self.studio.soon(self._play, slot)

    def _load(self, path: Path) -> Run[Any] | None:
        try:
            return load_run(path)
        except UndercroftError as error:
            self.studio.warn(str(error))
            return None

    async def show_ended_run(self, path: Path) -> None:
        """Show a run that has ended."""
        await self._watch_file(path)

    async def _watch_file(self, path: Path) -> None:
        if run := self._load(path):
            await self._watch(run)

    async def _watch(self, run: Run[Any]) -> None:
        try:
            replay = Replay(run)
        except UndercroftError as error:
            self.studio.warn(f"This {self.RUN} cannot be watched: {error}.")
            return
        if self._may_leave(partial(self._watch, run)):
            await self.show_page(self._playback(replay), run.setup.seed)

    async def _after_run(self, choice: str) -> None:
        await (self._watch(self.slot.run) if choice == "replay" and self.slot else self._go_home())

    def _may_leave(self, then: Callable[[], Awaitable[None]]) -> bool:
        """Close the open run. If it cannot be saved, ask, and do `then` only if told to."""
        if self.slot and not self.slot.close():

            def abandon(agreed: bool) -> None:
                if agreed:
                    self.slot = None
                    self.studio.soon(then)

            text = f"{self.slot.problem}\nWhat was played since its last save will be lost."
            self.studio.open(Confirm("Not saved", text, "Leave it anyway", "Stay"), abandon)
            return False
        self.slot = None
        return True
