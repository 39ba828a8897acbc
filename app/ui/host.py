"""What the window offers to the tabs, dialogs and widgets inside it.

They know the window only as a `Host`, so none of them imports `app.ui.shell`.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeVar

from textual.notifications import SeverityLevel
from textual.screen import Screen

from app.storage.folders import Folders
from app.storage.home import Home
from app.storage.journal import Journal
from app.storage.settings import Settings
from app.ui.key_streak import KeyStreak
from app.ui.keymap import Keymap
from app.ui.links import Link
from app.ui.look import Look
from app.ui.tabs.registry import TabSpec
from generation.content.model import Content

T = TypeVar("T")


class Host(Protocol):
    home: Home
    keymap: Keymap
    key_streak: KeyStreak

    @property
    def settings(self) -> Settings: ...

    @property
    def folders(self) -> Folders:
        """This and `content` are an adventure's own while the tab in front has one open."""

    @property
    def content(self) -> Content: ...

    @property
    def journal(self) -> Journal: ...

    @property
    def look(self) -> Look: ...

    @property
    def screen(self) -> Screen[object]:
        """The screen in front: a dialog, if one is open."""

    def use_content(self, content: Content) -> None:
        """Replace `content`, when its tables have changed on disk."""

    def change(self, key: str, value: Any, store: Callable[[Path], None] | None = None) -> None:
        """Change a field of `settings` now, and in the file. A table needs its own `store`."""

    # Tabs

    @property
    def specs(self) -> Mapping[str, TabSpec]:
        """Every tab, by name."""

    @property
    def tabs(self) -> Mapping[str, Any]:
        """The tabs that have been built, by name."""

    @property
    def current(self) -> str:
        """The name of the tab in front."""

    @property
    def tab(self) -> object:
        """The tab in front."""

    @property
    def pending_link(self) -> Link | None:
        """The link that a tab is being built for, so that it need compose no other page first."""

    async def show_tab(self, name: str) -> None: ...

    def follow(self, link: Link) -> None:
        """Bring the link's tab to the front, and hand the link to it."""

    def refresh_header(self) -> None: ...

    # Messages and dialogs

    def tell(self, message: str, severity: SeverityLevel = "information", seconds: int = 4) -> None:
        """Show a toast, in plain text. Any thread may call it."""

    def warn(self, message: str) -> None:
        """Show an error as a toast."""

    def open(
        self,
        dialog: Screen[T | None],
        then: Callable[[T], object] | None = None,
        otherwise: Callable[[], object] | None = None,
    ) -> None:
        """Show a dialog before the next key is read. `otherwise` is for when it is cancelled."""

    async def ask(self, dialog: Screen[T | None]) -> T | None:
        """Show a dialog and wait for its result. Only for use in a worker."""

    def soon(self, task: Callable[..., object], *arguments: Any) -> None:
        """Call `task`, and await it if need be, before the next key is read."""
