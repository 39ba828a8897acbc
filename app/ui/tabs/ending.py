"""The dialog that shows how a run or a climb ended."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import BindingType

from app.game.core.ranks import rank_label
from app.game.core.run import Summary
from app.ui.dialogs import Dialog, TextDialog
from app.ui.keymap import bind
from app.ui.text import Text, line, lines, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel

Next = Literal["home", "replay"]

_STYLES = {"won": "$success", "died": "$error"}


class Ending(Dialog[Next]):
    """Its keys are ones that no fight uses, so that a hurried player cannot skip it."""

    DEFAULT_CSS = "Ending .lead { text-align: center; margin: 1 0 0 0; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("ending.new", "N", "then('home')", "New run", priority=True),
        bind("ending.replay", "R", "then('replay')", "Replay", priority=True),
        bind("ending.morgue", "M", "morgue", "Morgue", priority=True),
    ]

    def __init__(
        self,
        heading: str,
        summary: Summary,
        *,
        who: str,
        fate: str,
        figures: Mapping[str, int],
        notes: Sequence[Text],
        home: str = "New run",
        morgue: str = "",
    ) -> None:
        super().__init__(heading, width=64)
        self._home, self._morgue = home, morgue
        figures = {
            "score": summary.score,
            "turn" + "s" * (summary.turns != 1): summary.turns,
            **figures,
        }
        rank = f", {rank_label(summary.rank)}" * bool(summary.rank)
        self._text = lines(
            plain(who, "bold"),
            plain(fate, f"bold {_STYLES.get(summary.outcome, '$accent')}"),
            "",
            line(*(line((f"  {n}", "bold $accent"), f" {what}  ") for what, n in figures.items())),
            plain(f"seed {summary.seed}{rank}{', scouted' * summary.scouted}", "$muted"),
            *(line("\n", note) for note in notes),
        )

    def body(self) -> ComposeResult:
        yield Panel(self._text, classes="lead")

    def hints(self) -> Sequence[Hint]:
        morgue = ["ending.morgue"] * bool(self._morgue)
        return [("ending.new", self._home), "ending.replay", *morgue]

    def action_then(self, choice: Next) -> None:
        self.finish(choice)

    def action_morgue(self) -> None:
        if self._morgue:
            studio_of(self).open(TextDialog("Morgue", self._morgue))
