"""The base of every tab. All its hooks are optional."""

from collections.abc import Iterable, Sequence

from textual.app import SystemCommand

from app.storage.folders import ContentScope
from app.ui.links import Link
from app.ui.text import Text
from app.ui.widgets.base import Responsive
from app.ui.widgets.footer import Hint, shown_bindings


class Tab(Responsive):
    BASICS = ""
    """The page that help opens on. It must fit 80×24 whole. `{play.search}` stands for a key."""
    HELP = ""
    """A few paragraphs for the next page."""

    own_scope: ContentScope | None = None
    """The vaults and content to use while this tab is in front, in place of the user's."""

    _seed: str | None = None

    @property
    def seed(self) -> str | None:
        """What the header shows while this tab is in front."""
        return self._seed

    @seed.setter
    def seed(self, seed: str | None) -> None:
        self._seed = seed
        self.studio.refresh_header()

    def hints(self) -> Sequence[Hint]:
        """The footer's keys, the most important first. `refresh_bindings` asks again."""
        return shown_bindings(self.screen)

    def help_texts(self) -> tuple[str, str]:
        """`BASICS` and `HELP`, unless the page that is showing has its own."""
        return self.BASICS, self.HELP

    def help_extra(self) -> Text:
        """A key to the map, for its own page of help."""
        return ""

    def commands(self) -> Iterable[SystemCommand]:
        """For the palette, beyond the bindings, which are listed there anyway."""
        return ()

    async def follow(self, link: Link) -> None:
        """Act on a link. The tab is mounted and in front by now."""

    def focus_default(self) -> None:
        self.screen.focus_next()

    def shown(self) -> None:
        """The tab has come to the front."""

    def hidden(self) -> None:
        """Another tab has. Stop any timers."""

    async def may_quit(self) -> bool:
        """Runs in a worker, so it may `await self.studio.ask(...)`."""
        return True

    def persist(self) -> str | None:
        """Write whatever would be lost, before returning. Return the reason if that failed.

        Called on quit, SIGTERM, SIGHUP and after a crash. It may be called more than once, and
        after the widgets are gone.
        """
        return None
