"""The Realm tab. It goes on with the last world, or else begins one."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from app.game.realm.config import SimulationConfig
from app.storage.realm import begin_realm, user_config
from app.storage.replay import Replay
from app.storage.run import load_run
from app.storage.shelf import Damaged, Saved, read_shelf
from app.storage.slot import Slot
from app.ui import saves
from app.ui.dialogs import Choice, Menu
from app.ui.help import with_keys
from app.ui.keymap import bind
from app.ui.links import Inspect, Link, Play, Watch
from app.ui.seeds import random_seed, seed_prompt
from app.ui.tabs.paged import PagedTab
from app.ui.tabs.realm.feed import Feed, Live, Recorded
from app.ui.tabs.realm.guide import HELP, realm_key
from app.ui.tabs.realm.watch import Watcher
from app.ui.text import Text, line
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.errors import UndercroftError
from generation.generator import open_generator

_EMPTY = "No world is open. {realm.new} begins one, and {realm.seed} begins one from a seed."


class RealmTab(PagedTab[Watcher]):
    HELP = HELP
    DEFAULT_CSS = "RealmTab > Panel { height: 1fr; content-align: center middle; padding: 0 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("realm.new", "N", "new", "New world, or another saved one"),
        bind("realm.seed", "S", "seed", "New world from a seed"),
        bind("realm.inspect", "I", "inspect", "Inspect this world"),
        bind("replay.leave", "escape", "leave", "Leave"),
    ]

    _opened = False

    def compose(self) -> ComposeResult:
        self._empty = Panel()
        yield self._empty

    def hints(self) -> Sequence[Hint]:
        return self.page.hints() if self.page else [("realm.new", "New world"), "realm.seed"]

    def help_extra(self) -> Text:
        return realm_key(self.studio.look)

    def focus_default(self) -> None:
        self.can_focus = self.page is None
        self.screen.set_focus(self.page.board if self.page else self)

    def shown(self) -> None:
        if self.page:
            self.page.wind(running=True)
        elif not (self._opened or self.studio.arriving):
            self.studio.soon(self.follow, Play(game="realm", resume=True))

    def hidden(self) -> None:
        if self.page:
            self.page.wind(running=False)
        if self.slot:
            self.slot.save()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "leave":
            return self.page is not None and isinstance(self.page.feed, Recorded)
        return action != "inspect" or (self.page is not None and "seeds" in self.studio.specs)

    async def follow(self, link: Link) -> None:
        self._opened = True
        try:
            if isinstance(link, Watch):
                await self._watch(Recorded(Replay(load_run(link.path))))
            elif isinstance(link, Play):
                await (self._resume() if link.resume else self._begin(link))
        except UndercroftError as error:
            self.studio.warn(str(error))
        if self.page is None:
            self._empty.show(with_keys(_EMPTY, self.studio.keymap))

    async def _resume(self) -> None:
        latest = read_shelf(self.studio.home.saves, "realm").latest()
        if isinstance(latest, Damaged):
            self._recover(latest)
        else:
            await (self._continue(latest.path) if latest else self._begin(Play(game="realm")))

    async def _begin(self, link: Play) -> None:
        studio = self.studio
        try:
            config = user_config(studio.home)
        except UndercroftError as error:
            studio.warn(f"{error}. The usual values are in use.")
            config = SimulationConfig()
        sources = link.sources or studio.folders.load()
        run = begin_realm(sources, link.seed or random_seed(), link.calling, config)
        await self._play(saves.watched(studio, Slot(studio.home.saves, run)))

    async def _play(self, slot: Slot) -> None:
        await self._watch(Live(slot))

    async def _watch(self, feed: Feed) -> None:
        if self._may_leave(partial(self._watch, feed)):
            self.slot, self._empty.display = feed.slot if isinstance(feed, Live) else None, False
            page = Watcher(feed, paused=not self.studio.settings.animation)
            await self._turn_to(page, feed.game.setup.seed)

    def action_leave(self) -> None:
        self.studio.soon(self.follow, Play(game="realm", resume=True))

    def action_new(self) -> None:
        choices: list[Choice[Play | Saved]] = [
            Choice(Play(game="realm", calling=name), f"A new world, for a {each.name}", each.text)
            for name, each in self.studio.content.playable("realm").items()
        ]
        for saved in read_shelf(self.studio.home.saves, "realm").living:
            run = saved.header.summary
            if self.slot is None or saved.path != self.slot.path:
                label = line(f"Go back to {run.hero} {run.level}", (f"  {run.seed}", "$muted"))
                choices.append(Choice(saved, label, f"At tick {run.turns}."))
        text = "This world is saved, and you can come back to it." if self.slot else ""
        self.studio.open(Menu("Worlds", choices, text=text), self._grant)

    async def _grant(self, wish: Play | Saved) -> None:
        await (self._continue(wish.path) if isinstance(wish, Saved) else self.follow(wish))

    def action_seed(self) -> None:
        try:
            accept = open_generator("realm", self.studio.folders.load()).accept
        except UndercroftError as error:
            self.studio.warn(str(error))
            return
        calling = self.page.feed.game.setup.calling if self.page else None
        self.studio.open(
            seed_prompt(self.seed or "", accept),
            lambda seed: self.follow(Play(game="realm", seed=seed, calling=calling)),
        )

    def action_inspect(self) -> None:
        """The inspector shows each dungeon's first generation, so a later one shows its portal."""
        assert self.page
        game = self.page.feed.game
        depth, at = 0, game.hero.at
        if depths := game.depths:
            entrance = game.land.entrances[depths.floor.entrance - 1]
            depth, at = (0, entrance.at) if depths.floor.generation else (entrance.id, at)
        self.studio.follow(Inspect(game="realm", seed=game.setup.seed, depth=depth, at=at))
