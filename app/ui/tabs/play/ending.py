"""How a run ended."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import BindingType

from app.game.crawl.game import Crawl
from app.game.crawl.morgue import epitaph
from app.ui.dialogs import Dialog, Reader
from app.ui.keymap import bind
from app.ui.play.panels import hero_title
from app.ui.text import line, lines, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel

Next = Literal["title", "replay"]

_HEADINGS = {"won": ("Victory", "$success"), "died": ("You have died", "$error")}
_LAST_BLOWS = 3


class Ending(Dialog[Next]):
    """Its keys are ones that no fight uses, so that a hurried player cannot skip it."""

    DEFAULT_CSS = "Ending .lead { text-align: center; margin: 1 0 0 0; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("ending.new", "N", "then('title')", "New run", priority=True),
        bind("ending.replay", "R", "then('replay')", "Replay", priority=True),
        bind("ending.morgue", "M", "morgue", "Morgue", priority=True),
    ]

    def __init__(self, game: Crawl, morgue: str, path: Path | None, log: Sequence[str]) -> None:
        summary = game.summary()
        heading, style = _HEADINGS.get(summary.outcome, ("The run is over", "$accent"))
        super().__init__(heading, width=64)
        self._morgue = morgue
        figures = {
            "score": summary.score,
            "turns": summary.turns,
            "slain": sum(game.state.kills.values()),
            "gold": game.hero.gold,
        }
        self._text = lines(
            plain(hero_title(game.view), "bold"),
            plain(epitaph(summary), f"bold {style}"),
            "",
            line(*(line((f"  {n}", "bold $accent"), f" {what}  ") for what, n in figures.items())),
            plain(f"seed {summary.seed}{', scouted' * summary.scouted}", "$muted"),
            *[""] * bool(log),
            *(plain(told, "italic") for told in log[-_LAST_BLOWS:]),
            *([plain(f"\nsaves/morgue/{path.name}", "$muted")] if path else []),
        )

    def body(self) -> ComposeResult:
        yield Panel(self._text, classes="lead")

    def hints(self) -> Sequence[Hint]:
        return ["ending.new", "ending.replay", "ending.morgue"]

    def action_then(self, choice: Next) -> None:
        self.finish(choice)

    def action_morgue(self) -> None:
        studio_of(self).open(Reader("Morgue", self._morgue))
