"""Plays one floor over whatever tab is in front. Nothing is saved."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from app.game.core.events import Event
from app.game.core.growth import playable_class
from app.game.crawl.commands import CrawlCommand, TakeStairs
from app.game.crawl.game import Crawl
from app.game.crawl.morgue import epitaph
from app.game.crawl.setup import Setup, setup_for
from app.ui.board.event_display import mood_lines
from app.ui.board.help_text import BASICS, HELP
from app.ui.board.legend import map_key
from app.ui.board.view import PlayView
from app.ui.help import help_dialog
from app.ui.keymap import bind
from app.ui.links import EditMap
from app.ui.text import line
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint, KeyHints
from app.ui.widgets.panel import Panel
from generation.adventure.model import Adventure
from generation.content.model import Content
from generation.model.floor import Floor
from generation.model.geometry import Pos


class Playtest(Screen[None]):
    """The hero starts at `at`, at a level to suit the floor."""

    DEFAULT_CSS = "Playtest > #banner { height: 1; text-wrap: nowrap; background: $panel; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("playtest.back", "escape", "back", "Back"),
        bind("playtest.again", "P", "again(0)", "Again"),
        bind("playtest.next_class", "N", "again(1)", "Next class"),
        bind("playtest.map", "ctrl+g", "edit_map", "Edit as a map"),
        bind("playtest.help", "question_mark,f1", "help", "Help"),
    ]

    def __init__(
        self,
        floor: Floor,
        content: Content,
        calling: str | None = None,
        at: Pos | None = None,
        title: str = "",
        adventure: Adventure | None = None,
    ) -> None:
        """Given the `adventure` that the floor is part of, play goes on to its end."""
        super().__init__()
        self._adventure = adventure
        self._floor, self._content, self._at, self._title = floor, content, at, title
        self._callings = list(adventure.playable if adventure else content.playable("crawl"))
        calling = calling or next(iter(self._callings), None)
        self.game = self._new_game(playable_class(content, "crawl", calling).id, luck=0)
        self.play = PlayView(lambda: self.game, self._do)
        self.play.take_stairs = TakeStairs()

    def _new_game(self, calling: str, luck: int) -> Crawl:
        floor = self._floor
        if adventure := self._adventure:
            return Crawl(setup_for(adventure, floor.seed, calling, depth=floor.depth, luck=luck))
        return Crawl(
            Setup(
                seed=floor.seed,
                calling=calling,
                floors=(floor,),
                content=self._content,
                start=self._at,
                luck=luck,
            )
        )

    def compose(self) -> ComposeResult:
        banner = line((" Playtest ", "bold $background on $primary"), f" {self._title}")
        yield Panel(line(banner, ("  nothing here is saved", "$muted")), id="banner")
        yield self.play
        yield KeyHints(self._hints, "playtest.help").add_class("footer")

    def on_mount(self) -> None:
        game, story = self.game, self.game.story
        intro = " ".join(story.intro.split()) if game.state.depth == 1 else ""
        words = [intro, f"{story.goal.task(game.content)}."] if self._adventure else []
        words += (told.text for told in game.opening)
        self.play.messages.add([*filter(None, words), *mood_lines(game.world)])

    def _hints(self) -> Sequence[Hint]:
        if self.play.map.cursor:
            return self.play.hints()
        first, rest = (self.play.hints(), ()) if not self.play.over else ((), self.play.hints())
        return [
            "playtest.back",
            *first[:3],
            "playtest.again",
            "playtest.next_class",
            *rest,
            "playtest.map",
        ]

    def _do(self, command: CrawlCommand) -> Sequence[Event]:
        events = self.game.do(command)
        if (summary := self.game.summary()).outcome != "alive" and not self.play.over:
            self.play.over = True
            ending = f"{self.game.story.ending} ".lstrip() * (summary.outcome == "won")
            self.play.call_later(
                self.play.say, f"{ending}{epitaph(self.game)}. The playtest is over."
            )
        return events

    def action_again(self, classes_on: int) -> None:
        setup, callings = self.game.setup, self._callings
        calling = callings[(callings.index(setup.calling) + classes_on) % len(callings)]
        self.game, self.play.over = self._new_game(calling, setup.luck + 1), False
        self.play.messages.clear()
        self.play.action_cancel()

    def action_back(self) -> None:
        if self.app.screen is self:
            self.dismiss()

    def action_edit_map(self) -> None:
        self.action_back()
        studio_of(self).follow(EditMap(floor=self.game.world.floor, at=self.game.hero.at))

    def action_help(self) -> None:
        studio = studio_of(self)
        legend = map_key(studio.look, self._content)
        studio.open(help_dialog("Playtest", self, HELP, legend, BASICS))
