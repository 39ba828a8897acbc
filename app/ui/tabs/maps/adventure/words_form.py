"""Asks for a passage of text."""

from collections.abc import Sequence

from textual.app import ComposeResult

from app.ui.documents.form import Form, text_box
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from app.ui.widgets.text_field import wait_for_typing
from generation.adventure.manifest import LONGEST_WORDS
from generation.authored import values


class WordsForm(Form[str]):
    DEFAULT_CSS = "WordsForm TextArea { height: 9; }"

    def __init__(self, title: str, lead: str, words: str) -> None:
        super().__init__(title, width=66)
        self._lead, self._box = lead, text_box(words, "Left empty, nothing is shown.")

    def body(self) -> ComposeResult:
        yield from (Panel(self._lead, classes="lead"), self._box, self.problem)

    def hints(self) -> Sequence[Hint]:
        return ["form.accept"]

    def on_mount(self) -> None:
        self.set_focus(self._box)
        self._box.move_cursor(self._box.document.end)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """There is one field, so up and down move through its lines."""
        return action != "field"

    async def action_accept(self) -> None:
        await wait_for_typing(self._box)
        if len(words := values.text(self._box.text)) > LONGEST_WORDS:
            self.problem.show(f"That is {len(words):,} characters, and {LONGEST_WORDS:,} will fit.")
        else:
            self.finish(words)
