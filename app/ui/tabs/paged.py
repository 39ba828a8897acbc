"""A tab that shows one page at a time, and may have a run open."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Generic, TypeVar

from textual import work
from textual.widget import Widget

from app.storage.savefile import BadSave
from app.storage.shelf import Damaged, fallback_of
from app.storage.slot import Slot
from app.ui import saves
from app.ui.dialogs import Confirm
from app.ui.tabs.base import Tab
from generation.errors import UndercroftError

P = TypeVar("P", bound=Widget)


class PagedTab(Tab, Generic[P]):
    page: P | None = None
    slot: Slot | None = None
    """The run that is open, or one that could not be saved when it was left."""

    def focus_default(self) -> None:
        self.screen.set_focus(self.page)

    def persist(self) -> str | None:
        if self.slot is None:
            return None
        self.slot.save()
        self.slot.flush()
        return self.slot.problem

    async def _turn_to(self, page: P, seed: str | None = None) -> None:
        """Call it in the app's own queue, so that a key typed meanwhile meets the new page."""
        old, self.page = self.page, page
        with self.app.batch_update():
            if old:
                await old.remove()
            await self.mount(page)
        self.seed = seed
        if self.studio.tab is self:
            self.focus_default()
        self.refresh_bindings()

    async def _play(self, slot: Slot) -> None:
        """Turn to the page on which this run is played."""
        raise NotImplementedError

    async def _continue(self, path: Path) -> None:
        try:
            await self._play(saves.watched(self.studio, Slot.resume(path)))
        except BadSave as error:
            self._recover(Damaged(path, str(error), fallback_of(path)))
        except UndercroftError as error:
            self.studio.warn(str(error))

    @work
    async def _recover(self, damaged: Damaged) -> None:
        if slot := await saves.offer_fallback(self.studio, damaged):
            self.studio.soon(self._play, slot)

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
