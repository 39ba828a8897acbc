"""A real run on the screen: saved as it goes, with a morgue file written when it ends."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from app.game.core.commands import Resign, Scout
from app.game.core.events import Event
from app.game.crawl.game import Crawl, CrawlCommand, TakeStairs
from app.game.crawl.morgue import morgue
from app.storage.atomic import WriteFailed
from app.storage.saves.slot import Slot
from app.ui.board import keys
from app.ui.board.event_display import mood_lines
from app.ui.board.view import PlayView
from app.ui.help import with_keys
from app.ui.links import Inspect
from app.ui.tabs.ending import Next
from app.ui.tabs.play.ending import ending_of
from app.ui.tabs.session import Autosave, ask_to_scout, leaving_menu
from app.ui.widgets.footer import Hint

SAVE_EVERY = 10
"""Turns."""

_FIRST_SAVE_AFTER = 0.25
"""Seconds. `call_after_refresh` comes before the first frame, which the save would hold up."""
_WELCOME = "Walk with the arrows, or let {play.explore} explore. {app.help} explains the rest."


class Session(PlayView):
    BINDINGS: ClassVar[list[BindingType]] = [keys.INSPECT, keys.LEAVE]
    take_stairs = TakeStairs()

    def __init__(self, slot: Slot, then: Callable[[Next], Awaitable[None]]) -> None:
        super().__init__(lambda: self.game, self._play)
        self.slot, self._then = slot, partial(self.studio.soon, then)
        self.game: Crawl = slot.run.game
        self.over = self.game.state.outcome != "alive"
        self._autosave = Autosave(slot, SAVE_EVERY)

    def on_mount(self) -> None:
        state, hero = self.game.state, self.game.hero
        if state.turns:
            self.messages.add([f"Welcome back, {hero.name}. It is turn {state.turns}."])
        else:
            welcome = with_keys(_WELCOME, self.studio.keymap)
            self.messages.add([self._opening(), *mood_lines(self.game.world), welcome])
        self.set_timer(_FIRST_SAVE_AFTER, self.slot.save_if_never_saved)

    def _opening(self) -> str:
        depth, name = self.game.state.depth, self.game.hero.name
        if (story := self.game.story).goal:
            return f"The way up falls in behind you, {name}. {story.goal.task(self.game.content)}."
        if not story.is_crawl:
            return f"The way up falls in behind you, {name}. Find the stairs down to win."
        if depth == 1:
            return f"The way up falls in behind you, {name}. The Dracolich waits below."
        return f"You begin on floor {depth}, {name}, armed to suit it."

    def hints(self) -> Sequence[Hint]:
        return [*[("play.leave", "New run")] * self.over, *super().hints()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "inspect":
            return "seeds" in self.studio.specs and self.game.story.is_crawl
        return action == "leave" or super().check_action(action, parameters)

    def _play(self, command: CrawlCommand) -> Sequence[Event]:
        if self.over:
            return ()
        events, state = self.slot.run.do(command), self.game.state
        self.over = state.outcome != "alive"
        if self.over:
            self.slot.save()
            self.studio.soon(self._end_run)
        else:
            self._autosave.consider()
        return events

    def _end_run(self) -> None:
        state, log = self.game.state, self.messages.history().plain.splitlines()
        text, path = morgue(self.game, log), None
        try:
            path = self.slot.write_morgue(text)
        except WriteFailed as error:
            self.studio.warn(str(error))
        self.studio.open(
            ending_of(self.game, text, path, log if state.outcome == "died" else ()), self._then
        )

    def action_leave(self) -> None:
        if self.over:
            self._then("home")
            return
        cost = "The run ends here, and joins the past runs."
        self.studio.open(leaving_menu("run", "title", cost), self._leave)

    def _leave(self, choice: str) -> None:
        if choice == "resign":
            self.action_cancel()
            self.act(Resign())
        else:
            self._then("home")

    def action_inspect(self) -> None:
        ask_to_scout(self.studio, self.slot, "run", self._inspect)

    def _inspect(self) -> None:
        self._play(Scout())
        self.slot.save()
        game, forced = self.game, self.studio.folders.force_vault
        seed, depth = game.setup.seed, game.state.depth
        self.studio.follow(Inspect(seed=seed, depth=depth, at=game.hero.at, force_vault=forced))
