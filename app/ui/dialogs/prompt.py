"""Asks for one line of text."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Input

from app.ui.dialogs.base import Dialog
from app.ui.keymap import bind
from app.ui.text import Text
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from app.ui.widgets.text_field import TextField
from generation.errors import UndercroftError


class Prompt(Dialog[str]):
    """`check` tidies the answer, or raises an `UndercroftError`, which is shown in place."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("dialog.accept", "enter", "accept", "Accept")]

    def __init__(
        self,
        title: Text,
        text: Text = "",
        *,
        value: str = "",
        placeholder: str = "",
        check: Callable[[str], str] = str.strip,
    ) -> None:
        super().__init__(title)
        self._text, self._check = text, check
        self._input = TextField(value, placeholder, max_length=0)
        self._problem = Panel(classes="problem")

    def body(self) -> ComposeResult:
        if self._text:
            yield Panel(self._text, classes="lead")
        yield self._input
        yield self._problem

    def on_mount(self) -> None:
        self.set_focus(self._input)

    def hints(self) -> Sequence[Hint]:
        return ["dialog.accept"]

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        try:
            self.finish(self._check(self._input.value))
        except UndercroftError as error:
            self._problem.show(str(error))
