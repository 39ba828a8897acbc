"""The Realm tab. It goes on with the last world, or else begins one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget

from app.game.realm.config import SimulationConfig
from app.game.realm.events import Entered
from app.game.realm.loop import WorldLoop
from app.storage.realm import begin_realm, user_config
from app.storage.saves.replay import Replay
from app.storage.saves.save_index import Saved
from app.storage.saves.slot import Slot
from app.ui.board.keys import shared
from app.ui.dialogs import Choice, Menu
from app.ui.help import with_keys
from app.ui.links import Inspect, Link, Play, Watch
from app.ui.map.land import terrain_of
from app.ui.seeds import random_seed, seed_prompt
from app.ui.tabs.game_tab import GameTab
from app.ui.tabs.playback import ReplayPage
from app.ui.tabs.realm.board import RealmBoard
from app.ui.tabs.realm.help_text import BASICS, HELP
from app.ui.tabs.realm.legend import realm_key
from app.ui.tabs.realm.watch import Watcher
from app.ui.text import Text, line
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.errors import UndercroftError
from generation.generator import open_generator

_FIRST_WORLD = "The Realm plays itself: just watch. {app.help} explains."
_EMPTY = "No world is open. {play.leave} begins one, and {play.seed} begins one from a seed."


class RealmTab(GameTab):
    GAME, RUN = "realm", "world"
    BASICS, HELP = BASICS, HELP
    DEFAULT_CSS = "RealmTab > Panel { height: 1fr; content-align: center middle; padding: 0 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        shared("leave", "New world, or another saved one"),
        shared("seed", "New world from a seed"),
        shared("replay", "Replay the latest stretch"),
        shared("inspect", "Inspect this world"),
    ]

    _opened = False

    def compose(self) -> ComposeResult:
        self._empty = Panel()
        yield self._empty

    def hints(self) -> Sequence[Hint]:
        return super().hints() or [("play.leave", "New world"), "play.seed"]

    @property
    def game(self) -> WorldLoop | None:
        return self.page.query_one(RealmBoard).game if self.page else None

    def help_extra(self) -> Text:
        content = self.game.content if self.game else self.studio.content
        return realm_key(self.studio.look, terrain_of(content))

    def focus_default(self) -> None:
        self.can_focus = self.page is None
        super().focus_default() if self.page else self.screen.set_focus(self)

    def shown(self) -> None:
        super().shown()
        if not (self._opened or self.studio.pending_link):
            self.studio.soon(self._go_home)

    def hidden(self) -> None:
        super().hidden()
        if self.slot:
            self.slot.save()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "replay":
            return self.slot is not None
        return action != "inspect" or (self.page is not None and "seeds" in self.studio.specs)

    async def follow(self, link: Link) -> None:
        self._opened = True
        try:
            if isinstance(link, Watch):
                await self._watch_file(link.path)
            elif isinstance(link, Play) and link.resume and (latest := self.save_index().latest()):
                await self._open(latest)
            elif isinstance(link, Play):
                await self._begin(link)
        except UndercroftError as error:
            self.studio.warn(str(error))
        if self.page is None:
            self._empty.show(with_keys(_EMPTY, self.studio.keymap))

    async def _go_home(self) -> None:
        await self.follow(Play(game="realm", resume=True))

    async def _begin(self, link: Play) -> None:
        studio = self.studio
        try:
            config = user_config(studio.home)
        except UndercroftError as error:
            studio.warn(f"{error}. The usual values are in use.")
            config = SimulationConfig()
        sources = link.sources or studio.folders.load()
        if not self.save_index().living:
            studio.tell(with_keys(_FIRST_WORLD, studio.keymap).plain, seconds=5)
        run = begin_realm(sources, link.seed or random_seed(), link.calling, config)
        await self._play(self._new_slot(run))

    async def _play(self, slot: Slot) -> None:
        if self._may_leave(partial(self._play, slot)):
            self.slot = slot
            await self.show_page(Watcher(slot), slot.run.setup.seed)

    async def show_page(self, page: Widget, seed: str | None = None) -> None:
        self._empty.display = False
        await super().show_page(page, seed)

    def _playback(self, replay: Replay[Any]) -> ReplayPage:
        return ReplayPage(replay, RealmBoard(lambda: replay.game), Entered, self._go_home)

    def action_replay(self) -> None:
        self.studio.soon(self._after_run, "replay")

    def action_leave(self) -> None:
        choices: list[Choice[Play | Saved]] = [
            Choice(Play(game="realm", calling=name), f"A new world, for a {each.name}", each.text)
            for name, each in self.studio.content.playable("realm").items()
        ]
        for saved in self.save_index().living:
            run = saved.header.summary
            if self.slot is None or saved.path != self.slot.path:
                label = line(f"Go back to {run.hero} {run.level}", (f"  {run.seed}", "$muted"))
                choices.append(Choice(saved, label, f"At tick {run.turns}."))
        text = "This world is saved, and you can come back to it." if self.slot else ""
        self.studio.open(Menu("Worlds", choices, text=text), self._open_choice)

    async def _open_choice(self, choice: Play | Saved) -> None:
        await (self._continue(choice.path) if isinstance(choice, Saved) else self.follow(choice))

    def action_seed(self) -> None:
        try:
            accept = open_generator("realm", self.studio.folders.load()).accept
        except UndercroftError as error:
            self.studio.warn(str(error))
            return
        calling = self.game.setup.calling if self.game else None
        self.studio.open(
            seed_prompt(self.seed or "", accept),
            lambda seed: self.follow(Play(game="realm", seed=seed, calling=calling)),
        )

    def action_inspect(self) -> None:
        game = self.game
        assert game
        link = Inspect(game="realm", seed=game.now.seed, depth=0, at=game.hero.at)
        if game.state.inside:
            link = replace(link, at=game.land.entrances[game.state.inside - 1].at)
        if (dungeon_world := game.dungeon_world) and not dungeon_world.template.last:
            floor = dungeon_world.floor
            link = replace(
                link,
                depth=floor.depth,
                at=game.hero.at,
                level=floor.level,
                generation=floor.generation,
            )
        self.studio.follow(link)
