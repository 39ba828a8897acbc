"""The panels round the map, and which of them show at each size."""

from collections.abc import Sequence
from functools import partial

from textual.containers import Vertical
from textual.widget import Widget

from app.game.core.talents import TalentOffer
from app.game.grid.describe import Description
from app.game.grid.view import HeroView
from app.ui.board import panels
from app.ui.board.boss_bar import boss_bar, boss_in_sight
from app.ui.board.skill_panels import skill_bar, skill_list
from app.ui.text import line, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.panel import Excerpt, Panel


class SidePanels:
    def __init__(self, parent: Widget) -> None:
        self._parent = parent
        self._hero = Panel(id="hero", classes="box")
        self._skills = Panel(title="Skills", id="skills", classes="box")
        self._sight = Panel(title="In sight", id="sight", classes="box")
        self._about = Excerpt(id="about", classes="box")
        self.skill_bar, self.status_line = Panel(id="bar"), Panel(id="status")
        self.boss_bar = Panel(id="boss")
        self._reminder = ""

    def column(self) -> Vertical:
        return Vertical(self._hero, self._skills, self._sight, self._about, id="side")

    def draw_boss(self, view: HeroView) -> None:
        look, boss = studio_of(self._parent).look, boss_in_sight(view)
        self._parent.set_class(boss is not None, "-boss")
        if boss:
            self.boss_bar.show(partial(boss_bar, view, boss, look))

    def remind(self, offer: TalentOffer | None) -> None:
        """Say on the hero's panel that a choice is waiting."""
        key = studio_of(self._parent).keymap.label("play.talents")
        reminder = f" {key} A {offer.kind} waits " if offer else ""
        if reminder != self._reminder:
            self._reminder = reminder
            self._hero.border_subtitle = plain(reminder, "bold $background on $accent")

    def draw(
        self, view: HeroView, keys: Sequence[str], about: Sequence[Description], has_cursor: bool
    ) -> None:
        """`keys` are those of the skills, and `about` describes the tile pointed at."""
        look = studio_of(self._parent).look
        tall, narrow = self._parent.has_class("-tall"), self._parent.has_class("-narrow")
        self.draw_boss(view)
        if narrow or not tall:
            self.skill_bar.show(lambda width: skill_bar(view, keys, width))
        if narrow and about:
            title, words = about[0]
            self.status_line.show(line((title, "bold $accent"), *(f" {w}" for w in words)))
        elif narrow:
            self.status_line.show(panels.status_line(view, look))
        if narrow:
            return
        self._hero.retitle(panels.hero_title(view.content, view.hero))
        self._hero.show(lambda width: panels.hero_text(view, look, width, roomy=tall))
        if tall:
            self._skills.show(lambda width: skill_list(view, keys, width))
        self._about.display, self._sight.display = bool(about), not about
        self._hero.display = tall or not has_cursor
        self._skills.display = tall and not has_cursor
        if about:
            self._about.show(lambda _: panels.described(about))
        else:
            self._sight.show(lambda w: panels.in_sight(view, look, w, self._sight.size.height))
