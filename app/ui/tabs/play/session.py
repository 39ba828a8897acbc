"""A real run on the screen: saved as it goes, with a morgue file written when it ends."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType

from app.game.core.commands import Resign, Scout
from app.game.core.events import Event
from app.game.core.ranks import rank_label
from app.game.crawl.commands import CrawlCommand, TakeStairs
from app.game.crawl.game import Crawl
from app.game.crawl.morgue import morgue
from app.storage.atomic import WriteFailed
from app.storage.saves.slot import Slot
from app.ui.board import keys
from app.ui.board.event_display import log_lines, mood_lines
from app.ui.board.scene import Scene
from app.ui.board.view import PlayView
from app.ui.help import with_keys
from app.ui.links import Inspect
from app.ui.tabs.play.discoveries import discoveries
from app.ui.tabs.play.story_display import (
    boss_introduction,
    ending_page,
    has_words,
    intro_page,
    opening_line,
    words_page,
)
from app.ui.tabs.play.tips import next_tip
from app.ui.tabs.session import Autosave, ask_to_scout, leaving_menu
from app.ui.text import Text
from app.ui.widgets.footer import Hint

if TYPE_CHECKING:
    from app.ui.tabs.ending import Next

SAVE_EVERY = 10
"""Turns."""

_FIRST_SAVE_AFTER = 0.25
"""Seconds. `call_after_refresh` comes before the first frame, which the save would hold up.

The first save also makes whichever floors are not yet made.
"""
_JOURNAL_SECONDS = 10
_WELCOME = "Walk with the arrows, or let {play.explore} explore. {app.help} explains the rest."


class Session(PlayView):
    BINDINGS: ClassVar[list[BindingType]] = [keys.BESTIARY, keys.INSPECT, keys.LEAVE]
    take_stairs = TakeStairs()

    def __init__(self, slot: Slot, then: Callable[["Next"], Awaitable[None]]) -> None:
        super().__init__(lambda: self.game, self._play)
        self.slot, self._then = slot, partial(self.studio.soon, then)
        self.game: Crawl = slot.run.game
        self.over = self.game.state.outcome != "alive"
        self._autosave = Autosave(slot, SAVE_EVERY)
        self._bosses_met: set[str] = set()

    def on_mount(self) -> None:
        game, state, hero = self.game, self.game.state, self.game.hero
        boss = list(boss_introduction(game, self._bosses_met))
        if state.turns:
            self.messages.add([f"Welcome back, {hero.name}. It is turn {state.turns}.", *boss])
        else:
            opening = log_lines(game.opening, every_roll=False)
            welcome = with_keys(_WELCOME, self.studio.keymap)
            self.messages.add(
                [opening_line(game), *mood_lines(game.world), *opening, welcome, *boss]
            )
            if page := intro_page(game):
                self.studio.open(page)
        self.studio.journal.add(discoveries(game, ()))
        self.set_interval(_JOURNAL_SECONDS, self.studio.journal.save)
        self.set_timer(_FIRST_SAVE_AFTER, self.slot.save_if_never_saved)

    def on_unmount(self) -> None:
        self.studio.journal.save()

    def place_name(self, scene: Scene) -> str:
        rank = f" · {rank_label(self.game.setup.rank)}" * bool(self.game.setup.rank)
        return f"{self.game.place} · floor {scene.view.depth}{self.mood_suffix()}{rank}"

    def asides(self, events: Sequence[Event], has_room: bool) -> Iterator[Text]:
        if boss := list(boss_introduction(self.game, self._bosses_met)):
            yield from boss
        elif not has_words(self.game, events) and (tip := next_tip(self, has_room)):
            yield tip

    def present(self, events: Sequence[Event], *remarks: Text) -> None:
        super().present(events, *remarks)
        if not self.over and (page := words_page(self.game, events)):
            self.studio.open(page)

    def hints(self) -> Sequence[Hint]:
        return [*[("play.leave", "New run")] * self.over, *super().hints()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "inspect":
            return "seeds" in self.studio.specs and self.game.story.is_crawl
        return action in ("leave", "bestiary") or super().check_action(action, parameters)

    def _play(self, command: CrawlCommand) -> Sequence[Event]:
        if self.over:
            return ()
        events, state = self.slot.run.do(command), self.game.state
        self.over = state.outcome != "alive"
        self.studio.journal.add(discoveries(self.game, events))
        if has_words(self.game, events):
            self.halt()
        if self.over:
            self.slot.save()
            self.studio.journal.save()
            self.studio.soon(self._end_run)
        else:
            self._autosave.consider()
        return events

    def _end_run(self) -> None:
        from app.ui.tabs.play.ending import ending_of

        state, log = self.game.state, self.messages.history().plain.splitlines()
        text, path = morgue(self.game, log), None
        try:
            path = self.slot.write_morgue(text)
        except WriteFailed as error:
            self.studio.warn(str(error))
        ending = ending_of(self.game, text, path, log if state.outcome == "died" else ())
        show_ending = partial(self.studio.open, ending, self._then)
        if page := ending_page(self.game):
            self.studio.open(page, otherwise=show_ending)
        else:
            show_ending()

    def action_bestiary(self) -> None:
        from app.ui.tabs.play.bestiary import Bestiary

        self.studio.open(Bestiary())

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
