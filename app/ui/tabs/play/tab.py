"""The Play tab. It shows one page at a time: the title, a run, or a replay."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult

from app.game.core.commands import Scout
from app.game.core.ranks import USUAL, require_open
from app.game.crawl.events import Arrived
from app.game.crawl.morgue import morgue
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup, setup_for
from app.storage.saves.replay import Replay
from app.storage.saves.run import Run
from app.storage.saves.slot import Slot
from app.storage.tables import shipped_content
from app.ui.board.help_text import BASICS, HELP
from app.ui.board.legend import map_key
from app.ui.board.view import PlayView
from app.ui.links import Play
from app.ui.seeds import random_seed
from app.ui.tabs.game_tab import GameTab
from app.ui.tabs.play.discoveries import highest_open_rank
from app.ui.tabs.play.session import Session
from app.ui.tabs.playback import ReplayPage
from app.ui.text import Text
from generation.adventure.model import Adventure, adventure_for
from generation.content.warnings import content_warnings
from generation.errors import UndercroftError

if TYPE_CHECKING:
    from app.ui.tabs.play.title import Title, TitleChoice


class PlayTab(GameTab):
    GAME, RUN = "crawl", "run"
    BASICS, HELP = BASICS, HELP

    _calling: str | None = None

    def compose(self) -> ComposeResult:
        if not self.studio.pending_link:
            self.page = self._title()
            yield self.page

    def _title(self) -> "Title":
        from app.ui.tabs.play.title import Title

        return Title(self.save_index(), self._calling, self._open_choice)

    def help_extra(self) -> Text:
        return map_key(self.studio.look, self.studio.content)

    async def _go_home(self) -> None:
        if self._may_leave(self._go_home):
            await self.show_page(self._title())

    async def _begin(self, link: Play) -> None:
        try:
            run = Run(RULEBOOK, self._setup(link))
        except UndercroftError as error:
            self.studio.warn(str(error))
            return
        if link.scouted:
            run.do(Scout())
        await self._play(self._new_slot(run))

    def _setup(self, link: Play) -> Setup:
        if link.rank > USUAL:
            self._require_open(link.rank)
        adventure = link.adventure or adventure_for(
            link.game, link.sources or self.studio.folders.load()
        )
        last_calling = self._calling if self._calling in adventure.playable else None
        setup = setup_for(
            adventure,
            link.seed or random_seed(),
            link.calling or last_calling,
            lazy=self._is_shipped_crawl(adventure),
            rolled=link.rolled,
            rank=link.rank,
            depth=link.depth,
            start=link.start,
        )
        for rejected in adventure.sources.library.rejected[:3]:
            self.studio.warn(f"Left out {rejected}")
        for warning in content_warnings(setup.content)[:3]:
            self.studio.warn(warning)
        return setup

    def _is_shipped_crawl(self, adventure: Adventure) -> bool:
        """Its floors can always be made, so the later ones need not hold up the first frame."""
        sources = adventure.sources
        has_own_vaults = sources.library.forced or self.studio.folders.vault_folders()
        is_shipped = sources.content is shipped_content() and not has_own_vaults
        return adventure.story.is_crawl and is_shipped

    def _require_open(self, rank: int) -> None:
        studio = self.studio
        highest = highest_open_rank(studio.content, studio.journal.entries, self.save_index())
        require_open(rank, highest)

    async def _play(self, slot: Slot) -> None:
        if self._may_leave(partial(self._play, slot)):
            self.slot, self._calling = slot, slot.run.setup.calling
            await self.show_page(Session(slot, self._after_run), slot.run.setup.seed)

    def _playback(self, replay: Replay[Any]) -> ReplayPage:
        return ReplayPage(replay, PlayView(lambda: replay.game), Arrived, self._go_home)

    async def _open_choice(self, choice: "TitleChoice") -> None:
        await (self._begin(choice) if isinstance(choice, Play) else self._open(choice))

    async def show_ended_run(self, path: Path) -> None:
        from app.ui.tabs.play.ending import ending_of

        if run := self._load(path):
            ending = ending_of(run.game, morgue(run.game), None, ())
            self.studio.open(ending, lambda then: self._watch(run) if then == "replay" else None)
